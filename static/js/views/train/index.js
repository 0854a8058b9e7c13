// The Train view: a small network learns the 8 × 8 digits while the class watches.

import { constant } from "../../core/api.js";
import { same } from "../../core/arrays.js";
import { flag, oneOf, real, whole } from "../../core/fields.js";
import { LIMITS } from "../../core/limits.js";
import { mount } from "./board.js";
import { Run, stretchEnd } from "./run.js";

/** @import { Matrix, Scene, Source, With } from "../../types.js" */

const fields = {
  rate: real(0.01, 1e-6, 1e6),
  optimiser: oneOf("adam", "sgd"),
  filters: whole(16, 1, LIMITS.FILTERS),
  seed: whole(0, 0, 999_999),
  race: flag(),
  chosen: whole(0, 0, LIMITS.FILTERS - 1),
};

/** @typedef {With<typeof fields>} State */
/** @typedef {{ run: Run, digits: { x: Matrix[], labels: number[], source: Source } }} Trace */

// Someone who is still changing settings should not wait behind a run that they have left.
const SETTLING_MS = 500;

/** @type {{ key: unknown[], run: Run } | undefined} */
let latest;

/** @param {State} state */
const runKey = ({ rate, optimiser, filters, seed, race }) => [rate, optimiser, filters, seed, race];

/** @type {Scene<State, Trace>} */
const learn = {
  fields,
  needs: (state) => [...runKey(state), stretchEnd(state.step ?? 1)],
  async load(state) {
    const { rate, optimiser, filters, seed, race } = state;
    if (!latest || !same(latest.key, runKey(state))) {
      latest?.run.cancel();
      latest = {
        key: runKey(state),
        run: new Run({ rate, optimiser, filters, seed }, race ? ["im2col", "loop"] : ["im2col"]),
      };
    }
    const [{ run }, step] = [latest, state.step ?? 1];
    const [digits] = await Promise.all([constant("train/digits"), run.reach(step)]);
    // Fetch ahead so that Play never waits. If that fails, the step that needs it will ask again and say so.
    setTimeout(() => run.reach(stretchEnd(step) + 1).catch(() => {}), SETTLING_MS);
    return { run, digits };
  },
  timeline: (_, { run }) => ({ count: run.length, unit: "unit.step", pace: 12 }),
  mount,
};

export default { learn };
