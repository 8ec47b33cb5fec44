// The board, the move being made on it, and the buttons for moves that have no place there.

import { boardOf } from '../boards/index.js';
import { button, html, say, show } from '../dom.js';
import { Stage } from '../stage/stage.js';
import { t } from '../text/translate.js';
import { shapesOf, withShape } from './marks.js';
import { moveLabel, occupantName, seatName } from './wording.js';

export class Desk {
  #note = html('p', { class: 'note' });
  #buttons = html('div', { class: 'row moves-in-words' });
  element = html('div', { class: 'desk' });
  #table;
  /** There is none behind the curtain. @type {Stage | undefined} */
  #stage;
  #turns = 0;
  /** @type {string[]} */
  #picked = [];
  /** What was last drawn, so that a search's news does not disturb a drag. */
  #drawn = { position: '', hint: '', marks: '' };

  /** @param {import('./screen.js').Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Shows the board from the next seat's side. */
  turn() {
    this.#turns += 1;
    this.#draw();
    this.update(this.#table.link.state);
  }

  /** @param {State} state */
  update(state) {
    const advice = state.advice?.node === state.node ? state.advice : undefined;
    const hint = (advice?.kind === 'hint' && advice.done && advice.lines[0]?.moves[0]) || '';
    const position = [
      state.node,
      state.viewer,
      state.curtain,
      state.may_move,
      !state.result,
      state.now.view,
    ].join();
    const marks = JSON.stringify([
      state.count,
      advice?.ownership,
      state.counting,
      state.marks,
      state.draft,
      state.memo,
    ]);
    const moved = position !== this.#drawn.position;
    const hinted = hint !== '' && hint !== this.#drawn.hint;
    const marked = marks !== this.#drawn.marks;
    this.#drawn = { position, hint, marks };
    if (moved) this.#picked = [];
    if (state.curtain !== undefined) return moved && this.#drawCurtain(state, state.curtain);
    if (!this.#stage) {
      this.#stage = new Stage(boardOf(state.game), this.#scene());
      show(this.element, this.#stage.element, this.#buttons, this.#note);
    }
    const { picksHint, clicks } = this.#stage.drawing;
    if (hinted && picksHint && state.may_move) this.#picked = clicks(hint)[0] ?? [];
    if (moved || hinted || marked) this.#draw();
    if (moved && this.#stage.drawing.needsDraft && !state.draft) this.#table.act('draft');
    this.#stage.drawAdvice(advice?.lines ?? []);
  }

  /** @returns {Scene} */
  #scene() {
    const { act, link } = this.#table;
    const { state } = link;
    const pick = (/** @type {string[]} */ spots) => {
      this.#picked = spots;
      this.#draw();
    };
    return {
      state,
      bottom: (state.viewer + this.#turns) % state.seats.length,
      picked: this.#picked,
      act,
      pick,
      play: async (move) => {
        if (!(await act('move', { move, node: state.node }))) pick([]);
      },
      shapes: (spots) => shapesOf(state, spots),
      intercept: (spot) => {
        const { shape } = this.#table;
        if (shape)
          act('note', { marks: withShape(state, this.#stage?.drawing.spots ?? [], spot, shape) });
        return shape !== '';
      },
    };
  }

  #draw() {
    if (!this.#stage) return;
    const scene = this.#scene();
    this.#stage.draw(scene);
    const { buttons = [], clicks, note = '' } = this.#stage.drawing;
    const inWords = scene.state.legal
      .filter((move) => clicks(move).length === 0)
      .map((move) => ({ label: moveLabel(scene.state, move), run: () => scene.play(move) }));
    const wasTabbedTo = this.#buttons.querySelector(':focus-visible');
    show(
      this.#buttons,
      ...[...buttons, ...inWords].map(({ label, run }) => button(label, run, { class: 'primary' })),
    );
    if (wasTabbedTo) this.#stage.focus();
    say(this.#note, note);
  }

  /** @param {State} state @param {number} seat */
  #drawCurtain(state, seat) {
    this.#stage = undefined;
    const lift = button(t('Hand the screen to {0}', seatName(state, seat)), () =>
      this.#table.act('viewer', { seat }),
    );
    show(this.element, html('div', { class: 'curtain' }, lift, occupantName(state.seats[seat])));
  }
}
