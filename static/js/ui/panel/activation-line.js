// The last line of a sum: the activation's graph, with a dot for this cell.

import { clamp } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { format } from "../../core/numbers.js";
import { activatedText } from "../../model/sheets/cells.js";
import { div, el, setAttribute, setText, svg } from "../dom.js";

/** @import { Sheet } from "../../types.js" */

const [WIDTH, HEIGHT] = [80, 44];

export class ActivationLine {
  #axes = svg("path", { class: "axis" });
  #graph = svg("polyline", { class: "graph" });
  #dot = svg("circle", { class: "dot", r: 4.5 });
  #name = el("strong");
  #formula = el("span");
  #result = el("span", { class: "result" });
  element = el(
    "div",
    { class: "activation", "data-part": "activation" },
    svg(
      "svg",
      { viewBox: `-5 -5 ${WIDTH + 10} ${HEIGHT + 10}`, "aria-hidden": "true" },
      this.#axes,
      this.#graph,
      this.#dot,
    ),
    div("word", this.#name, this.#formula),
    this.#result,
  );

  /** @param {Sheet["activation"]} activation */
  show(activation) {
    setAttribute(this.element, "hidden", !activation);
    setAttribute(this.#result, "data-testid", Boolean(activation) && "result");
    if (!activation) return;
    const { curve, u, y, veiled } = activation;
    const [reach, low, high] = [-curve.u[0], Math.min(0, ...curve.y), Math.max(...curve.y)];
    const across = (/** @type {number} */ input) => (WIDTH * (clamp(input / reach, -1, 1) + 1)) / 2;
    const down = (/** @type {number} */ output) => (HEIGHT * (high - clamp(output, low, high))) / (high - low);
    setAttribute(this.#axes, "d", `M0 ${down(0)}H${WIDTH}M${WIDTH / 2} 0V${HEIGHT}`);
    setAttribute(this.#graph, "points", curve.u.map((input, n) => `${across(input)},${down(curve.y[n])}`).join(" "));
    setAttribute(this.#dot, "transform", `translate(${across(u)} ${down(y)})`);
    setAttribute(this.#dot, "visibility", veiled && "hidden");
    setText(this.#name, t(`activation.${curve.name}`));
    setText(this.#formula, t(`activation.${curve.name}.formula`, { u: veiled ? "u" : format(u) }));
    setText(this.#result, activatedText(activation));
  }
}
