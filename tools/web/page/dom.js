// Builds elements. Strings always become text nodes, so nothing is ever parsed as markup.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function listens to the event of that name.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? '' : String(value));
    }
  }
  show(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function show(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} label @param {() => void} click @param {Attributes} attributes */
export function button(label, click, attributes = {}) {
  return html('button', { type: 'button', click, ...attributes }, label);
}

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen @param {Attributes} attributes
 */
export function select(choices, chosen, attributes) {
  const options = choices.map(([value, label]) =>
    html('option', { value, selected: value === chosen }, label),
  );
  return html('select', attributes, ...options);
}

/** @param {string} label @param {Child[]} controls */
export function field(label, ...controls) {
  return html('label', { class: 'field' }, html('span', {}, label), ...controls);
}

/** Leaves the text alone if it is the same, so that a screen reader does not repeat it.
 * @param {Element} element @param {string} text */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];

/** @param {string | undefined} text @returns {string[]} */
export const words = (text) => text?.match(/\S+/g) ?? [];
