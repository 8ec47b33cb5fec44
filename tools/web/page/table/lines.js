// Lines of play that the engine or a book gives. A click on a move puts its line into the tree, and goes there.

import { button, html, show } from '../dom.js';
import { t } from '../text/translate.js';
import { moveLabel } from './wording.js';

const USUAL_PLIES = 10;

/** @param {number} value */
const signed = (value) =>
  value.toLocaleString('en', { signDisplay: 'exceptZero', maximumFractionDigits: 1 });

/** @param {Line} line */
export function valueText({ mate, win_rate, lead, score = 0 }) {
  if (mate) return t(mate > 0 ? 'wins in {0}' : 'loses in {0}', Math.abs(mate));
  if (win_rate === undefined) return signed(score);
  const chance = `${Math.round(100 * win_rate)}%`;
  return lead === undefined ? chance : `${chance} ${signed(lead)}`;
}

/** @param {import('./screen.js').Table} table @param {number} node Where it starts.
 * @param {Line} line @param {string} heading @param {boolean} isWhole */
export function lineItem({ act, link }, node, line, heading, isWhole = Boolean(line.mate)) {
  const moves = isWhole ? line.moves : line.moves.slice(0, USUAL_PLIES);
  const buttons = moves.map((move, i) =>
    button(
      moveLabel(link.state, line.customary?.[i] ?? move),
      () => act('line', { node, moves, shown: i + 1 }),
      { disabled: !link.state.may_study },
    ),
  );
  return html('li', { class: isWhole && 'whole' }, html('b', {}, heading), ...buttons);
}

/** Leaves a list alone if it would not change, since that would spoil a click.
 * @param {HTMLElement} list @param {number} node @param {HTMLElement[]} items */
export function showLines(list, node, items) {
  const content = `${node} ${items.map((item) => item.textContent)}`;
  if (list.dataset.content !== content) show(list, ...items);
  list.dataset.content = content;
}
