// The user's picture, and the numbers that may stand in front of it.

import { same, shapeOf } from "../core/arrays.js";
import { shapeText } from "../core/numbers.js";
import { sceneOf } from "../core/scenes.js";
import { initialValues, NOTHING_OWN, only, PICTURE_FIELDS } from "../core/state.js";
import { say } from "../core/words.js";
import { inputOf, layerFor } from "./layer.js";
import { filtersFor } from "./presets.js";

/** @import { Field } from "../core/fields.js" */
/** @import { Kept, Own, Patch, Picture, State } from "../core/state.js" */
/** @import { Matrix } from "../types.js" */

/** @typedef {Picture & Partial<Pick<Own, "original" | "strokes">>} NewPicture */

/** Everything that says what the picture is. */
export const PICTURE_KEYS = { ...PICTURE_FIELDS, original: true, strokes: true };

/**
 * @param {Matrix} grid
 * @param {number} from
 * @param {number} to
 */
export const rescaled = (grid, from, to) =>
  from === to ? grid : grid.map((row) => row.map((value) => Math.round((value * to) / from)));

/**
 * @param {Matrix[]} x
 * @param {number} top
 */
export const isWithin = (x, top) => x.flat(2).every((value) => value >= 0 && value <= top);

/** @param {unknown} key */
const isOfInput = (key) => /** @type {Field<unknown>} */ (key).isOfInput;

/**
 * How the scenes were left, without what only made sense for the old input.
 * @param {State["left"]} left
 */
export const forAnotherInput = (left) => new Map([...left].filter(([key]) => !isOfInput(key)));

/**
 * The open scene's own keys that another input puts back to their defaults.
 * @param {State} state
 * @returns {Patch}
 */
export const inputDefaults = (state) =>
  initialValues(
    Object.fromEntries(Object.entries(sceneOf(state)?.fields ?? {}).filter(([, field]) => isOfInput(field))),
  );

/**
 * @param {Kept} kept
 * @param {Partial<Own>} input
 * @returns {Kept}
 */
function keptWith(kept, input) {
  const layer = only(layerFor(kept, inputOf({ ...kept, ...input })), NOTHING_OWN);
  return { ...kept, ...input, ...layer, left: kept.left && forAnotherInput(kept.left) };
}

/**
 * @param {State} state
 * @param {Matrix[]} x
 */
const layerOn = (state, x) => layerFor({ ...state, w: filtersFor(state, x) }, x);

/**
 * A new input starts every scene afresh. What the user brings during a lesson is theirs, and outlasts the stop.
 * @param {State} state
 * @param {Partial<Own>} input
 * @returns {Patch}
 */
const withInput = (state, input) => ({
  ...input,
  ...layerOn(state, inputOf({ ...state, ...input })),
  ...inputDefaults(state),
  left: forAnotherInput(state.left),
  step: null,
  phase: 0,
  playing: false,
  kept: state.kept && keptWith(state.kept, input),
});

/**
 * @param {State} state
 * @param {NewPicture} picture
 */
export const withPicture = (state, picture) =>
  withInput(state, { original: null, strokes: null, ...picture, numbers: null });

/**
 * @param {State} state
 * @param {Matrix[] | null} numbers Null brings the picture back.
 */
export function withNumbers(state, numbers) {
  // Putting a lesson's numbers away leaves the user's own alone.
  const areLent = numbers === null && !same(state.kept?.numbers, state.numbers);
  return { ...withInput(state, { numbers }), ...(areLent && { kept: state.kept }) };
}

/**
 * The same picture, read in another way. One that a lesson lent is still not the user's own.
 * @param {State} state
 * @param {NewPicture} picture
 * @returns {Patch}
 */
export function withReading(state, picture) {
  const { kept } = state;
  const isOwn = kept && same(kept.picture, state.picture) && !same(kept.picture, NOTHING_OWN.picture);
  return { ...withPicture(state, picture), kept: isOwn ? keptWith(kept, picture) : kept };
}

/**
 * The picture with some pixels changed. A value that no picture has makes it numbers, and leaves the picture be.
 * @param {State} state
 * @param {Matrix[]} x
 * @param {number} top
 * @param {string} mode
 * @returns {Patch}
 */
export function retouched(state, x, top = state.top, mode = state.mode) {
  const input = isWithin(x, top)
    ? { picture: x, top, mode, digit: null, original: null, strokes: null }
    : { numbers: x };
  return { ...input, ...layerFor(state, inputOf({ ...state, ...input })) };
}

/**
 * What a scene of one channel can take.
 * @typedef {object} Demand
 * @property {number} least The shortest side.
 * @property {number} most The longest side.
 * @property {number} [top] The value of full ink, where a trained model expects one.
 * @property {"digit" | "tall"} [framing] How that model expects a digit to lie on the grid.
 */

/**
 * The one channel that such a scene shows.
 * @typedef {object} Plane
 * @property {Matrix} values
 * @property {number | null} top Null for the user's own numbers.
 * @property {boolean} isResampled
 */

/**
 * As the small classifiers were trained: the digit fills the height.
 * @type {Demand}
 */
export const SMALL_DIGIT = { least: 8, most: 8, top: 16, framing: "tall" };
/** @type {Demand} */
export const LARGE_DIGIT = { least: 28, most: 28, top: 255, framing: "digit" };

/**
 * @param {Matrix[]} x
 * @param {Demand} demand
 */
export const meets = (x, { least, most }) =>
  x.length === 1 && shapeOf(x[0]).every((side) => side >= least && side <= most);

/**
 * The input, if it needs no resampling.
 * @param {State} state
 * @param {Demand} demand
 * @returns {Plane | null}
 */
export function planeAsItIs({ numbers, picture, top, mode, digit }, demand) {
  if (numbers && meets(numbers, demand)) return { values: numbers[0], top: null, isResampled: false };
  if (digit && demand.framing === "digit") return { values: digit[0], top: 255, isResampled: !same(digit, picture) };
  // An uploaded digit has a margin that the small classifiers never saw, whatever the size of its grid.
  const needsFraming = demand.framing === "tall" && (digit !== null || mode === "digit");
  if (needsFraming || !meets(picture, demand)) return null;
  const wanted = demand.top ?? top;
  return { values: rescaled(picture[0], top, wanted), top: wanted, isResampled: wanted !== top };
}

/**
 * The picture in as much detail as a link holds.
 * @param {State} state
 */
export const detailOf = ({ digit, picture, top }) => (digit ? { grids: digit, top: 255 } : { grids: picture, top });

/** @param {State} state */
export const planeNeeds = ({ numbers, picture, top, mode, digit }) => [numbers, picture, top, mode, digit];

/**
 * Says so, if the user's numbers are not what the scene shows.
 * @param {State} state
 * @param {Demand} demand
 */
export function unusedNumbers({ numbers }, demand) {
  if (!numbers || meets(numbers, demand)) return undefined;
  const { least, most } = demand;
  const shape = shapeText(...shapeOf(numbers.length > 1 ? numbers : numbers[0]));
  return say(least === most ? "notice.needsSide" : "notice.needsSides", { shape, least, most });
}
