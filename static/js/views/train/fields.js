// The link keys of the Train view.

import { flag, oneOf, real, whole } from "../../core/fields.js";
import { LIMITS } from "../../core/limits.js";

export const RATES = { least: 1e-6, most: LIMITS.VALUE };
export const SEEDS = { least: 0, most: 999_999, whole: true };

export const FIELDS = {
  rate: real(0.01, RATES.least, RATES.most),
  optimiser: oneOf("adam", "sgd"),
  filters: whole(16, 1, LIMITS.FILTERS),
  seed: whole(0, SEEDS.least, SEEDS.most),
  race: flag(),
  chosen: whole(0, 0, LIMITS.FILTERS - 1),
};

/** @typedef {import("../../types.js").With<typeof FIELDS>} State */
