// The input, the filter and the output, with one stamp landing at each step.

import { fold, matrix, place, range, reachOf, shapeOf } from "../../core/arrays.js";
import { div, el, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { boxOf, cellsOfWeight, cellsOfWindow, readersOf, replay } from "../../core/layout.js";
import { shapeText } from "../../core/numbers.js";
import { showStep } from "../../core/player.js";
import { store } from "../../core/store.js";
import { line, operator } from "../../ui/board-parts.js";
import { Grid } from "../../ui/grid.js";
import { MatrixWindow } from "../../ui/matrix-window.js";
import { pictureButtons } from "../../ui/picture-controls.js";
import { section } from "../../ui/sections.js";
import { pickedIn, pickTarget, pointedAt, targets } from "../../ui/targets.js";
import { requestOf, steppers } from "./settings.js";
import { explanation, sizeFormula } from "./sheets.js";

/** @import { Mounted } from "../../types.js" */
/** @import { Trace } from "./index.js" */
/** @import { Kind, State } from "./settings.js" */

/** How wide each grid may be, in standard cells. */
const WIDTHS = {
  stamps: { input: 2.6, filter: 2.6, output: 6 },
  product: { input: 2.6, filter: 2.6, output: 6 },
  roundtrip: { input: 3, filter: 2, output: 6 },
  checker: { input: 3, filter: 2.6, output: 7.5 },
};

const current = () => /** @type {State} */ (store.state);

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

      const widths = WIDTHS[kind];
      const inputScale = Math.min(1, widths.input / Math.max(...shapeOf(x)));
      const filterLook = {
        scale: Math.min(1, widths.filter / Math.max(...shapeOf(state.tw))),
        least: state.tw.length < 6 ? 1.55 : 0,
      };
      const outputScale = Math.min(1.4, widths.output / Math.max(...layout.padded, ...shapeOf(trace.picture)));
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
      stamp.show({
        values: fold(trace.stamps[at], state.tw[0].length),
        title: t("transposed.stamp"),
        reach,
        ...filterLook,
        secret: true,
        pending: () => isDone,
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
          scale: outputScale,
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
        scale: outputScale,
        patterns: trace.patterns,
        box: isDone ? null : boxOf(layout, at),
        picked: examined,
        lit: fed ?? (state.tdilation > 1 && !isDone ? tally.cells[at] : undefined),
        pending: state.asking ? (number) => isDone || tally.cells[at].includes(number) : undefined,
      });
      setText(formula, sizeFormula(state, trace));

      return {
        ...explanation(kind, state, trace, index, examined),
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
