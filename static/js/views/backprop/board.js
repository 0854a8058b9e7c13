// The output, its target and their difference; below them the layer, and the gradients as they build up.

import { place, reachOf, shapeOf } from "../../core/arrays.js";
import { div, el, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { boxOf, replay } from "../../core/layout.js";
import { LIMITS } from "../../core/limits.js";
import { marked } from "../../core/numbers.js";
import { showStep } from "../../core/player.js";
import { store } from "../../core/store.js";
import { line, operator } from "../../ui/board-parts.js";
import { button, enabledWhen, pressedWhen } from "../../ui/controls.js";
import { Grid } from "../../ui/grid.js";
import { pickedIn, pickTarget, pointedAt, targets } from "../../ui/targets.js";
import { resultVariable, variable } from "../../ui/variables.js";
import { explanation, usesOf } from "./sheets.js";

/** @import { Matrix, Mounted } from "../../types.js" */
/** @import { Patch } from "../../core/store.js" */
/** @import { State, Trace, Variant } from "./index.js" */

/** Each phase, with the tags of its lines in either layer's `backward`. */
export const PHASES = [["slope", "take"], ["weights"], ["bias"], ["send back", "input"]];

const current = () => /** @type {State} */ (store.state);

/** Cells to light in each grid. @param {State} state @param {Trace} trace */
function ties(state, trace) {
  const { on = "", cell = 0 } = pointedAt(state) ?? {};
  if (["y", "target", "grad_y"].includes(on))
    return { x: trace.grad_x.cells[cell], w: trace.grad_w.cells[cell], y: [cell] };
  if (!/[wx]$/.test(on)) return {};
  const [own, other] = on.endsWith("w") ? [trace.grad_w, trace.grad_x] : [trace.grad_x, trace.grad_w];
  const uses = usesOf(own, cell);
  return {
    y: uses.map(({ step }) => step),
    [on.endsWith("w") ? "x" : "w"]: uses.map(({ step, term }) => other.cells[step][term]),
  };
}

/** @param {Variant} variant @returns {Mounted<State, Trace>} */
export function mount(variant) {
  /** @type {Trace} */
  let shown;
  /** An edit starts from the numbers on the screen, so steps already taken are kept. @param {Patch} patch */
  const edit = (patch, w = shown.w, b = shown.b) =>
    store.edit({ ...variant.withParameters(current(), w, b), target: shown.target, descents: 0, ...patch });
  /** @param {string} part @param {(change: (old: Matrix) => Matrix) => void} [change] */
  const outputGrid = (part, change) => {
    const pick = (/** @type {number} */ cell) => [showStep(cell + 1), pickTarget({ on: part, cell })];
    return new Grid({ part, pick, hover: targets(part).hover, edit: change });
  };
  const y = outputGrid("y");
  const target = outputGrid("target", (change) => edit({ target: change(shown.target) }));
  const gradY = outputGrid("grad_y", (change) => {
    edit({ target: change(shown.grad_y).map((row, r) => row.map((difference, c) => shown.y[r][c] - difference)) });
  });
  const x = new Grid({
    part: "x",
    ...targets("x"),
    edit: (change) => edit(variant.withInput(current(), change(shown.x), shown)),
  });
  const w = new Grid({ part: "w", ...targets("w"), edit: (change) => edit({}, change(shown.w)) });
  const b = new Grid({ edit: (change) => edit({}, shown.w, change([shown.b])[0]) });
  const [gradX, gradW] = ["grad_x", "grad_w"].map((part) => new Grid({ part, ...targets(part) }));
  const gradB = new Grid({ part: "grad_b" });
  x.box.dataset.testid = "filter-box";
  const [loss, history] = [el("strong"), el("span", { class: "note" })];

  const nudge = () => {
    const state = current();
    const weight = pickedIn(state, "w") ?? pickedIn(state, "grad_w") ?? 0;
    showStep(shown.u.length);
    store.set({ nudged: state.nudged === null ? weight : null });
  };
  const descend = () =>
    store.edit({ descents: current().descents + 1, step: shown.u.length, nudged: null, pick: { on: "loss", cell: 0 } });
  const isNudging = (/** @type {State} */ state) => state.nudged !== null && state.step === shown?.u.length;

  return {
    board: div(
      "board backprop",
      line(
        y.element,
        operator("−"),
        target.element,
        operator("="),
        gradY.element,
        el("div", { class: "loss", "data-part": "loss" }, t("backprop.loss"), loss, history),
      ),
      line(
        x.element,
        div("board", w.element, b.element),
        div("board gradients", gradW.element, gradB.element),
        gradX.element,
      ),
    ),
    controls: [
      ...variant.controls(),
      div(
        "row",
        pressedWhen(button(t("backprop.nudge"), nudge), isNudging),
        enabledWhen(button(t("backprop.step"), descend), (state) => state.descents < LIMITS.DESCENTS),
      ),
    ],
    more: variant.more,

    draw(state, trace, { index, phase }) {
      shown = trace;
      const { layout, patterns } = trace;
      const [row, column] = place(index, trace.y[0].length);
      const lit = /** @type {Record<string, number[] | undefined>} */ (ties(state, trace));
      const nudged = isNudging(state)
        ? Math.min(pickedIn(state, "w") ?? pickedIn(state, "grad_w") ?? state.nudged ?? 0, trace.w.flat().length - 1)
        : null;

      const outputScale = Math.min(1, 3.8 / Math.max(...shapeOf(trace.y)));
      const outputs = { scale: outputScale, lit: lit.y, box: { row, column } };
      const reach = 1.3 * reachOf([trace.y, trace.target]);
      y.show({ values: trace.y, title: "y", reach, ...outputs, picked: pickedIn(state, "y") });
      target.show({
        values: trace.target,
        title: t("backprop.target"),
        reach,
        ...outputs,
        picked: pickedIn(state, "target"),
      });
      gradY.show({
        values: trace.grad_y,
        title: "grad_y",
        reach: 1.5 * reachOf(trace.grad_y),
        ...outputs,
        picked: pickedIn(state, "grad_y"),
      });
      setText(loss, marked(trace.loss));
      setText(history, trace.descent ? t("backprop.was", { loss: trace.descent.loss }) : "½ Σ grad_y²");

      const window = layout ? boxOf(layout, index) : { row, column: 0, columns: trace.x[0].length };
      const inputs = { scale: Math.min(1, 4.6 / Math.max(...shapeOf(trace.x))), patterns, box: window };
      const weightScale = Math.min(1.15, 2.6 / trace.w[0].length);
      const weights = {
        scale: weightScale,
        aspect: 0.85,
        box: layout ? null : { row: 0, column, rows: trace.w.length },
      };
      const biases = { scale: 1.15, aspect: 0.7, note: "" };
      x.show({
        values: trace.x,
        title: "x",
        paint: "ink",
        reach: Math.max(reachOf(trace.x), 6),
        ...inputs,
        lit: lit.x,
        picked: pickedIn(state, "x"),
      });
      w.show({
        values: trace.w,
        title: "w",
        reach: 1.5 * reachOf(trace.w),
        ...weights,
        lit: lit.w,
        picked: nudged ?? pickedIn(state, "w"),
      });
      b.show({ values: [trace.b], title: "b", reach: 1.5 * reachOf(trace.w), ...biases });

      /** A gradient so far. This step counts once its phase has come.
       * @param {"grad_w" | "grad_b" | "grad_x"} name @param {Matrix} like */
      const soFar = (name, like) => {
        const hasRun = !state.asking && phase > ["grad_w", "grad_b", "grad_x"].indexOf(name);
        const reach = 1.4 * reachOf(trace[name].totals);
        return { values: replay(trace[name], index + Number(hasRun), shapeOf(like)), title: name, reach };
      };
      gradW.show({ ...soFar("grad_w", trace.w), ...weights, note: "", picked: nudged ?? pickedIn(state, "grad_w") });
      gradB.show({ ...soFar("grad_b", [trace.b]), ...biases });
      gradX.show({ ...soFar("grad_x", trace.x), ...inputs, picked: pickedIn(state, "grad_x") });

      const inputRow = trace.grad_x.cells[index].map((cell) => trace.x.flat()[cell]);
      return {
        ...explanation(state, trace, index, phase, nudged),
        code: {
          source: trace.source,
          lit: state.slow ? PHASES[phase] : PHASES.flat().slice(layout ? 1 : 0),
          values: () => ({
            down: `oh = ${row}`,
            across: `ow = ${column}`,
            flatten: variable("row", [1, inputRow.length], inputRow),
            take: variable("grad", [1, 1], [trace.grad_u[index]]),
            weights: resultVariable(
              "grad_W",
              layout ? [inputRow.length, 1] : shapeOf(trace.w),
              gradW.look.values.flat(),
            ),
            bias: resultVariable("grad_b", [trace.b.length], gradB.look.values[0]),
            input: resultVariable(
              "",
              layout ? [1, 1, ...shapeOf(trace.w)] : [inputRow.length],
              phase === 3 ? trace.grad_x.totals[index] : undefined,
            ),
          }),
        },
        layer: () => ({ route: layout ? "conv/backward" : "affine/backward", request: trace.request }),
      };
    },
  };
}
