// The network's layers. The player walks through them, and any cell opens its arithmetic.

import { valueAt } from "../../core/arrays.js";
import { fixedTensor, optional } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { say } from "../../core/words.js";
import { severalIn } from "../../model/digits.js";
import { inputArrays } from "../../model/own-arrays.js";
import { LARGE_DIGIT, planeNeeds } from "../../model/picture.js";
import { button, mainControl } from "../../ui/controls/controls.js";
import { div } from "../../ui/dom.js";
import { numbersButton } from "../../ui/numbers/button.js";
import { pictureSection, samplesMenu, uploadButton } from "../../ui/picture/picture-controls.js";
import { planeFor } from "../../ui/picture/reading.js";
import { lookAhead } from "./ahead.js";
import { modelFields, modelNeeds, ownFor, ownIn, reusing } from "./asking.js";
import { board, choosing } from "./board.js";
import { spotIn } from "./chain.js";
import { regionsOf } from "./field.js";
import { inConvolution, layerRequest, partOf } from "./leaving.js";
import { clearPad } from "./live-pad.js";
import { modelBar, modelSection } from "./model-bar.js";
import { readingsOf } from "./number.js";
import { FIRST_STEP, placeIn, traceOf, unitOf } from "./reading.js";
import { sheetOf } from "./sheets.js";
import { questionOn } from "./verdict.js";
import { aboutModel, aboutNumbers, caption, factsOf } from "./words.js";

/** @import { Frame, Moment, Scene, Sheet, With } from "../../types.js" */
/** @import { Readings } from "./number.js" */
/** @import { Trace } from "./reading.js" */

const fields = { ...modelFields, cell: optional(fixedTensor([0, 0, 0])) }; // layer, map and cell
const WORKING_LINES = ["multiply", "add the bias", "normalise", "scale and shift", "activate"];

/** @typedef {With<typeof fields>} State */

/**
 * @param {string} key
 * @returns {Sheet}
 */
const emptySheet = (key) => ({ key, title: say(key), lines: () => [] });

/**
 * @param {State} state
 * @param {Trace & Readings} trace
 * @param {Moment} moment
 * @returns {Frame<State>}
 */
function describe(state, trace, moment) {
  // A large model stays at its layer until the next has come.
  const spot = trace.focus?.spot ?? spotIn(trace.layers, state.cell, moment.index);
  const at = { ...moment, index: spot.layer };
  const { kind, source } = trace.layers[at.index];
  const [unit, part, regions] = [unitOf(trace, spot), partOf(trace, spot), regionsOf(trace.layers, spot)];
  const facts = factsOf(trace, spot, valueAt(unit.y, spot.cell), regions[0]?.cells ?? []);
  const whole = part?.isWhole && part.layer.maps.length === part.layer.shape[0] ? part : undefined;
  const whyHidden = trace.isBlank ? "network.nothing" : at.asking && "network.hidden";
  return {
    board: board({ state, trace, at, spot, worked: whole?.index, boxed: whyHidden ? [] : regions }),
    arrangements: trace.own ? ["tour"] : ["tall", "flat"],
    onPhone: trace.own ? ["phone", "phone alone"] : ["phone folded", "phone", "phone alone"],
    caption: caption(state, trace, at.index, facts),
    facts,
    notice: [aboutModel(state, trace.own), aboutNumbers(state, trace)],
    readings: trace.readings,
    question: questionOn(trace),
    output: whole && {
      maps: whole.layer.maps,
      open: (map, cell) => choosing(state, whole.index, map, cell),
      chains: !whole.layer.isFlat,
    },
    sheet: whyHidden ? emptySheet(whyHidden) : sheetOf(trace, spot, unit, at),
    code: source && { source, lit: WORKING_LINES.filter((line) => source.lines.some(({ tag }) => tag === line)) },
    layer: part && (() => layerRequest(part)),
    opens: part && kind === "conv" ? () => inConvolution(state, part, spot.cell) : undefined,
  };
}

/**
 * Only a model of the user's may be too large to come whole.
 * @param {State} state
 */
const placeNeeds = (state) => (ownIn(state)?.model.small === false ? Object.values(placeIn(state)) : []);

store.subscribe(lookAhead);

function inputSection() {
  const section = pictureSection();
  section.lastElementChild?.append(numbersButton());
  return section;
}

/** @type {Scene<State, Trace & Readings>} */
export const layers = {
  fields,
  needs: (state) => [...planeNeeds(state), severalIn(state), ...modelNeeds(state), ...placeNeeds(state)],
  async load(state, signal) {
    const [plane, own] = await Promise.all([
      reusing("plane", planeNeeds(state), () => planeFor(state, LARGE_DIGIT, signal), signal),
      ownFor(state, signal),
    ]);
    const [trace, readings] = await Promise.all([
      traceOf(own, plane, placeIn(state), signal),
      readingsOf(state, signal),
    ]);
    return { ...trace, ...readings };
  },
  timeline: (_, trace) => ({ count: trace.layers.length, unit: "network.unit.layer", start: FIRST_STEP, pace: 0.4 }),
  describe,
  arrays: inputArrays(LARGE_DIGIT),
  controls: () => [
    div("row", uploadButton(), mainControl(button(t("pad.clear"), clearPad)), samplesMenu()),
    modelBar(),
  ],
  more: () => [modelSection(), inputSection()],
};
