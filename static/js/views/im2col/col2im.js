// The way back: each column of `cols` is added into the picture, so overlaps pile up.

import { post } from "../../core/api.js";
import { argmax, reachOf, valueAt } from "../../core/arrays.js";
import { flag, ofInput, optional, whole } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { say } from "../../core/words.js";
import { isPadded, PADDING, readersOf, replay } from "../../model/geometry.js";
import { sharedInput } from "../../model/input-figures.js";
import { convNeeds, convRequest, inputOf } from "../../model/layer.js";
import { choice, settingsOf, shownWhen, stepper } from "../../ui/controls/controls.js";
import { pairStepper } from "../../ui/controls/layer-controls.js";
import { samplesMenu } from "../../ui/picture/picture-controls.js";
import { board } from "./col2im-board.js";
import { caption, code, copiesSheet, factsOf } from "./col2im-words.js";
import { more } from "./controls.js";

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
/** @typedef {Col2ImTrace & { input: Input, busiest: number, reach: number }} Trace */

/**
 * What a moment is about.
 * @typedef {object} Focus
 * @property {number} channel
 * @property {number} offset The last place in the filter whose column has gone back.
 * @property {number} column That column of `cols`.
 * @property {boolean} isCropped The padding has been cut off.
 * @property {number} cell The marked one, of the padded picture.
 * @property {{ window: number, weight: number }[]} readers Of that cell, in the order in which their copies come back.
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
  const interest = (/** @type {number} */ copies, /** @type {number} */ cell) =>
    patterns[cell] === PADDING ? -1 : copies * Math.abs(valueAt(padded[0], cell));
  return argmax(layout.cover.flat().map(interest));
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
  const isGone = wanted >= input.patterns.length || (isCropped && input.patterns[wanted] === PADDING);
  const cell = isGone ? busiest : wanted;
  return {
    channel,
    offset,
    column: channel * size + offset,
    isCropped,
    cell,
    readers: readersOf(layout, cell).toReversed(),
    totals: replay(channels[channel], offset + 1, layout.padded),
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
    caption: caption(state, trace, focus, facts),
    facts,
    question: { ask: say(focus.isCropped ? "quiz.cell" : "im2col.question.sofar", facts), answer: facts.y },
    sheet: copiesSheet(state, trace, focus, at),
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
  samplesMenu(),
  choice(t("im2col.operator"), OPERATORS, settingsOf(fields).overwrite),
  pairStepper("size"),
  pairStepper("stride"),
  shownWhen(stepper(t("im2col.channel"), CHANNEL, 1, LIMITS.CHANNELS), (state) => inputOf(state).length > 1),
];

/** @type {Scene<State, Trace>} */
export const col2im = {
  fields,
  needs: (state) => [...convNeeds(state), state.overwrite],
  async load(state, signal) {
    const trace = await post("im2col/col2im", requestOf(state), signal);
    const input = sharedInput(state, trace.layout);
    const reach = reachOf(trace.channels.map(({ totals }) => totals));
    return { ...trace, input, reach, busiest: busiestCell(input) };
  },
  timeline: (_, { layout }) => ({
    count: layout.offsets.length + Number(isPadded(layout)),
    unit: isPadded(layout) ? "unit.step" : "im2col.unit.offset",
    pace: 0.7,
  }),
  describe,
  controls,
  more,
};
