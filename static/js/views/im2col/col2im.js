// The way back: each column of `cols` is added into the picture, so overlaps pile up.

import { post } from "../../core/api.js";
import { argmax, place, reachOf, shapeOf } from "../../core/arrays.js";
import { div } from "../../core/dom.js";
import { flag, optional, whole } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { convNeeds, convRequest } from "../../core/layer.js";
import { cellsOfWeight, readersOf, replay } from "../../core/layout.js";
import { LIMITS } from "../../core/limits.js";
import { store } from "../../core/store.js";
import { line, operator } from "../../ui/board-parts.js";
import { choice, setting, shownWhen, stepper } from "../../ui/controls.js";
import { Grid } from "../../ui/grid.js";
import { pairStepper } from "../../ui/layer-controls.js";
import { ledger } from "../../ui/ledger.js";
import { MatrixWindow } from "../../ui/matrix-window.js";
import { samplesMenu } from "../../ui/picture-controls.js";
import { paddedPicture, pixelAt } from "../../ui/picture-grids.js";
import { slice, variable } from "../../ui/variables.js";
import { copiesOf, moreOf, originOf, rowLabel } from "./cols.js";

/** @import { Layout, Matrix, Mounted, Scene, Source, Tally, With } from "../../types.js" */

const fields = { overwrite: flag(), channel: whole(0, 0, LIMITS.CHANNELS - 1), cell: optional(whole(0, 0, 1e6)) };

/** @typedef {With<typeof fields>} State */
/**
 * @typedef {object} Trace
 * @property {Matrix} cols
 * @property {Tally[]} channels One step for each place in the filter.
 * @property {Layout} layout
 * @property {Source} source
 * @property {import("../../ui/picture-grids.js").PaddedPicture} picture
 * @property {number} busiest A cell with much ink and many copies.
 * @property {number} reach
 */

/** The running code, with its `+=` changed to show what the user asked about. @param {Source} source @returns {Source} */
const overwriting = (source) => ({
  ...source,
  file: t("im2col.changed"),
  lines: source.lines.map((line) => ({ ...line, code: line.code.replace("+=", "=") })),
});

/** @returns {Mounted<State, Trace>} */
function mount() {
  /** @type {Layout} */
  let shownLayout;
  const pick = (/** @type {number} */ cell) => store.set({ cell });
  const matrix = new MatrixWindow({
    part: "cols",
    pick(row, column) {
      const { channel, cell } = originOf(shownLayout, row, column);
      store.set({ channel, cell });
    },
  });
  const [result, original, cover] = ["output", "input", "cover"].map((part) => new Grid({ part, kind: part, pick }));
  const channel = {
    get: (/** @type {State} */ state) => Math.min(state.channel + 1, state.x.length),
    set: (/** @type {number} */ number, /** @type {State} */ state) =>
      number <= state.x.length ? { channel: number - 1 } : null,
  };
  /** @type {[boolean, string][]} */
  const operators = [
    [false, "+="],
    [true, "="],
  ];

  return {
    board: div("col2im", line(matrix.element, operator("→"), result.element), original.element, cover.element),
    layouts: ["column", "below", "row"],
    controls: [
      samplesMenu(),
      choice(t("im2col.operator"), operators, setting("overwrite")),
      ...["size", "stride"].map(pairStepper),
      shownWhen(stepper(t("im2col.channel"), channel, 1, LIMITS.CHANNELS), (state) => state.x.length > 1),
    ],
    more: () => moreOf(),

    draw(state, trace, { index }) {
      const { layout, picture } = trace;
      const { overwrite, top } = state;
      shownLayout = layout;
      const shownChannel = channel.get(state) - 1;
      const [tally, size] = [trace.channels[shownChannel], layout.offsets.length];
      const cell = Math.min(state.cell ?? trace.busiest, layout.padded[0] * layout.padded[1] - 1);
      const [row, column] = place(cell, layout.padded[1]);
      const value = pixelAt(picture, shownChannel, cell);
      const readers = readersOf(layout, cell).toReversed();
      const copies = copiesOf(layout, shownChannel, cell);
      const now = replay(tally, index + 1, layout.padded);

      matrix.show({
        values: trace.cols,
        rows: copies.length ? [...copies.filter(([, at]) => at % size === index), ...copies].map(([at]) => at) : [0],
        column: shownChannel * size + index,
        lit: copies,
        label: rowLabel(1),
        boxed: (_, at) => at === shownChannel * size + index,
        look: { title: "cols", paint: "ink", reach: top },
      });
      const scale = 1 / Math.max(...layout.padded, 4);
      const small = { patterns: picture.patterns, scale: 4.1 * scale, box: { row, column } };
      const isLast = index === size - 1;
      result.show({
        ...small,
        values: now,
        title: "col2im(cols)",
        paint: "ink",
        reach: overwrite ? top : trace.reach,
        scale: 6 * scale,
        lit: isLast ? undefined : cellsOfWeight(layout, index),
        secret: true,
      });
      original.show({
        ...small,
        values: picture.padded[shownChannel],
        title: t("input"),
        note: "",
        paint: "ink",
        reach: top,
      });
      cover.show({
        ...small,
        values: layout.cover,
        title: t("im2col.cover"),
        note: "",
        paint: "count",
        secret: true,
      });

      const done = readers.filter(({ weight }) => weight <= index).length;
      const entries = readers.map(({ window, weight }, n) => ({
        label: t("im2col.fromRow", { number: window + 1 }),
        before: overwrite ? undefined : n ? tally.totals[readers[n - 1].weight][readers[n - 1].window] : 0,
        a: value,
        after: tally.totals[weight][window],
        isLater: n >= done,
        isResult: n === done - 1,
        kind: overwrite && n < done - 1 ? "lost" : "",
      }));
      const facts = {
        value,
        copies: readers.length,
        lost: Math.max(readers.length - 1, 0),
        y: now[row][column],
        number: index + 1,
        count: layout.corners.length,
      };
      const ending =
        readers.length > 1
          ? overwrite
            ? "im2col.lost"
            : "im2col.piled"
          : readers.length
            ? "im2col.single"
            : "im2col.none";
      const [C, Fh, Fw] = shapeOf(state.w[0]);
      const [fh, fw] = place(index, Fw);
      const [ys, xs] = place(layout.offsets[index], layout.padded[1]).map((start, axis) =>
        slice(start, layout.output[axis], state.stride[axis]),
      );
      return {
        caption: t(isLast ? ending : overwrite ? "im2col.writing" : "im2col.adding", facts),
        facts,
        answer: facts.y,
        sheet: ledger({
          title: t("im2col.thisPixel"),
          note: t("im2col.copyCount", { count: readers.length }),
          sections: [{ entries }],
          focus: Math.max(done - 1, 0),
        }),
        code: {
          source: overwrite ? overwriting(trace.source) : trace.source,
          lit: ["take", "add"],
          values: () => ({
            unfold: variable("columns", [C, Fh, Fw, ...layout.output, 1]),
            down: `fh = ${fh}`,
            across: `fw = ${fw}`,
            locate: `ys = ${ys}, xs = ${xs}`,
            take: variable("pixels", [1, C, ...layout.output]),
          }),
        },
        layer: () => ({ route: "im2col", request: convRequest(state) }),
      };
    },
  };
}

/** @type {Scene<State, Trace>} */
export const col2im = {
  fields,
  needs: (state) => [...convNeeds(state), state.overwrite],
  async load(state, signal) {
    const trace = await post("im2col/col2im", { ...convRequest(state), overwrite: state.overwrite }, signal);
    const picture = paddedPicture(state.x, trace.layout);
    const ink = picture.padded[0].flat();
    const busiest = argmax(
      trace.layout.cover.flat().map((/** @type {number} */ copies, /** @type {number} */ cell) => copies * ink[cell]),
    );
    return {
      ...trace,
      picture,
      busiest,
      reach: reachOf(trace.channels.map((/** @type {Tally} */ { totals }) => totals)),
    };
  },
  timeline: (_, { layout }) => ({ count: layout.offsets.length, unit: "im2col.unit.offset", pace: 0.7 }),
  mount,
};
