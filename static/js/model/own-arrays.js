// The arrays that a scene lets the user replace all at once.

import { fold, range, reachOf, same, shapeOf } from "../core/arrays.js";
import { LIMITS } from "../core/limits.js";
import { shapeText } from "../core/numbers.js";
import { Problem } from "../core/problem.js";
import { say } from "../core/words.js";
import { requireValues } from "./editing.js";
import { pixelsNeeded } from "./geometry.js";
import { filterSize, inputOf, isSignal, layerFor, padSides, windowFits, withFilters } from "./layer.js";
import { meets, planeAsItIs, withNumbers } from "./picture.js";

/** @import { Patch, State } from "../core/state.js" */
/** @import { Words } from "../core/words.js" */
/** @import { Demand, Plane } from "./picture.js" */

/** @typedef {"filters" | "channels" | "height" | "width" | "rows" | "columns" | "length"} Axis */

/**
 * @typedef {object} OwnArray
 * @property {string} label A catalogue key.
 * @property {Axis[]} axes Outermost first.
 * @property {unknown[]} values Nested as deep as `axes` is long.
 * @property {number[]} most Each axis's limit.
 * @property {number[]} [least] By default, 1.
 * @property {boolean} [stands] A plain list is a column, not a row.
 */

/**
 * A whole-number setting that a worked example states, such as its stride.
 * @template S
 * @typedef {object} Count
 * @property {string} label A catalogue key.
 * @property {number} value
 * @property {string} [text] If one number does not say it all.
 * @property {number} least
 * @property {number} most
 * @property {(value: number) => Partial<S>} set
 */

/**
 * A setting that is on, although few examples have it.
 * @template S
 * @typedef {{ name: Words, off: Partial<S> }} Extra
 */

/**
 * @template S
 * @typedef {object} OwnArrays
 * @property {(state: S) => { x: OwnArray, w?: OwnArray, b?: OwnArray }} read
 * @property {(state: S, changed: { x?: any[], w?: any[], b?: number[] }) => Partial<S>} write Each array has the axes
 *   and is within the limits that `read` gave. It throws a Problem if they cannot go together.
 * @property {(state: S) => Count<S>[]} [counts]
 * @property {(state: S) => (Extra<S> | false)[]} [extras]
 */

/** @typedef {{ shape: number[], values: number[] }} Flat An array as it was written, in reading order. */

const { CHANNELS, FILTERS, FILTER_SIDE, PAD, SIDE, STRIDE } = LIMITS;

/**
 * @param {Flat} array
 * @returns {unknown[]}
 */
export const nested = ({ shape, values }) =>
  shape.slice(1).reduceRight((/** @type {unknown[]} */ items, length) => fold(items, length), values);

/**
 * As NumPy's `transpose(order)`.
 * @param {Flat} array
 * @param {number[]} order
 * @returns {Flat}
 */
function reordered({ shape, values }, order) {
  const strideOf = (/** @type {number} */ axis) => shape.slice(axis + 1).reduce((a, b) => a * b, 1);
  const places = order.reduce(
    (starts, axis) => starts.flatMap((start) => range(shape[axis]).map((index) => start + index * strideOf(axis))),
    [0],
  );
  return { shape: order.map((axis) => shape[axis]), values: places.map((place) => values[place]) };
}

/**
 * @param {OwnArray} array
 * @param {number[]} shape As it was written.
 */
export const mayHaveChannelsLast = ({ axes }, shape) => axes.includes("channels") && shape.length > 2;

/**
 * From (H, W, C), (N, H, W, C), or Keras's filters, (Fh, Fw, C, M).
 * @param {OwnArray} array
 * @param {Flat} written
 */
function channelsFirst({ axes }, written) {
  if (written.shape.length === 3) return reordered(written, [2, 0, 1]);
  return reordered(written, axes.includes("filters") ? [3, 2, 0, 1] : [0, 3, 1, 2]);
}

/**
 * The same numbers with as many axes as the array has, if adding or dropping axes of length 1 can do that.
 * @param {OwnArray} array
 * @param {number[]} shape
 * @param {number} channels The input's.
 * @returns {number[]}
 */
function shapeFor(array, shape, channels) {
  const { axes, stands } = array;
  if (shape.length > axes.length) {
    if (shape[0] === 1) return shapeFor(array, shape.slice(1), channels);
    const endsInOne = shape.at(-1) === 1 && !axes.includes("channels");
    return endsInOne ? shapeFor(array, shape.slice(0, -1), channels) : shape;
  }
  if (axes.includes("filters") && shape.length === 3) {
    return shape.toSpliced(axes.indexOf(channels === 1 ? "channels" : "filters"), 0, 1);
  }
  if (stands && shape.length === 1) return [shape[0], 1];
  return [...axes.slice(shape.length).map(() => 1), ...shape];
}

/**
 * @param {OwnArray} array
 * @param {number[]} shape
 */
function requireLimits({ axes, most, least }, shape) {
  for (const [index, length] of shape.entries()) {
    const [low, high] = [least?.[index] ?? 1, most[index]];
    const facts = { found: say(`numbers.count.${axes[index]}`, { count: length }), least: low, most: high };
    if (length < low || length > high) throw new Problem(low === high ? "axis_fixed" : "axis_range", facts);
  }
}

/** @param {OwnArray} array */
const channelsIn = ({ axes, values }) => shapeOf(values)[axes.indexOf("channels")];

/**
 * Numbers as they were written, nested to suit one of a scene's arrays.
 * Filters with three axes are several filters if the input has one channel, and otherwise one filter.
 * @param {OwnArray} array
 * @param {Flat} written
 * @param {{ channelsLast?: boolean, channels?: number }} [options] `channels` are the input's.
 */
export function fitted(array, written, { channelsLast = false, channels = channelsIn(array) } = {}) {
  const isTurned = channelsLast && mayHaveChannelsLast(array, written.shape);
  const { shape: given, values } = isTurned ? channelsFirst(array, written) : written;
  const shape = shapeFor(array, given, channels);
  if (shape.length > array.axes.length) {
    const code = array.axes.includes("channels") ? "several_inputs" : `axes.${array.axes.length}`;
    throw new Problem(code, { shape: shapeText(...written.shape), count: shape[0] });
  }
  requireLimits(array, shape);
  requireValues(values);
  return nested({ shape, values });
}

/**
 * For a scene that takes only the shared input.
 * @param {Demand} [demand] If it takes one channel.
 * @returns {OwnArrays<State>}
 */
export const inputArrays = (demand) => ({
  read(state) {
    const drawn = /** @type {{ plane?: Plane } | undefined} */ (state.loaded?.trace)?.plane;
    const plane = demand && (planeAsItIs(state, demand) ?? drawn);
    return {
      x: {
        label: "input",
        axes: ["channels", "height", "width"],
        values: plane ? [plane.values] : inputOf(state),
        most: demand ? [1, demand.most, demand.most] : [CHANNELS, SIDE, SIDE],
        least: demand && [1, demand.least, demand.least],
      },
    };
  },
  write: (state, { x }) => (x ? withNumbers(state, x) : {}),
});

/**
 * Filters with fewer channels than the input share its channels out in groups.
 * @param {State["w"]} w
 * @param {number} channels The input's.
 */
function groupsFor(w, channels) {
  const groups = channels / w[0].length;
  const facts = { count: channels, own: say("numbers.count.channels", { count: w[0].length }) };
  if (!Number.isInteger(groups)) throw new Problem("filter_channels", facts);
  if (w.length % groups) throw new Problem("filter_groups", { ...facts, groups });
  return groups;
}

/** @param {State} state */
function requireWindow(state) {
  if (windowFits(state, inputOf(state))) return;
  const span = filterSize(state).map((size, axis) => pixelsNeeded({ size, dilation: state.dilation[axis] }));
  throw new Problem("filter_too_large", { span: shapeText(...span), input: shapeText(...shapeOf(inputOf(state)[0])) });
}

/**
 * @param {State} state
 * @param {State["w"]} w
 * @param {number} channels The input's.
 * @param {State["b"]} [b]
 * @returns {Patch}
 */
function withOwnFilters(state, w, channels, b) {
  const groups = groupsFor(w, channels);
  const patch = withFilters({ ...state, groups }, w, b);
  return { ...patch, notice: groups > 1 ? say("numbers.grouped", { groups }) : null };
}

/**
 * One count for a setting that may differ from side to side.
 * @template S
 * @param {string} label
 * @param {number[][]} sides For each direction.
 * @param {number} least
 * @param {number} most
 * @param {(side: number) => Partial<S>} set
 * @returns {Count<S>}
 */
export function everySide(label, sides, least, most, set) {
  const each = sides.map((ends) => (new Set(ends).size > 1 ? ends.join("+") : ends[0]));
  return {
    label,
    value: reachOf(sides),
    text: new Set(sides.flat()).size > 1 ? each.join("×") : undefined,
    least,
    most,
    set,
  };
}

/**
 * A signal has only one direction.
 * @param {State} state
 */
function layerCounts(state) {
  const { stride, pad } = state;
  const first = Number(isSignal(state));
  const sides = typeof pad === "string" ? [[0]] : padSides(pad).slice(first);
  const padding = everySide("pad", sides, 0, PAD, (side) => ({ pad: [side, side] }));
  return [
    everySide("stride", fold(stride, 1).slice(first), 1, STRIDE, (side) => ({ stride: [side, side] })),
    typeof pad === "string" ? { ...padding, text: pad } : padding,
  ];
}

/** @param {string} activation */
export const activationExtra = (activation) =>
  activation !== "identity" && { name: say(`activation.${activation}`), off: { activation: "identity" } };

/**
 * @param {State} state
 * @returns {(Extra<State> | false)[]}
 */
const layerExtras = ({ activation, dilation, flip, pad_mode: mode }) => [
  activationExtra(activation),
  reachOf(dilation) > 1 && {
    name: say("numbers.dilation", { gap: shapeText(...new Set(dilation)) }),
    off: { dilation: [1, 1] },
  },
  flip && { name: say("numbers.flip"), off: { flip: false } },
  mode !== "zeros" && { name: say("numbers.padMode", { mode: say(`padMode.${mode}`) }), off: { pad_mode: "zeros" } },
];

/**
 * For a scene that shows the shared convolution.
 * @param {Demand} [demand]
 * @returns {OwnArrays<State>}
 */
export function layerArrays(demand) {
  const input = inputArrays(demand);
  const filtersOf = (/** @type {State} */ { w }) => (demand ? w.map(([first]) => [first]) : w);
  return {
    read: (state) => ({
      ...input.read(state),
      w: {
        label: "filters",
        axes: ["filters", "channels", "height", "width"],
        values: filtersOf(state),
        most: [FILTERS, demand ? 1 : CHANNELS, FILTER_SIDE, FILTER_SIDE],
      },
      b: { label: "bias", axes: ["length"], values: state.b, most: [FILTERS] },
    }),
    write(state, { x, w, b }) {
      const fed = input.write(state, { x });
      // The old filters may have forced padding on the new input, which the new filters do not need.
      const layer = { ...state, ...fed, ...(w && { w, pad: state.pad }) };
      if (!demand || meets(inputOf(layer), demand)) requireWindow(layer);
      if (b && b.length !== layer.w.length) throw new Problem("biases", { count: layer.w.length, given: b.length });
      // Biases stay only while the filters keep their shape.
      const kept = w && same(shapeOf(w), shapeOf(filtersOf(state))) ? state.b : undefined;
      const filters = w && withOwnFilters(layer, w, demand ? 1 : inputOf(layer).length, kept);
      const { pad } = demand ? layer : layerFor(layer, inputOf(layer));
      return { ...fed, pad, ...filters, ...(b && { b }) };
    },
    counts: layerCounts,
    extras: layerExtras,
  };
}
