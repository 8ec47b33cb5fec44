// The board, the move being made on it, and the buttons for moves that have no place there.

import { boardOf } from '../boards/index.js';
import { button, html, say, show } from '../dom.js';
import { Stage } from '../stage/stage.js';
import { t } from '../text/translate.js';
import { isLatest, moveLabel, seatName } from './wording.js';

export class Desk {
  #note = html('p', { class: 'note' });
  #buttons = html('div', { class: 'row moves-in-words' });
  #curtain = html('div', { class: 'curtain' });
  #table;
  #stage;
  #turns = 0;
  /** @type {string[]} */
  #picked = [];
  /** @type {string | undefined} */
  #draft;
  /** What was last drawn, so that a search's news does not disturb a drag. */
  #drawn = { position: '', hint: '', count: '' };

  /** @param {import('./screen.js').Table} table */
  constructor(table) {
    this.#table = table;
    this.#stage = new Stage(boardOf(table.link.state.game), this.#scene());
    this.element = html('div', {}, this.#curtain, this.#stage.element, this.#buttons, this.#note);
  }

  /** Shows the board from the next seat's side. */
  turn() {
    this.#turns += 1;
    this.#draw();
    this.update(this.#table.link.state);
  }

  /** @param {State} state */
  update(state) {
    const advice = state.advice?.ply === state.ply ? state.advice : undefined;
    const hint = (advice?.kind === 'hint' && advice.done && advice.lines[0]?.moves[0]) || '';
    const position = [
      state.ply,
      state.viewer,
      state.may_move,
      !state.result,
      state.now.view,
    ].join();
    const count = JSON.stringify(state.count ?? '');
    const moved = position !== this.#drawn.position;
    const hinted = hint !== '' && hint !== this.#drawn.hint;
    const counted = count !== this.#drawn.count;
    this.#drawn = { position, hint, count };
    if (moved) [this.#picked, this.#draft] = [[], undefined];
    if (hinted) this.#takeHint(hint);
    if (moved || hinted || counted) this.#draw();
    if (moved && this.#stage.drawing.needsDraft && !this.#draft) this.#askHint();
    this.#stage.drawAdvice(advice?.lines ?? []);
    if (moved) this.#drawCurtain(state);
  }

  /** @param {string} move */
  #takeHint(move) {
    const { picksHint, clicks } = this.#stage.drawing;
    this.#draft = move;
    if (picksHint && this.#table.link.state.may_move) this.#picked = clicks(move)[0] ?? [];
  }

  #askHint() {
    this.#table.act('advice', { kind: 'hint', ply: this.#table.link.state.ply });
  }

  /** @returns {Scene} */
  #scene() {
    const { act, link } = this.#table;
    const { viewer, seats, ply } = link.state;
    const pick = (/** @type {string[]} */ spots) => {
      this.#picked = spots;
      this.#draw();
    };
    return {
      state: link.state,
      bottom: (viewer + this.#turns) % seats.length,
      picked: this.#picked,
      draft: this.#draft,
      pick,
      play: async (move) => {
        if (!(await act('move', { move, ply }))) pick([]);
      },
      redraft: async (move) => {
        if (await act('check', { move, ply })) this.#draft = move;
        pick([]);
      },
      askHint: () => this.#askHint(),
    };
  }

  #draw() {
    const scene = this.#scene();
    this.#stage.draw(scene);
    const { buttons = [], clicks, note = '' } = this.#stage.drawing;
    const inWords = scene.state.legal
      .filter((move) => clicks(move).length === 0)
      .map((move) => ({ label: moveLabel(scene.state, move), run: () => scene.play(move) }));
    const hadFocus = this.#buttons.contains(document.activeElement);
    const choices = [...buttons, ...inWords];
    show(
      this.#buttons,
      ...choices.map(({ label, run }) => button(label, run, { class: 'primary' })),
    );
    if (hadFocus) this.#stage.focus();
    say(this.#note, note);
  }

  /** Hides one person's secrets until the next has the screen. @param {State} state */
  #drawCurtain(state) {
    const seat = state.now.to_move;
    const waits = state.seats[seat].player === 'person' && !state.may_move;
    const handsOver = waits && isLatest(state) && !state.result;
    const label = t('Hand the screen to {0}', seatName(state, seat));
    show(this.#curtain, handsOver && button(label, () => this.#table.act('viewer', { seat })));
    this.#stage.element.classList.toggle('veiled', handsOver);
  }
}
