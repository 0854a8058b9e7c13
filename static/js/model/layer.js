// The convolution that the views share: what to ask the server, and which settings can go together.

import { range, resize, same, shapeOf, sum, times, zeros } from "../core/arrays.js";
import { shapeText } from "../core/numbers.js";
import { say } from "../core/words.js";
import { pixelsNeeded } from "./geometry.js";

/** @import { LAYER_FIELDS, Patch, State, Values } from "../core/state.js" */
/** @import { Matrix } from "../types.js" */

/** @typedef {Values<typeof LAYER_FIELDS>} Layer */

/**
 * The user's numbers if there are any, and otherwise their picture.
 * @param {Pick<State, "numbers" | "picture">} state
 */
export const inputOf = ({ numbers, picture }) => numbers ?? picture;

/**
 * @param {Layer} layer
 * @param {Matrix[]} x
 */
export function requestFor({ w, b, stride, pad, pad_mode, dilation, groups, flip, activation }, x) {
  return { x, w, b, stride, pad, pad_mode, dilation, groups, flip, activation };
}

/** @param {State} state */
export const convRequest = (state) => requestFor(state, inputOf(state));

/** @param {State} state */
export const convNeeds = (state) => [state.numbers === null, state.top, ...Object.values(convRequest(state))];

/**
 * (Fh, Fw)
 * @param {Pick<State, "w">} state
 */
export const filterSize = (state) => shapeOf(state.w[0][0]);

/** @param {Pick<State, "w">} state */
export const parameterCount = ({ w }) => shapeOf(w).reduce((a, b) => a * b) + w.length;

/**
 * [[top, bottom], [left, right]]
 * @param {number[] | number[][]} pad
 */
export const padSides = (pad) => pad.map((sides) => (Array.isArray(sides) ? sides : [sides, sides]));

/**
 * The padding of each side, also where it is given by name. Steppers start from it, before the server is asked.
 * @param {Layer & Pick<State, "numbers" | "picture">} state
 */
export function paddingOf(state) {
  if (typeof state.pad !== "string") return padSides(state.pad);
  return shapeOf(inputOf(state)[0]).map((pixels, axis) => {
    const [size, stride, dilation] = [filterSize(state)[axis], state.stride[axis], state.dilation[axis]];
    const overhang = pixelsNeeded({ size, dilation }) - 1;
    if (state.pad !== "same") return [overhang, state.pad === "full" ? overhang : 0];
    const missing = Math.max(pixelsNeeded({ size, dilation, stride, windows: Math.ceil(pixels / stride) }) - pixels, 0);
    return [Math.floor(missing / 2), Math.ceil(missing / 2)];
  });
}

/**
 * Whether the input and the filters are each one row, with no padding above or below.
 * @param {Pick<State, "w" | "pad" | "numbers" | "picture">} state
 */
export const isSignal = (state) =>
  inputOf(state)[0].length === 1 &&
  filterSize(state)[0] === 1 &&
  (typeof state.pad === "string" || sum(padSides(state.pad)[0]) === 0);

/**
 * Padding for each side, as a height and a width if that says the same.
 * @param {number[][]} sides
 */
export const shortestPad = (sides) =>
  sides.every(([before, after]) => before === after) ? sides.map(([before]) => before) : sides;

/**
 * The input's channels that a filter reads.
 * @param {Pick<Layer, "w" | "groups">} layer
 * @param {number} filter
 */
export const channelsOf = ({ w, groups }, filter) =>
  range(w[0].length, Math.floor((filter * groups) / w.length) * w[0].length);

/**
 * @param {Pick<Layer, "w" | "groups">} layer
 * @param {number} channels
 */
const takesChannels = ({ w, groups }, channels) => w[0].length * groups === channels && w.length % groups === 0;

/**
 * @param {Pick<Layer, "w" | "pad" | "dilation">} layer
 * @param {Matrix[]} x
 */
export function windowFits({ w, pad, dilation }, x) {
  const sides = shapeOf(x[0]);
  const fitsAlong = (/** @type {number} */ size, /** @type {number} */ axis) =>
    typeof pad === "string" ||
    pixelsNeeded({ size, dilation: dilation[axis] }) <= sides[axis] + sum(padSides(pad)[axis]);
  return filterSize({ w }).every(fitsAlong);
}

/** @param {Layer & Pick<State, "numbers" | "picture">} state */
export const isPossible = (state) =>
  takesChannels(state, inputOf(state).length) &&
  state.b.length === state.w.length &&
  state.filter < state.w.length &&
  windowFits(state, inputOf(state));

/**
 * Each filter with weights for every channel: its own, those that were put aside, and otherwise zeros.
 * @param {Layer} layer
 */
export function onEveryChannel(layer) {
  const { w, spare, groups } = layer;
  const [height, width] = filterSize(layer);
  return w.map((own, filter) => {
    const [first] = channelsOf(layer, filter);
    const count = Math.max(own.length * groups, spare?.[0].length ?? 0);
    return times(count, (channel) => own[channel - first] ?? resize(spare?.[filter]?.[channel] ?? [], height, width));
  });
}

/**
 * The filters for another number of channels. Weights that have no channel now are put aside, and come back with it.
 * @param {Pick<Layer, "w" | "spare">} layer
 * @param {number} channels
 */
function forChannels({ w, spare }, channels) {
  const had = w[0].length;
  if (had === channels) return { w, spare };
  const [height, width] = filterSize({ w });
  const aside = spare?.map((filter) => filter.map((weights) => resize(weights, height, width))) ?? [];
  const weightsOf = (/** @type {number} */ filter, /** @type {number} */ channel) =>
    w[filter][channel] ?? aside[filter]?.[channel] ?? w[filter][0];
  const withChannels = (/** @type {number} */ count) =>
    times(w.length, (filter) => times(count, (channel) => weightsOf(filter, channel)));
  const all = withChannels(Math.max(had, aside[0]?.length ?? 0));
  const losesWeights = all.some((filter) => filter.slice(channels).some((weights) => !same(weights, filter[0])));
  return { w: withChannels(channels), spare: losesWeights ? all : null };
}

/**
 * A signal is padded only at its ends.
 * @param {Layer} layer
 * @param {Matrix[]} x
 */
function padFor({ w, pad }, x) {
  if (typeof pad === "string" || x[0].length > 1 || filterSize({ w })[0] > 1) return pad;
  return shortestPad(padSides(pad).with(0, [0, 0]));
}

/**
 * The layer, changed as little as it must be to run on another input, with a word on what had to give.
 * @param {Layer} layer
 * @param {Matrix[]} x
 * @returns {Pick<State, "w" | "spare" | "pad" | "groups" | "notice">}
 */
export function layerFor(layer, x) {
  const groups = takesChannels(layer, x.length) ? layer.groups : 1;
  // Weights that grouping put aside are wanted again when the groups go.
  const had = groups !== layer.groups && layer.spare ? { w: onEveryChannel(layer), spare: null } : layer;
  const { w, spare } = forChannels(had, x.length / groups);
  const fits = windowFits(layer, x);
  const putsAside = spare !== null && x.length < had.w[0].length;
  const notice = [
    groups !== layer.groups && say("notice.ungrouped", { groups: layer.groups }),
    putsAside && say("notice.putAside", { count: x.length }),
    !fits && say("notice.padded"),
  ];
  return { w, spare, groups, pad: fits ? padFor(layer, x) : "same", notice: notice.some(Boolean) ? notice : null };
}

/**
 * The selected filter by itself, on an input of one channel.
 * @param {State} state
 * @param {Matrix} x
 */
export function oneFilter(state, x) {
  const [w, b] = [[[state.w[state.filter][0]]], [state.b[state.filter]]];
  return requestFor({ ...state, pad: windowFits(state, [x]) ? state.pad : "same", groups: 1, w, b }, [x]);
}

/**
 * Says so, if a scene of one channel leaves some of the filter out.
 * @param {State} state
 */
export const unusedWeights = ({ w }) => w[0].length > 1 && say("notice.firstChannel");

/**
 * A grid's note, which names the selected filter if there are several.
 * @param {State} state
 * @param {Matrix} values
 */
export function noteOfFilter({ w, filter }, values) {
  const sides = shapeText(...shapeOf(values));
  return w.length > 1 ? say("ofFilter", { sides, number: filter + 1 }) : sides;
}

/**
 * Other filters, on the present input.
 * @param {State} state
 * @param {State["w"]} w
 * @returns {Patch}
 */
export const withFilters = (state, w, b = zeros(w.length), filter = 0) => ({
  b,
  filter,
  ...layerFor({ ...state, w, spare: null }, inputOf(state)),
});

/**
 * @param {State} state
 * @param {Matrix} weights One channel of one filter.
 */
export const withWeights = (state, weights, channel = 0, filter = state.filter) =>
  state.w.with(filter, state.w[filter].with(channel, weights));
