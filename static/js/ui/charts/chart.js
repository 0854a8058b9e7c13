// A line chart. Its words are HTML, so they keep their size however it stretches.

import { clamp } from "../../core/arrays.js";
import { spell } from "../../core/i18n.js";
import { div, el, setAttribute, setChildren, setStyle, setText, svg } from "../dom.js";
import { Heading } from "../heading.js";

/** @import { Axis, ChartLook } from "../../model/figures.js" */

/**
 * From 0 to 1.
 * @param {Axis} axis
 * @param {number} value
 */
function along({ ticks, isLogarithmic }, value) {
  const scaled = (/** @type {number} */ at) => (isLogarithmic ? Math.log(Math.max(at, ticks[0])) : at);
  return clamp((scaled(value) - scaled(ticks[0])) / (scaled(ticks[ticks.length - 1]) - scaled(ticks[0])), 0, 1);
}

export class Chart {
  #heading = new Heading();
  #rules = svg("path", { class: "rules" });
  #lines = svg("g");
  #marks = div("marks");
  #drawing = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
    this.#rules,
    this.#lines,
  );
  element = el("figure", { class: "chart" }, this.#heading.element, div("plot", this.#drawing, this.#marks));

  /** @param {ChartLook} look */
  show({ part, title, note, x, y, lines, marks = [] }) {
    this.#heading.show(title, note);
    setAttribute(this.element, "data-part", part);
    setAttribute(this.#rules, "d", y.ticks.map((tick) => `M0 ${1 - along(y, tick)}H1`).join(""));
    setChildren(
      this.#lines,
      lines.filter(({ points }) => points.length > 1),
      () => svg("polyline"),
      (line, { points, kind }) => {
        const placed = points.map(([across, up]) => `${along(x, across).toFixed(4)},${(1 - along(y, up)).toFixed(4)}`);
        setAttribute(line, "class", kind);
        setAttribute(line, "points", placed.join(" "));
      },
    );
    const ticks = [
      ...x.ticks.map((tick) => ({ x: tick, y: y.ticks[0], text: (x.text ?? String)(tick), kind: "below" })),
      ...y.ticks.map((tick) => ({ x: x.ticks[0], y: tick, text: (y.text ?? String)(tick), kind: "beside" })),
    ];
    // Safari stretches the round cap of a line with no length, so a lone point is a mark.
    const dots = lines
      .filter(({ points }) => points.length === 1)
      .map(({ points: [[across, up]], kind }) => ({ x: across, y: up, text: "", kind: `dot ${kind}` }));
    setChildren(
      this.#marks,
      [...ticks, ...dots, ...marks],
      () => el("span"),
      (label, mark) => {
        setText(label, spell(mark.text));
        setAttribute(label, "class", mark.kind);
        setStyle(label, { x: along(x, mark.x), y: along(y, mark.y) });
      },
    );
  }
}
