// The loop layer and the im2col layer side by side: the same numbers, in very different times.

import { post } from "../../core/api.js";
import { whole } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { duration, format, tiny } from "../../core/numbers.js";
import { sceneStore } from "../../core/store.js";
import { say } from "../../core/words.js";
import { cellBox, grid, group, line, text } from "../../model/figures.js";
import { noteOfFilter } from "../../model/layer.js";
import { layerArrays } from "../../model/own-arrays.js";
import { dotProduct } from "../../model/sheets/dot-product.js";
import { showing } from "../../model/stepping.js";
import { button } from "../../ui/controls/controls.js";
import { filterChooser } from "../../ui/controls/layer-controls.js";
import { pictureButtons } from "../../ui/picture/picture-controls.js";
import * as cols from "./cols.js";
import { batchSwitch, more, orderSwitch } from "./controls.js";

/** @import { Store } from "../../core/store.js" */
/** @import { Race } from "../../core/wire.js" */
/** @import { Figure } from "../../model/figures.js" */
/** @import { Frame, Moment, Scene, With } from "../../types.js" */

const fields = { ...cols.fields, round: whole(0, 0, 1e6) };
const TITLES = { loop: "LoopConv", im2col: "Conv (im2col)" };
/** A smaller ratio of times may be chance. */
const CLEAR_LEAD = 1.2;
/** Larger maps may keep their numbers by lying one above the other, in low cells. */
const MANY_ROWS = 9;

/** @typedef {With<typeof fields>} State */
/** @typedef {cols.Trace & { race: Race }} Trace */

/**
 * One layer's map, above its time.
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {keyof typeof TITLES} name
 * @returns {Figure<State>}
 */
function runner(state, { race, layout }, { index, asking }, name) {
  const { maps, seconds } = race[name];
  const map = grid({
    values: maps[0][state.filter],
    title: TITLES[name],
    note: name === "loop" ? noteOfFilter(state, maps[0][state.filter]) : "",
    kind: "output",
    scale: 7 / Math.max(...layout.output, 5),
    box: cellBox(index, layout.output[1]),
    pending: asking ? (cell) => cell >= index : undefined,
    outputMap: state.filter,
    on: name,
    press: (cell) => showing(state, cell),
  });
  const share = seconds / Math.max(race.loop.seconds, race.im2col.seconds);
  return group(
    { kind: "runner", part: name },
    map,
    group({ kind: "meter", variables: { share } }),
    text(`*${duration(seconds)}*`),
  );
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Frame<State>}
 */
function describe(state, trace, at) {
  const { loop, im2col, difference } = trace.race;
  const sum = cols.rowSum(state, trace, cols.rowAt(trace.order, at.index, 0));
  const [height] = trace.layout.output;
  const ratio = loop.seconds / im2col.seconds;
  const facts = {
    ...cols.factsOf(state, trace),
    gap: tiny(difference),
    ratio: format(ratio, 1),
    loop: duration(loop.seconds),
    fast: duration(im2col.seconds),
  };
  /** @type {Figure<State>} */
  const runners = line(runner(state, trace, at, "loop"), runner(state, trace, at, "im2col"));
  const speed = ratio > CLEAR_LEAD ? say("im2col.faster", facts) : say("im2col.level", { count: facts.windows });
  return {
    board: group("board race compact", runners, text(say("im2col.difference", facts), "rule", "difference")),
    arrangements: height > MANY_ROWS ? ["usual", "wide", "stacked"] : ["usual", "wide"],
    onPhone: ["phone", "phone stacked"],
    caption: [say(difference ? "im2col.rounded" : "im2col.same"), speed],
    facts,
    question: { ask: say("quiz.cell"), answer: sum.y },
    output: {
      maps: trace.maps[0],
      open: (map, cell) => ({ ...showing(state, cell), filter: map }),
      current: [state.filter, at.index],
      chains: true,
    },
    sheet: dotProduct(sum, at),
    code: { source: trace.sources.forward, lit: ["im2col", "multiply"] },
    layer: () => cols.layerOf(state),
  };
}

function timeAgain() {
  /** @type {Store<State>} */
  const store = sceneStore();
  store.set({ round: store.state.round + 1 });
}

/** @type {Scene<State, Trace>} */
export const race = {
  fields,
  needs: (state) => [...cols.needs(state), state.round],
  // One after the other, so that nothing else of ours runs during the timing.
  load: async (state, signal) => ({
    ...(await cols.load(state, signal)),
    race: await post("im2col/race", { ...cols.requestOf(state), round: state.round }, signal),
  }),
  timeline: (_, trace) => cols.windowTimeline(trace),
  describe,
  arrays: layerArrays(),
  controls: () => [pictureButtons(), filterChooser(), button(t("im2col.again"), timeAgain)],
  more: () => more(batchSwitch(), orderSwitch()),
};
