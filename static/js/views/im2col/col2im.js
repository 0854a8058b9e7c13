// The way back: each column of `cols` is added into the picture, so overlaps pile up.

import { post } from "../../core/api.js";
import { argmax, reachOf, valueAt, zeros } from "../../core/arrays.js";
import { flag, ofInput, optional, whole } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { say } from "../../core/words.js";
import {
  copiesOf,
  hasCopies,
  isOneRow,
  isPadded,
  originalOf,
  PADDING,
  readersOf,
  readersOfPixel,
  replay,
} from "../../model/geometry.js";
import { sharedInput } from "../../model/input-figures.js";
import { convNeeds, convRequest, inputOf } from "../../model/layer.js";
import { layerArrays } from "../../model/own-arrays.js";
import { showing } from "../../model/stepping.js";
import { choice, keptWhenSaved, settingsOf, shownWhen, stepper } from "../../ui/controls/controls.js";
import { pairStepper } from "../../ui/controls/layer-controls.js";
import { numbersButton } from "../../ui/numbers/button.js";
import { samplesMenu } from "../../ui/picture/picture-controls.js";
import { board } from "./col2im-board.js";
import { caption, code, copiesSheet, factsOf, foldSheet } from "./col2im-words.js";
import { more } from "./controls.js";

/** @import { Order } from "./cols.js" */
/** @import { Col2ImTrace } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Frame, Matrix, Moment, Scene, With } from "../../types.js" */
/** @import { Setting } from "../../ui/controls/controls.js" */

const fields = {
  overwrite: flag(),
  channel: ofInput(whole(0, 0, LIMITS.CHANNELS - 1)),
  cell: ofInput(optional(whole(0, 0, 1e6))),
};

/** @typedef {With<typeof fields>} State */
/** @typedef {Col2ImTrace & { input: Input, order: Order, busiest: number, reach: number }} Trace */

/**
 * What a moment is about.
 * @typedef {object} Focus
 * @property {number} channel
 * @property {number} offset The last place in the filter whose column has gone back.
 * @property {number} column That column of `cols`.
 * @property {boolean} isCropped The padding has been cut off, or folded back.
 * @property {boolean} isFolded It was made of copies, and each has been added to its pixel.
 * @property {number[]} holders The cells that hold the marked cell's pixel: its own, and its copies in the padding.
 * @property {number} cell The marked one, of the padded picture.
 * @property {{ window: number, weight: number }[]} readers Of that cell, in the order in which their copies come
 *   back. Once folded, of all its holders.
 * @property {Matrix} totals The padded picture so far.
 */

/** @param {State} state */
const requestOf = (state) => ({ ...convRequest(state), overwrite: state.overwrite });

/** @param {State} state */
const channelOf = (state) => Math.min(state.channel, inputOf(state).length - 1);

/**
 * The pixel that has most to show: a large value with many copies.
 * @param {Input} input
 */
function busiestCell({ layout, padded, patterns }) {
  const copies = zeros(patterns.length);
  for (const [cell, count] of layout.cover.flat().entries()) copies[originalOf(layout, cell)] += count;
  return argmax(
    copies.map((count, cell) => (patterns[cell] === PADDING ? -1 : count * Math.abs(valueAt(padded[0], cell)))),
  );
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Focus}
 */
function focusOf(state, { layout, channels, input, busiest }, { index, pick }) {
  const [channel, size] = [channelOf(state), layout.offsets.length];
  const [offset, isCropped] = [Math.min(index, size - 1), index === size];
  const wanted = (pick?.on === "pixel" ? pick.cell : state.cell) ?? busiest;
  const isFolded = isCropped && hasCopies(layout);
  const isGone = wanted >= input.patterns.length || (isCropped && layout.sources[wanted] < 0);
  const cell = isGone ? busiest : isFolded ? originalOf(layout, wanted) : wanted;
  return {
    channel,
    offset,
    column: channel * size + offset,
    isCropped,
    isFolded,
    cell,
    holders: copiesOf(layout, cell),
    readers: isFolded ? readersOfPixel(layout, cell) : readersOf(layout, cell).toReversed(),
    totals: replay(channels[channel], offset + 1, layout.padded),
  };
}

/** @param {Trace} trace */
const stepCount = ({ layout }) => layout.offsets.length + Number(isPadded(layout));

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Focus} focus
 * @param {Moment} at
 * @returns {Frame<State>["output"]}
 */
function outputOf(state, trace, { channel, cell }, { index }) {
  const [{ layout, restored }, last] = [trace, stepCount(trace) - 1];
  const cellOf = (/** @type {number} */ pixel) => originalOf(layout, layout.sources.indexOf(pixel));
  return {
    maps: restored,
    open: (map, pixel) => ({ ...showing(state, last), channel: map, cell: cellOf(pixel) }),
    current: index === last ? [channel, layout.sources[cell]] : undefined,
  };
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Frame<State>}
 */
function describe(state, trace, at) {
  const focus = focusOf(state, trace, at);
  const facts = factsOf(trace, focus);
  return {
    board: board(state, trace, focus),
    arrangements: ["column", "below", "row"],
    onPhone: [isOneRow(trace.layout) ? "phone signal" : "phone"],
    caption: caption(state, trace, focus, facts),
    facts,
    question: { ask: say(focus.isCropped ? "quiz.cell" : "im2col.question.sofar", facts), answer: facts.y },
    output: outputOf(state, trace, focus, at),
    sheet: focus.isFolded ? foldSheet(trace, focus, at) : copiesSheet(state, trace, focus, at),
    code: code(state, trace, focus),
    layer: () => ({ route: "im2col/col2im", request: requestOf(state), filter: focus.channel }),
  };
}

/** @type {Setting<State, number>} */
const CHANNEL = {
  get: (state) => channelOf(state) + 1,
  set: (number, state) => (number <= inputOf(state).length ? { channel: number - 1 } : null),
};

/** @type {[boolean, string][]} */
const OPERATORS = [
  [false, "+="],
  [true, "="],
];

const controls = () => [
  numbersButton(),
  samplesMenu(),
  choice(t("im2col.operator"), OPERATORS, settingsOf(fields).overwrite),
  pairStepper("size"),
  pairStepper("stride"),
  shownWhen(
    keptWhenSaved(stepper(t("im2col.channel"), CHANNEL, 1, LIMITS.CHANNELS)),
    (state) => inputOf(state).length > 1,
  ),
];

/** @type {Scene<State, Trace>} */
export const col2im = {
  fields,
  needs: (state) => [...convNeeds(state), state.overwrite],
  async load(state, signal) {
    const trace = await post("im2col/col2im", requestOf(state), signal);
    const input = sharedInput(state, trace.layout);
    const reach = reachOf([...trace.channels.map(({ totals }) => totals), ...trace.restored]);
    const order = { windows: trace.cols.length, pictures: 1, byPicture: false };
    return { ...trace, input, order, reach, busiest: busiestCell(input) };
  },
  timeline: (_, trace) => ({
    count: stepCount(trace),
    unit: isPadded(trace.layout) ? "unit.step" : "im2col.unit.offset",
    pace: 0.7,
  }),
  describe,
  arrays: layerArrays(),
  controls,
  more,
};
