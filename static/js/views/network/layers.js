// Every layer at once. The player walks through them, and any cell opens its arithmetic.

import { valueAt } from "../../core/arrays.js";
import { fixedTensor, optional } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { say } from "../../core/words.js";
import { severalIn } from "../../model/digits.js";
import { inputArrays } from "../../model/own-arrays.js";
import { LARGE_DIGIT, planeNeeds } from "../../model/picture.js";
import { button, mainControl } from "../../ui/controls/controls.js";
import { div } from "../../ui/dom.js";
import { numbersButton } from "../../ui/numbers/button.js";
import { cameraButton, pictureSection, samplesMenu, uploadButton } from "../../ui/picture/picture-controls.js";
import { planeFor } from "../../ui/picture/reading.js";
import { board, choosing } from "./board.js";
import { regionsOf } from "./field.js";
import { inConvolution, layerRequest, workedLayer } from "./leaving.js";
import { clearPad } from "./live-pad.js";
import { readingsOf } from "./number.js";
import { traceOf } from "./reading.js";
import { sheetOf } from "./sheets.js";
import { questionOn } from "./verdict.js";
import { caption, factsOf, notice } from "./words.js";

/** @import { Frame, Moment, Scene, Sheet, With } from "../../types.js" */
/** @import { Readings } from "./number.js" */
/** @import { Spot, Trace } from "./reading.js" */

const fields = { cell: optional(fixedTensor([0, 0, 0])) }; // layer, map and cell
const WEIGHTED_LINES = ["multiply", "add the bias", "activate"];

/** @typedef {With<typeof fields>} State */

/**
 * The cell that the user chose in this layer, or else its strongest.
 * @param {State} state
 * @param {Trace} trace
 * @param {number} layer
 * @returns {Spot}
 */
function spotIn({ cell: chosen }, { layers }, layer) {
  const { maps, strongest } = layers[layer];
  const isHere = chosen?.[0] === layer && maps[chosen[1]]?.flat()[chosen[2]] !== undefined;
  const [map, cell] = isHere ? chosen.slice(1) : strongest;
  return { layer, map, cell };
}

/**
 * @param {string} key
 * @returns {Sheet}
 */
const emptySheet = (key) => ({ key, title: say(key), lines: () => [] });

/**
 * @param {State} state
 * @param {Trace & Readings} trace
 * @param {Moment} at
 * @returns {Frame<State>}
 */
function describe(state, trace, at) {
  const { kind, maps, source, b } = trace.layers[at.index];
  const spot = spotIn(state, trace, at.index);
  const regions = regionsOf(trace.layers, spot);
  const value = valueAt(maps[spot.map], spot.cell);
  const facts = factsOf(trace, spot, value, regions[0]?.cells ?? []);
  const worked = workedLayer(trace, at.index);
  const whyHidden = trace.isBlank ? "network.nothing" : at.asking && "network.hidden";
  return {
    board: board(state, trace, at, whyHidden ? [] : regions),
    arrangements: ["tall", "flat"],
    onPhone: ["phone folded", "phone", "phone alone"],
    caption: caption(state, trace, at.index, facts),
    facts,
    notice: notice(state, trace),
    readings: trace.readings,
    question: questionOn(trace),
    output: {
      maps: trace.layers[worked].maps,
      open: (map, cell) => choosing(state, worked, map, cell),
      chains: trace.layers[worked].kind !== "affine",
    },
    sheet: whyHidden ? emptySheet(whyHidden) : sheetOf(trace, spot, value, at),
    code: source && { source, lit: b ? WEIGHTED_LINES : [] },
    layer: () => layerRequest(trace, spot),
    opens: kind === "conv" ? () => inConvolution(state, trace, spot) : undefined,
  };
}

/** @type {Scene<State, Trace & Readings>} */
export const layers = {
  fields,
  needs: (state) => [...planeNeeds(state), severalIn(state)],
  async load(state, signal) {
    const plane = await planeFor(state, LARGE_DIGIT, signal);
    const [trace, readings] = await Promise.all([traceOf(plane, signal), readingsOf(state, signal)]);
    return { ...trace, ...readings };
  },
  timeline: (_, trace) => ({ count: trace.layers.length, unit: "network.unit.layer", start: 2, pace: 0.4 }),
  describe,
  arrays: inputArrays(LARGE_DIGIT),
  controls: () => [
    div(
      "row wrap",
      uploadButton(),
      mainControl(button(t("pad.clear"), clearPad)),
      cameraButton(),
      numbersButton(),
      samplesMenu(),
    ),
  ],
  more: () => [pictureSection()],
};
