// The Train view: a small network learns the 8 × 8 digits while the class watches.

import { constant } from "../../core/api.js";
import { LIMITS } from "../../core/limits.js";
import { controls, more } from "./controls.js";
import { describe } from "./describe.js";
import { FIELDS } from "./fields.js";
import { OPENING_STEP, runReaching, stretchEnd } from "./run.js";

/** @import { ExamDigits } from "../../core/wire.js" */
/** @import { Scene } from "../../types.js" */
/** @import { State } from "./fields.js" */
/** @import { Run, Settings } from "./run.js" */

/** @typedef {{ run: Run, digits: ExamDigits }} Trace */

/** @type {Scene<State, Trace>} */
const learn = {
  example: true,
  fields: FIELDS,
  needs: ({ rate, optimiser, filters, seed, race, step }) => [
    rate,
    optimiser,
    filters,
    seed,
    race,
    stretchEnd(step ?? OPENING_STEP),
  ],
  async load({ rate, optimiser, filters, seed, race, step }, signal) {
    const settings = /** @type {Settings} */ ({ rate, optimiser, filters, seed });
    const training = runReaching(settings, race, step ?? OPENING_STEP, signal);
    const [digits, run] = await Promise.all([constant("train/digits"), training]);
    return { run, digits };
  },
  timeline: (_, { run: { im2col } }) => ({
    count: im2col.diverged ? im2col.losses.length : LIMITS.TRAINING_STEPS,
    unit: "unit.step",
    start: OPENING_STEP,
    pace: 12,
  }),
  describe,
  controls,
  more,
};

export default { learn };
