// One upright bar for each digit.

import { argmax } from "../../core/arrays.js";
import { store } from "../../core/store.js";
import { div, el, setAttribute, setStyle, setText } from "../dom.js";
import { Grid } from "../grid/grid.js";
import { Heading } from "../heading.js";

/** @import { State } from "../../core/state.js" */
/** @import { BarsLook } from "../../model/figures.js" */

/**
 * @param {BarsLook<State>} look
 * @param {number} index
 */
function newBar({ press, above }, index) {
  const [grid, value] = [above && new Grid(), el("span")];
  const parts = [grid?.element, div("track", div("fill"), div("before")), value, el("strong", {}, String(index))];
  const element = press ? el("button", { class: "bar", type: "button" }, ...parts) : div("bar", ...parts);
  return { element, grid, value };
}

export class Bars {
  #heading = new Heading();
  #row = div("bars");
  /** @type {ReturnType<typeof newBar>[]} */
  #bars = [];
  #builtFor = "";
  element = el("figure", {}, this.#heading.element, this.#row);

  /** @param {BarsLook<State>} look */
  show(look) {
    const { part, title, note, values, text, span, isHidden, selected, before, above, current, press } = look;
    const height = (/** @type {number} */ value) => (value - span[0]) / (span[1] - span[0] || 1);
    this.#build(look);
    this.#heading.show(title, note);
    setAttribute(this.element, "data-part", part);
    setAttribute(this.element, "aria-current", current);
    setAttribute(this.#row, "data-compared", Boolean(before));
    for (const [index, bar] of this.#bars.entries()) {
      const value = isHidden ? 0 : values[index];
      if (above) bar.grid?.show(above[index]);
      setText(bar.value, isHidden ? "\u00a0" : text(value));
      setStyle(bar.element, { zero: height(0), value: height(value), before: height(before?.[index] ?? 0) });
      setAttribute(bar.element, "data-wrong", look.wrong?.includes(index));
      setAttribute(bar.element, "data-negative", value < 0);
      setAttribute(bar.element, "data-winner", !isHidden && index === argmax(values));
      setAttribute(bar.element, "aria-current", index === selected && "true");
      bar.element.onclick = press ? () => store.set(press(index)) : null;
    }
  }

  /** @param {BarsLook<State>} look */
  #build(look) {
    const key = [look.values.length, Boolean(look.press), Boolean(look.above)].join();
    if (key === this.#builtFor) return;
    this.#builtFor = key;
    this.#bars = look.values.map((_, index) => newBar(look, index));
    this.#row.replaceChildren(...this.#bars.map(({ element }) => element));
  }
}
