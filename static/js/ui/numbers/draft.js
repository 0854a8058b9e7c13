// All that the box holds for one scene, and the change that it would make.

import { shapeOf } from "../../core/arrays.js";
import { Problem } from "../../core/problem.js";
import { Entry } from "./entry.js";

/** @import { Patch, State } from "../../core/state.js" */
/** @import { OwnArray, OwnArrays } from "../../model/own-arrays.js" */

/** @typedef {"x" | "w" | "b"} Name */

/**
 * @typedef {object} Outcome
 * @property {Patch} patch
 * @property {Partial<Record<Name, OwnArray>>} arrays As they would be. Those not given follow the others.
 * @property {Partial<Record<Name, Problem>>} faults Each array's own.
 * @property {number} channels The input's.
 * @property {Problem} [clash] Why the arrays cannot go together.
 */

/** @type {Name[]} */
export const NAMES = ["x", "w", "b"];

/**
 * @template T
 * @param {() => T} action
 */
export function orProblem(action) {
  try {
    return action();
  } catch (problem) {
    if (problem instanceof Problem) return problem;
    throw problem;
  }
}

export class Draft {
  entries = { x: new Entry(), w: new Entry(), b: new Entry() };
  /** @type {Patch} */
  settings = {};

  get isEmpty() {
    return Object.keys(this.settings).length === 0 && !NAMES.some((name) => this.entries[name].isGiven);
  }

  clear() {
    Object.assign(this, new Draft());
  }

  /**
   * @param {OwnArrays<State>} own
   * @param {State} state
   * @returns {Outcome}
   */
  outcome(own, state) {
    const before = { ...state, ...this.settings };
    const arrays = own.read(before);
    /** @type {Parameters<typeof own.write>[1]} */
    const changed = {};
    /** @type {Outcome["faults"]} */
    const faults = {};
    const channels = () => Math.min(shapeOf(changed.x ?? arrays.x.values)[0], arrays.x.most[0]);
    for (const name of NAMES) {
      const array = arrays[name];
      const values = array && orProblem(() => this.entries[name].valuesFor(array, channels()));
      if (values instanceof Problem) faults[name] = values;
      else if (values) Object.assign(changed, { [name]: values });
    }
    const written = orProblem(() => own.write(before, changed));
    const [patch, clash] = written instanceof Problem ? [{}, written] : [written];
    const after = own.read({ ...before, ...patch });
    for (const name of NAMES) {
      const [array, values] = [after[name], changed[name]];
      if (array && values) after[name] = { ...array, values };
    }
    return { patch: { ...this.settings, ...patch }, arrays: after, faults, channels: channels(), clash };
  }
}
