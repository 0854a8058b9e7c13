// The loop layer and the im2col layer side by side: the same numbers, in very different times.

import { post } from "../../core/api.js";
import { place } from "../../core/arrays.js";
import { div, el, setStyle, setText } from "../../core/dom.js";
import { whole } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { convRequest } from "../../core/layer.js";
import { duration, format, tiny } from "../../core/numbers.js";
import { showStep } from "../../core/player.js";
import { store } from "../../core/store.js";
import { line } from "../../ui/board-parts.js";
import { button } from "../../ui/controls.js";
import { dotProduct } from "../../ui/dot-product.js";
import { Grid } from "../../ui/grid.js";
import { pictureButtons } from "../../ui/picture-controls.js";
import { filterChooser } from "../../ui/sections.js";
import * as cols from "./cols.js";

/** @import { Matrix, Mounted, Scene, With } from "../../types.js" */

const fields = { ...cols.fields, round: whole(0, 0, 1e6) };
const LAYERS = { loop: "LoopConv", im2col: "Conv (im2col)" };

/** @typedef {With<typeof fields>} State */
/** @typedef {cols.Trace & { race: { maps: Record<string, Matrix[][]>, seconds: Record<string, number>, difference: number } }} Trace */

/** @returns {Mounted<State, Trace>} */
function mount() {
  const runners = Object.entries(LAYERS).map(([name, title]) => {
    const [grid, time] = [new Grid({ kind: "output", pick: (cell) => showStep(cell + 1) }), el("strong")];
    const meter = div("meter");
    return { name, title, grid, time, meter, element: div("runner", grid.element, meter, time) };
  });
  const difference = el("p", { class: "rule", "data-part": "difference" });
  const again = () => store.set({ round: /** @type {State} */ (store.state).round + 1 });

  return {
    board: div("board", line(...runners.map(({ element }) => element)), difference),
    controls: [pictureButtons(), filterChooser(), button(t("im2col.again"), again)],
    more: () => cols.moreOf(cols.batchSwitch()),

    draw(state, trace, { index }) {
      const { maps, seconds } = trace.race;
      const [row, column] = place(index, trace.layout.output[1]);
      const scale = 7 / Math.max(...trace.layout.output, 5);
      for (const { name, title, grid, time, meter } of runners) {
        const pending = state.asking ? (/** @type {number} */ cell) => cell >= index : undefined;
        grid.show({ values: maps[name][0][state.filter], title, scale, box: { row, column }, pending });
        setText(time, duration(seconds[name]));
        setStyle(meter, { share: seconds[name] / Math.max(...Object.values(seconds)) });
      }
      const gap = tiny(trace.race.difference);
      setText(difference, t("im2col.difference", { gap }));
      const sum = cols.rowSum(state, trace, index * trace.pictures.length);
      const ratio = seconds.loop / seconds.im2col;
      const facts = {
        ...cols.factsOf(state, trace),
        gap,
        ratio: format(ratio, 1),
        loop: duration(seconds.loop),
        fast: duration(seconds.im2col),
      };
      return {
        caption: t(ratio > 1.2 ? "im2col.faster" : "im2col.level", facts),
        facts,
        answer: sum.y,
        sheet: dotProduct(sum),
        code: { source: trace.sources.forward, lit: ["im2col", "multiply"] },
        layer: () => ({ route: "im2col", request: convRequest(state) }),
      };
    },
  };
}

/** @type {Scene<State, Trace>} */
export const race = {
  fields,
  needs: (state) => [...cols.needs(state), state.round],
  // One after the other, so that nothing else of ours runs during the timing.
  load: async (state, signal) => ({
    ...(await cols.load(state, signal)),
    race: await post("im2col/race", cols.requestOf(state), signal),
  }),
  timeline: (_, trace) => cols.windowTimeline(trace),
  mount,
};
