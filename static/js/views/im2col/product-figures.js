// The matrices of One product, from its factors to the feature maps.

import { pageAround, place, range, reachOf, shapeOf } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { grid, group, line, operator } from "../../model/figures.js";
import { channelsOf } from "../../model/layer.js";
import { MOST_IN_VIEW, matrixWindow } from "../../model/matrix-window.js";
import { placeOfRow, rowAt, rowLabel } from "./cols.js";
import { BIASES, WEIGHTS } from "./slots.js";

/** @import { Figure } from "../../model/figures.js" */
/** @import { MatrixWindow } from "../../model/matrix-window.js" */
/** @import { Order, State, Trace as ColsTrace } from "./cols.js" */
/** @import { Focus, Trace } from "./product.js" */

const MOST_FILTERS = 3;
const MOST_MAPS = 4;

/**
 * Marks a result. Its sum starts afresh at the first term that counts.
 * @param {number} row
 * @param {number} filter
 * @returns {Partial<State>}
 */
const marking = (row, filter) => ({ row, filter, term: null, guess: null });

/**
 * W, with the same terms in view as `cols` has. Once the bias is added, it stands under its filter's column.
 * @param {State} state
 * @param {Trace} trace
 * @param {Focus} focus
 * @param {boolean} isTermPicked
 * @returns {Figure<State>}
 */
function weightsFigure(state, { matrix, room, layout }, { tag, row, term }, isTermPicked) {
  const { filter, b, groups } = state;
  const isInBlock = (/** @type {number} */ down, /** @type {number} */ column) =>
    channelsOf(state, column).includes(Math.floor(down / layout.offsets.length));
  const look = { reach: 1.6 * reachOf(matrix), ...room.weights };
  const isCut = matrix.length > MOST_IN_VIEW;
  /** @type {MatrixWindow<State>} */
  const weights = matrixWindow({
    part: "w",
    values: matrix,
    rows: [term],
    column: filter,
    mostColumns: MOST_FILTERS,
    withoutMap: true,
    boxed: (_, column) => column === filter,
    marked: isTermPicked && [term, filter],
    label: isCut ? (down) => String(down + 1) : undefined,
    press: (down, column) => ({ ...marking(row, column), term: down }),
    turnTo: (column) => marking(row, column),
    slot: WEIGHTS,
    sourceOf: (down, column) => (isInBlock(down, column) ? (down % (matrix.length / groups)) * b.length + column : -1),
    look: { title: "W", note: shapeText(...shapeOf(matrix)), ...look },
  });
  const { columns } = weights;
  /** @type {MatrixWindow<State>} */
  const biases = matrixWindow({
    part: "bias-row",
    values: [columns.map((column) => b[column])],
    rows: [0],
    label: isCut ? () => " ".repeat(String(matrix.length).length) : undefined, // as wide as W's labels
    boxed: (_, nth) => columns[nth] === filter,
    press: (_, nth) => marking(row, columns[nth]),
    slot: BIASES,
    sourceOf: (_, nth) => columns[nth],
    look: { title: "+ b", note: "", ...look },
  });
  return group("weights", weights.figure, tag === "add the bias" && biases.figure);
}

/**
 * `cols · W`, and the terms that it has in view.
 * @param {State} state
 * @param {Trace} trace
 * @param {Focus} focus
 * @param {boolean} isTermPicked
 * @returns {{ figure: Figure<State>, terms: number[] }}
 */
export function factors(state, trace, focus, isTermPicked) {
  const { row, term } = focus;
  /** @type {MatrixWindow<State>} */
  const matrix = matrixWindow({
    part: "cols",
    values: trace.cols,
    rows: [row],
    column: term,
    withoutMap: true,
    marked: isTermPicked && [row, term],
    label: rowLabel(trace.order),
    boxed: (down) => down === row,
    press: (down, column) => ({ ...marking(down, state.filter), term: column }),
    turnTo: (column) => ({ term: column }),
    turnDown: (down) => marking(down, state.filter),
    look: { title: "cols", ...trace.pictures[0].shading, ...trace.room.cols },
  });
  const weights = weightsFigure(state, trace, focus, isTermPicked);
  return { figure: line(matrix.figure, operator("·"), weights), terms: matrix.columns };
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Focus} focus
 * @returns {Figure<State>}
 */
export function rowsFigure({ filter }, trace, { tag, row }) {
  const values = tag === "multiply" ? trace.dots : trace.rows;
  const standsAlone = tag === "reshape" || tag === "transpose";
  /** @type {MatrixWindow<State>} */
  const rows = matrixWindow({
    part: "rows",
    values,
    rows: [row],
    column: filter,
    mostColumns: MOST_FILTERS,
    label: standsAlone ? rowLabel(trace.order) : undefined,
    boxed: (down, column) => down === row && column === filter,
    press: marking,
    turnTo: (column) => marking(row, column),
    look: {
      title: "rows",
      kind: tag === "transpose" ? undefined : "output",
      reach: trace.reach,
      ...trace.room.rows,
      secret: true,
    },
  });
  return rows.figure;
}

/**
 * @param {Trace["maps"]} maps
 * @param {Order} order
 */
export function cellsShape(maps, { byPicture }) {
  const [B, M, Oh, Ow] = shapeOf(maps);
  return byPicture ? [B, Oh, Ow, M] : [Oh, Ow, B, M];
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {number} row
 * @returns {Figure<State>}
 */
export function cellsFigure({ filter }, trace, row) {
  const [[lines, width], M] = [shapeOf(trace.cells), trace.maps[0].length];
  const ofWindow = width / trace.layout.output[1];
  const [down, across] = place(row * M, width);
  const scale = Math.min(1, 11 / width);
  return grid({
    part: "cells",
    values: trace.cells,
    title: "cells",
    note: `(${cellsShape(trace.maps, trace.order).join(", ")})`,
    scale,
    aspect: Math.min(1, 6.8 / lines) / scale,
    reach: trace.reach,
    box: { row: down, column: across - (across % ofWindow), columns: ofWindow },
    picked: row * M + filter,
    secret: true,
    on: "cells",
    press: (cell) => marking(Math.floor(cell / M), cell % M),
  });
}

/**
 * @param {number} picture
 * @param {number} filter
 */
export const mapName = (picture, filter) => `y[${picture}, ${filter}]`;

/**
 * @param {State} state
 * @param {ColsTrace} trace
 * @param {number} row
 * @returns {Figure<State>}
 */
export function mapsFigure(state, trace, row) {
  const [B, M, Oh, Ow] = shapeOf(trace.maps);
  const marked = placeOfRow(trace, row);
  const filters = pageAround(state.filter, MOST_MAPS / B, M);
  const count = B * filters.length;
  /** @type {Figure<State>[]} */
  const maps = range(count).map((plane) => {
    const [picture, nth] = place(plane, filters.length);
    const filter = filters[nth];
    const isMarked = picture === marked.picture && filter === state.filter;
    return grid({
      values: trace.maps[picture][filter],
      title: mapName(picture, filter),
      kind: isMarked ? "output" : "output secondary",
      reach: trace.curve ? undefined : trace.reach,
      scale: (count > 2 ? 3.6 : 5.6) / Math.max(Oh, Ow, 4),
      box: isMarked ? { row: marked.oh, column: marked.ow } : null,
      secret: true,
      outputMap: picture * M + filter,
      on: "map",
      plane,
      press: (window) => marking(rowAt(trace.order, window, picture), filter),
    });
  });
  return group({ kind: "feature-maps", part: "maps" }, ...maps);
}
