// A review's mistakes with their better lines, and the graph of the viewer's chances.

import { button, html, say, show, svg } from '../dom.js';
import { circle, line } from '../stage/shapes.js';
import { t } from '../text/translate.js';
import { lineItem, showLines, valueText } from './lines.js';
import { seatName } from './wording.js';

const GRADES = { inaccuracy: 'An inaccuracy', mistake: 'A mistake', blunder: 'A blunder' };
const [WIDTH, HEIGHT, EDGE] = [320, 70, 4];

/** @param {State} state */
const span = ({ moves }) => Math.max(moves.length, 10);

/** @param {State} state */
function plot(state) {
  /** @param {number} ply @param {number} rate */
  const at = (ply, rate) => ({
    x: EDGE + ((WIDTH - 2 * EDGE) * ply) / span(state),
    y: EDGE + (HEIGHT - 2 * EDGE) * (1 - rate),
  });
  const points = state.graph.map(([ply, rate]) => at(ply, rate));
  return [
    line('axis', at(0, 0.5), at(span(state), 0.5)),
    line('now', at(state.ply, 0), at(state.ply, 1)),
    line('curve', ...points),
    ...points.map((point) => circle('dot', point, 1.6)),
  ];
}

/** @param {State} state @param {number} mistakes */
function summary({ advice, verdict, moves }, mistakes) {
  if (verdict)
    return t(
      verdict.points === undefined
        ? '{0}, which costs {1}%. Better is:'
        : '{0}, which costs {1}% and {2} points. Better is:',
      t(GRADES[verdict.grade]),
      Math.round(100 * verdict.loss),
      verdict.points?.toFixed(1) ?? '',
    );
  if (advice?.kind !== 'review') return '';
  return advice.done
    ? t('Doubtful moves: {0}', mistakes)
    : t('Reviewing move {0} of {1}', Math.min(advice.ply + 1, moves.length), moves.length);
}

/** @param {import('./screen.js').Table} table */
export function reviewPanel(table) {
  const { act, goTo, link } = table;
  const mistakes = () => link.tree.filter(({ grade }) => grade).map(({ id }) => id);
  /** The nearest that way along the line. @param {State} state @param {number} way */
  const nearest = ({ line, ply }, way) => {
    const all = mistakes();
    return (way > 0 ? line.slice(ply + 1) : line.slice(0, ply).reverse()).find((node) =>
      all.includes(node),
    );
  };
  const start = button(t('Review the game'), () => act('advice', { kind: 'review', node: 0 }));
  const jump = (/** @type {string} */ label, /** @type {number} */ way) =>
    button(t(label), () => goTo((state) => nearest(state, way)), { 'data-repeats': true });
  const [previous, next] = [jump('Previous mistake', -1), jump('Next mistake', 1)];
  const click = (/** @type {MouseEvent} */ { offsetX }) =>
    goTo(
      (state) =>
        state.line[Math.round((offsetX / graph.clientWidth) * span(state))] ?? state.line.at(-1),
    );
  const graph = svg('svg', {
    class: 'graph',
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: 'img',
    click,
  });
  const [caption, words, better] = [
    html('small'),
    html('p', { class: 'verdict' }),
    html('ol', { class: 'lines better' }),
  ];
  return {
    element: html(
      'div',
      { class: 'panel' },
      html('div', { class: 'row' }, start, previous, next),
      words,
      better,
      graph,
      caption,
    ),
    update(/** @type {State} */ state) {
      const { verdict, line, ply } = state;
      const title = t('Chance of winning for {0}', seatName(state, state.viewer));
      say(words, summary(state, mistakes().length));
      showLines(
        better,
        state.node,
        verdict ? [lineItem(table, line[ply - 1], verdict.better, valueText(verdict.better))] : [],
      );
      say(caption, state.graph.length > 0 ? title : '');
      graph.setAttribute('aria-label', title);
      graph.toggleAttribute('hidden', state.graph.length === 0);
      show(graph, ...plot(state));
      start.disabled = state.head === 0 || state.curtain !== undefined;
      previous.hidden = next.hidden = mistakes().length === 0;
      previous.disabled = nearest(state, -1) === undefined;
      next.disabled = nearest(state, 1) === undefined;
    },
  };
}
