// A matrix of `x · W + b` that is shown transposed when the page writes `o = Wi + b`.

import { place, transpose } from "../../core/arrays.js";
import { Grid } from "../../ui/grid.js";
import { targets } from "../../ui/targets.js";

/** @import { Actions, Look } from "../../ui/grid.js" */

/** A cell's number in the transposed matrix. @param {number} cell @param {number} rows @param {number} columns */
function mirrored(cell, rows, columns) {
  const [row, column] = place(cell, columns);
  return column * rows + row;
}

/** Its looks and actions always speak of the untransposed matrix. */
export class Turnable {
  #isTurned = false;

  /** @param {string} on @param {Actions} actions */
  constructor(on, { pick = targets(on).pick, edit, resizable }) {
    this.grid = new Grid({
      part: on,
      kind: on === "y" ? "output" : "",
      pick: (cell) => pick(this.#upright(cell)),
      hover: (cell) => targets(on).hover(cell === null ? null : this.#upright(cell)),
      edit: edit && ((change) => edit(this.#isTurned ? (old) => transpose(change(transpose(old))) : change)),
      resizable,
    });
  }

  /** @param {number} cell @returns {number} */
  #upright(cell) {
    return this.#isTurned ? mirrored(cell, this.grid.rows, this.grid.columns) : cell;
  }

  /** @param {boolean} isTurned @param {Look} look */
  show(isTurned, look) {
    this.#isTurned = isTurned;
    if (!isTurned) return this.grid.show(look);
    const { values, lit, picked, box, pending } = look;
    const turned = (/** @type {number} */ cell) => mirrored(cell, values.length, values[0].length);
    return this.grid.show({
      ...look,
      values: transpose(values),
      lit: lit?.map(turned),
      picked: picked === undefined ? undefined : turned(picked),
      pending: pending && ((cell) => pending(this.#upright(cell))),
      box: box && { row: box.column, column: box.row, rows: box.columns, columns: box.rows },
    });
  }
}
