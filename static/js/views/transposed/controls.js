// The Transposed view's controls. None can reach a layer that has no output.

import { matrix, resize, times } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { meets } from "../../model/picture.js";
import { timelineOf } from "../../model/showing.js";
import { section, stepper } from "../../ui/controls/controls.js";
import { apart, together } from "../../ui/controls/side-steppers.js";
import { numbersButton } from "../../ui/numbers/button.js";
import { pictureButtons } from "../../ui/picture/picture-controls.js";
import { LARGEST_INPUT, MOST_PLANES, numbersOf, storing } from "./numbers.js";
import { demandOf, isSignal, leavesOutput, mostExtra, possibleExtra, sidesOf } from "./settings.js";

/** @import { Setting } from "../../ui/controls/controls.js" */
/** @import { Sides } from "../../ui/controls/side-steppers.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { Trace } from "./index.js" */
/** @import { Kind, State } from "./settings.js" */

/** The player cuts this down to the last step that there is. */
const LAST_STEP = 1e6;

/**
 * A change, unless it is impossible. Output padding gives way to it, and a finished output stays finished.
 * @param {State} state
 * @param {Partial<State>} patch
 * @returns {Partial<State> | null}
 */
function ifPossible(state, patch) {
  const changed = { ...state, ...patch };
  const extra = possibleExtra(changed);
  const origin = /** @type {Trace | undefined} */ (state.loaded?.trace)?.origin;
  const fits = origin ? meets(origin.input.x, demandOf(changed)) : leavesOutput({ ...changed, extra });
  const isFinished = (state.step ?? 0) >= (timelineOf(state)?.count ?? LAST_STEP);
  return fits ? { ...patch, extra, ...(isFinished && { step: LAST_STEP }) } : null;
}

/**
 * New cells hold 1, but a matrix of one repeated value stays so.
 * @param {Matrix} old
 * @param {number[]} sides
 */
const resized = (old, [rows, columns]) =>
  new Set(old.flat()).size === 1 ? matrix(rows, columns, () => old[0][0]) : resize(old, rows, columns, 1);

/** @type {Record<"input" | "size" | "extra", Sides<State>>} */
const SIDES = {
  input: {
    label: "transposed.inputSize",
    range: [1, LARGEST_INPUT],
    get: ({ tx }) => sidesOf(tx),
    set: (sides, state) =>
      ifPossible(state, storing(state, { x: numbersOf(state).x.map((channel) => resized(channel, sides)) })),
  },
  size: {
    label: "size",
    range: [1, LIMITS.FILTER_SIDE],
    get: ({ tw }) => sidesOf(tw),
    set: (sides, state) =>
      ifPossible(
        state,
        storing(state, { w: numbersOf(state).w.map((filters) => filters.map((own) => resized(own, sides))) }),
      ),
  },
  extra: {
    label: "transposed.extra",
    isSignal,
    range: [0, LIMITS.STRIDE - 1],
    get: ({ extra }) => extra,
    set: (extra, state) => (Math.max(...extra) <= mostExtra(state) ? ifPossible(state, { extra }) : null),
  },
};

/**
 * Cut short, or filled out with copies of the last.
 * @template T
 * @param {T[]} planes
 * @param {number} count
 */
const counted = (planes, count) => times(count, (plane) => planes[Math.min(plane, planes.length - 1)]);

/** @type {Record<string, Setting<State, number>>} */
const PLANES = {
  "transposed.channelCount": {
    get: (state) => numbersOf(state).x.length,
    set: (count, state) =>
      storing(state, { x: counted(numbersOf(state).x, count), w: counted(numbersOf(state).w, count) }),
  },
  filters: {
    get: (state) => numbersOf(state).b.length,
    set: (count, state) => storing(state, { w: numbersOf(state).w.map((filters) => counted(filters, count)) }),
  },
};

const planeCounters = () => Object.entries(PLANES).map(([label, count]) => stepper(t(label), count, 1, MOST_PLANES));

/**
 * @param {string} label
 * @param {"tstride" | "tpad" | "tdilation"} key
 * @param {number} least
 * @param {number} most
 */
function counter(label, key, least, most) {
  /** @type {Setting<State, number>} */
  const count = { get: (state) => state[key], set: (value, state) => ifPossible(state, { [key]: value }) };
  return stepper(t(label), count, least, most);
}

const stride = () => counter("stride", "tstride", 1, LIMITS.STRIDE);
const pad = () => counter("pad", "tpad", 0, LIMITS.PAD);
const dilation = () => counter("dilation", "tdilation", 1, LIMITS.DILATION);

/** @param {Kind} kind */
export const controls = (kind) =>
  kind === "roundtrip"
    ? [pictureButtons(), stride(), together(SIDES.extra)]
    : [numbersButton(), together({ ...SIDES.size, isSignal }), stride(), pad(), together(SIDES.extra)];

/** @param {Kind} kind */
export const more = (kind) => [
  section(
    t("more.layer"),
    ...(kind === "roundtrip" ? [pad()] : [...planeCounters(), apart(SIDES.input)]),
    apart(SIDES.size),
    apart(SIDES.extra),
    dilation(),
  ),
];
