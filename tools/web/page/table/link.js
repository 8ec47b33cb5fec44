// Keeps up with one game on the server. Requests go one at a time, so replies cannot cross.

import { get, pause, post } from '../api.js';

const BUSY_POLL_MS = 50;
const IDLE_POLL_MS = 1000;

export class Link {
  /** The ply being looked at, unless it is the latest. @type {number | undefined} */
  #ply;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #wake = () => {};
  /** Is told of each new state. */
  onChange = () => {};
  receivedAt = performance.now();

  /** @param {string} id */
  static async open(id) {
    return new Link(`tables/${id}`, await get(`tables/${id}`));
  }

  /** @param {string} path @param {State} state */
  constructor(path, state) {
    this.path = path;
    this.state = state;
  }

  /** @param {number | ((ply: number) => number)} ply Or how to get it from the ply now shown. */
  goTo(ply) {
    return this.#enqueue(async () => {
      const wanted = Math.max(0, typeof ply === 'number' ? ply : ply(this.state.ply));
      this.#take(await get(this.path, { ply: wanted }));
    });
  }

  /** @param {string} action @param {object} body @returns {Promise<string | undefined>} The refusal. */
  act(action, body = {}) {
    return this.#enqueue(async () => {
      const { state, refusal } = await post(`${this.path}/${action}`, body);
      this.#take(state);
      this.#wake();
      return refusal;
    });
  }

  /** Polls until the signal aborts or the game is gone.
   * @param {AbortSignal} signal @param {(error: unknown) => void} complain */
  async follow(signal, complain) {
    while (!signal.aborted) {
      let wait = IDLE_POLL_MS;
      try {
        await this.#enqueue(() => this.#poll());
        if (this.state.busy) wait = BUSY_POLL_MS;
      } catch (error) {
        complain(error);
        if (error instanceof Error && error.cause === 404) return;
      }
      await Promise.race([pause(wait), new Promise((wake) => (this.#wake = () => wake(0)))]);
    }
  }

  async #poll() {
    const state = await get(this.path, { ply: this.#ply, known: this.state.version });
    if (state) this.#take(state);
  }

  /** @param {State} state */
  #take(state) {
    this.state = state;
    this.receivedAt = performance.now();
    this.#ply = state.ply < state.moves.length ? state.ply : undefined;
    this.onChange();
  }

  /** @template T @param {() => Promise<T>} request */
  #enqueue(request) {
    const reply = this.#queue.then(request);
    this.#queue = reply.catch(() => {});
    return reply;
  }
}
