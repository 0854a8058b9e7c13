// A line chart. Its words are HTML, so they keep their size however it stretches.

import { clamp } from "../core/arrays.js";
import { div, el, setAttribute, setChildren, setStyle, setText, svg } from "../core/dom.js";

/** @import { Matrix } from "../types.js" */

/** @typedef {{ ticks: number[], text?: (tick: number) => string }} Axis It runs from its first tick to its last. */
/** @typedef {{ x: number, y: number, text: string, kind: string }} Mark */

/**
 * @typedef {object} ChartLook
 * @property {string} title
 * @property {string} note
 * @property {Axis} x
 * @property {Axis} y
 * @property {{ points: Matrix, kind: string }[]} lines
 * @property {Mark[]} [marks]
 */

/** @param {Axis} axis @param {number} value From 0 to 1. */
const along = ({ ticks }, value) => clamp((value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]), 0, 1);

export class Chart {
  #title = el("strong");
  #note = el("span", { class: "note" });
  #rules = svg("path", { class: "rules" });
  #lines = svg("g");
  #marks = div("marks");

  /** @param {string} part */
  constructor(part) {
    const drawing = svg(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
      this.#rules,
      this.#lines,
    );
    const caption = el("figcaption", {}, this.#title, " ", this.#note);
    this.element = el(
      "figure",
      { class: "chart", "data-part": part, "data-titled": true },
      caption,
      div("plot", drawing, this.#marks),
    );
  }

  /** @param {ChartLook} look */
  show({ title, note, x, y, lines, marks = [] }) {
    setText(this.#title, title);
    setText(this.#note, note);
    setAttribute(this.#rules, "d", y.ticks.map((tick) => `M0 ${1 - along(y, tick)}H1`).join(""));
    setChildren(
      this.#lines,
      lines,
      () => svg("polyline"),
      (line, { points, kind }) => {
        const placed = points.map(([across, up]) => `${along(x, across).toFixed(4)},${(1 - along(y, up)).toFixed(4)}`);
        setAttribute(line, "class", kind);
        setAttribute(line, "points", [placed[0], ...placed].join(" ")); // one point alone would draw nothing
      },
    );
    const ticks = [
      ...x.ticks.map((tick) => ({ x: tick, y: y.ticks[0], text: (x.text ?? String)(tick), kind: "below" })),
      ...y.ticks.map((tick) => ({ x: x.ticks[0], y: tick, text: (y.text ?? String)(tick), kind: "beside" })),
    ];
    setChildren(
      this.#marks,
      [...ticks, ...marks],
      () => el("span"),
      (label, mark) => {
        setText(label, mark.text);
        setAttribute(label, "class", mark.kind);
        setStyle(label, { x: along(x, mark.x), y: along(y, mark.y) });
      },
    );
  }
}
