// The filters. Each has its weights for every channel, its bias and a small copy of its map.

import { place, reachOf, resize, shapeOf } from "../../core/arrays.js";
import { div, el, pool, setAttribute, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { filterSize, withWeights } from "../../core/layer.js";
import { shapeText } from "../../core/numbers.js";
import { store } from "../../core/store.js";
import { Grid } from "../../ui/grid.js";
import { withFilters } from "../../ui/layer-controls.js";
import { pickedIn, pickTarget, targets } from "../../ui/targets.js";

/** @import { Matrix } from "../../types.js" */
/** @import { State, Target } from "../../core/state.js" */
/** @import { Trace } from "./index.js" */

// With more weights than this, only the selected filter shows its own.
const MOST_WEIGHTS = 64;
const MOST_OPEN = 4;

/** A weight's `layer` counts through every filter's channels. @param {Target} target */
function pickWeight(target) {
  store.set({ filter: Math.floor((target.layer ?? 0) / store.state.x.length) });
  pickTarget(target);
}

/** Makes a weight in the side panel act as it does on the shelf.
 * @param {State} state @param {number} term @param {number} filter */
export function weightTarget(state, term, filter) {
  const size = state.w[0][0].flat().length;
  const [channel, cell] = place(term, size);
  const target = { on: "weight", layer: filter * state.x.length + channel, cell: state.flip ? size - 1 - cell : cell };
  return { target, press: () => pickWeight(target) };
}

/** A pasted block of another size resizes every filter.
 * @param {number} filter @param {number} channel @param {(old: Matrix) => Matrix} change */
function editWeights(filter, channel, change) {
  const { state } = store;
  const weights = change(state.w[filter][channel]);
  const [height, width] = shapeOf(weights);
  const w = withWeights(state, weights, channel, filter).map((each) => each.map((old) => resize(old, height, width)));
  store.edit(withFilters(state, w, state.b, filter));
}

class Card {
  #weights = div("row wrap");
  #slices;
  #map;
  #bias;

  /** @param {number} filter */
  constructor(filter) {
    const name = `${t("filter")} ${filter + 1}`;
    this.filter = filter;
    this.#slices = pool(this.#weights, (channel) => {
      const layer = () => filter * store.state.x.length + channel;
      return new Grid({
        name,
        pick: (cell) => pickWeight({ on: "weight", layer: layer(), cell }),
        hover: (cell) => targets("weight", layer()).hover(cell),
        edit: (change) => editWeights(filter, channel, change),
        resizable: true,
      });
    });
    this.#map = new Grid({ name: `${name}: ${t("output")}`, kind: "thumbnail", pick: () => store.set({ filter }) });
    this.#bias = new Grid({
      name: `${name}: ${t("bias")}`,
      kind: "bias",
      part: "bias",
      edit: (change) => store.edit({ b: store.state.b.with(filter, change([[store.state.b[filter]]])[0][0]), filter }),
    });
    this.element = div("card", this.#weights, div("card-side", this.#map.element, this.#bias.element));
  }

  /** @param {State} state @param {Trace} trace @param {(cell: number) => boolean} pending @param {object} cells */
  show(state, trace, pending, cells) {
    const { filter } = this;
    const { w, x } = state;
    const isOpen = filter === state.filter || (w.length <= MOST_OPEN && w.length * trace.matrix.length <= MOST_WEIGHTS);
    const reach = reachOf(w[filter]) * 1.6;
    setAttribute(this.element, "aria-current", filter === state.filter && "true");
    for (const [channel, grid] of this.#slices(isOpen ? x.length : 0).entries()) {
      const picked = pickedIn(state, "weight", filter * x.length + channel);
      grid.show({ values: w[filter][channel], reach, picked, ...cells });
    }
    setAttribute(this.#weights, "hidden", !isOpen);
    setAttribute(this.#map.element, "hidden", w.length === 1);
    setAttribute(this.#bias.element, "hidden", !isOpen);
    const scale = (w.length > 12 ? 0.75 : 1.05) / Math.max(...trace.layout.output);
    this.#map.show({
      values: trace.y[filter],
      reach: trace.reach,
      scale,
      least: 2 / Math.max(...trace.layout.output),
      pending,
    });
    this.#bias.show({ values: [[state.b[filter]]], reach, rowLabels: ["b"] });
  }
}

export class Shelf {
  #window = new Grid({ kind: "window" });
  #shape = el("span", { class: "note" });
  #row = div("row wrap cards");
  #cards = pool(this.#row, (filter) => new Card(filter));
  element = div(
    "shelf row",
    this.#window.element,
    el(
      "figure",
      { "data-part": "filters", "data-titled": true },
      el("figcaption", {}, el("strong", {}, t("filters")), " ", this.#shape),
      this.#row,
    ),
  );

  /** @param {State} state @param {Trace} trace @param {(cell: number) => boolean} pending
   * @param {Matrix | null} window The present window, if the picture is too fine to print it. */
  show(state, trace, pending, window) {
    const side = Math.max(...filterSize(state));
    const isLegible = side * state.x.length <= 11;
    const cells = { scale: Math.min(0.85, 2.1 / side) * (state.x.length > 3 ? 0.5 : 1), least: isLegible ? 1.55 : 0 };
    const shape = shapeText(...shapeOf(state.w).slice(state.x.length > 1 ? 1 : 2));
    setText(this.#shape, state.flip ? t("flipped", { shape }) : shape);
    for (const card of this.#cards(state.w.length)) card.show(state, trace, pending, cells);
    setAttribute(this.#window.element, "hidden", !window || side > 5);
    if (!window) return;
    const [rows, columns] = shapeOf(window);
    const box = { row: 0, column: 0, rows, columns };
    const look = { title: t("window"), note: "", paint: /** @type {const} */ ("ink"), reach: state.top, box };
    this.#window.show({ values: window, ...look, ...cells, least: state.top > 99 ? 2.1 : 1.55 });
  }
}
