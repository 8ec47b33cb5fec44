// The shapes that boards are made of. Their colours are in boards.css.

import { svg } from '../dom.js';

/** @param {string} style @param {number} x @param {number} y @param {number} width @param {number} height */
export function rect(style, x, y, width, height, rx = 0) {
  return svg('rect', { class: style, x, y, width, height, rx });
}

/** @param {string} style @param {Point} centre @param {number} width @param {number} height */
export function box(style, { x, y }, width, height, rx = 0) {
  return rect(style, x - width / 2, y - height / 2, width, height, rx);
}

/** @param {string} style @param {Point} centre @param {number} r */
export function circle(style, { x, y }, r) {
  return svg('circle', { class: style, cx: x, cy: y, r });
}

/** @param {string} style @param {Point[]} points */
export function line(style, ...points) {
  return svg('polyline', { class: style, points: points.map(({ x, y }) => `${x},${y}`).join(' ') });
}

/** @param {string} style @param {Point} centre @param {string | number} content @param {number} size */
export function text(style, { x, y }, content, size) {
  return svg('text', { class: style, x, y, 'font-size': size }, `${content}`);
}

/** @param {string} style @param {(SVGElement | false)[]} parts */
export function group(style, ...parts) {
  return svg('g', { class: style }, ...parts);
}

/** @param {Point} place @param {SVGElement[]} parts */
export function placed({ x, y }, ...parts) {
  return svg('g', { transform: `translate(${x} ${y})` }, ...parts);
}

export const ORIGIN = { x: 0, y: 0 };

/** A round stone, disc or marble, with a gleam. @param {string} colour @param {number} radius */
export function stone(colour, radius) {
  const gleam = svg('circle', { r: radius, fill: 'url(#gleam)' });
  return group(`piece ${colour}`, circle('body', ORIGIN, radius), gleam);
}

/** The gleam that `stone` refers to. */
export function definitions() {
  const stop = (/** @type {number} */ offset, /** @type {string} */ colour, opacity = 0) =>
    svg('stop', { offset, 'stop-color': colour, 'stop-opacity': opacity });
  const stops = [
    stop(0, '#fff', 0.42),
    stop(0.5, '#fff'),
    stop(0.55, '#000'),
    stop(1, '#000', 0.25),
  ];
  return svg(
    'defs',
    {},
    svg('radialGradient', { id: 'gleam', cx: 0.36, cy: 0.3, r: 0.8 }, ...stops),
  );
}

/** @param {string} style @param {Point[]} points @param {number} width */
export function arrow(style, points, width) {
  const [from, tip] = points.slice(-2);
  const angle = Math.atan2(tip.y - from.y, tip.x - from.x);
  const back = (/** @type {number} */ length, turn = 0) => ({
    x: tip.x - length * Math.cos(angle + turn),
    y: tip.y - length * Math.sin(angle + turn),
  });
  const shaft = line('shaft', ...points.slice(0, -1), back(2 * width));
  shaft.setAttribute('stroke-width', `${width}`);
  return group(style, shaft, line('head', tip, back(3 * width, 0.5), back(3 * width, -0.5)));
}
