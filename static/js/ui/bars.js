// One upright bar for each digit.

import { argmax } from "../core/arrays.js";
import { div, el, pool, setAttribute, setStyle, setText } from "../core/dom.js";

/**
 * @typedef {object} BarsLook
 * @property {string} title
 * @property {string} [note]
 * @property {number[]} values
 * @property {(value: number) => string} text
 * @property {number[]} span The values at the bottom and at the top.
 * @property {number} [known] How many have been worked out. The winner is marked once all are.
 * @property {number} [selected]
 * @property {number[]} [before] Marked by a line, for comparison.
 */

export class Bars {
  #title = el("strong");
  #note = el("span", { class: "note" });
  #row = div("bars");
  #bars;

  /** @param {{ part: string, pick?: (index: number) => void, above?: (index: number) => Node }} options */
  constructor({ part, pick, above }) {
    const caption = el("figcaption", {}, this.#title, " ", this.#note);
    this.element = el("figure", { "data-part": part, "data-titled": true }, caption, this.#row);
    this.#bars = pool(this.#row, (index) => {
      const value = el("span");
      const parts = [above?.(index), div("track", div("fill"), div("before")), value, el("strong", {}, String(index))];
      const attributes = pick ? { class: "bar", type: "button", onclick: () => pick(index) } : { class: "bar" };
      return { element: el(pick ? "button" : "div", attributes, ...parts), value };
    });
  }

  /** @param {BarsLook} look */
  show({ title, note = "", values, text, span: [low, high], known = values.length, selected, before }) {
    const height = (/** @type {number} */ value) => (value - low) / (high - low || 1);
    setText(this.#title, title);
    setText(this.#note, note);
    setAttribute(this.#row, "data-compared", Boolean(before));
    for (const [index, bar] of this.#bars(values.length).entries()) {
      const value = index < known ? values[index] : 0;
      setText(bar.value, index < known ? text(value) : "\u00a0");
      setStyle(bar.element, { zero: height(0), value: height(value), before: height(before?.[index] ?? 0) });
      setAttribute(bar.element, "data-negative", value < 0);
      setAttribute(bar.element, "data-winner", known === values.length && index === argmax(values));
      setAttribute(bar.element, "aria-current", index === selected && "true");
    }
  }
}
