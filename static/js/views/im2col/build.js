// Filling `cols`: a row for each window, or a column for each place in the filter.

import { place, shapeOf } from "../../core/arrays.js";
import { div, setAttribute } from "../../core/dom.js";
import { oneOf } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { convRequest } from "../../core/layer.js";
import { cellsOfWeight, cellsOfWindow } from "../../core/layout.js";
import { shapeText } from "../../core/numbers.js";
import { showStep } from "../../core/player.js";
import { store } from "../../core/store.js";
import { line, operator } from "../../ui/board-parts.js";
import { choice } from "../../ui/controls.js";
import { dotProduct, SHOWN } from "../../ui/dot-product.js";
import { MatrixWindow } from "../../ui/matrix-window.js";
import { pictureButtons } from "../../ui/picture-controls.js";
import { channelName, PictureGrids, pixelCaption } from "../../ui/picture-grids.js";
import { pointedAt } from "../../ui/targets.js";
import { slice, variable } from "../../ui/variables.js";
import * as cols from "./cols.js";

/** @import { Mounted, Scene, With } from "../../types.js" */

const fields = { ...cols.fields, order: oneOf("window", "offset") };
const GRIDS = ["pixel", "second"];

/** @typedef {With<typeof fields>} State */

/** @param {State} state @param {cols.Trace} trace @param {number} index */
function codeValues(state, { layout, pictures }, index) {
  const [[, C, Fh, Fw], [Oh, Ow], B] = [shapeOf(state.w), layout.output, pictures.length];
  const byWindow = state.order === "window";
  const [down, across] = place(index, byWindow ? Ow : Fw);
  const corner = place(byWindow ? layout.corners[index] : layout.offsets[index], layout.padded[1]);
  const [counts, steps] = byWindow ? [[Fh, Fw], state.dilation] : [[Oh, Ow], state.stride];
  const [ys, xs] = corner.map((start, axis) => slice(start, counts[axis], steps[axis]));
  return {
    pad: variable("padded", [B, C, ...layout.padded]),
    "make room": variable("cols", byWindow ? [Oh, Ow, B, C * Fh * Fw] : [C, Fh, Fw, Oh, Ow, B]),
    down: `${byWindow ? "oh" : "fh"} = ${down}`,
    across: `${byWindow ? "ow" : "fw"} = ${across}`,
    locate: `ys = ${ys}, xs = ${xs}`,
    "cut out": variable(byWindow ? "window" : "pixels", [B, C, ...counts]),
    "as matrix": variable("", [Oh * Ow * B, C * Fh * Fw]),
  };
}

/** @returns {Mounted<State, cols.Trace>} */
function mount() {
  /** @type {{ state: State, trace: cols.Trace }} */
  let shown;
  /** @param {number} row @param {number} [column] */
  const visit = (row, column) => {
    const { pictures, layout } = shown.trace;
    store.set({ row });
    if (shown.state.order === "window") showStep(Math.floor(row / pictures.length) + 1);
    else if (column !== undefined) showStep((column % layout.offsets.length) + 1);
  };
  const inputs = GRIDS.map((on, picture) => {
    const moveTo = (/** @type {number} */ window) => visit(window * shown.trace.pictures.length + picture);
    return new PictureGrids({ on, moveTo, replace: picture ? null : undefined });
  });
  const matrix = new MatrixWindow({ part: "cols", pick: visit });
  const orders = ["window", "offset"].map(
    (order) => /** @type {[string, string]} */ ([order, t(`im2col.by.${order}`)]),
  );
  const order = {
    get: (/** @type {State} */ state) => state.order,
    set: (/** @type {string} */ value) => ({ order: value, step: null }),
  };

  return {
    board: line(div("board batch", ...inputs.map(({ element }) => element)), operator("→"), matrix.element),
    layouts: ["column", "row"],
    controls: [pictureButtons(), choice(t("im2col.loop"), orders, order), cols.batchSwitch()],
    more: () => cols.moreOf(),

    draw(state, trace, { index }) {
      shown = { state, trace };
      const { layout, pictures } = trace;
      const [B, C, size] = [pictures.length, state.x.length, layout.offsets.length];
      const byWindow = state.order === "window";
      const chosen = cols.chosenRow(state, trace);
      const row = byWindow ? index * B + ((state.row ?? 0) % B) : chosen;
      const target = pointedAt(state);
      const from = GRIDS.indexOf(target?.on ?? "");
      const copies = target && from >= 0 ? cols.copiesOf(layout, target.layer ?? 0, target.cell, from, B) : [];
      const picked = target === state.pick ? copies : [];

      const scale = (8 / Math.max(...layout.padded, 6)) * (C > 1 ? 0.6 : 1) * (B > 1 ? 0.7 : 1);
      for (const [n, input] of inputs.entries()) {
        setAttribute(input.element, "hidden", n >= B);
        if (n >= B) continue;
        input.show(state, pictures[n], byWindow ? index : null, (channel) => ({
          scale,
          lit: byWindow ? undefined : cellsOfWeight(layout, index),
          ...(B > 1 && {
            title: `${cols.PICTURE_NAMES[n]} ${C > 1 ? channelName(channel, C) : ""}`,
            note: C > 1 ? "" : shapeText(...shapeOf(state.x[0])),
          }),
        }));
      }
      matrix.show({
        values: trace.cols,
        rows: picked.length ? picked.map(([at]) => at) : [row],
        column: picked[0]?.[1] ?? (byWindow ? (state.term ?? 0) : index),
        lit: copies,
        label: cols.rowLabel(B),
        pending: picked.length ? undefined : (at, column) => (byWindow ? Math.floor(at / B) : column % size) > index,
        boxed: picked.length ? undefined : (at, column) => (byWindow ? Math.floor(at / B) === index : column === index),
        look: { title: "cols", paint: "ink", reach: state.top },
      });

      const sum = cols.rowSum(state, trace, row);
      const isWhole = byWindow || index === size - 1;
      const facts = { ...cols.factsOf(state, trace), number: index + 1, y: sum.y, copies: copies.length };
      return {
        caption:
          state.pick && from >= 0 && target === state.pick
            ? pixelCaption(pictures[from], target.layer ?? 0, target.cell, "im2col.copies")
            : t(`im2col.${state.order}${B > 1 ? ".batch" : ""}`, facts),
        facts,
        question: "im2col.question.row",
        answer: isWhole ? sum.y : undefined,
        sheet: dotProduct({ ...sum, shown: isWhole ? SHOWN.all : SHOWN.row, litTerm: byWindow ? undefined : index }),
        code: {
          source: trace.sources[state.order],
          lit: ["locate", "cut out", "copy"],
          values: () => codeValues(state, trace, index),
        },
        layer: () => ({ route: "im2col", request: convRequest(state) }),
        animate({ unroll }) {
          if (!byWindow) return;
          const sources = inputs[row % B].grids.flatMap((grid) =>
            cellsOfWindow(layout, index).map((cell) => ({ grid, cell })),
          );
          unroll(sources, (column) => matrix.rectOf(row, column));
        },
      };
    },
  };
}

/** @type {Scene<State, cols.Trace>} */
export const build = {
  fields,
  needs: cols.needs,
  load: cols.load,
  timeline: ({ order }, trace) =>
    order === "window"
      ? cols.windowTimeline(trace)
      : { count: trace.layout.offsets.length, unit: "im2col.unit.offset" },
  mount,
};
