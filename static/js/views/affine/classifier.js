// A trained 64 × 10 layer reads the user's digit. Each column of W folds back into a template.

import { constant, post } from "../../core/api.js";
import { argmax, flat, fold, matrix, range, reachOf, transpose, zeros } from "../../core/arrays.js";
import { fixedTensor, optional } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { close, format, percent } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { planeSlot } from "../../model/editing.js";
import { bars, grid, group, line, operator } from "../../model/figures.js";
import { planeTitle, shadingOf } from "../../model/input-figures.js";
import { inputArrays } from "../../model/own-arrays.js";
import { planeNeeds, SMALL_DIGIT, unusedNumbers } from "../../model/picture.js";
import { dotProduct, largestFirst } from "../../model/sheets/dot-product.js";
import { picking, showing } from "../../model/stepping.js";
import { button, choose, shownWhen } from "../../ui/controls/controls.js";
import { pictureButtons } from "../../ui/picture/picture-controls.js";
import { planeFor } from "../../ui/picture/reading.js";
import { fixedBiases, fixedMatrix } from "./arrays.js";
import { cellSum, codeOf, passOf } from "./cell.js";

/** @import { Classifier } from "../../core/wire.js" */
/** @import { Slot } from "../../model/editing.js" */
/** @import { Figure } from "../../model/figures.js" */
/** @import { OwnArrays } from "../../model/own-arrays.js" */
/** @import { Plane } from "../../model/picture.js" */
/** @import { Frame, Matrix, Moment, Scene, With } from "../../types.js" */
/** @import { Setting } from "../../ui/controls/controls.js" */
/** @import { Pass } from "./cell.js" */

const [SIDE, DIGITS] = [SMALL_DIGIT.most, 10];

/** Null means the trained numbers. */
const fields = {
  aw: optional(fixedTensor(matrix(SIDE * SIDE, DIGITS, () => 0))),
  ab: optional(fixedTensor(zeros(DIGITS))),
};

/** @typedef {With<typeof fields>} State */
/** @typedef {Pass & { plane: Plane, trained: Classifier }} Trace */

/**
 * @param {Matrix} w
 * @param {number} digit
 */
const templateOf = (w, digit) =>
  fold(
    w.map((weights) => weights[digit]),
    SIDE,
  );

/** @param {Moment["pick"]} target */
const pixelAt = (target) => (target?.on === "bias" ? undefined : target?.cell);

/**
 * A few weights are far larger than the rest, and would leave those pale.
 * @param {Trace} trace
 */
const weightReach = ({ w }) => 0.65 * reachOf(w);

/**
 * @param {Matrix} trained
 * @param {number} digit
 * @returns {Slot<State>}
 */
const templateSlot = (trained, digit) => ({
  read: ({ aw }) => templateOf(aw ?? trained, digit),
  write: ({ aw }, values) => ({ aw: transpose(transpose(aw ?? trained).with(digit, flat(values))) }),
});

/**
 * @param {number[]} trained
 * @param {number} digit
 * @returns {Slot<State>}
 */
const biasSlot = (trained, digit) => ({
  read: ({ ab }) => [[(ab ?? trained)[digit]]],
  write: ({ ab }, [[bias]]) => ({ ab: (ab ?? trained).with(digit, bias) }),
});

/**
 * @param {Trace} trace
 * @param {number} digit
 * @returns {Figure<State>}
 */
const biasGrid = (trace, digit) =>
  grid({
    values: [[trace.b[digit]]],
    rowLabels: [`b[${digit}]`],
    name: say("affine.biasOf", { digit }),
    part: "b",
    kind: "secondary",
    reach: 2 * reachOf(trace.b),
    aspect: 0.45,
    least: 1.5,
    on: "bias",
    slot: biasSlot(trace.trained.b, digit),
  });

/**
 * The input times one template. The three grids are picked and lit as one.
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Figure<State>}
 */
function matching(trace, { index: digit, pick, pointed }) {
  const { plane, trained } = trace;
  const [template, reach, shading] = [templateOf(trace.w, digit), weightReach(trace), shadingOf(trace.x, plane.top)];
  const lit = pixelAt(pointed);
  const tied = { scale: 0.56, picked: pixelAt(pick), lit: lit === undefined ? [] : [lit] };
  return line(
    grid({
      values: plane.values,
      ...planeTitle(plane),
      part: "input",
      ...shading,
      ...tied,
      on: "pixel",
      slot: planeSlot(SMALL_DIGIT, plane),
    }),
    operator("×"),
    grid({
      values: template,
      title: say("affine.template", { digit }),
      part: "template",
      reach,
      ...tied,
      on: "template",
      slot: templateSlot(trained.w, digit),
    }),
    operator("="),
    grid({
      values: matrix(SIDE, SIDE, (row, column) => plane.values[row][column] * template[row][column]),
      title: say("affine.products"),
      part: "products",
      reach: reach * shading.reach,
      ...tied,
      secret: true,
      on: "product",
      press: (cell) => picking({ on: "pixel", plane: 0, cell }),
    }),
  );
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Figure<State>}
 */
function scoring(state, trace, { index: digit, asking }) {
  const [scores, reach] = [trace.y[0], weightReach(trace)];
  /** @type {Figure<State>} */
  const chart = bars({
    part: "scores",
    title: say("affine.scores"),
    note: say("affine.scores.note"),
    values: scores,
    text: (score) => format(score, 1),
    span: [Math.min(0, ...scores), Math.max(0, ...scores)],
    isHidden: asking,
    selected: digit,
    above: range(DIGITS).map((each) => ({
      values: templateOf(trace.w, each),
      kind: "thumbnail",
      reach,
      scale: 0.092,
    })),
    press: (each) => showing(state, each),
  });
  return line(
    group("board", chart, biasGrid(trace, digit)),
    grid({
      values: trace.w,
      title: "W",
      part: "w",
      kind: "thumbnail secondary",
      reach,
      scale: 0.13,
      aspect: 0.4,
      box: { row: 0, column: digit, rows: SIDE * SIDE },
      press: (cell) => showing(state, cell % DIGITS),
    }),
  );
}

/**
 * @param {Trace} trace
 * @param {Moment} at
 * @param {{ digit: number, y: number, winner: number, best: number }} facts
 */
function caption({ x, w }, { pick }, facts) {
  const [{ digit, y, winner, best }, pixel] = [facts, pixelAt(pick)];
  if (pixel !== undefined) return say("affine.pixel", { value: x[0][pixel], weight: w[pixel][digit], digit });
  const verdict = digit === winner ? "wins" : close(y, best) ? "ties" : "loses";
  return [say("affine.score", facts), say(`affine.${verdict}`, facts)];
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Frame<State>}
 */
function describe(state, trace, at) {
  const { x, w, b, plane, trained } = trace;
  const digit = at.index;
  const [scores, winner] = [trace.y[0], argmax(trace.y[0])];
  const facts = { digit, y: scores[digit], winner, best: scores[winner], accuracy: percent(trained.accuracy) };
  const sum = { rowTitle: say("affine.onlyRow"), rowLook: shadingOf(x, plane.top), litTerm: pixelAt(at.pointed) };
  return {
    board: group("board classifier compact", matching(trace, at), scoring(state, trace, at)),
    arrangements: ["usual", "wide"],
    caption: caption(trace, at, facts),
    facts,
    notice: unusedNumbers(state, SMALL_DIGIT),
    question: { ask: say("affine.question"), answer: winner },
    output: { maps: [trace.y], open: (_, cell) => showing(state, cell) },
    sheet: dotProduct({ ...cellSum(trace, 0, digit, at), ...sum, rank: largestFirst }, at),
    code: codeOf(trace, at),
    layer: () => ({ route: "affine", request: { x, w, b } }),
  };
}

/** @type {Setting<State, null>} */
const CHANGES = { get: () => null, set: () => ({ aw: null, ab: null }) };

const backToTrained = () =>
  shownWhen(
    button(t("affine.trained"), () => choose(CHANGES, null)),
    (/** @type {State} */ state) => state.aw ?? state.ab,
  );

const ownDigit = inputArrays(SMALL_DIGIT);

/** @type {OwnArrays<State>} */
const arrays = {
  read(state) {
    const trained = /** @type {Partial<Trace> | undefined} */ (state.loaded?.trace)?.trained;
    const [w, b] = [state.aw ?? trained?.w, state.ab ?? trained?.b];
    return {
      ...ownDigit.read(state),
      ...(w && { w: fixedMatrix("affine.own.w", w) }),
      ...(b && { b: fixedBiases(b) }),
    };
  },
  write: (state, { x, w, b }) => ({ ...ownDigit.write(state, { x }), ...(w && { aw: w }), ...(b && { ab: b }) }),
};

/** @type {Scene<State, Trace>} */
export const classifier = {
  fields,
  needs: (state) => [...planeNeeds(state), state.aw, state.ab],
  async load(state, signal) {
    const [plane, trained] = await Promise.all([planeFor(state, SMALL_DIGIT, signal), constant("affine/classifier")]);
    const request = { x: [flat(plane.values)], w: state.aw ?? trained.w, b: state.ab ?? trained.b };
    return { ...passOf(request, await post("affine", request, signal)), plane, trained };
  },
  timeline: () => ({ count: DIGITS, unit: "affine.unit.column" }),
  describe,
  arrays,
  controls: () => [pictureButtons(), backToTrained()],
};
