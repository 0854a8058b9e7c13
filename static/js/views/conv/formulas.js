// The output's size and the number of parameters, with this scene's numbers filled in.

import { shapeOf } from "../../core/arrays.js";
import { div, el, setAttribute, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { filterSize } from "../../core/layer.js";
import { patternKey } from "../../ui/picture-grids.js";

/** @import { State } from "../../core/state.js" */
/** @import { PaddedPicture } from "../../ui/picture-grids.js" */

/** @param {State} state */
export const parameterCount = ({ w }) => shapeOf(w).reduce((a, b) => a * b) + w.length;

/** @param {State} state @param {PaddedPicture} picture @param {number} axis */
function sizeFormula(state, { x, layout: { before, after, output } }, axis) {
  const [size, gap] = [filterSize(state)[axis], state.dilation[axis]];
  const padding = before[axis] === after[axis] ? `2·${before[axis]}` : `${before[axis]} + ${after[axis]}`;
  const span = gap === 1 ? size : `(${gap}·${size - 1} + 1)`;
  return `⌊(${shapeOf(x[0])[axis]} + ${padding} − ${span}) / ${state.stride[axis]}⌋ + 1 = ${output[axis]}`;
}

export class Formulas {
  #down = el("span", { "data-part": "size" });
  #across = el("span");
  #parameters = el("span", { "data-part": "parameters" });
  #key = patternKey();
  element = div("formulas note", this.#key.element, this.#down, this.#across, this.#parameters);

  /** @param {State} state @param {PaddedPicture} picture */
  show(state, picture) {
    const [down, across] = [0, 1].map((axis) => sizeFormula(state, picture, axis));
    const [filters, ...sides] = shapeOf(state.w);
    setText(this.#down, down === across ? `Oh = Ow = ${down}` : `Oh = ${down}`);
    setText(this.#across, `Ow = ${across}`);
    setAttribute(this.#across, "hidden", down === across);
    setText(this.#parameters, t("parameters", { filters, sides: sides.join("·"), count: parameterCount(state) }));
    this.#key.show(picture.patterns);
  }
}
