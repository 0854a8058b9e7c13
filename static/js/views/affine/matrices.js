// Row times column, and the rule about shapes.

import { post } from "../../core/api.js";
import { fold, place, range, reachOf, resize, shapeOf, sum, transpose } from "../../core/arrays.js";
import { div, el, setAttribute, setText } from "../../core/dom.js";
import { flag, oneOf, tensor } from "../../core/fields.js";
import { say, sentences, t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { showStep } from "../../core/player.js";
import { ACTIVATIONS } from "../../core/state.js";
import { store } from "../../core/store.js";
import { line, operator } from "../../ui/board-parts.js";
import { factor, sign, word } from "../../ui/cells.js";
import { choice, setting, stepper } from "../../ui/controls.js";
import { dotProduct } from "../../ui/dot-product.js";
import { Grid } from "../../ui/grid.js";
import { activationMenu } from "../../ui/layer-controls.js";
import { section } from "../../ui/sections.js";
import { pickedIn } from "../../ui/targets.js";
import { cellSum, codeOf, PHASES, pickCaption, sumsOf, ties, timelineOf } from "./cell.js";
import { Turnable } from "./turnable.js";

/** @import { Matrix, Mounted, Scene, Sheet, With } from "../../types.js" */
/** @import { Trace } from "./cell.js" */

const LARGEST_SIDE = 8;
const columns = flag();

/** @param {Matrix} x @param {Matrix} w */
const fieldsFor = (x, w) => ({
  ax: tensor(x, LIMITS.SIDE, LIMITS.SIDE),
  aw: tensor(w, LIMITS.SIDE, LIMITS.SIDE),
  ab: tensor([0], LIMITS.SIDE),
  act: oneOf(...ACTIVATIONS),
  columns,
});

/** @typedef {With<ReturnType<typeof fieldsFor>>} State */

const current = () => /** @type {State} */ (store.state);

/** @param {State} state */
const requestOf = ({ ax, aw, ab, act }) => ({ x: ax, w: aw, b: resize([ab], 1, aw[0].length)[0], activation: act });

/** @param {"ax" | "aw"} key @param {string} name */
function sizeSteppers(key, name) {
  return ["rows", "columns"].map((label, axis) => {
    const get = (/** @type {State} */ state) => shapeOf(state[key])[axis];
    const set = (/** @type {number} */ side, /** @type {State} */ state) => {
      const [rows, across] = shapeOf(state[key]).with(axis, side);
      return { [key]: resize(state[key], rows, across, 1) };
    };
    return stepper(t(`affine.${label}`, { name }), { get, set }, 1, LARGEST_SIDE);
  });
}

/** The pairs that a mismatch leaves, and the numbers with no partner. @param {number[]} row @param {number[]} column
 * @returns {Sheet} */
function mismatchSheet(row, column) {
  const length = Math.max(row.length, column.length);
  const partner = (/** @type {number | undefined} */ value) =>
    value === undefined ? word("?", 1, "missing") : factor(value);
  return {
    key: `mismatch ${length}`,
    title: t("affine.noPartner"),
    length,
    lines: (room) =>
      range(room.length, length - room.length).map((term) => ({
        kind: "term spread",
        cells: [partner(row[term]), sign("×"), partner(column[term])],
      })),
  };
}

/** @param {boolean} teachesShapes @returns {Mounted<State, Trace | null>} */
function mount(teachesShapes) {
  const x = new Turnable("x", { edit: (change) => store.edit({ ax: change(current().ax) }), resizable: true });
  const w = new Turnable("w", { edit: (change) => store.edit({ aw: change(current().aw) }), resizable: true });
  const b = new Turnable("b", { edit: (change) => store.edit({ ab: change([requestOf(current()).b])[0] }) });
  const y = new Turnable("y", { pick: (cell) => showStep(cell + 1) });
  const [turned, under, products] = [new Grid(), new Grid(), new Grid()];
  const [rule, result] = [el("p", { class: "rule", "data-part": "rule" }), operator("=")];
  const [first, second] = [div(""), div("")];
  const equation = line(
    first,
    operator("·"),
    second,
    line(operator("+"), b.grid.element),
    line(result, y.grid.element),
  );
  const sizes = () => [...sizeSteppers("ax", "x"), ...sizeSteppers("aw", "W")];
  /** @type {[boolean, string][]} */
  const notations = [
    [false, "x · W + b"],
    [true, "o = Wi + b"],
  ];
  const notation = () => choice(t("affine.notation"), notations, setting("columns"));

  return {
    board: div(
      "board middled",
      equation,
      el("div", { class: "overlay-strips", "data-part": "turn" }, turned.element, under.element, products.element),
      rule,
    ),
    controls: teachesShapes ? sizes() : [notation(), activationMenu("act")],
    more: () => [section("more.layer", ...(teachesShapes ? [notation(), activationMenu("act")] : sizes()))],

    draw(state, trace, { index, phase }) {
      const request = requestOf(state);
      const [[B, N], [inner, M]] = [shapeOf(state.ax), shapeOf(state.aw)];
      const [row, col] = place(index, M);
      const lit = ties(state, request);
      const pair = [state.ax[row], transpose(state.aw)[col]];
      const [left, right] = state.columns ? [w, x] : [x, w];
      const [lying, standing] = state.columns ? pair.toReversed() : pair;
      if (first.firstChild !== left.grid.element) first.replaceChildren(left.grid.element);
      if (second.firstChild !== right.grid.element) second.replaceChildren(right.grid.element);

      const scale = 1.15;
      const inputs = { paint: /** @type {const} */ ("ink"), reach: 2.2 * reachOf(state.ax), scale };
      const weights = { reach: 1.5 * reachOf(state.aw), scale };
      const [inputName, outputName] = state.columns ? ["i", "o"] : ["x", "y"];
      const isDone = phase === PHASES.length - 1 && !state.asking;
      x.show(state.columns, {
        values: state.ax,
        title: inputName,
        ...inputs,
        lit: lit.x,
        picked: pickedIn(state, "x"),
        box: { row, column: 0, columns: N },
      });
      w.show(state.columns, {
        values: state.aw,
        title: "W",
        ...weights,
        lit: lit.w,
        picked: pickedIn(state, "w"),
        box: { row: 0, column: col, rows: inner },
      });
      b.show(state.columns, {
        values: [request.b],
        title: "b",
        ...weights,
        picked: pickedIn(state, "b"),
        box: trace && { row: 0, column: col },
      });
      setAttribute(y.grid.element, "hidden", !trace);
      setText(result, trace ? "=" : "= ?");

      const unmatched = range(Math.abs(N - inner), Math.min(N, inner));
      const strips = state.columns ? [inputs, weights] : [weights, inputs];
      const strip = (/** @type {number[]} */ values, /** @type {string} */ name) => ({
        values: [values],
        rowLabels: [t(`affine.strip.${name}`)],
        aspect: 0.75,
        lit: unmatched.filter((term) => term < values.length),
      });
      turned.show({ ...strips[0], ...strip(standing, "column") });
      under.show({ ...strips[1], ...strip(lying, "row") });
      const terms = range(Math.min(N, inner)).map((term) => lying[term] * standing[term]);
      const waiting = !trace || phase === 0 || state.asking ? () => true : undefined;
      products.show({ ...strip(terms, "products"), scale, reach: 1.5 * reachOf(terms), pending: waiting });

      const shapes = state.columns ? [M, inner, N, B] : [B, N, inner, M];
      const facts = {
        a: shapes[0],
        left: shapes[1],
        right: shapes[2],
        d: shapes[3],
        x: shapeText(B, N),
        w: shapeText(inner, M),
      };
      say(rule, t(trace ? "affine.rule" : "affine.rule.broken", facts));
      setAttribute(rule, "hidden", !teachesShapes && Boolean(trace));
      if (!trace) return { caption: t("affine.mismatch", facts), facts, sheet: mismatchSheet(lying, standing) };

      y.show(state.columns, {
        values: trace.y,
        title: outputName,
        scale,
        lit: lit.y,
        box: { row, column: col },
        pending: (cell) => cell >= index + Number(isDone),
      });
      const [r, c] = state.columns ? [col, row] : [row, col];
      const numbers = {
        ...facts,
        row: r + 1,
        column: c + 1,
        dot: sum(terms),
        bias: request.b[col],
        u: trace.steps[index].u,
        y: trace.y[row][col],
      };
      const working = cellSum(request, trace, index, phase);
      const transposed = {
        row: lying,
        rowTitle: t("affine.rowOfW", { number: col + 1 }),
        rowLook: weights,
        title: "o = W i + b",
        note: `(1×${N})(${N}×1)`,
        matrix: transpose([standing]),
        column: 0,
        bias: [request.b[col]],
        sums: [numbers.u],
        withoutMatrix: true,
      };
      const activated = trace.curve && t("activation.turns", { ...numbers, activation: t(`activation.${state.act}`) });
      const whole = sentences(
        t("affine.cell", numbers),
        numbers.bias !== 0 && t("affine.bias", numbers),
        activated || "",
      );
      return {
        caption: pickCaption(state, request) ?? (state.slow ? t(`affine.phase.${PHASES[phase]}`, numbers) : whole),
        facts: numbers,
        answer: numbers.y,
        sheet: dotProduct({ ...working, rowLook: inputs, litTerm: lit.term, ...(state.columns && transposed) }),
        code: codeOf(state, request, trace.source, sumsOf(trace).flat(), phase),
        layer: () => ({ route: "affine", request }),
        animate: ({ turnIn }) => (phase === 0 || !state.slow) && turnIn(turned, right.grid.box.getBoundingClientRect()),
      };
    },
  };
}

/** @param {Matrix} x @param {Matrix} w @param {boolean} teachesShapes @returns {Scene<State, Trace | null>} */
const scene = (x, w, teachesShapes) => ({
  example: true,
  fields: fieldsFor(x, w),
  needs: ({ ax, aw, ab, act }) => [ax, aw, ab, act],
  load: async (state, signal) =>
    state.ax[0].length === state.aw.length ? post("affine", requestOf(state), signal) : null,
  timeline: (_, trace) => (trace ? timelineOf(trace) : { count: 1, unit: "unit.cell" }),
  mount: () => mount(teachesShapes),
});

export const product = scene(fold([1, 2, 3, 4], 2), fold([5, 6, 7, 8], 2), false);
export const shapes = scene(fold([1, 2, 3, 4, 5, 6], 3), fold([1, 0, 0, 1, 2, -1], 2), true);
