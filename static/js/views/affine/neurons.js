// The Affine layer as neurons and lines: one line for each weight.

import { reachOf } from "../../core/arrays.js";
import { el, setAttribute, setChildren, svg } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { colourOf } from "../../ui/colours.js";
import { pickTarget } from "../../ui/targets.js";

/** @import { Matrix } from "../../types.js" */

const [WIDTH, HEIGHT, RADIUS] = [100, 100, 6];

/** @param {number} index @param {number} count */
const heightOf = (index, count) => (HEIGHT * (index + 0.5)) / count;

export class Neurons {
  #lines = svg("g");
  #circles = svg("g");
  element = el(
    "figure",
    { class: "neurons", "data-part": "neurons", "data-titled": true },
    el("figcaption", {}, el("strong", {}, t("affine.neurons"))),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("affine.neurons") },
      this.#lines,
      this.#circles,
    ),
  );

  /** @param {{ row: number[], w: Matrix, outputs: number[], reach: number, column: number, weight?: number }} look */
  show({ row, w, outputs, reach, column, weight }) {
    const [inputReach, weightReach] = [reachOf(row), reachOf(w)];
    setChildren(
      this.#lines,
      w.flat(),
      () => svg("path"),
      (path, value, cell) => {
        const [from, to] = [Math.floor(cell / outputs.length), cell % outputs.length];
        const state = cell === weight ? "picked" : to === column ? "lit" : "";
        setAttribute(
          path,
          "d",
          `M${RADIUS + 2} ${heightOf(from, row.length)}L${WIDTH - RADIUS - 2} ${heightOf(to, outputs.length)}`,
        );
        setAttribute(path, "class", `${state} ${value < 0 ? "negative" : ""}`);
        setAttribute(path, "stroke-width", 0.4 + (1.4 * Math.abs(value)) / (weightReach || 1));
        path.onclick = () => pickTarget({ on: "w", cell });
      },
    );
    const circles = [
      ...row.map((value, n) => ({
        x: RADIUS + 2,
        y: heightOf(n, row.length),
        fill: colourOf("ink", value, inputReach),
        lit: false,
      })),
      ...outputs.map((value, n) => ({
        x: WIDTH - RADIUS - 2,
        y: heightOf(n, outputs.length),
        fill: colourOf("signed", value, reach),
        lit: n === column,
      })),
    ];
    setChildren(
      this.#circles,
      circles,
      () => svg("circle", { r: RADIUS }),
      (circle, { x, y, fill, lit }) => {
        setAttribute(circle, "transform", `translate(${x} ${y})`);
        setAttribute(circle, "fill", `rgb(${fill.join(" ")})`);
        setAttribute(circle, "class", lit && "lit");
      },
    );
  }
}
