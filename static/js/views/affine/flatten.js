// Two pictures unroll into rows. Equal weights cannot tell them apart.

import { post } from "../../core/api.js";
import { fold, matrix, place, range, reachOf, same } from "../../core/arrays.js";
import { div } from "../../core/dom.js";
import { fixedTensor } from "../../core/fields.js";
import { sentences, t } from "../../core/i18n.js";
import { showStep } from "../../core/player.js";
import { store } from "../../core/store.js";
import { line, operator } from "../../ui/board-parts.js";
import { button } from "../../ui/controls.js";
import { dotProduct } from "../../ui/dot-product.js";
import { Grid } from "../../ui/grid.js";
import { pickedIn, targets } from "../../ui/targets.js";
import { cellSum, codeOf, pickCaption, sumsOf, ties, timelineOf } from "./cell.js";
import { Neurons } from "./neurons.js";

/** @import { Mounted, Scene, With } from "../../types.js" */
/** @import { Trace } from "./cell.js" */

const [HEIGHT, WIDTH, OUTPUTS] = [2, 3, 3];
const PIXELS = HEIGHT * WIDTH;
const NAMES = ["A", "B"];
const INK = { paint: /** @type {const} */ ("ink"), reach: 255 };

const fields = {
  ax: fixedTensor(fold([255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0], PIXELS)),
  aw: fixedTensor(matrix(PIXELS, OUTPUTS, () => 0.5)),
  ab: fixedTensor([0, 0, 0]),
};

/** @typedef {With<typeof fields>} State */

const current = () => /** @type {State} */ (store.state);

/** @param {State} state */
const requestOf = ({ ax, aw, ab }) => ({ x: ax, w: aw, b: ab });

/** @param {number} row */
function pictureGrid(row) {
  const { pick, hover } = targets("x");
  return new Grid({
    part: "pictures",
    pick: (cell) => pick(row * PIXELS + cell),
    hover: (cell) => hover(cell === null ? null : row * PIXELS + cell),
    edit: (change) => store.edit({ ax: current().ax.with(row, change(fold(current().ax[row], WIDTH)).flat()) }),
  });
}

/** @returns {Mounted<State, Trace>} */
function mount() {
  const pictures = range(NAMES.length).map(pictureGrid);
  const x = new Grid({ part: "x", ...targets("x"), edit: (change) => store.edit({ ax: change(current().ax) }) });
  const w = new Grid({ part: "w", ...targets("w"), edit: (change) => store.edit({ aw: change(current().aw) }) });
  const b = new Grid({ edit: (change) => store.edit({ ab: change([current().ab])[0] }) });
  const y = new Grid({ part: "y", kind: "output", pick: (cell) => showStep(cell + 1), hover: targets("y").hover });
  const neurons = new Neurons();

  return {
    board: div(
      "board",
      line(...pictures.map(({ element }) => element), operator("→"), x.element),
      line(w.element, neurons.element, div("board", b.element, y.element)),
    ),
    controls: [button(t("affine.equalise"), () => store.edit({ aw: fields.aw.initial }))],
    more: () => [],

    draw(state, trace, { index, phase }) {
      const request = requestOf(state);
      const [row, column] = place(index, OUTPUTS);
      const [lit, picked] = [ties(state, request), pickedIn(state, "x")];
      const pending = (/** @type {number} */ cell) => cell >= index + Number(phase === 2 && !state.asking);
      for (const [n, grid] of pictures.entries()) {
        const own = (/** @type {number[]} */ cells = []) =>
          cells.filter((cell) => Math.floor(cell / PIXELS) === n).map((cell) => cell % PIXELS);
        const look = {
          title: NAMES[n],
          ...INK,
          scale: 0.9,
          lit: own(lit.x),
          picked: own(picked === undefined ? [] : [picked])[0],
        };
        grid.show({ values: fold(state.ax[n], WIDTH), ...look });
      }
      const weights = { reach: 2 * reachOf(state.aw), scale: 1.15, aspect: 0.68 };
      x.show({
        values: state.ax,
        title: "x",
        ...INK,
        scale: 0.9,
        rowLabels: NAMES,
        lit: lit.x,
        picked,
        box: { row, column: 0, columns: PIXELS },
      });
      w.show({
        values: state.aw,
        title: "W",
        ...weights,
        lit: lit.w,
        picked: pickedIn(state, "w"),
        box: { row: 0, column, rows: PIXELS },
      });
      b.show({ values: [state.ab], title: "b", ...weights, scale: 1.3 });
      y.show({
        values: trace.y,
        title: "y = x · W + b",
        scale: 1.3,
        aspect: 0.68,
        lit: lit.y,
        pending,
        box: { row, column },
      });
      const outputs = trace.y[row].map((value, n) => (pending(row * OUTPUTS + n) ? 0 : value));
      neurons.show({
        row: state.ax[row],
        w: state.aw,
        outputs,
        reach: reachOf(trace.y),
        column,
        weight: pickedIn(state, "w"),
      });

      const [first, second] = trace.y.map((scores) => scores[column]);
      const facts = { name: NAMES[row], y: trace.y[row][column], first, second, column: column + 1 };
      const isLevel = state.aw.every((line) => line[column] === state.aw[0][column]);
      const verdict = same(first, second) ? (isLevel ? "level" : "alike") : "apart";
      return {
        caption:
          pickCaption(state, request) ??
          sentences(t("affine.unrolled", facts), row > 0 && t(`affine.${verdict}`, facts)),
        facts,
        answer: facts.y,
        sheet: dotProduct({ ...cellSum(request, trace, index, phase), litTerm: lit.term, withoutMatrix: true }),
        code: codeOf(state, request, trace.source, sumsOf(trace).flat(), phase),
        layer: () => ({ route: "affine", request }),
        animate({ unroll }) {
          const sources = range(PIXELS).map((cell) => ({ grid: pictures[row], cell }));
          if (phase === 0 || column === 0) unroll(sources, (cell) => x.rectOf(row * PIXELS + cell));
        },
      };
    },
  };
}

/** @type {Scene<State, Trace>} */
export const flatten = {
  example: true,
  fields,
  needs: (state) => Object.values(requestOf(state)),
  load: (state, signal) => post("affine", requestOf(state), signal),
  timeline: (_, trace) => timelineOf(trace),
  mount,
};
