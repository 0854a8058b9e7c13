// Variables as the Code panel prints them.

import { marked } from "../core/numbers.js";
import { store } from "../core/store.js";

const MOST_VALUES = 9;

/** `name (2, 2) [0 5 0 13]` @param {string} name @param {number[]} shape @param {number[]} [values] */
export function variable(name, shape, values) {
  const listed = values?.slice(0, MOST_VALUES).map((value) => marked(value).replace("\u00a0", ""));
  const contents = values ? ` [${listed?.join(" ")}${values.length > MOST_VALUES ? " …" : ""}]` : "";
  return `${name} (${shape.join(", ")}${shape.length === 1 ? "," : ""})${contents}`;
}

/** The same for a result, which a question hides. @type {typeof variable} */
export const resultVariable = (name, shape, values) => variable(name, shape, store.state.asking ? undefined : values);

/** A slice as Python writes it. @param {number} start @param {number} count @param {number} step */
export const slice = (start, count, step) => `${start}:${start + (count - 1) * step + 1}${step > 1 ? `:${step}` : ""}`;
