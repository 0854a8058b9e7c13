// What the user has given for one array: text or a file that the server reads, or cells typed one by one.

import { shapeOf, times } from "../../core/arrays.js";
import { textToEdit } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { fitted } from "../../model/own-arrays.js";
import { parseNumber } from "../../model/parse.js";

/** @import { Numbers } from "../../core/wire.js" */
/** @import { OwnArray } from "../../model/own-arrays.js" */

/**
 * Every cell's indices, in reading order.
 * @param {number[]} shape
 */
export const indicesOf = (shape) =>
  shape.reduce(
    (/** @type {number[][]} */ starts, length) => starts.flatMap((start) => times(length, (n) => [...start, n])),
    [[]],
  );

/** An array being typed. What a smaller shape hides comes back with a larger one. */
export class Cells {
  /** @type {Map<string, string>} */
  #typed = new Map();
  #values;

  /** @param {unknown[]} values */
  constructor(values) {
    this.#values = values;
    this.shape = shapeOf(values);
  }

  /** @param {number[]} indices */
  #given(indices) {
    const at = (/** @type {unknown} */ part, /** @type {number} */ index) => (Array.isArray(part) ? part[index] : 0);
    return Number(indices.reduce(at, this.#values) ?? 0);
  }

  /** @param {number[]} indices */
  textAt(indices) {
    return this.#typed.get(String(indices)) ?? textToEdit(this.#given(indices));
  }

  /** @param {number[]} indices */
  valueAt(indices) {
    const text = this.#typed.get(String(indices));
    if (text?.trim() === "") throw new Problem("cell_empty");
    return text === undefined ? this.#given(indices) : parseNumber(text);
  }

  /**
   * @param {number[]} indices
   * @param {string} text
   */
  type(indices, text) {
    this.#typed.set(String(indices), text);
  }
}

/**
 * A text that could mean two things is read in the way that loses nothing, and marked. These give the other way.
 * @type {Record<string, (numbers: Numbers) => Omit<Numbers, "skipped">>}
 */
const OTHER_READINGS = {
  no_heading: ({ shape: [rows, columns], values }) => ({ shape: [rows - 1, columns], values: values.slice(columns) }),
  no_wrapping: ({ values }) => ({ shape: [values.length], values }),
};

export class Entry {
  /** @type {string | File} */
  source = "";
  /**
   * What the server made of the source.
   * @type {Numbers | Problem | undefined}
   */
  reply;
  /** @type {Cells | undefined} */
  cells;
  channelsLast = false;
  isReadOtherwise = false;

  get isGiven() {
    return Boolean(this.cells) || this.source instanceof File || this.source.trim() !== "";
  }

  get isUnread() {
    return this.isGiven && !this.cells && !this.reply;
  }

  /** What the server could not settle, if anything. */
  get doubt() {
    return this.reply instanceof Problem ? undefined : this.reply?.skipped.find((code) => code in OTHER_READINGS);
  }

  /** @returns {Numbers | undefined} */
  get numbers() {
    const { reply, doubt } = this;
    if (!reply || reply instanceof Problem) return undefined;
    if (!doubt || !this.isReadOtherwise) return reply;
    return { ...OTHER_READINGS[doubt](reply), skipped: reply.skipped.filter((code) => code !== doubt) };
  }

  /** @param {string | File} source */
  give(source) {
    Object.assign(this, { source, reply: undefined, cells: undefined, isReadOtherwise: false });
  }

  /**
   * From now on the cells count, and not the text that filled them.
   * @param {Cells} cells
   */
  typeInto(cells) {
    Object.assign(this, { source: "", reply: undefined, cells });
  }

  /**
   * Nothing, if there is nothing to use yet. It throws a Problem if what there is cannot be used.
   * @param {OwnArray} array
   * @param {number} channels The input's.
   */
  valuesFor(array, channels) {
    const { cells, reply, numbers, channelsLast } = this;
    if (reply instanceof Problem) throw reply;
    if (!cells) return numbers && fitted(array, numbers, { channelsLast, channels });
    return fitted(array, { shape: cells.shape, values: indicesOf(cells.shape).map((each) => cells.valueAt(each)) });
  }
}
