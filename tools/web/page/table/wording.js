// A game's state in words.

import { boardOf } from '../boards/index.js';
import { t } from '../text/translate.js';

/** @type {Record<string, string>} */
const WORD_MOVES = {
  pass: 'Pass',
  swap: 'Swap colours',
  keep: 'Keep colours',
  place2: 'Place two more',
  win: 'Declare',
};

/** @param {State} state @param {string} move */
export function moveLabel(state, move) {
  return boardOf(state.game).moveLabel?.(move) ?? (move in WORD_MOVES ? t(WORD_MOVES[move]) : move);
}

/** @param {State} state @param {number} seat */
export const seatName = (state, seat) => boardOf(state.game).seatName(state, seat);

/** @param {SeatState} seat */
export function occupantName({ name, player, level }) {
  return name || (player === 'engine' ? t('Engine, level {0}', level) : t('Person'));
}

/** @param {State} state */
export const isLatest = ({ ply, moves }) => ply === moves.length;

/** @param {State} state */
export function statusText(state) {
  const { result, fault, seats, now } = state;
  if (fault) return t('The engine cannot move: {0}', fault);
  if (!isLatest(state)) return t('After move {0} of {1}', state.ply, state.moves.length);
  if (result) {
    const winners = result.winners.map((seat) => seatName(state, seat)).join(', ');
    const verdict = winners ? t('{0} won', winners) : t('Draw');
    return result.reason ? t('{0}: {1}', verdict, t(result.reason)) : verdict;
  }
  const thinking = seats[now.to_move].player === 'engine';
  return t(thinking ? '{0} is thinking…' : '{0} to move', seatName(state, now.to_move));
}

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
