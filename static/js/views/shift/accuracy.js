// Measured accuracy against shift, one model at a time.

import { constant } from "../../core/api.js";
import { range } from "../../core/arrays.js";
import { percent } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { chart, group, text } from "../../model/figures.js";

/** @import { State } from "../../core/state.js" */
/** @import { Accuracies } from "../../core/wire.js" */
/** @import { Scene } from "../../types.js" */

/**
 * Each model, with the style of its line and where its figures go.
 * @type {{ name: keyof Accuracies, kind: string, side: string }[]}
 */
const MODELS = [
  { name: "affine", kind: "first-series", side: "under" },
  { name: "conv", kind: "second-series", side: "over" },
  { name: "pooled", kind: "third-series", side: "under" },
];
// Names at the ends of lines keep this far apart.
const LEAST_GAP = 0.09;

/**
 * @param {Accuracies} accuracies
 * @param {typeof MODELS} models Those to show.
 */
function accuracyChart(accuracies, models) {
  const last = accuracies.affine.length - 1;
  const marks = [];
  let floor = 0;
  for (const { name, kind, side } of models) {
    const shares = accuracies[name];
    const y = Math.max(shares[last], floor);
    marks.push({ x: 1, y: shares[1], text: percent(shares[1]), kind: `${kind} ${side}` });
    marks.push({ x: last, y, text: percent(shares[last]), kind: `${kind} after` });
    marks.push({ x: last, y, text: say(`shift.model.${name}`), kind: `${kind} after model` });
    floor = y + LEAST_GAP;
  }
  return chart({
    part: "curves",
    title: say("shift.chart"),
    x: { ticks: range(last + 1), text: (count) => say("shift.pixels", { count }) },
    y: { ticks: [0, 0.25, 0.5, 0.75, 1], text: percent },
    lines: models.map(({ name, kind }) => ({ points: accuracies[name].map((share, pixels) => [pixels, share]), kind })),
    marks,
  });
}

/**
 * A phone has no room for names at the ends of the lines, and lists them under the chart.
 * @param {Accuracies} accuracies
 * @param {number} count Of models to show.
 */
function board(accuracies, count) {
  const names = MODELS.map(({ name, kind }, model) => text(model < count ? say(`shift.model.${name}`) : "", kind));
  const curves = accuracyChart(accuracies, MODELS.slice(0, count));
  return group("shift-chart", group({ part: "chart" }, curves, group("legend", ...names.reverse())));
}

/** @type {Scene<State, Accuracies>} */
export const accuracy = {
  example: true,
  fields: {},
  needs: () => [],
  load: () => constant("shift/accuracy"),
  timeline: () => ({ count: MODELS.length, unit: "shift.unit.model", start: MODELS.length, pace: 0.4 }),
  describe(_, accuracies, { index, asking }) {
    const { name } = MODELS[index];
    const [still, one, two] = accuracies[name].map(percent);
    const facts = { still, one, two, model: say(`shift.model.${name}`) };
    return {
      board: board(accuracies, asking ? index : index + 1),
      arrangements: ["tall", "usual"],
      caption: say(`shift.result.${name}`, facts),
      facts,
      question: { ask: say("shift.question", facts), answer: Math.round(100 * accuracies[name][1]) },
    };
  },
  controls: () => [],
};
