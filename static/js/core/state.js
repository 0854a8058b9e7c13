// The keys that every view shares. Links leave out defaults, so changing one here needs a new link version.

import { fold, matrix } from "./arrays.js";
import { fixedTensor, flag, oneOf, optional, pair, real, tensor, whole } from "./fields.js";
import { LIMITS } from "./limits.js";

/** @import { Field } from "./fields.js" */

export const VIEWS = ["conv", "affine", "shift", "im2col", "transposed", "network", "backprop", "train"];
export const LESSONS = ["window", "shapes", "affine", "shift", "im2col", "learning"];
export const ACTIVATIONS = ["identity", "relu", "leaky_relu", "sigmoid", "tanh", "step"];

const { CHANNELS, DILATION, FILTERS, FILTER_SIDE, PAD, SIDE, STRIDE, VALUE } = LIMITS;
const browserLanguage = navigator.languages.find((tag) => /^(en|ja)\b/.test(tag))?.slice(0, 2) ?? "en";

// biome-ignore format: one row of pixels to a line
const ZERO = fold([
  0, 0,  5, 13,  9,  1, 0, 0,
  0, 0, 13, 15, 10, 15, 5, 0,
  0, 3, 15,  2,  0, 11, 8, 0,
  0, 4, 12,  0,  0,  8, 8, 0,
  0, 5,  8,  0,  0,  9, 8, 0,
  0, 4, 11,  0,  1, 12, 7, 0,
  0, 2, 14,  5, 10, 12, 0, 0,
  0, 0,  6, 13, 10,  0, 0, 0,
], 8);
const EDGES = [[fold([-1, 1, -1, 1], 2)], [fold([-1, -1, 1, 1], 2)]];

const padPair = pair(0, 0, PAD);
/** @type {Field<number[] | "same">} */
const pad = {
  initial: padPair.initial,
  write: (value) => (value === "same" ? value : padPair.write(value)),
  read: (text) => (text === "same" ? text : padPair.read(text)),
};

/** How the page is shown. Undo and lessons leave these alone. */
export const PAGE_FIELDS = {
  lang: { ...oneOf("en", "ja"), initial: browserLanguage },
  present: flag(),
  lesson: optional(oneOf(...LESSONS)),
  stop: whole(1, 1, 99),
  away: flag(),
};

export const SCENE_FIELDS = {
  step: optional(whole(1, 1, 1e6)), // null lets the scene choose
  slow: flag(),
  phase: whole(0, 0, 9),
  quiz: flag(),
  asking: flag(),
  code: flag(),
  skip: flag(),
  filter: whole(0, 0, FILTERS - 1),
  stride: pair(1, 1, STRIDE),
  pad,
  dilation: pair(1, 1, DILATION),
  flip: flag(),
  activation: oneOf(...ACTIVATIONS),
  b: tensor([0, 0], FILTERS),
  w: tensor(EDGES, FILTERS, CHANNELS, FILTER_SIDE, FILTER_SIDE),
  top: real(16, 1e-9, VALUE), // the value of full ink
  x: tensor([ZERO], CHANNELS, SIDE, SIDE),
};

/** The user's picture at 28 × 28. Scenes that need more detail than `x` has put it in their links. */
export const DIGIT = optional(fixedTensor([matrix(28, 28, () => 0)]));

/**
 * @typedef {{ on: string, cell: number, layer?: number }} Target A cell of one of the scene's grids.
 * @typedef {{ copy: string, mode: string, x: number[][][], crop?: number[] }} Original The file that `x` came from.
 * @typedef {typeof PAGE_FIELDS & typeof SCENE_FIELDS} Shared
 * @typedef {{ [K in keyof Shared]: Shared[K]["initial"] } & typeof UNLINKED} State
 */

/** What is not in every link. */
export const UNLINKED = {
  view: VIEWS[0],
  scene: "",
  digit: DIGIT.initial,
  original: /** @type {Original | null} */ (null),
  pick: /** @type {Target | null} */ (null),
  hover: /** @type {Target | null} */ (null),
  term: /** @type {number | null} */ (null), // one that the side panel keeps in view; by default, the first with ink
  playing: false,
  speed: 1,
};

/** @template {Record<string, Field<any>>} F @param {F} fields */
export const initialValues = (fields) =>
  /** @type {{ [K in keyof F]: F[K]["initial"] }} */ (
    Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.initial]))
  );

/** @template {object} T @param {T} values @param {object} keys An object with the keys to keep. */
export const only = (values, keys) =>
  /** @type {Partial<T>} */ (Object.fromEntries(Object.entries(values).filter(([key]) => key in keys)));
