// Variables as the Code panel prints them.

import { marked } from "../core/numbers.js";

/** @import { Layout } from "../core/wire.js" */

const MOST_VALUES = 9;

/**
 * `name (2, 2) [0 5 0 13]`
 * @param {string} name
 * @param {number[]} shape
 * @param {number[] | false} [values] False while they are hidden.
 */
export function variable(name, shape, values) {
  const head = `${name} (${shape.join(", ")}${shape.length === 1 ? "," : ""})`;
  if (!values) return head;
  const listed = values.slice(0, MOST_VALUES).map((value) => marked(value).replace("\u00a0", ""));
  return `${head} [${listed.join(" ")}${values.length > MOST_VALUES ? " …" : ""}]`;
}

/**
 * What `windows.at` or `windows.under` returns.
 * @param {Layout} layout
 * @param {"at" | "under"} method
 * @param {number[]} indices
 */
export const slices = ({ axes: [down, across] }, method, [row, column]) =>
  `ys = ${down[method][row]}, xs = ${across[method][column]}`;
