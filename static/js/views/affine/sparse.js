// A convolution written out as one Affine layer: a large matrix, mostly zeros, of a few shared weights.

import { post } from "../../core/api.js";
import { fold, place, range, shapeOf } from "../../core/arrays.js";
import { div, el } from "../../core/dom.js";
import { say, t } from "../../core/i18n.js";
import { convNeeds, filterSize, oneFilter, withWeights } from "../../core/layer.js";
import { padded } from "../../core/layout.js";
import { withPicture } from "../../core/picture.js";
import { smallDigit } from "../../core/picture-reading.js";
import { showStep } from "../../core/player.js";
import { DIGIT } from "../../core/state.js";
import { store } from "../../core/store.js";
import { line } from "../../ui/board-parts.js";
import { dotProduct } from "../../ui/dot-product.js";
import { Grid } from "../../ui/grid.js";
import { pairStepper, presetMenu } from "../../ui/layer-controls.js";
import { pictureButtons } from "../../ui/picture-controls.js";
import { PictureGrids, paddedPicture, pixelCaption } from "../../ui/picture-grids.js";
import { filterChooser, layerSection } from "../../ui/sections.js";
import { pickedIn, pointedAt, targets } from "../../ui/targets.js";
import { codeOf, PHASES } from "./cell.js";

/** @import { Curve, Layout, Matrix, Mounted, Scene, Source } from "../../types.js" */
/** @import { State } from "../../core/state.js" */

/**
 * @typedef {object} Trace
 * @property {Matrix} matrix
 * @property {Matrix} weight_numbers Which of the filter's weights each entry is, from 1. The rest are 0.
 * @property {number[]} u
 * @property {number[]} y
 * @property {Layout} layout
 * @property {Curve | null} curve
 * @property {Source} source
 * @property {import("../../ui/picture-grids.js").PaddedPicture} picture
 * @property {{ x: Matrix, w: Matrix, b: number[], activation: string }} affine
 */

const TOP = 16;

/** The entries of the matrix, and the outputs, that go with the weight or pixel pointed at.
 * @param {State} state @param {Trace} trace */
function ties(state, { weight_numbers: numbers, layout, picture }) {
  const { on, cell = 0 } = pointedAt(state) ?? {};
  const [pixels, outputs] = shapeOf(numbers);
  if (on === "weight")
    return {
      entries: range(pixels * outputs).filter((n) => numbers[Math.floor(n / outputs)][n % outputs] === cell + 1),
    };
  if (on !== "pixel") return {};
  const pixel = padded(layout, fold(range(pixels, 1), picture.x[0].length)).flat()[cell] - 1;
  const fed = range(outputs).filter((output) => numbers[pixel]?.[output]);
  return { entries: fed.map((output) => pixel * outputs + output), outputs: fed };
}

/** @returns {Mounted<State, Trace>} */
function mount() {
  const moveTo = (/** @type {number} */ cell) => showStep(cell + 1);
  const input = new PictureGrids({ moveTo, replace: (x) => store.edit(withPicture(store.state, x, TOP)) });
  const filter = new Grid({
    part: "filters",
    ...targets("weight"),
    edit: (change) => store.edit({ w: withWeights(store.state, change(store.state.w[store.state.filter][0])) }),
  });
  /** @type {Grid} */
  const large = new Grid({ part: "w", pick: (cell) => moveTo(cell % large.columns) });
  const output = new Grid({ part: "output", kind: "output", pick: moveTo });
  const counts = el("p", { class: "rule", "data-part": "parameters" });

  return {
    board: div("board", line(input.element, large.element, div("board", filter.element, output.element)), counts),
    controls: [presetMenu(), filterChooser(), pairStepper("size")],
    more: () => [layerSection(pictureButtons())],

    draw(state, trace, { index }) {
      const { affine, layout } = trace;
      const [[pixels, outputs], [height, width]] = [shapeOf(trace.matrix), filterSize(state)];
      const [row, column] = place(index, layout.output[1]);
      const [lit, scale] = [ties(state, trace), 5.2 / Math.max(...layout.padded)];
      input.show(state, trace.picture, index, () => ({ scale, reach: TOP }));
      output.show({
        values: fold(trace.y, layout.output[1]),
        title: t("output"),
        scale,
        lit: lit.outputs,
        box: { row, column },
        pending: (cell) => cell >= index + Number(!state.asking),
      });
      filter.show({
        values: state.w[state.filter][0],
        tints: fold(range(height * width, 1), width),
        paint: "kinds",
        title: t("filter"),
        note: "",
        scale: Math.min(0.9, 2.4 / width),
        picked: pickedIn(state, "weight"),
      });
      const entry = Math.min(6.4 / outputs, 0.4);
      large.show({
        values: trace.matrix,
        tints: trace.weight_numbers,
        paint: "kinds",
        title: "W",
        scale: entry,
        aspect: 9.6 / pixels / entry,
        lit: lit.entries,
        box: { row: 0, column: index, rows: pixels },
      });

      const weights = trace.weight_numbers.filter((entries) => entries[index]).length;
      const facts = {
        shared: height * width + 1,
        dense: (pixels + 1) * outputs,
        pixels,
        outputs,
        weights,
        column: index + 1,
        y: trace.y[index],
      };
      say(counts, t("affine.counts", facts));
      const { pick } = state;
      const caption =
        pick?.on === "pixel"
          ? pixelCaption(trace.picture, 0, pick.cell)
          : t(pick?.on === "weight" ? "affine.sharedWeight" : "affine.sparseColumn", {
              ...facts,
              count: lit.entries?.length ?? 0,
            });
      return {
        caption,
        facts,
        answer: facts.y,
        sheet: dotProduct({
          row: affine.x[0],
          rowTitle: t("affine.onlyRow"),
          rowLook: { paint: "ink", reach: TOP },
          matrix: trace.matrix,
          column: index,
          bias: affine.b,
          sums: trace.u,
          curve: trace.curve,
          y: facts.y,
          rank: (term) => Math.sign(trace.weight_numbers[term][index]),
          mostTerms: height * width,
        }),
        code: codeOf(state, affine, trace.source, trace.u, PHASES.length - 1),
        layer: () => ({ route: "conv", request: oneFilter(state, trace.picture.x) }),
      };
    },
  };
}

/** @type {Scene<State, Trace>} */
export const sparse = {
  fields: { digit: DIGIT },
  needs: (state) => [...convNeeds(state), state.filter, state.top, state.digit],
  async load(state, signal) {
    const request = oneFilter(state, [await smallDigit(state, signal)]);
    const trace = await post("conv/sparse", request, signal);
    const b = trace.u.map(() => request.b[0]);
    const affine = { x: [request.x[0].flat()], w: trace.matrix, b, activation: request.activation };
    return { ...trace, affine, picture: paddedPicture(request.x, trace.layout) };
  },
  timeline: (_, { u }) => ({ count: u.length, unit: "affine.unit.column", start: 2 }),
  mount,
};
