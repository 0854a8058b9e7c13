// The Affine layer as neurons and lines: one line for each weight.

import { place, reachOf } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { picking } from "../../model/stepping.js";
import { setAttribute, setChildren, svg } from "../../ui/dom.js";
import { colourOf } from "../../ui/grid/colours.js";

/** @import { Matrix } from "../../types.js" */

/**
 * @typedef {object} NeuronsLook
 * @property {number[]} inputs
 * @property {Matrix} w
 * @property {number[]} outputs
 * @property {number} inputReach
 * @property {number} outputReach
 * @property {number} column The output being worked out.
 * @property {number} [weight] The cell of W that is pointed at.
 */

const [SIDE, RADIUS] = [100, 6];
const [LEFT, RIGHT] = [RADIUS + 2, SIDE - RADIUS - 2];
const [THINNEST, THICKEST] = [0.4, 1.8];

/**
 * @param {number} index
 * @param {unknown[]} neurons
 */
const heightOf = (index, neurons) => (SIDE * (index + 0.5)) / neurons.length;

export class Neurons {
  #lines = svg("g");
  #circles = svg("g");
  element = svg(
    "svg",
    { viewBox: `0 0 ${SIDE} ${SIDE}`, role: "img", "aria-label": t("affine.neurons") },
    this.#lines,
    this.#circles,
  );

  /** @param {NeuronsLook} look */
  show(look) {
    this.#showLines(look);
    this.#showCircles(look);
  }

  /** @param {NeuronsLook} look */
  #showLines({ inputs, w, outputs, column, weight }) {
    const reach = reachOf(w) || 1;
    setChildren(
      this.#lines,
      w.flat(),
      () => svg("path"),
      (path, value, cell) => {
        const [from, to] = place(cell, outputs.length);
        const emphasis = cell === weight ? "picked" : to === column ? "lit" : "";
        setAttribute(path, "d", `M${LEFT} ${heightOf(from, inputs)}L${RIGHT} ${heightOf(to, outputs)}`);
        setAttribute(path, "class", `${emphasis} ${value < 0 ? "negative" : ""}`);
        setAttribute(path, "stroke-width", THINNEST + ((THICKEST - THINNEST) * Math.abs(value)) / reach);
        path.onclick = () => store.set(picking({ on: "w", plane: 0, cell }));
      },
    );
  }

  /** @param {NeuronsLook} look */
  #showCircles({ inputs, outputs, inputReach, outputReach, column }) {
    const circles = [
      ...inputs.map((value, n) => ({ x: LEFT, y: heightOf(n, inputs), fill: colourOf("ink", value, inputReach) })),
      ...outputs.map((value, n) => ({
        x: RIGHT,
        y: heightOf(n, outputs),
        fill: colourOf("signed", value, outputReach),
      })),
    ];
    setChildren(
      this.#circles,
      circles,
      () => svg("circle", { r: RADIUS }),
      (circle, { x, y, fill }, n) => {
        setAttribute(circle, "transform", `translate(${x} ${y})`);
        setAttribute(circle, "fill", `rgb(${fill.join(" ")})`);
        setAttribute(circle, "class", n === inputs.length + column && "lit");
      },
    );
  }
}
