// One product for all windows, then the reshape and transpose that turn its rows into feature maps.

import { fold, shapeOf } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { group, line, operator, text } from "../../model/figures.js";
import { roomFor } from "../../model/matrix-window.js";
import { layerArrays } from "../../model/own-arrays.js";
import { dotProduct } from "../../model/sheets/dot-product.js";
import { showing } from "../../model/stepping.js";
import { variable } from "../../model/variables.js";
import { presetMenu } from "../../ui/controls/layer-controls.js";
import { pictureButtons } from "../../ui/picture/picture-controls.js";
import * as cols from "./cols.js";
import { batchSwitch, more, orderSwitch } from "./controls.js";
import { cellsFigure, cellsShape, factors, mapName, mapsFigure, rowsFigure } from "./product-figures.js";

/** @import { Facts, Words } from "../../core/words.js" */
/** @import { Figure } from "../../model/figures.js" */
/** @import { Frame, Matrix, Moment, Scene } from "../../types.js" */
/** @import { State } from "./cols.js" */

/** The steps are the tags of `Conv.forward`'s lines. */
const STEPS = ["multiply", "add the bias", "reshape", "transpose"];
/** With more in view, a phone may have no room for W beside `cols`. */
const FEW_TERMS = 6;

/**
 * `cells` is `rows` after the reshape, with a line for each line of windows.
 * @typedef {cols.Trace & { cells: Matrix, room: Record<"cols" | "weights" | "rows", ReturnType<typeof roomFor>> }}
 *   Trace
 */

/**
 * The step's tag, the marked row, and the term of its sum that the board and the side panel keep in view.
 * @typedef {{ tag: string, row: number, term: number }} Focus
 */

/**
 * Until the user picks a term, it is the first that counts.
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Focus}
 */
function focusOf(state, trace, at) {
  const row = cols.chosenRow(state, trace);
  const counting = trace.cols[row].findIndex((value, term) => value * trace.matrix[term][state.filter] !== 0);
  return { tag: STEPS[at.index], row, term: Math.min(at.term ?? Math.max(counting, 0), trace.matrix.length - 1) };
}

/**
 * The sum ends at the number in the marked cell: only the feature maps have met the activation.
 * @param {State} state
 * @param {Trace} trace
 * @param {Focus} focus
 */
function sumOf(state, trace, { tag, row }) {
  const sum = cols.rowSum(state, trace, row);
  if (tag === "transpose") return sum;
  if (tag !== "multiply") return { ...sum, curve: null, y: sum.sums[state.filter] };
  const sums = trace.dots[row];
  return { ...sum, title: "row · W", bias: undefined, sums, curve: null, y: sums[state.filter] };
}

/** @param {Trace} trace */
function shapesOf({ cols: matrix, rows, maps, order }) {
  const M = maps[0].length;
  return {
    cols: shapeOf(matrix),
    W: [matrix[0].length, M],
    rows: shapeOf(rows),
    cells: cellsShape(maps, order),
    u: shapeOf(maps),
  };
}

/**
 * Every shape on the way, with the present one in bold.
 * @param {Trace} trace
 * @param {number} index
 */
function shapeChain(trace, index) {
  const [matrix, weights, ...results] = Object.values(shapesOf(trace)).map((shape) => `(${shape.join(",\u00a0")})`);
  const chain = results.map((shape, n) => (n === Math.max(index - 1, 0) ? `*${shape}*` : shape));
  return text(`${matrix} · ${weights} → ${chain.join(" → ")}`, "rule secondary", "shapes");
}

/**
 * @param {State} state
 * @param {Trace} trace
 */
function codeValues(state, trace) {
  const shapes = shapesOf(trace);
  return {
    im2col: variable("cols", shapes.cols),
    multiply: variable("rows", shapes.rows),
    "add the bias": variable("b", [state.b.length], state.b),
    reshape: variable("cells", shapes.cells),
    transpose: variable("u", shapes.u),
  };
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {string} tag
 * @param {Facts} facts
 * @param {number[] | undefined} terms Those on the board, while it shows the factors.
 * @returns {Words}
 */
function caption({ groups }, trace, tag, facts, terms) {
  const step = say(`im2col.step.${tag}`, facts);
  if (terms && terms.length < trace.matrix.length)
    return [step, say("im2col.paged", { ...facts, first: terms[0] + 1, last: terms[0] + terms.length })];
  if (tag === "multiply") return [step, groups > 1 ? say("im2col.blocks", { groups }) : say("im2col.pickAny")];
  return [step, tag === "transpose" && trace.curve && say("im2col.activated", facts)];
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Frame<State>}
 */
function describe(state, trace, at) {
  const focus = focusOf(state, trace, at);
  const { tag, row, term } = focus;
  const isLast = tag === "transpose";
  const product = isLast || tag === "reshape" ? undefined : factors(state, trace, focus, at.term !== null);
  const [rows, rearranged] = [rowsFigure(state, trace, focus), isLast ? mapsFigure : cellsFigure];
  /** @type {Figure<State>} */
  const results = product ? line(operator("="), rows) : line(rows, operator("→"), rearranged(state, trace, row));
  const sum = sumOf(state, trace, focus);
  const facts = { ...cols.factsOf(state, trace), y: sum.y };
  const isWide = product && product.terms.length > FEW_TERMS;
  const marked = isLast ? mapName(cols.placeOfRow(trace, row).picture, state.filter) : "rows";
  return {
    board: group(
      `one-product compact ${product ? "equation" : ""}`,
      product?.figure,
      results,
      shapeChain(trace, at.index),
    ),
    arrangements: ["row", "stacked", "tight"],
    onPhone: ["phone", ...(isWide ? ["phone upright"] : []), "phone tight"],
    caption: caption(state, trace, tag, facts, product?.terms),
    facts,
    question: { ask: say("im2col.question.cell", { grid: marked }), answer: sum.y },
    output: cols.outputOf(state, trace, isLast && row, (down) => ({
      ...showing(state, STEPS.length - 1),
      row: down,
      term: null,
    })),
    sheet: dotProduct({ ...sum, litTerm: at.term === null ? undefined : term }, { ...at, term }),
    code: {
      source: trace.sources.forward,
      lit: isLast && trace.curve ? [tag, "activate"] : [tag],
      values: () => codeValues(state, trace),
    },
    layer: () => cols.layerOf(state),
  };
}

/** @type {Scene<State, Trace>} */
export const product = {
  fields: cols.fields,
  needs: cols.needs,
  async load(state, signal) {
    const trace = await cols.load(state, signal);
    const numbers = trace.rows.flat();
    const lines = trace.layout.output[0] * (state.by_picture ? trace.pictures.length : 1);
    const room = {
      cols: roomFor(trace.pictures[0].x.flat()),
      weights: roomFor([...trace.matrix, state.b]),
      rows: roomFor([...trace.dots, ...trace.rows]),
    };
    return { ...trace, room, cells: fold(numbers, numbers.length / lines) };
  },
  timeline: () => ({ count: STEPS.length, unit: "unit.step", pace: 0.4 }),
  describe,
  arrays: layerArrays(),
  controls: () => [pictureButtons(), presetMenu(), batchSwitch()],
  more: () => more(orderSwitch()),
};
