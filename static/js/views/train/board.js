// The curves, the filters and the digits that the network still gets wrong.

import { range, reachOf } from "../../core/arrays.js";
import { div, el, pool, setAttribute, setStyle, setText } from "../../core/dom.js";
import { say, t } from "../../core/i18n.js";
import { layerFor } from "../../core/layer.js";
import { LIMITS } from "../../core/limits.js";
import { duration, format, percent, tiny } from "../../core/numbers.js";
import { store } from "../../core/store.js";
import { line } from "../../ui/board-parts.js";
import { Chart } from "../../ui/chart.js";
import { button } from "../../ui/controls.js";
import { Grid } from "../../ui/grid.js";
import { controls, more } from "./controls.js";
import { stretchEnd } from "./run.js";

/** @import { Matrix, Mounted, Shell } from "../../types.js" */
/** @import { State, Trace } from "./index.js" */
/** @import { Exam, Run, Snapshot } from "./run.js" */

const TOP = 16;
const MISTAKES_SHOWN = 12;
const STEP_AXIS = { ticks: range(5).map((quarter) => (quarter * LIMITS.TRAINING_STEPS) / 4) };
const GUESSING_LOSS = Math.log(10);

/** Two decimals can be checked by calculator. @param {Matrix} weights */
const rounded = (weights) => weights.map((row) => row.map((weight) => Number(weight.toFixed(2))));

/** The learned filters as the Convolution view's layer. They learned on pixels from 0 to 1, so the biases scale up.
 * @param {State} state @param {Snapshot} snapshot */
function asLayer(state, { w, b }) {
  const layer = {
    w: w.map((filter) => [rounded(filter)]),
    b: b.map((bias) => Number((bias * state.top).toFixed(2))),
    stride: [1, 1],
    pad: [1, 1],
    dilation: [1, 1],
    flip: false,
    activation: "relu",
  };
  return { ...layer, ...layerFor({ ...state, ...layer }, state.x) };
}

/** The next of 3, 10, 30, 100… @param {number} value */
function roundedUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return value <= 3 * power ? 3 * power : 10 * power;
}

/** @param {Run} run @param {number} index @param {Exam} exam */
function verdict({ diverged, length, lanes }, index, { accuracy }) {
  const losses = lanes.im2col.losses.slice(0, index + 1);
  const hasSoared = Math.max(...losses) > 3 * GUESSING_LOSS;
  if (diverged && index === length - 1) return "diverged";
  if (index === 0) return "untrained";
  if (hasSoared && accuracy < 0.8) return losses[index] < 1.2 * GUESSING_LOSS && accuracy < 0.2 ? "dead" : "overshoots";
  if (lanes.loop) return "racing";
  if (index >= 100 && accuracy < 0.7) return "crawls";
  return index === length - 1 ? "finished" : "learning";
}

/** @param {Run} run @param {number} index */
function raceFacts({ lanes: { im2col, loop = im2col } }, index) {
  const end = stretchEnd(index + 1);
  const gaps = range(Math.min(index + 1, loop.losses.length)).map((step) =>
    Math.abs(loop.losses[step] - im2col.losses[step]),
  );
  return {
    gap: tiny(Math.max(...gaps)),
    timed: Math.min(end, im2col.losses.length),
    loop: duration(loop.seconds[end]),
    fast: duration(im2col.seconds[end]),
  };
}

/** @param {string} part @param {Node[]} contents */
function titled(part, ...contents) {
  const note = el("span", { class: "note" });
  const caption = el("figcaption", {}, el("strong", {}, t(`train.${part}`)), " ", note);
  return { note, element: el("figure", { "data-part": part, "data-titled": true }, caption, ...contents) };
}

/** @param {Shell} shell @returns {Mounted<State, Trace>} */
export function mount(shell) {
  /** @type {Snapshot} */
  let snapshot;
  const [loss, accuracy] = [new Chart("loss"), new Chart("accuracy")];
  const [tiles, mistakeTiles, meter] = [div("tiles"), div("tiles mistakes"), div("meter")];
  const filters = pool(
    tiles,
    (chosen) =>
      new Grid({ kind: "thumbnail", name: `${t("filter")} ${chosen + 1}`, pick: () => store.set({ chosen }) }),
  );
  const mistakes = pool(mistakeTiles, () => new Grid({ kind: "thumbnail" }));
  const chosenOf = (/** @type {State} */ state) => Math.min(state.chosen, state.filters - 1);
  const open = () => {
    const state = /** @type {State} */ (store.state);
    shell.open({ view: "conv", ...asLayer(state, snapshot), filter: chosenOf(state), step: null });
  };
  const detail = new Grid();
  const learned = titled("filters", tiles);
  const wrong = titled("mistakes", mistakeTiles);
  accuracy.element.firstElementChild?.append(meter);
  const race = el("p", { class: "rule", "data-part": "race" });

  return {
    board: div(
      "board train",
      line(
        div("board", loss.element, accuracy.element),
        div("board", learned.element, line(detail.element), button(t("train.open"), open)),
        wrong.element,
      ),
      race,
    ),
    layouts: ["wide", "narrow"],
    controls: controls(),
    more,

    draw(state, { run, digits }, { index }) {
      snapshot = run.snapshots[index];
      const { asking } = state;
      const exams = run.snapshots
        .slice(0, index + 1)
        .flatMap(({ exam }, step) => (exam ? [{ ...exam, step: step + 1 }] : []));
      const exam = exams[exams.length - 1];
      const curves = Object.values(run.lanes).map(({ losses }) => losses.slice(0, index + 1));
      const highest = roundedUp(Math.max(...curves[0]));
      loss.show({
        title: t("train.loss"),
        note: `≈ ${format(curves[0][index], 3)}`,
        x: STEP_AXIS,
        y: {
          ticks: [0, highest / 2, highest],
          text: (tick) => (tick < 1e4 ? format(tick) : tick.toExponential().replace("+", "")),
        },
        lines: curves.map((losses, lane) => ({
          points: losses.map((value, step) => [step + 1, value]),
          kind: lane ? "second-series" : "first-series",
        })),
      });
      accuracy.show({
        title: t("train.accuracy"),
        note: asking ? "?" : percent(exam.accuracy),
        x: STEP_AXIS,
        y: { ticks: [0, 0.5, 1], text: percent },
        lines: [
          {
            points: (asking ? exams.slice(0, -1) : exams).map(({ step, accuracy: share }) => [step, share]),
            kind: "first-series",
          },
        ],
      });

      const [reach, chosen] = [reachOf(snapshot.w), chosenOf(state)];
      const across = Math.max(4, Math.ceil(Math.sqrt(state.filters * 1.3)) - Number(state.filters <= 16));
      setStyle(tiles, { across });
      setText(learned.note, `${state.filters} × 3 × 3`);
      for (const [n, grid] of filters(state.filters).entries()) {
        const box = n === chosen ? { row: 0, column: 0, rows: 3, columns: 3 } : null;
        grid.show({ values: snapshot.w[n], reach, scale: 1.15 / across, box });
      }
      detail.show({
        values: rounded(snapshot.w[chosen]),
        title: `${t("filter")} ${chosen + 1}`,
        note: "≈",
        reach,
        scale: 1.3,
        aspect: 0.42,
        least: 1.3,
      });

      const count = digits.labels.length;
      setText(wrong.note, asking ? "?" : `${exam.wrong.length} / ${count}`);
      setStyle(meter, { share: asking ? 0 : exam.accuracy });
      for (const [n, grid] of mistakes(MISTAKES_SHOWN).entries()) {
        const digit = asking ? undefined : exam.wrong[n];
        const note = digit === undefined ? "\u00a0" : `${digits.labels[digit]} → ${exam.guesses[n]}`;
        setAttribute(grid.element, "data-vacant", digit === undefined);
        grid.show({ values: digits.x[digit ?? 0], note, paint: "ink", reach: TOP, scale: 0.17 });
      }

      const facts = {
        step: index + 1,
        loss: curves[0][index],
        accuracy: percent(exam.accuracy),
        right: count - exam.wrong.length,
        wrong: exam.wrong.length,
        count,
        rate: state.rate,
        ...raceFacts(run, index),
      };
      setAttribute(race, "hidden", !state.race);
      say(race, t("train.times", facts));
      return {
        caption: t(`train.${verdict(run, index, exam)}`, facts),
        facts,
        answer: facts.right,
        question: "train.question",
        code: {
          source: digits.source,
          lit: ["forward", "backward", "update"],
          values: () => ({ forward: `loss ≈ ${format(facts.loss, 3)}` }),
        },
        layer: () => ({ route: "conv", request: asLayer(state, snapshot) }),
      };
    },
  };
}
