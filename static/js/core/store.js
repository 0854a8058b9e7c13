// The one store: event → state → link, request and drawing.

import { INITIAL, only, PAGE_FIELDS, PASSING } from "./state.js";

/** @import { State } from "./state.js" */

const LONGEST_UNDO = 200;
/** What belonged to the numbers before an edit. */
const OUTDATED = { pick: null, hover: null, term: null, guess: null, notice: null };

/** @template {State} S A scene's state. */
export class Store {
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {S[]} */
  #past = [];
  /** @type {S[]} */
  #undone = [];
  /**
   * Brings whatever follows from a change into the same state.
   * @type {(next: S, before: S) => S}
   */
  settle = (next) => next;

  /** @param {S} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Partial<S>} patch */
  set(patch) {
    this.state = this.settle({ ...this.state, ...patch }, this.state);
    for (const listener of this.#listeners) listener();
  }

  /**
   * A change that Undo takes back.
   * @param {Partial<S>} patch
   */
  edit(patch) {
    if (this.#past.push(this.#snapshot()) > LONGEST_UNDO) this.#past.shift();
    this.#undone = [];
    this.set({ ...OUTDATED, ...patch });
  }

  /**
   * Returns to an earlier state as if the edits since had never been made.
   * @param {S} earlier
   */
  rollBack(earlier) {
    const place = this.#past.findLastIndex(({ held }) => held === null);
    if (this.#past[place]?.loaded?.needs === earlier.loaded?.needs) this.#past.length = Math.max(place, 0);
    this.#restore(earlier);
  }

  undo() {
    this.#travel(this.#past, this.#undone);
  }

  redo() {
    this.#travel(this.#undone, this.#past);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** Traces are large, so the history does not keep them. */
  #snapshot() {
    const { loaded, held } = this.state;
    return { ...this.state, loaded: loaded && { ...loaded, trace: null }, held: held && {} };
  }

  /**
   * @param {S[]} from
   * @param {S[]} to
   */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.#snapshot());
    this.#restore(state);
  }

  /** @param {S} earlier */
  #restore(earlier) {
    this.set({ ...earlier, ...only(this.state, { ...PAGE_FIELDS, ...PASSING }), hover: null, playing: false });
  }
}

/** @type {Store<State>} */
export const store = new Store(INITIAL);

/**
 * The store, for code that runs only while a scene with the state S is open.
 * @template {State} S
 */
export const sceneStore = () => /** @type {Store<S>} */ (/** @type {unknown} */ (store));
