// The digit moves a pixel at a time. The feature map moves with it, and the Affine scores do not.

import { post } from "../../core/api.js";
import { reachOf } from "../../core/arrays.js";
import { flag, ofInput, optional, pair, whole } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { say } from "../../core/words.js";
import { shadingOf } from "../../model/input-figures.js";
import { unusedWeights } from "../../model/layer.js";
import { activationExtra, layerArrays } from "../../model/own-arrays.js";
import { planeNeeds, SMALL_DIGIT, unusedNumbers } from "../../model/picture.js";
import { choice, SHARED, section, settingsOf, toggle } from "../../ui/controls/controls.js";
import { activationMenu, filterChooser, pairStepper, presetMenu } from "../../ui/controls/layer-controls.js";
import { pictureButtons } from "../../ui/picture/picture-controls.js";
import { planeFor } from "../../ui/picture/reading.js";
import { board } from "./board.js";
import { follow } from "./patch.js";
import { filterOf, workingOf } from "./sheets.js";
import { caption, factsOf } from "./words.js";

/** @import { ShiftTrace } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Count, Extra } from "../../model/own-arrays.js" */
/** @import { Plane } from "../../model/picture.js" */
/** @import { Scene, With } from "../../types.js" */

const fields = {
  jump: whole(1, 1, 2), // this scene's stride
  pool: flag(),
  block: flag(), // the panel works out the pooled cell that the patch goes into
  patch: ofInput(optional(pair(0, -99, 99))), // its corner on the unmoved picture, or off it if a shift brought it in
  score: optional(whole(0, 0, 9)),
};

/** @typedef {With<typeof fields>} State */
/** @typedef {ShiftTrace & { plane: Plane, shading: Input["shading"], reach: number }} Trace */

const settings = settingsOf(fields);

const strideChoice = () =>
  choice(
    t("stride"),
    [1, 2].map((stride) => [stride, String(stride)]),
    settings.jump,
  );

/**
 * Of the shared layer's settings, this scene has only the activation. Its stride is its own.
 * @param {State} state
 * @returns {Count<State>[]}
 */
const counts = ({ jump }) => [{ label: "stride", value: jump, least: 1, most: 2, set: (stride) => ({ jump: stride }) }];

/**
 * @param {State} state
 * @returns {(Extra<State> | false)[]}
 */
const extras = ({ activation }) => [activationExtra(activation)];

/** @param {State} state */
const leftOut = (state) => [
  unusedNumbers(state, SMALL_DIGIT),
  unusedWeights(state),
  (state.flip || reachOf(state.dilation) > 1) && say("shift.plainFilter"),
];

/** @type {Scene<State, Trace>} */
export const move = {
  fields,
  needs: (state) => [...planeNeeds(state), ...Object.values(filterOf(state)), state.activation, state.jump],
  async load(state, signal) {
    const plane = await planeFor(state, SMALL_DIGIT, signal);
    const { weights, bias } = filterOf(state);
    const stride = /** @type {1 | 2} */ (state.jump);
    const request = { x: [plane.values], w: weights, b: [bias], stride, activation: state.activation };
    const trace = await post("shift", request, signal);
    return { ...trace, plane, shading: shadingOf(plane.values, plane.top), reach: reachOf(trace.maps) };
  },
  timeline: (_, { shifts }) => ({ count: shifts.length, unit: "shift.unit.position", start: 2 }),
  describe(state, trace, at) {
    const followed = follow(state, trace, at.index);
    const facts = factsOf(state, trace, at.index, followed);
    return {
      board: board(state, trace, at, followed),
      arrangements: ["usual", "pooled-below", "scores-beside"],
      caption: caption(state, at.index, followed, facts),
      facts,
      notice: leftOut(state),
      question: { ask: say("quiz.cell"), answer: facts.y },
      ...workingOf(state, trace, at, followed.now.window),
    };
  },
  arrays: { ...layerArrays(SMALL_DIGIT), counts, extras },
  controls: () => [pictureButtons(), presetMenu(), strideChoice(), toggle(t("shift.pooling"), settings.pool)],
  more: () => [section(t("more.layer"), filterChooser(), pairStepper("size"), activationMenu(SHARED.activation))],
};
