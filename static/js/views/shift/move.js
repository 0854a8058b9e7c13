// The digit moves a pixel at a time. The feature map moves with it, and the Affine scores do not.

import { post } from "../../core/api.js";
import { argmax, clamp, place, reachOf, same } from "../../core/arrays.js";
import { div, setAttribute } from "../../core/dom.js";
import { flag, optional, pair, whole } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { boxOf, cellsOfWindow, readersOf, windowNear } from "../../core/layout.js";
import { format } from "../../core/numbers.js";
import { smallDigit } from "../../core/picture-reading.js";
import { showStep } from "../../core/player.js";
import { DIGIT } from "../../core/state.js";
import { store } from "../../core/store.js";
import { Bars } from "../../ui/bars.js";
import { line, operator } from "../../ui/board-parts.js";
import { choice, setting, toggle } from "../../ui/controls.js";
import { Grid } from "../../ui/grid.js";
import { activationMenu, pairStepper, presetMenu } from "../../ui/layer-controls.js";
import { pictureButtons } from "../../ui/picture-controls.js";
import { filterChooser, section } from "../../ui/sections.js";
import { explanation, filterOf, INK } from "./sheets.js";

/** @import { Curve, Layout, Matrix, Mounted, Scene, Source, With } from "../../types.js" */

const MARGIN = 2;

const fields = {
  digit: DIGIT,
  jump: whole(1, 1, 2), // this scene's stride
  pool: flag(),
  patch: optional(pair(0, 0, 99)), // its corner, on the unmoved digit
  score: optional(whole(0, 0, 9)),
};

/** @typedef {With<typeof fields>} State */
/**
 * @typedef {object} Trace Each list has one item for each shift, and the first shift is none.
 * @property {Matrix} shifts Down and right.
 * @property {Matrix[]} pictures
 * @property {Matrix[]} u
 * @property {Matrix[]} maps
 * @property {Matrix[]} pooled
 * @property {{ maps: number[], pooled: number[] }} change
 * @property {Matrix} scores
 * @property {{ w: Matrix, b: number[] }} affine
 * @property {Layout} layout
 * @property {Layout} pool_layout
 * @property {Curve | null} curve
 * @property {Record<string, Source>} sources
 */

/** The windows on the patch, before and after the shift. `isExact` if one lies right on it both times.
 * @param {State} state @param {Trace} trace @param {number} index */
function follow(state, { layout, maps, shifts }, index) {
  const strongest = boxOf(layout, argmax(maps[0].flat().map(Math.abs)));
  const patch = state.patch ?? [strongest.row, strongest.column];
  const corners = [patch, patch.map((at, axis) => at + shifts[index][axis])];
  const [then, now] = corners.map(([row, column]) => windowNear(layout, row, column));
  const found = [then, now].map((window) => place(layout.corners[window], layout.padded[1]));
  return { then, now, isExact: same(found, corners) };
}

/** @returns {Mounted<State, Trace>} */
function mount() {
  /** @type {{ trace: Trace, shift: number[] }} */
  let shown;
  let grabbedAt = [0, 0];
  /** @param {number} window */
  const pickPatch = (window) => {
    const { row, column } = boxOf(shown.trace.layout, window);
    store.set({ patch: [row, column].map((at, axis) => Math.max(at - shown.shift[axis], 0)), score: null });
  };
  /** @type {Grid} */
  const input = new Grid({
    part: "input",
    kind: "movable",
    pick: (cell) => pickPatch(windowNear(shown.trace.layout, input.boxAt(cell).row, input.boxAt(cell).column)),
    drag(rows, columns) {
      const wanted = [rows, columns].map((moved, axis) => clamp(grabbedAt[axis] + moved, -MARGIN, MARGIN));
      showStep(shown.trace.shifts.findIndex((shift) => same(shift, wanted)) + 1);
    },
  });
  input.surface.addEventListener("pointerdown", () => (grabbedAt = shown.shift));
  input.box.dataset.testid = "filter-box";
  const map = new Grid({ part: "output", kind: "output", pick: pickPatch });
  const pooled = new Grid({
    part: "pooled",
    pick(cell) {
      const { trace, shift } = shown;
      const [sources, values] = [
        cellsOfWindow(trace.pool_layout, cell),
        trace.maps[trace.shifts.indexOf(shift)].flat(),
      ];
      pickPatch(sources[argmax(sources.map((source) => values[source]))]);
    },
  });
  const scores = new Bars({ part: "scores", pick: (score) => store.set({ score }) });
  const pooling = line(operator("→"), pooled.element);

  return {
    board: div("board shift", line(input.element, operator("→"), map.element, pooling), scores.element),
    layouts: ["usual", "pooled-below"],
    controls: [
      pictureButtons(),
      presetMenu(),
      choice(
        t("stride"),
        [1, 2].map((stride) => [stride, String(stride)]),
        setting("jump"),
      ),
      toggle(t("shift.pooling"), setting("pool")),
    ],
    more: () => [section("more.layer", filterChooser(), pairStepper("size"), activationMenu())],

    draw(state, trace, { index }) {
      const { layout } = trace;
      const { score, asking } = state;
      shown = { trace, shift: trace.shifts[index] };
      const { then, now, isExact } = follow(state, trace, index);
      const [row, column] = place(now, layout.output[1]);
      const reach = reachOf(trace.maps);
      const scale = state.pool ? 0.46 : 0.5;
      input.show({
        values: trace.pictures[index],
        title: t("input"),
        ...INK,
        scale,
        box: boxOf(layout, now),
      });
      map.show({
        values: trace.maps[index],
        title: t("shift.map"),
        reach,
        scale: scale * (state.jump > 1 ? 1.7 : 1.09),
        box: { row, column },
        lit: index ? [then] : [],
        secret: true,
      });
      const [[pool], poolWidth] = [readersOf(trace.pool_layout, now), trace.pool_layout.output[1]];
      setAttribute(pooling, "hidden", !state.pool);
      pooled.show({
        values: trace.pooled[index],
        title: t("shift.pooled"),
        reach,
        scale: scale * 1.4,
        box: pool && { row: Math.floor(pool.window / poolWidth), column: pool.window % poolWidth },
        secret: true,
      });
      const everyScore = trace.scores.flat();
      scores.show({
        title: t("shift.scores"),
        note: t("shift.scores.note"),
        values: trace.scores[index],
        before: trace.scores[0],
        text: (value) => format(value, 1),
        span: [Math.min(0, ...everyScore), Math.max(0, ...everyScore)],
        known: asking ? 0 : undefined,
        selected: score ?? undefined,
      });
      return explanation(state, trace, index, { then, now, isExact });
    },
  };
}

/** @type {Scene<State, Trace>} */
export const move = {
  fields,
  needs: (state) => [state.x, state.top, state.digit, state.jump, ...Object.values(filterOf(state))],
  load: async (state, signal) =>
    post("shift", { x: [await smallDigit(state, signal)], ...filterOf(state), stride: state.jump }, signal),
  timeline: (_, { shifts }) => ({ count: shifts.length, unit: "shift.unit.position", start: 2 }),
  mount,
};
