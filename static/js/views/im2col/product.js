// One product for all windows, then the reshape and transpose that turn its rows into feature maps.

import { fold, pageAround, place, range, reachOf, shapeOf } from "../../core/arrays.js";
import { div, el, pool, setAttribute } from "../../core/dom.js";
import { say, sentences, t } from "../../core/i18n.js";
import { convRequest } from "../../core/layer.js";
import { store } from "../../core/store.js";
import { line, operator } from "../../ui/board-parts.js";
import { dotProduct } from "../../ui/dot-product.js";
import { Grid } from "../../ui/grid.js";
import { presetMenu } from "../../ui/layer-controls.js";
import { MatrixWindow } from "../../ui/matrix-window.js";
import { pictureButtons } from "../../ui/picture-controls.js";
import { variable } from "../../ui/variables.js";
import * as cols from "./cols.js";

/** @import { Matrix, Mounted, Scene } from "../../types.js" */

/** The steps are the tags of `Conv.forward`'s lines. */
const STEPS = ["multiply", "add the bias", "reshape", "transpose"];
const MOST_MAPS = 4;

/** @typedef {cols.Trace & { cells?: Matrix }} Trace */

/** @returns {Mounted<cols.State, Trace>} */
function mount() {
  /** @type {{ B: number, M: number, filters: number[] }} */
  let sizes;
  const choose = (/** @type {number} */ row, filter = store.state.filter) => store.set({ row, filter });
  const left = new MatrixWindow({ part: "cols", mapped: false, columns: 6, pick: (row) => choose(row) });
  const weights = new MatrixWindow({
    part: "w",
    mapped: false,
    columns: 3,
    pick: (_, filter) => store.set({ filter }),
  });
  const rows = new MatrixWindow({ part: "rows", columns: 3, pick: choose });
  const cells = new Grid({ part: "cells", pick: (cell) => choose(Math.floor(cell / sizes.M), cell % sizes.M) });
  const shelf = el("div", { class: "maps", "data-part": "maps" });
  const maps = pool(shelf, (n) => {
    const pick = (/** @type {number} */ window) => {
      const [picture, filter] = place(n, sizes.filters.length);
      choose(window * sizes.B + picture, sizes.filters[filter]);
    };
    return new Grid({ pick });
  });
  const factors = line(left.element, operator("·"), weights.element, operator("="));
  const [arrow, shapes] = [operator("→"), el("p", { class: "rule", "data-part": "shapes" })];

  return {
    board: div("board", line(factors, rows.element, arrow, cells.element, shelf), shapes),
    controls: [pictureButtons(), presetMenu(), cols.batchSwitch()],
    more: () => cols.moreOf(),

    draw(state, trace, { index }) {
      const { layout, reach } = trace;
      const [[N, K], [B, M], [Oh, Ow]] = [shapeOf(trace.cols), shapeOf(trace.maps), layout.output];
      const { filter } = state;
      const [tag, row] = [STEPS[index], cols.chosenRow(state, trace)];
      const [window, picture] = place(row, B);
      const [oh, ow] = place(window, Ow);
      const filters = pageAround(filter, MOST_MAPS / B, M);
      const label = cols.rowLabel(B);
      sizes = { B, M, filters };
      setAttribute(factors, "hidden", index > 1);
      setAttribute(arrow, "hidden", index < 2);
      setAttribute(cells.element, "hidden", tag !== "reshape");
      setAttribute(shelf, "hidden", tag !== "transpose");

      left.show({
        values: trace.cols,
        rows: [row],
        label,
        boxed: (at) => at === row,
        look: { title: "cols", paint: "ink", reach: state.top },
      });
      weights.show({
        values: trace.matrix,
        rows: [0],
        column: filter,
        boxed: (_, at) => at === filter,
        look: { title: "W", reach: 1.6 * reachOf(trace.matrix) },
      });
      rows.show({
        values: tag === "multiply" ? trace.dots : trace.rows,
        rows: [row],
        column: filter,
        label: index > 1 ? label : undefined,
        boxed: (at, column) => at === row && column === filter,
        look: { title: "rows", reach, secret: true },
      });
      if (tag === "reshape") {
        trace.cells ??= fold(trace.rows.flat(), Ow * B * M);
        const scale = Math.min(1, 11 / (Ow * B * M));
        const box = { row: oh, column: ow * B * M, columns: B * M };
        const look = { note: `(${[Oh, Ow, B, M].join(", ")})`, scale, aspect: Math.min(1, 6.8 / Oh) / scale };
        cells.show({
          values: trace.cells,
          title: "cells",
          ...look,
          reach,
          box,
          picked: row * M + filter,
          secret: true,
        });
      }
      for (const [n, grid] of maps(tag === "transpose" ? B * filters.length : 0).entries()) {
        const [b, m] = [Math.floor(n / filters.length), filters[n % filters.length]];
        const box = b === picture && m === filter ? { row: oh, column: ow } : null;
        const scale = (B * filters.length > 2 ? 3.6 : 5.6) / Math.max(Oh, Ow, 4);
        grid.show({
          values: trace.maps[b][m],
          title: `y[${b}, ${m}]`,
          reach: trace.curve ? undefined : reach,
          scale,
          box,
          secret: true,
        });
      }

      const stages = [
        [N, M],
        [N, M],
        [Oh, Ow, B, M],
        [B, M, Oh, Ow],
      ].map((shape) => `(${shape.join(", ")})`);
      const chain = range(3, 1).map((n) => (stages[n] === stages[index] ? `*${stages[n]}*` : stages[n]));
      say(shapes, `(${N}, ${K}) · (${K}, ${M}) → ${chain.join(" → ")}`);
      const sum = cols.rowSum(state, trace, row);
      const facts = { ...cols.factsOf(state, trace), height: Oh, width: Ow, y: sum.y };
      const activation =
        tag === "transpose" &&
        Boolean(trace.curve) &&
        t("im2col.activated", { name: t(`activation.${state.activation}`) });
      return {
        caption: sentences(t(`im2col.step.${tag}`, facts), activation),
        facts,
        answer: index ? sum.y : trace.dots[row][filter],
        question: "im2col.question.cell",
        sheet: dotProduct(
          index ? sum : { ...sum, title: "row · W", bias: undefined, sums: trace.dots[row], curve: null },
        ),
        code: {
          source: trace.sources.forward,
          lit: [tag],
          values: () => ({
            im2col: variable("cols", [N, K]),
            multiply: `rows ${stages[0]}`,
            "add the bias": variable("b", [M], state.b),
            reshape: `cells ${stages[2]}`,
            transpose: `u ${stages[3]}`,
          }),
        },
        layer: () => ({ route: "im2col", request: convRequest(state) }),
      };
    },
  };
}

/** @type {Scene<cols.State, Trace>} */
export const product = {
  fields: cols.fields,
  needs: cols.needs,
  load: cols.load,
  timeline: () => ({ count: STEPS.length, unit: "unit.step", pace: 0.4 }),
  mount,
};
