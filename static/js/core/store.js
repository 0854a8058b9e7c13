// The one store: event → state → link, request and drawing.

import { INITIAL, only, PAGE_FIELDS, PASSING } from "./state.js";

/** @import { State } from "./state.js" */

/**
 * @template S
 * @typedef {{ past: S[], undone: S[] }} History The nearest state of each comes first.
 */

const LONGEST_UNDO = 200;
/** What belonged to the numbers before an edit. */
const OUTDATED = { pick: null, hover: null, term: null, guess: null, notice: null };

/** @template {State} S A scene's state. */
export class Store {
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {History<S>} */
  #history = { past: [], undone: [] };
  /**
   * The history as it stood at each state.
   * @type {WeakMap<S, History<S>>}
   */
  #histories = new WeakMap();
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
    this.#histories.set(this.state, this.#history);
    for (const listener of this.#listeners) listener();
  }

  /**
   * A change that Undo takes back.
   * @param {Partial<S>} patch
   */
  edit(patch) {
    this.#history = { past: [this.#snapshot(), ...this.#history.past].slice(0, LONGEST_UNDO), undone: [] };
    this.set({ ...OUTDATED, ...patch });
  }

  /**
   * Returns to an earlier state as if nothing since had been done, or undone.
   * @param {S} earlier
   */
  rollBack(earlier) {
    this.#restore(earlier, this.#histories.get(earlier) ?? this.#history);
  }

  undo() {
    const [earlier, ...past] = this.#history.past;
    if (earlier) this.#restore(earlier, { past, undone: [this.#snapshot(), ...this.#history.undone] });
  }

  redo() {
    const [later, ...undone] = this.#history.undone;
    if (later) this.#restore(later, { past: [this.#snapshot(), ...this.#history.past], undone });
  }

  get canUndo() {
    return this.#history.past.length > 0;
  }

  get canRedo() {
    return this.#history.undone.length > 0;
  }

  /** Every state that Undo or Redo can reach. */
  get remembered() {
    return [...this.#history.past, ...this.#history.undone];
  }

  /** Traces are large, so the history does not keep them. */
  #snapshot() {
    return { ...this.state, loaded: null, held: null };
  }

  /**
   * @param {S} state
   * @param {History<S>} history
   */
  #restore(state, history) {
    this.#history = history;
    this.set({ ...state, ...only(this.state, { ...PAGE_FIELDS, ...PASSING }), hover: null, playing: false });
  }
}

/** @type {Store<State>} */
export const store = new Store(INITIAL);

/**
 * The store, for code that runs only while a scene with the state S is open.
 * @template {State} S
 */
export const sceneStore = () => /** @type {Store<S>} */ (/** @type {unknown} */ (store));
