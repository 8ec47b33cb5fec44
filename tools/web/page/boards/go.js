import { words } from '../dom.js';
import { box } from '../stage/shapes.js';
import { t } from '../text/translate.js';
import { blackOrWhite, linedBoard, pointsIn, rowsOf } from './common.js';

/** Fades the dead stones, and marks each side's territory.
 * @param {(Spot & {cell: string})[]} spots @param {NonNullable<State['count']>} count */
function countMarks(spots, count) {
  const dead = words(count.dead);
  const owners = words(count.ownership).map(Number);
  return spots.flatMap((spot, i) => {
    const isDead = dead.includes(spot.name);
    if (isDead) spot.piece?.classList.add('dead');
    if ((spot.cell !== '.' && !isDead) || owners[i] === 0) return [];
    const side = 15;
    return [box(owners[i] > 0 ? 'territory black' : 'territory white', spot, side, side)];
  });
}

/** The surer the owner, the larger the mark. A stone that its own side keeps has none.
 * @param {(Spot & {cell: string})[]} spots @param {number[]} ownership */
function ownershipMarks(spots, ownership) {
  return ownership.flatMap((share, i) => {
    const [cell, colour] = share > 0 ? ['X', 'black'] : ['O', 'white'];
    const side = 1.5 * Math.abs(share);
    const isShown = Math.abs(share) >= 3 && spots[i].cell !== cell;
    return isShown ? [box(`territory ${colour}`, spots[i], side, side)] : [];
  });
}

/** @param {State} state */
function note({ now, options, count }) {
  const [byBlack, byWhite] = words(now.view).slice(4);
  const ledger = t('Captures: Black {0}, White {1}. Komi {2}.', byBlack, byWhite, options.komi);
  if (!count) return ledger;
  const leader = t(count.lead > 0 ? 'Black' : 'White');
  const lead =
    count.lead === 0 ? t('Level.') : t('{0} leads by {1}.', leader, Math.abs(count.lead));
  return `${lead} ${t('Dead stones: {0}.', words(count.dead).length)} ${ledger}`;
}

/** @type {Board} */
export const go = {
  seatName: blackOrWhite,
  hasSgfMarks: true,
  editor: { pieces: () => ['X', 'O'], tail: (seat) => 'XO'[seat] },
  draw({ state, act }) {
    const board = linedBoard(rowsOf(state.now.view), 'ABCDEFGHJKLMNOPQRST');
    const ko = board.spots.filter(({ name }) => name === words(state.now.view)[2]);
    const marks = ko.map((spot) => box('rule thick', spot, 16, 16));
    if (state.count) marks.push(...countMarks(board.spots, state.count));
    else if (state.advice?.node === state.node)
      marks.push(...ownershipMarks(board.spots, state.advice.ownership ?? []));
    const counting = state.counting && state.node === state.head;
    /** @param {string} stone */
    const intercept = (stone) => {
      if (counting && board.spots.some(({ name, piece }) => name === stone && piece))
        act('overrule', { stone });
      return counting;
    };
    const buttons = counting ? [{ label: t('Accept the count'), run: () => act('accept') }] : [];
    return {
      ...board,
      marks,
      intercept,
      buttons,
      clicks: pointsIn,
      spell: ([point]) => point,
      note: note(state),
    };
  },
};
