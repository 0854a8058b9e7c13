// The keys that every view shares. Links leave out defaults, so changing one here needs a new link version.

import { fold, matrix, shapeOf, zeros } from "./arrays.js";
import { VIEWS } from "./contents.js";
import { fixedTensor, flag, insist, oneOf, optional, pair, real, tensor, whole } from "./fields.js";
import { LIMITS } from "./limits.js";

/** @import { Attempt } from "../model/marking.js" */
/** @import { Scene } from "../types.js" */
/** @import { Field } from "./fields.js" */
/** @import { Words } from "./words.js" */

export const ACTIVATIONS = ["identity", "relu", "leaky_relu", "sigmoid", "tanh", "step"];
/** The last phase of any step. */
export const WHOLE_STEP = 9;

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

/**
 * A cell of one of the board's grids, as it is drawn. Grids that share a name, such as channels, are its planes.
 * @typedef {{ on: string, plane: number, cell: number }} Target
 */

/** @type {Field<Target | null>} */
const pick = optional({
  initial: { on: "", plane: 0, cell: 0 },
  write: ({ on, plane, cell }) => `${on}.${plane}.${cell}`,
  read(text) {
    const [on, plane, cell] = text.split(".");
    insist(/^\w+\.\d{1,6}\.\d{1,6}$/.test(text));
    return { on, plane: Number(plane), cell: Number(cell) };
  },
});

export const NAMED_PADS = /** @type {const} */ (["same", "full", "causal"]);
export const PAD_MODES = /** @type {const} */ (["zeros", "reflect", "replicate", "circular"]);

const padPair = pair(0, 0, PAD);
const padSides = fixedTensor([zeros(2), zeros(2)]);
/**
 * A height and a width, each side as [[top, bottom], [left, right]], or a name.
 * @type {Field<number[] | number[][] | (typeof NAMED_PADS)[number]>}
 */
const pad = {
  initial: padPair.initial,
  write(value) {
    if (typeof value === "string") return value;
    return shapeOf(value).length === 1 ? padPair.write(value.flat()) : padSides.write(fold(value.flat(), 2));
  },
  read(text) {
    if (text === "valid") return padPair.initial;
    if (!text.includes("~")) return NAMED_PADS.find((name) => name === text) ?? padPair.read(text);
    return padSides.read(text).map((sides) => padPair.read(sides.join("x")));
  },
};

const grids = tensor([ZERO], CHANNELS, SIDE, SIDE);
const filters = tensor(EDGES, FILTERS, CHANNELS, FILTER_SIDE, FILTER_SIDE);

export const PAGE_FIELDS = {
  lang: { ...oneOf("en", "ja"), initial: browserLanguage },
  present: flag(),
};

/**
 * A lesson's id may be any file's stem.
 * @type {Field<string | null>}
 */
const lesson = optional({
  initial: "",
  write: (id) => encodeURIComponent(id),
  read(text) {
    insist(/^.{1,255}$/.test(text));
    return text.normalize();
  },
});

export const LESSON_FIELDS = {
  lesson,
  stop: whole(1, 1, 999),
  away: flag(), // the keys step the scene, not the lesson
};

export const PLAYER_FIELDS = {
  step: optional(whole(1, 1, 1e6)), // null lets the scene choose
  slow: flag(),
  phase: whole(0, 0, WHOLE_STEP),
  quiz: flag(),
  asking: flag(),
  code: flag(),
  skip: flag(),
  pick,
  term: optional(whole(0, 0, 1e6)), // one that a folded sum keeps in view; by default, the first that counts
};

export const LAYER_FIELDS = {
  filter: whole(0, 0, FILTERS - 1),
  stride: pair(1, 1, STRIDE),
  pad,
  pad_mode: /** @type {Field<(typeof PAD_MODES)[number]>} */ (oneOf(...PAD_MODES)),
  groups: whole(1, 1, CHANNELS),
  dilation: pair(1, 1, DILATION),
  flip: flag(),
  activation: oneOf(...ACTIVATIONS),
  b: tensor([0, 0], FILTERS),
  w: filters,
  spare: optional(filters), // the filters as they were, before groups or an input took channels from them
};

/** The user's picture. It follows them from view to view, and may be read again at any size. */
export const PICTURE_FIELDS = {
  top: real(16, 1e-9, VALUE), // the value of full ink
  mode: oneOf("grey", "digit", "colour"), // how it became a grid
  picture: grids,
  digit: optional(fixedTensor([matrix(28, 28, () => 0)])), // its ink in more detail, from 0 to 255
};

/** `numbers` stand in front of the picture, and are only ever used as they are. */
export const INPUT_FIELDS = { ...PICTURE_FIELDS, numbers: optional(grids) };

/** What a lesson puts aside for the user. */
export const OWN_FIELDS = { ...LAYER_FIELDS, ...INPUT_FIELDS };

export const SCENE_FIELDS = { ...PLAYER_FIELDS, ...OWN_FIELDS };

/**
 * @template {Record<string, Field<any>>} F
 * @typedef {{ [K in keyof F]: F[K]["initial"] }} Values
 */

/** @typedef {Values<typeof PICTURE_FIELDS>} Picture */
/** @typedef {number[][][]} Strokes Lists of points, in fractions of the pad's side. */

/**
 * The digits of a picture that has more than one, in reading order.
 * @typedef {object} Several
 * @property {number[][]} boxes Left, top, right and bottom, as fractions of the picture.
 * @property {number[][][][]} digits Each as the state's `digit` would hold it. Of very many, only the first.
 */

/**
 * What the picture is read from.
 * @typedef {object} Original
 * @property {string} copy A data URL.
 * @property {number[]} [crop] The user's own.
 * @property {Several} [several]
 * @property {number} [chosen] Which of those is read, unless there is a crop.
 * @property {Picture} [given] If it came as a grid and not as a file: that grid.
 * @property {Strokes} [strokes] If it was drawn: what had been drawn when it was read.
 */

/** @typedef {Values<typeof OWN_FIELDS> & { original: Original | null, strokes: Strokes | null }} Own */
/** @typedef {Own & { left?: ReadonlyMap<unknown, unknown> }} Kept What a lesson has put aside. */

/** What Undo brings back, although links do not hold it under these names. */
export const UNLINKED = {
  view: VIEWS[0],
  scene: "",
  original: /** @type {Original | null} */ (null),
  strokes: /** @type {Strokes | null} */ (null), // on the pad that the network follows
  kept: /** @type {Kept | null} */ (null), // during a lesson
  left: /** @type {ReadonlyMap<unknown, unknown>} */ (new Map()), // how the user left each other scene
  attempt: /** @type {Attempt | null} */ (null), // the output that the user worked out, for checking
  guess: /** @type {number | null} */ (null), // at this step's question
  choice: /** @type {number | null} */ (null), // at this stop's question
  notice: /** @type {Words | null} */ (null), // what else the last edit had to change
};

/** What neither a link nor Undo touches. */
export const PASSING = {
  hover: /** @type {Target | null} */ (null),
  playing: false,
  run: /** @type {{ until: number, seconds: number } | null} */ (null), // a lesson's own stretch of playing
  speed: 1,
  drawer: false,
  unfolded: false, // a phone shows the whole side panel
  blank: false,
  isNewcomer: false,
  rehearsed: /** @type {import("../lessons/stops.js").Beat | null} */ (null), // the stop that is being written
  seat: /** @type {import("../class/seat.js").Seat | null} */ (null), // in a live class
  sketch: /** @type {Strokes} */ ([]), // in the Draw dialog
  loaded: /** @type {{ scene: Scene<any, any>, needs: unknown[], trace: unknown } | null} */ (null),
  held: /** @type {object | null} */ (null), // while a newer trace is awaited: the last state that `loaded` fitted
  unanswered: false, // the server could not be reached for that newer trace
};

/**
 * @typedef {Values<typeof PAGE_FIELDS & typeof LESSON_FIELDS & typeof SCENE_FIELDS>} Linked
 * @typedef {Linked & typeof UNLINKED & typeof PASSING} State
 * @typedef {Partial<State>} Patch
 */

/**
 * @template {Record<string, Field<any>>} F
 * @param {F} fields
 */
export const initialValues = (fields) =>
  /** @type {Values<F>} */ (Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.initial])));

/**
 * @template {object} T
 * @template {object} K
 * @param {T} values
 * @param {K} keys An object with the keys to keep.
 */
export const only = (values, keys) =>
  /** @type {Pick<T, keyof K & keyof T>} */ (Object.fromEntries(Object.entries(values).filter(([key]) => key in keys)));

/** @type {State} */
export const INITIAL = {
  ...initialValues({ ...PAGE_FIELDS, ...LESSON_FIELDS, ...SCENE_FIELDS }),
  ...UNLINKED,
  ...PASSING,
};

/** @type {Own} */
export const NOTHING_OWN = { ...initialValues(OWN_FIELDS), original: null, strokes: null };
