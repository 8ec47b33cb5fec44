import { range, words } from '../dom.js';
import { circle, line, stone } from '../stage/shapes.js';
import { t } from '../text/translate.js';
import { LETTERS, pointsIn, rowsOf, spellPair } from './common.js';

const PITCH = 40;
const RADIUS = 7.6 * PITCH;
const CENTRE = { x: RADIUS, y: RADIUS };
/** By corner, clockwise from the bottom. */
const COLOURS = ['Red', 'Yellow', 'Green', 'Blue', 'Purple', 'Orange'];
/** The first column of each row, from the top. */
const ROW_STARTS = 'eeeeabcdeeeeejklm';
/** The bottom corner, from the centre in columns and rows. */
const CORNER = [
  [4, -8],
  [1, -5],
  [4, -5],
];

/** @param {State} state @param {number} seat */
const cornerOf = ({ seats }, seat) => Math.floor((seat * 6) / seats.length);

/** @param {number} column @param {number} row Both from the centre. @param {number} sixths Clockwise. */
function at(column, row, sixths) {
  const [x, y] = [PITCH * (column + row / 2), (-PITCH * row * Math.sqrt(3)) / 2];
  const [cos, sin] = [Math.cos((sixths * Math.PI) / 3), Math.sin((sixths * Math.PI) / 3)];
  return { x: CENTRE.x + x * cos - y * sin, y: CENTRE.y + x * sin + y * cos };
}

/** @param {Spot[]} holes @param {number} turn */
function ground(holes, turn) {
  const corners = COLOURS.map((colour, corner) =>
    line(
      `corner ${colour.toLowerCase()}`,
      ...[...CORNER, CORNER[0]].map(([x, y]) => at(x, y, corner + turn)),
    ),
  );
  // Each of the two great triangles is ruled three ways.
  const rules = range(6).flatMap((way) =>
    range(12).map((i) => line('rule faint', at(-4, i - 4, way), at(8 - i, i - 4, way))),
  );
  return [
    circle('wood pale rimmed', CENTRE, RADIUS - 3),
    ...corners,
    ...rules,
    ...holes.map((hole) => circle('hole', hole, 5)),
  ];
}

/** The holes that the engine says the move stops in. @param {Frame | undefined} frame @param {string} move */
function routeIn(frame, move) {
  const [from, to] = move.split('-');
  const routes = (frame?.routes ?? '').split('\n').map(words);
  return routes.find((route) => route[0] === from && route.at(-1) === to);
}

/** @type {Board} */
export const chineseCheckers = {
  turns: true,
  seatName: (state, seat) => t(COLOURS[cornerOf(state, seat)]),
  draw({ state, bottom, picked }) {
    const turn = -cornerOf(state, bottom);
    const marble = (/** @type {string} */ cell) => {
      const colour = COLOURS[cornerOf(state, 'ABCDEF'.indexOf(cell))];
      return { piece: stone(colour.toLowerCase(), 16), label: t(colour) };
    };
    const spots = rowsOf(state.now.view).flatMap((cells, i) =>
      cells.map((cell, place) => {
        const column = LETTERS.indexOf(ROW_STARTS[i]) + place;
        const hole = { name: `${LETTERS[column]}${17 - i}`, ...at(column - 8, 8 - i, turn) };
        return { ...hole, radius: 19, ...(cell !== '.' && marble(cell)) };
      }),
    );
    const holes = Object.fromEntries(spots.map((spot) => [spot.name, spot]));
    const offered = state.legal.filter((move) => move.startsWith(`${picked[0]}-`));
    const routes = offered.map((move) =>
      (routeIn(state.now, move) ?? []).map((name) => holes[name]),
    );
    return {
      width: 2 * RADIUS,
      height: 2 * RADIUS,
      ground: ground(spots, turn),
      spots,
      marks: routes.map((route) => line('hops', ...route)),
      clicks: pointsIn,
      spell: spellPair,
      route: (move) => routeIn(state.now, move) ?? move.split('-'),
      trail: state.before && routeIn(state.before, state.moves[state.ply - 1].text),
      drags: true,
    };
  },
};
