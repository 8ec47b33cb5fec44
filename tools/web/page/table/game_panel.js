// The seats with their clocks, and what a player can do besides moving.

import { boardOf } from '../boards/index.js';
import { button, html, say } from '../dom.js';
import { t } from '../text/translate.js';
import { clockText, isLatest, occupantName, seatName } from './wording.js';

/** @param {import('./screen.js').Table} table @param {number} seat */
function seatRow({ act, link }, seat) {
  const [name, occupant, figure] = [
    html('b'),
    html('span', { class: 'occupant' }),
    html('output', { 'aria-live': 'off' }),
  ];
  const look = button(t('View'), () => act('viewer', { seat, ply: link.state.ply }));
  const element = html('li', {}, name, occupant, figure, look);
  const update = () => {
    const { state, receivedAt } = link;
    const { clock, viewable } = state.seats[seat];
    const points = state.result?.points?.[seat];
    const left = clock && clock.ms - (clock.running ? performance.now() - receivedAt : 0);
    say(name, seatName(state, seat));
    say(occupant, occupantName(state.seats[seat]));
    say(
      figure,
      points?.toLocaleString('en', { signDisplay: 'exceptZero' }) ??
        (left === undefined ? '' : clockText(left)),
    );
    look.hidden = !state.secrets || !viewable || seat === state.viewer;
    element.classList.toggle(
      'active',
      seat === state.now.to_move && !(state.result && isLatest(state)),
    );
  };
  return { element, update };
}

/** @param {import('./screen.js').Table} table */
function typedMove({ act, link }) {
  const label = t('Type a move');
  const input = html('input', {
    name: 'move',
    placeholder: label,
    'aria-label': label,
    autocomplete: 'off',
    required: true,
  });
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (await act('move', { move: input.value, ply: link.state.ply })) input.value = '';
  };
  return html('form', { submit }, input);
}

/** @param {import('./screen.js').Table} table @param {() => void} turnBoard */
export function gamePanel(table, turnBoard) {
  const { act, link, signal } = table;
  const { game, seats } = link.state;
  const rows = seats.map((_, seat) => seatRow(table, seat));
  const people = seats.filter(({ player }) => player === 'person').length;
  const ask = (/** @type {string} */ kind) => () => act('advice', { kind, ply: link.state.ply });
  const undo = button(t('Undo'), () => act('undo'));
  const hint = button(t('Hint'), ask('hint'));
  const draw = button(t('Offer a draw'), () => {
    if (people < 2 || confirm(t('Does everyone agree to a draw?'))) act('draw');
  });
  const resign = button(t('Resign'), () => confirm(t('Resign this game?')) && act('resign'));
  const actions = html(
    'div',
    { class: 'row' },
    ...[undo, hint, draw, resign],
    game === 'go' && button(t('Count'), ask('count')),
    boardOf(game).turns === true && button(t('Turn the board'), turnBoard),
  );
  const list = html('ul', { class: 'seats' }, ...rows.map(({ element }) => element));
  const updateRows = () => rows.forEach(({ update }) => update());
  const ticker = setInterval(updateRows, 200);
  signal.addEventListener('abort', () => clearInterval(ticker));
  return {
    element: html('div', { class: 'panel' }, list, actions, typedMove(table)),
    update(/** @type {State} */ state) {
      updateRows();
      undo.disabled = !state.may_undo;
      hint.disabled = !state.may_advise;
      draw.disabled = resign.disabled = people === 0 || state.result !== undefined;
    },
  };
}
