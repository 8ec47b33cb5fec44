// What several boards share: reading rows, and the lined board of Go and gomoku.

import { range } from '../dom.js';
import { circle, line, rect, stone, text } from '../stage/shapes.js';
import { t } from '../text/translate.js';

export const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** The cells of each row of a position's first field. A number is a run of `.`.
 * @param {string} view */
export function rowsOf(view) {
  const cells = (/** @type {string} */ row) =>
    row.replace(/\d+/g, (run) => '.'.repeat(Number(run))).match(/\+?./g) ?? [];
  return view
    .split(' ')[0]
    .split('/')
    .map((row) => [...cells(row)]);
}

/** The points that a move names, such as a6 and a7, as one order of clicks.
 * @param {string} move */
export function pointsIn(move) {
  const points = move.match(/[a-z]\d+/gi);
  return points ? [[...points]] : [];
}

/** For moves of two clicks. @param {string[]} spots */
export const spellPair = (spots) => (spots.length === 2 ? spots.join('') : undefined);

/** @param {State} _state @param {number} seat */
export const blackOrWhite = (_state, seat) => t(seat === 0 ? 'Black' : 'White');

/** @param {string} cell @param {number} radius @returns {Partial<Spot>} */
export function stoneOn(cell, radius) {
  if (cell !== 'X' && cell !== 'O') return {};
  const colour = cell === 'X' ? 'Black' : 'White';
  return { piece: stone(colour.toLowerCase(), radius), label: t(colour) };
}

/** @param {number} size */
function starPoints(size) {
  const near = size >= 12 ? 3 : 2;
  const [middle, far] = [(size - 1) / 2, size - 1 - near];
  const odd = size % 2 === 1;
  const lines = size < 8 ? [] : odd && size >= 17 ? [near, middle, far] : [near, far];
  const stars = lines.flatMap((column) => lines.map((row) => [column, row]));
  return odd ? [...stars, [middle, middle]] : stars;
}

/** @param {string[][]} rows @param {string} letters The columns' names. */
export function linedBoard(rows, letters) {
  const [size, pitch, margin] = [rows.length, 36, 44];
  const side = 2 * margin + (size - 1) * pitch;
  /** @param {number} column @param {number} row */
  const at = (column, row) => ({ x: margin + column * pitch, y: margin + row * pitch });
  const ground = [
    rect('wood', 0, 0, side, side, 8),
    rect('rule thick', margin, margin, side - 2 * margin, side - 2 * margin),
    ...range(size).flatMap((i) => [
      line('rule', at(i, 0), at(i, size - 1)),
      line('rule', at(0, i), at(size - 1, i)),
      text('coordinate', at(i, size - 0.15), letters[i], 13),
      text('coordinate', at(-0.85, i), size - i, 13),
    ]),
    ...starPoints(size).map(([column, row]) => circle('ink', at(column, row), 3.5)),
  ];
  const spots = rows.flatMap((cells, row) =>
    cells.map((cell, column) => ({
      name: `${letters[column]}${size - row}`,
      ...at(column, row),
      radius: pitch / 2,
      cell,
      ...stoneOn(cell, pitch / 2 - 0.8),
    })),
  );
  return { width: side, height: side, ground, spots };
}
