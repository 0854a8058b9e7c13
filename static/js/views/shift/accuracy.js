// Measured accuracy against shift, one model at a time.

import { constant } from "../../core/api.js";
import { range } from "../../core/arrays.js";
import { div } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { percent } from "../../core/numbers.js";
import { Chart } from "../../ui/chart.js";

/** @import { Scene } from "../../types.js" */
/** @import { State } from "../../core/state.js" */

/** Each model, with the style of its line and where its figures go. */
const MODELS = [
  { name: "affine", kind: "first-series", side: "under" },
  { name: "conv", kind: "second-series", side: "over" },
  { name: "pooled", kind: "third-series", side: "under" },
];
// Names at the ends of lines keep this far apart.
const LEAST_GAP = 0.09;

/** @type {Scene<State, { models: Record<string, number[]> }>} */
export const accuracy = {
  example: true,
  fields: {},
  needs: () => [],
  load: () => constant("shift/accuracy"),
  timeline: () => ({ count: MODELS.length, unit: "shift.unit.model", start: MODELS.length, pace: 0.4 }),
  mount() {
    const chart = new Chart("chart");
    return {
      board: div("board shift-chart", chart.element),
      controls: [],
      more: () => [],
      draw({ asking }, { models }, { index }) {
        const shown = MODELS.slice(0, asking ? index : index + 1);
        const last = models.affine.length - 1;
        let floor = 0;
        const marks = shown.flatMap(({ name, kind, side }) => {
          const y = Math.max(models[name][last], floor);
          floor = y + LEAST_GAP;
          return [
            { x: 1, y: models[name][1], text: percent(models[name][1]), kind: `${kind} ${side}` },
            { x: last, y, text: `${percent(models[name][last])} ${t(`shift.model.${name}`)}`, kind: `${kind} after` },
          ];
        });
        chart.show({
          title: t("shift.chart"),
          note: "",
          x: { ticks: range(last + 1), text: (count) => t("shift.pixels", { count }) },
          y: { ticks: [0, 0.25, 0.5, 0.75, 1], text: percent },
          lines: shown.map(({ name, kind }) => ({
            points: models[name].map((share, pixels) => [pixels, share]),
            kind,
          })),
          marks,
        });
        const { name } = MODELS[index];
        const [still, one, two] = models[name].map(percent);
        const facts = { still, one, two, model: t(`shift.model.${name}`) };
        return {
          caption: t(`shift.result.${name}`, facts),
          facts,
          answer: Math.round(100 * models[name][1]),
          question: "shift.question",
        };
      },
    };
  },
};
