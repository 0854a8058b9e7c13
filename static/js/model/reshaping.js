// Changing the number, size and groups of the filters. Weights that have to go are never dropped without a word.

import { flat, range, times } from "../core/arrays.js";
import { LIMITS } from "../core/limits.js";
import { say } from "../core/words.js";
import { channelsOf, filterSize, inputOf, onEveryChannel } from "./layer.js";
import { presetFilters, presetOf, randomWeights, resizedFilters } from "./presets.js";

/** @import { Patch, State } from "../core/state.js" */

/** @param {unknown[]} weights */
const countNonZero = (weights) => flat(weights).filter(Boolean).length;

/** @param {State} state */
export const randomFilter = (state) => times(state.w[0].length, () => randomWeights(filterSize(state)));

/**
 * @param {State} state
 * @param {number[]} size
 * @returns {Patch}
 */
export function withSize(state, size) {
  const w = resizedFilters(state, size);
  const isCropped = !presetOf(state) && countNonZero(w) < countNonZero(state.w);
  return { w, notice: isCropped ? say("notice.cropped") : null };
}

/**
 * Every group gains or loses filters at its end, so that the others keep their channels.
 * @param {State} state
 * @param {number} count Filters in each group.
 * @returns {Patch | null}
 */
export function withFiltersInGroup(state, count) {
  const { groups, spare } = state;
  if (count * groups > LIMITS.FILTERS) return null;
  const had = state.w.length / groups;
  const olds = range(groups).flatMap((group) => times(count, (n) => (n < had ? group * had + n : -1)));
  const w = olds.map((old) => state.w[old] ?? randomFilter(state));
  return {
    w,
    b: olds.map((old) => state.b[old] ?? 0),
    spare: spare && olds.map((old, filter) => spare[old] ?? spare[0].map(() => w[filter][0])),
    filter: Math.floor(state.filter / had) * count + Math.min(state.filter % had, count - 1),
    notice: count < had ? say("notice.fewerFilters", { count: (had - count) * groups }) : null,
  };
}

/**
 * Filters with weights put aside are the user's own, however the rest looks.
 * @param {State} state
 */
const presetInUse = (state) => (state.spare ? undefined : presetOf(state));

/**
 * The numbers of groups that share the input's channels equally. The last is depthwise.
 * @param {State} state
 */
export function groupCounts(state) {
  const channels = inputOf(state).length;
  const hasRoom = (/** @type {number} */ groups) =>
    presetInUse(state) || Math.ceil(state.w.length / groups) * groups <= LIMITS.FILTERS;
  return range(channels, 1).filter((groups) => channels % groups === 0 && hasRoom(groups));
}

/**
 * The user's own filters in other groups, with more filters if each group needs that to have as many.
 * @param {State} state
 * @param {number} groups
 */
function regrouped(state, groups) {
  const [depth, old] = [inputOf(state).length / groups, onEveryChannel(state)];
  const count = Math.ceil(old.length / groups) * groups;
  const all = times(count, (filter) => old[filter] ?? old[0].map(() => randomWeights(filterSize(state))));
  const layer = { w: all.map((filter) => filter.slice(0, depth)), groups };
  const w = all.map((filter, n) => channelsOf(layer, n).map((channel) => filter[channel]));
  return { w, spare: countNonZero(w) < countNonZero(all) ? all : null };
}

/**
 * A preset is made again for each group. Other weights that a filter no longer uses are put aside.
 * @param {State} state
 * @param {number} groups One of `groupCounts`.
 * @returns {Patch}
 */
export function withGroups(state, groups) {
  const preset = presetInUse(state);
  const { w, spare } = preset
    ? { w: presetFilters(preset, inputOf(state).length / groups, filterSize(state), groups), spare: null }
    : regrouped(state, groups);
  const notice = [
    w.length !== state.w.length && say("notice.filterCount", { count: w.length }),
    spare && groups > 1 && say("notice.outsideGroups"),
  ];
  return {
    w,
    spare,
    groups,
    b: times(w.length, (filter) => state.b[filter] ?? 0),
    filter: Math.min(state.filter, w.length - 1),
    notice: notice.some(Boolean) ? notice : null,
  };
}
