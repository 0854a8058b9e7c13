// The one store: event → state → link and request → draw.

import { initialValues, only, PAGE_FIELDS, SCENE_FIELDS, UNLINKED } from "./state.js";

/** @import { State } from "./state.js" */
/** @typedef {Partial<State> & Record<string, unknown>} Patch Scenes add keys of their own. */

const LONGEST_UNDO = 200;

/** @type {(() => void)[]} */
const listeners = [];
/** @type {State[]} */
const past = [];
/** @type {State[]} */
const undone = [];

/** @param {State[]} from @param {State[]} to */
function travel(from, to) {
  const state = from.pop();
  if (!state) return;
  to.push(store.state);
  store.restore(state);
}

export const store = {
  /** @type {State} */
  state: { ...initialValues(PAGE_FIELDS), ...initialValues(SCENE_FIELDS), ...UNLINKED },

  /** @param {() => void} listener */
  subscribe: (listener) => listeners.push(listener),

  /** @param {Patch} patch */
  set(patch) {
    store.state = { ...store.state, ...patch };
    for (const listener of listeners) listener();
  },

  /** A change that Undo takes back. @param {Patch} patch */
  edit(patch) {
    if (past.push(store.state) > LONGEST_UNDO) past.shift();
    undone.length = 0;
    store.set({ pick: null, hover: null, term: null, ...patch });
  },

  /** Returns to an earlier scene, shown as the page is shown now. @param {State} state */
  restore(state) {
    if (past.at(-1) === state) past.pop();
    store.set({ ...state, ...only(store.state, PAGE_FIELDS), hover: null, playing: false });
  },

  undo: () => travel(past, undone),
  redo: () => travel(undone, past),
  canUndo: () => past.length > 0,
  canRedo: () => undone.length > 0,
};
