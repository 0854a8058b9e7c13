// The input, the filter and the output, with one stamp landing at each step.

import { fold, matrix, place, range, reachOf, shapeOf } from "../../core/arrays.js";
import { div, el, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { boxOf, cellsOfWeight, cellsOfWindow, readersOf, replay, unpadded } from "../../core/layout.js";
import { shapeText } from "../../core/numbers.js";
import { showStep } from "../../core/player.js";
import { store } from "../../core/store.js";
import { line, operator } from "../../ui/board-parts.js";
import { dotProduct } from "../../ui/dot-product.js";
import { Grid } from "../../ui/grid.js";
import { ledger } from "../../ui/ledger.js";
import { MatrixWindow } from "../../ui/matrix-window.js";
import { pictureButtons } from "../../ui/picture-controls.js";
import { section } from "../../ui/sections.js";
import { pickedIn, pickTarget, pointedAt, targets } from "../../ui/targets.js";
import { variable } from "../../ui/variables.js";
import { requestOf, steppers } from "./settings.js";

/** @import { Mounted } from "../../types.js" */
/** @import { Trace } from "./index.js" */
/** @import { Kind, State } from "./settings.js" */

const current = () => /** @type {State} */ (store.state);

/** An output cell's own sum: every stamp that covers it, and the bias.
 * @param {State} state @param {Trace} trace @param {number} cell */
function cellSum(state, { x, y, layout, tally }, cell) {
  const stamps = readersOf(layout, cell);
  const [row, column] = place(cell, layout.padded[1]);
  const kept = y[row - layout.before[0]]?.[column - layout.before[1]];
  const value = kept ?? replay(tally, tally.cells.length, layout.padded)[row][column];
  const [inputs, weights] = [x.flat(), state.tw.flat()];
  const sheet = stamps.length
    ? dotProduct({
        row: stamps.map(({ window }) => inputs[window]),
        rowTitle: t("transposed.reaching"),
        rowLook: { paint: "ink", reach: 2 * reachOf(x) },
        title: t("transposed.cellSum"),
        note: "",
        matrix: stamps.map(({ weight }) => [weights[weight]]),
        column: 0,
        bias: kept === undefined ? undefined : [state.tb],
        sums: [value],
        withoutMatrix: true,
      })
    : ledger({
        title: t("transposed.onlyBias"),
        sections: [{ entries: [{ before: 0, a: value, after: value, isResult: true }] }],
      });
  return { sheet, value, count: stamps.length, isCropped: kept === undefined };
}

/** @param {State} state @param {Trace} trace @param {number} index */
function stampLedger(state, { x, tally, layout }, index) {
  const before = replay(tally, index, layout.padded).flat();
  const entries = state.tw.flat().map((weight, term, all) => ({
    before: before[tally.cells[index][term]],
    a: x.flat()[index],
    b: weight,
    after: tally.totals[index][term],
    isResult: term === 0,
    kind: all.length > 1 && term === pickedIn(state, "weight") ? "pointed" : "",
  }));
  return ledger({ title: t("transposed.stampSum"), sections: [{ entries }] });
}

/** What the finished output shows. @param {Kind} kind @param {State} state @param {Trace} trace */
function ending(kind, state, { picture, y, layout }) {
  if (picture) {
    const missing = picture.length - y.length;
    return missing > 0 ? "transposed.short" : missing < 0 ? "transposed.long" : "transposed.restored";
  }
  if (kind !== "checker" || state.tdilation > 1) return "transposed.done";
  return shapeOf(state.tw).some((size) => size % state.tstride) && layout.corners.length > 1
    ? "transposed.uneven"
    : "transposed.even";
}

/** @param {Kind} kind @returns {Mounted<State, Trace>} */
export function mount(kind) {
  const isRoundTrip = kind === "roundtrip";
  const input = new Grid({
    part: "input",
    hover: targets("input").hover,
    pick(cell) {
      showStep(cell + 1);
      pickTarget({ on: "input", cell });
    },
    edit: isRoundTrip ? undefined : (change) => store.edit({ tx: change(current().tx) }),
  });
  const filter = new Grid({
    part: "filters",
    ...targets("weight"),
    edit: (change) => store.edit({ tw: change(current().tw) }),
    resizable: true,
  });
  const bias = new Grid({
    kind: "bias",
    name: t("bias"),
    edit: (change) => store.edit({ tb: change([[current().tb]])[0][0] }),
  });
  const output = new Grid({ part: "output", ...targets("output") });
  const [picture, stamp] = [new Grid({ part: "picture" }), new Grid({ part: "stamp" })];
  const stamps = new MatrixWindow({ part: "stamps", pick: (row) => showStep(row + 1) });
  const formula = el("p", { class: "rule note", "data-part": "size" });
  const weights = div("column", filter.element, bias.element);
  const arrival = line(operator("→"), output.element);
  const figures = {
    stamps: () => [
      div("board", line(input.element, operator("×"), weights), line(operator("="), stamp.element)),
      arrival,
    ],
    product: () => [div("board", input.element, weights), operator("→"), stamps.element, arrival],
    roundtrip: () => [picture.element, operator("→"), div("board", input.element, weights), arrival],
    checker: () => [div("board", input.element, weights), arrival],
  };
  const { input: inputSize, size, stride, pad, dilation, extra } = steppers(kind);

  return {
    board: div("board", line(...figures[kind]()), formula),
    layouts: isRoundTrip ? ["usual", "wrapped"] : undefined,
    controls: [...(isRoundTrip ? [pictureButtons()] : [size()]), stride(), ...(isRoundTrip ? [] : [pad()]), extra()],
    more: () => [section("more.layer", ...(isRoundTrip ? [size(), pad()] : [inputSize()]), dilation())],

    draw(state, trace, { index }) {
      const { x, y, layout, tally, reach } = trace;
      const isDone = index === trace.stamps.length;
      const at = Math.min(index, trace.stamps.length - 1);
      const [row, column] = place(at, x[0].length);
      const { on, cell = 0 } = pointedAt(state) ?? {};
      const examined = pickedIn(state, "output") ?? (isDone ? trace.strongest : undefined);
      const sources = readersOf(layout, on === "output" ? cell : (examined ?? -1));
      const reaches = on === "input" ? cellsOfWindow : cellsOfWeight;
      const fed = on === "input" || on === "weight" ? reaches(layout, cell) : undefined;

      const small = isRoundTrip ? 3 : 2.6;
      const inputScale = Math.min(1, (kind === "checker" ? 3 : small) / Math.max(...shapeOf(x)));
      const filterLook = {
        scale: Math.min(1, (isRoundTrip ? 2 : small) / Math.max(...shapeOf(state.tw))),
        least: state.tw.length < 6 ? 1.55 : 0,
      };
      const outputScale = Math.min(1.4, (kind === "checker" ? 7.5 : 6) / Math.max(...layout.padded));
      input.show({
        values: x,
        title: t(isRoundTrip ? "transposed.convolved" : "input"),
        ...(isRoundTrip ? {} : { paint: "ink", reach: 2 * reachOf(x) }),
        scale: inputScale,
        box: isDone ? null : { row, column },
        picked: pickedIn(state, "input"),
        lit: sources.map(({ window }) => window),
      });
      filter.show({
        values: state.tw,
        title: t("filter"),
        reach: 1.6 * reachOf(state.tw),
        ...filterLook,
        picked: pickedIn(state, "weight"),
        lit: sources.map(({ weight }) => weight),
      });
      bias.show({ values: [[state.tb]], reach, rowLabels: ["b"] });
      const hidden = state.asking ? () => true : undefined;
      stamp.show({
        values: fold(trace.stamps[at], state.tw[0].length),
        title: t("transposed.stamp"),
        reach,
        ...filterLook,
        pending: isDone ? () => true : hidden,
      });
      stamps.show({
        values: trace.stamps,
        rows: [at],
        label: (number) => String(number + 1),
        boxed: (number) => number === index,
        pending: state.asking ? (number) => number >= index : undefined,
        look: { title: "stamps", reach, scale: Math.min(0.9, 5 / trace.stamps[0].length), aspect: 1 },
      });
      if (trace.picture)
        picture.show({
          values: trace.picture,
          title: t("transposed.picture"),
          paint: "ink",
          scale: 6 / Math.max(...shapeOf(trace.picture)),
        });
      const sums = replay(tally, at + 1, layout.padded);
      const finished = matrix(
        layout.padded[0],
        layout.padded[1],
        (r, c) => y[r - layout.before[0]]?.[c - layout.before[1]] ?? sums[r][c],
      );
      output.show({
        values: isDone ? finished : sums,
        title: t(isRoundTrip ? "transposed.back" : "output"),
        note: shapeText(...shapeOf(y)),
        reach,
        scale: isRoundTrip ? 6 / Math.max(...shapeOf(trace.picture), ...layout.padded) : outputScale,
        patterns: trace.patterns,
        box: isDone ? null : boxOf(layout, at),
        picked: examined,
        lit: fed ?? (state.tdilation > 1 && !isDone ? tally.cells[at] : undefined),
        pending: state.asking ? (number) => isDone || tally.cells[at].includes(number) : undefined,
      });
      const span = state.tdilation > 1 ? `(${state.tdilation}·${state.tw.length - 1} + 1)` : state.tw.length;
      setText(
        formula,
        `Oh = (${x.length} − 1)·${state.tstride} + ${span} − 2·${state.tpad} + ${state.extra} = ${y.length}`,
      );

      const worked = examined === undefined ? null : cellSum(state, trace, examined);
      const covers = unpadded(layout, layout.cover).flat();
      const facts = {
        value: x[row][column],
        number: index + 1,
        y: worked?.value ?? tally.totals[at][0],
        count: worked?.count ?? 0,
        side: y.length,
        shape: shapeText(...shapeOf(y)),
        wanted: shapeText(...shapeOf(trace.picture ?? y)),
        needed: (trace.picture?.length ?? 0) - y.length + state.extra,
        least: covers.reduce((a, b) => Math.min(a, b)),
        most: reachOf(covers),
        size: state.tw.length,
        stride: state.tstride,
        bias: state.tb,
      };
      const overlaps = tally.cells[at].some((target) => readersOf(layout, target).some(({ window }) => window < at));
      const stamping = kind === "product" ? "transposed.row" : overlaps ? "transposed.overlaps" : "transposed.lands";
      const picked = {
        output: worked?.isCropped ? "transposed.cropped" : "transposed.cell",
        weight: "transposed.weight",
      }[state.pick?.on ?? ""];
      return {
        caption: t(picked ?? (isDone ? ending(kind, state, trace) : stamping), facts),
        facts,
        answer: facts.y,
        question: worked ? undefined : "transposed.question",
        sheet: worked?.sheet ?? stampLedger(state, trace, at),
        code: {
          source: trace.source,
          lit: isDone ? ["add the bias"] : ["multiply", "add"],
          values: () => ({
            "as matrix": variable("W", [trace.stamps[0].length, 1], state.tw.flat()),
            flatten: variable("rows", [trace.stamps.length, 1], x.flat()),
            multiply: variable("stamps", shapeOf(trace.stamps)),
            add: variable("y", [1, 1, ...shapeOf(y)]),
          }),
        },
        layer: () => ({ route: "conv-transpose", request: requestOf(state, x) }),
        animate({ unroll }) {
          const from =
            kind === "stamps" && !isDone
              ? range(trace.stamps[0].length).map((term) => ({ grid: stamp, cell: term }))
              : [];
          unroll(from, (term) => output.rectOf(tally.cells[at][term]));
        },
      };
    },
  };
}
