// Two pictures and their rows, above the layer as a matrix and as neurons.

import { flat, fold, place, reachOf } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { matrixSlot } from "../../model/editing.js";
import { grid, group, line, operator, ownFigure } from "../../model/figures.js";
import { showing } from "../../model/stepping.js";
import { placedCells } from "./cell.js";
import { biasesSlot } from "./slots.js";

/** @import { Target } from "../../core/state.js" */
/** @import { Slot } from "../../model/editing.js" */
/** @import { Figure, Group, Look } from "../../model/figures.js" */
/** @import { Moment } from "../../types.js" */
/** @import { Pass } from "./cell.js" */
/** @import { NeuronsLook } from "./neurons.js" */
/** @import { Lit } from "./product.js" */
/** @import { WithLayer } from "./slots.js" */

const [HEIGHT, WIDTH] = [2, 3];
export const PIXELS = HEIGHT * WIDTH;
export const NAMES = ["A", "B"];

const PIXEL_SCALE = 0.9;
const LOW_CELLS = { scale: 1.3, aspect: 0.68 };

/**
 * @param {Pass} pass
 * @returns {Pick<Look, "paint" | "reach">}
 */
export const inkOf = ({ x }) => ({ paint: "ink", reach: reachOf(x) });

/**
 * A picture's pixel is also a cell of x.
 * @param {Target | null} target
 */
export const inX = (target) =>
  target?.on === "picture" ? { on: "x", plane: 0, cell: target.plane * PIXELS + target.cell } : target;

/** @param {Target | null} target */
const cellsOfX = (target) => (target?.on === "x" ? [target.cell] : []);

/**
 * @param {number} plane
 * @returns {Slot<WithLayer>}
 */
const pictureSlot = (plane) => ({
  read: ({ ax }) => fold(ax[plane], WIDTH),
  write: ({ ax }, values) => ({ ax: ax.with(plane, flat(values)) }),
});

/**
 * A pixel is picked, or lit, in both of its places.
 * @param {Pass} pass
 * @param {Moment} at
 * @param {Lit} ties
 * @returns {Figure<WithLayer>}
 */
function unrolling(pass, { index, pick, pointed }, ties) {
  const picked = cellsOfX(inX(pick));
  const lit = ties.x ?? cellsOfX(inX(pointed)).filter((cell) => !picked.includes(cell));
  const look = { ...inkOf(pass), scale: PIXEL_SCALE };
  /** @returns {Figure<WithLayer>} */
  const picture = (/** @type {string} */ title, /** @type {number} */ plane) => {
    const own = (/** @type {number[]} */ cells) =>
      cells.filter((cell) => Math.floor(cell / PIXELS) === plane).map((cell) => cell % PIXELS);
    const marks = { lit: own(lit), picked: own(picked)[0] };
    const values = fold(pass.x[plane], WIDTH);
    return grid({ values, title, part: "pictures", ...look, ...marks, on: "picture", plane, slot: pictureSlot(plane) });
  };
  return line(
    ...NAMES.map(picture),
    operator("→"),
    grid({
      values: pass.x,
      title: "x",
      part: "x",
      ...look,
      rowLabels: NAMES,
      lit,
      picked: picked[0],
      box: { row: Math.floor(index / pass.b.length), column: 0, columns: PIXELS },
      on: "x",
      slot: matrixSlot("ax"),
    }),
  );
}

/**
 * @param {Pass} pass
 * @param {Moment} at
 * @returns {Figure<WithLayer>}
 */
function neurons(pass, at) {
  const { x, w, b, y } = pass;
  const [row, column] = place(at.index, b.length);
  /** @type {NeuronsLook} */
  const look = {
    inputs: x[row],
    w,
    outputs: y[row].map((value, n) => (row * b.length + n < placedCells(pass, at) ? value : 0)),
    inputReach: reachOf(x),
    outputReach: reachOf(y),
    column,
    weight: at.pointed?.on === "w" ? at.pointed.cell : undefined,
  };
  return group(
    { kind: "neurons secondary", part: "neurons", title: say("affine.neurons") },
    ownFigure("neurons", look),
  );
}

/**
 * @param {WithLayer} state
 * @param {Pass} pass
 * @param {Moment} at
 * @param {Lit} lit
 * @returns {Group<WithLayer>}
 */
export function board(state, pass, at, lit) {
  const [row, column] = place(at.index, pass.b.length);
  const reach = 2 * reachOf(pass.w);
  /** @type {Figure<WithLayer>[]} */
  const [weights, biases, outputs] = [
    grid({
      values: pass.w,
      title: "W",
      part: "w",
      reach,
      ...LOW_CELLS,
      scale: 1.15,
      lit: lit.w,
      box: { row: 0, column, rows: PIXELS },
      on: "w",
      slot: matrixSlot("aw"),
    }),
    grid({
      values: [pass.b],
      title: "b",
      part: "b",
      reach,
      ...LOW_CELLS,
      lit: lit.b,
      on: "b",
      slot: biasesSlot(false),
    }),
    grid({
      values: pass.y,
      title: "y = x · W + b",
      part: "y",
      kind: "output",
      ...LOW_CELLS,
      lit: lit.y,
      pending: (cell) => cell >= placedCells(pass, at),
      box: { row, column },
      outputMap: 0,
      on: "y",
      press: (cell) => showing(state, cell),
    }),
  ];
  return group(
    "board flatten compact",
    unrolling(pass, at, lit),
    line(weights, neurons(pass, at), group("board", biases, outputs)),
  );
}
