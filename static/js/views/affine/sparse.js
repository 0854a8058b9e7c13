// A convolution written out as one Affine layer: a large matrix, mostly zeros, of a few shared weights.

import { post } from "../../core/api.js";
import { flat, fold, reachOf, shapeOf } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { group, text } from "../../model/figures.js";
import { cellsOfWindow, hasCopies, isOneRow, PADDING } from "../../model/geometry.js";
import { inputFor, pixelCaption } from "../../model/input-figures.js";
import { convNeeds, oneFilter, unusedWeights } from "../../model/layer.js";
import { layerArrays } from "../../model/own-arrays.js";
import { planeAsItIs, planeNeeds, SMALL_DIGIT, unusedNumbers } from "../../model/picture.js";
import { dotProduct, largestFirst } from "../../model/sheets/dot-product.js";
import { showing } from "../../model/stepping.js";
import { filterChooser, layerSection, pairStepper, presetMenu } from "../../ui/controls/layer-controls.js";
import { numbersButton } from "../../ui/numbers/button.js";
import { pictureButtons, pictureSection } from "../../ui/picture/picture-controls.js";
import { planeFor } from "../../ui/picture/reading.js";
import { afterDot, cellFacts, cellSum, codeOf } from "./cell.js";
import { entriesOfWeight, figures } from "./sparse-board.js";

/** @import { State } from "../../core/state.js" */
/** @import { Words } from "../../core/words.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Demand, Plane } from "../../model/picture.js" */
/** @import { Frame, Matrix, Moment, Scene } from "../../types.js" */
/** @import { Pass } from "./cell.js" */

/**
 * `weightNumbers` says which of the filter's weights each entry of the matrix is, from 1. The rest are 0,
 * and a sum of several weights has the number after the last.
 * @typedef {Pass & { weightNumbers: Matrix, input: Input, plane: Plane, demand: Demand }} Trace
 */

/** The matrix grows with the square of the input, so a picture that is larger still shrinks to a small one. */
const OWN_SIZE = { least: 1, most: 2 * SMALL_DIGIT.most };
const SMALL = { least: 1, most: SMALL_DIGIT.most };
/** Of a filter with more weights, the panel lists only the largest products. */
const MOST_TERMS = 9;

/**
 * A digit that has to shrink loses its margin, so that it stays legible.
 * @param {State} state
 * @returns {Demand}
 */
function demandOf(state) {
  if (planeAsItIs(state, OWN_SIZE)) return OWN_SIZE;
  return state.mode === "digit" ? { ...SMALL_DIGIT, ...SMALL } : SMALL;
}

/**
 * @param {Trace} trace
 * @param {number} index
 */
function factsOf(trace, index) {
  const [pixels, outputs] = shapeOf(trace.w);
  const size = trace.input.layout.offsets.length;
  const weights = trace.weightNumbers.filter((entries) => entries[index]).length;
  const counts = { shared: size + 1, dense: (pixels + 1) * outputs };
  return { ...cellFacts(trace, 0, index), ...counts, pixels, outputs, size, weights, column: index + 1 };
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {ReturnType<typeof factsOf>} facts
 * @returns {Words}
 */
function caption(state, trace, { pick, index }, facts) {
  if (pick?.on === "pixel") return pixelCaption(trace.input, pick);
  if (pick?.on === "bias") return say("affine.sharedBias", { count: facts.outputs });
  if (pick?.on === "weight") {
    const count = entriesOfWeight(state, trace, pick.cell).length;
    return say(count ? "affine.sharedWeight" : "affine.unusedWeight", { count });
  }
  const { layout, patterns } = trace.input;
  const isOverPadding = cellsOfWindow(layout, index).some((cell) => patterns[cell] === PADDING);
  const padding = hasCopies(layout) ? "affine.copiedColumn" : "affine.paddedColumn";
  return [say(isOverPadding ? padding : "affine.sparseColumn", facts), ...afterDot(trace, facts)];
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Frame<State>}
 */
function describe(state, trace, at) {
  const { input, weightNumbers } = trace;
  const [facts, request] = [factsOf(trace, at.index), oneFilter(state, input.x[0])];
  const hasSums = reachOf(weightNumbers) > facts.size;
  const sum = {
    ...cellSum(trace, 0, at.index, at),
    rowTitle: say("affine.onlyRow"),
    rowLook: input.shading,
    rank:
      facts.size > MOST_TERMS ? largestFirst : (/** @type {number} */ term) => Math.sign(weightNumbers[term][at.index]),
    mostTerms: Math.min(facts.size, MOST_TERMS),
  };
  return {
    board: group(
      "board sparse compact",
      figures(state, trace, at),
      text(say("affine.counts", facts), "rule", "parameters"),
      hasSums && text(say("affine.sums"), "rule note"),
    ),
    arrangements: ["usual", "wide"],
    onPhone: [isOneRow(input.layout) ? "phone signal" : "phone"],
    caption: caption(state, trace, at, facts),
    facts,
    notice: [unusedNumbers(state, OWN_SIZE), unusedWeights(state), request.pad !== state.pad && say("notice.padded")],
    question: { ask: say("quiz.cell"), answer: facts.y },
    output: {
      maps: [fold(trace.y[0], input.layout.output[1])],
      open: (_, cell) => showing(state, cell),
      current: [0, at.index],
      chains: true,
    },
    sheet: dotProduct(sum, at),
    code: codeOf(trace, at),
    layer: () => ({ route: "conv", request }),
  };
}

/** @type {Scene<State, Trace>} */
export const sparse = {
  fields: {},
  needs: (state) => [...planeNeeds(state), ...convNeeds(state), state.filter],
  async load(state, signal) {
    const demand = demandOf(state);
    const plane = await planeFor(state, demand, signal);
    const request = oneFilter(state, plane.values);
    const { matrix, weight_numbers, u, y, layout, curve, source } = await post("conv/sparse", request, signal);
    const pass = { x: [flat(plane.values)], w: matrix, b: u.map(() => request.b[0]), u: [u], y: [y], curve, source };
    return { ...pass, weightNumbers: weight_numbers, input: inputFor(request.x, plane.top, layout), plane, demand };
  },
  // The opening picture's first window is blank.
  timeline: (_, { b, input }) => ({ count: b.length, unit: "affine.unit.column", start: input.isPicture ? 2 : 1 }),
  describe,
  arrays: layerArrays(OWN_SIZE),
  controls: () => [numbersButton(), presetMenu(), filterChooser(), pairStepper("size")],
  more: () => [layerSection(pictureButtons()), pictureSection()],
};
