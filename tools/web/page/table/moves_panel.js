// The list of moves, and stepping through them.

import { button, html, say, show } from '../dom.js';
import { t } from '../text/translate.js';
import { moveLabel } from './wording.js';

const LATEST = 2 ** 31 - 1;

/** @type {{key: string, sign: string, label: string, step: (ply: number) => number}[]} */
const STEPS = [
  { key: 'Home', sign: '«', label: 'First position', step: () => 0 },
  { key: 'ArrowLeft', sign: '‹', label: 'Previous move', step: (ply) => ply - 1 },
  { key: 'ArrowRight', sign: '›', label: 'Next move', step: (ply) => ply + 1 },
  { key: 'End', sign: '»', label: 'Latest position', step: () => LATEST },
];

/** @param {import('./screen.js').Table} table */
export function movesPanel({ goTo, signal }) {
  const list = html('ol', { class: 'moves', 'aria-label': t('Moves') });
  const comment = html('p', { class: 'comment' });
  const buttons = STEPS.map(({ sign, label, step }) =>
    button(sign, () => goTo(step), { 'aria-label': t(label), title: t(label) }),
  );
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const typing =
      event.target instanceof Element && event.target.matches('input, select, textarea');
    const step = STEPS.find(({ key }) => key === event.key)?.step;
    if (!step || typing || event.altKey || event.metaKey) return;
    event.preventDefault();
    goTo(step);
  };
  document.addEventListener('keydown', onKey, { signal });

  let listed = '';
  /** @param {State} state */
  function update(state) {
    say(comment, state.comment ?? '');
    const content = JSON.stringify([state.ply, state.moves]);
    if (content === listed) return;
    listed = content;
    const items = state.moves.map(({ text, customary }, i) => {
      const attributes = {
        tabindex: -1,
        'data-number': i + 1,
        'aria-current': i + 1 === state.ply && 'step',
      };
      return html(
        'li',
        {},
        button(moveLabel(state, customary ?? text), () => goTo(i + 1), attributes),
      );
    });
    show(list, ...items);
    list.dataset.seats = `${state.seats.length}`;
    list.scrollTop = (items[state.ply - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  }
  const steps = html('div', { class: 'row steps' }, ...buttons);
  return { element: html('div', { class: 'panel' }, list, steps, comment), update };
}
