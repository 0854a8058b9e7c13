// The Backprop view: the same box visits the same windows, and the error flows back.

import { LIMITS } from "../../core/limits.js";
import { say } from "../../core/words.js";
import { biasSlot, filterSlot, matrixSlot, planeSlot } from "../../model/editing.js";
import { convNeeds, oneFilter, unusedWeights } from "../../model/layer.js";
import { planeNeeds, unusedNumbers } from "../../model/picture.js";
import { SHARED, settingsOf } from "../../ui/controls/controls.js";
import { activationMenu, filterChooser, layerSection, presetMenu } from "../../ui/controls/layer-controls.js";
import { numbersButton } from "../../ui/numbers/button.js";
import { pictureButtons, pictureSection } from "../../ui/picture/picture-controls.js";
import { planeFor } from "../../ui/picture/reading.js";
import { AFFINE_ARRAYS, CONV_ARRAYS, pictureArrays } from "./arrays.js";
import { learningButtons, rateMenu } from "./controls.js";
import { describe, timeline } from "./describe.js";
import { AFFINE_FIELDS, CONV_FIELDS, EDGE_FIELDS, LONGEST_SIDE, PICTURE_FIELDS } from "./fields.js";
import { asGiven, learningOf, loadAffine, loadConv } from "./trace.js";

/** @import { Slot } from "../../model/editing.js" */
/** @import { Scene } from "../../types.js" */
/** @import { ExampleState, State } from "./fields.js" */
/** @import { Homes } from "./slots.js" */
/** @import { Trace } from "./trace.js" */

const ONE_CHANNEL = { least: 1, most: LONGEST_SIDE };

/** @param {State} state */
const learningNeeds = (state) => Object.values(learningOf(state));

/** @type {Slot<any>} */
const EXAMPLE_BIASES = { read: ({ bb }) => [bb], write: (_, [bb]) => ({ bb }) };

/**
 * @param {typeof CONV_FIELDS} fields
 * @param {Homes} homes
 * @param {typeof CONV_ARRAYS} arrays
 * @param {(state: ExampleState, signal: AbortSignal) => Promise<Trace>} load
 */
const exampleScene = (fields, homes, arrays, load) => ({
  example: true,
  fields,
  needs: (/** @type {ExampleState} */ state) => [
    state.bx,
    state.bw,
    state.bb,
    state.target,
    state.act,
    ...learningNeeds(state),
  ],
  load,
  timeline,
  /** @type {Scene<State, Trace>["describe"]} */
  describe: (state, trace, at) => describe(state, trace, at, homes),
  arrays,
  controls: () => [numbersButton(), activationMenu(settingsOf(fields).act), learningButtons(rateMenu())],
});

/** @param {typeof CONV_FIELDS} fields */
const convScene = (fields) =>
  exampleScene(
    fields,
    { x: matrixSlot("bx", LONGEST_SIDE), w: matrixSlot("bw", LIMITS.FILTER_SIDE), b: EXAMPLE_BIASES },
    CONV_ARRAYS,
    (state, signal) => {
      const request = { x: [state.bx], w: [[state.bw]], b: state.bb, activation: state.act };
      return loadConv(state, request, asGiven(state.bx), signal);
    },
  );

const affine = exampleScene(
  AFFINE_FIELDS,
  { x: matrixSlot("bx"), w: matrixSlot("bw"), b: EXAMPLE_BIASES },
  AFFINE_ARRAYS,
  loadAffine,
);

/** @type {Scene<State, Trace>} */
const picture = {
  fields: PICTURE_FIELDS,
  needs: (state) => [...convNeeds(state), ...planeNeeds(state), state.filter, state.target, ...learningNeeds(state)],
  async load(state, signal) {
    const plane = await planeFor(state, ONE_CHANNEL, signal);
    return loadConv(state, oneFilter(state, plane.values), plane, signal);
  },
  timeline,
  describe(state, trace, at) {
    const homes = { x: planeSlot(ONE_CHANNEL, trace.plane), w: filterSlot(state.filter, 0), b: biasSlot(state.filter) };
    return {
      ...describe(state, trace, at, homes),
      notice: [unusedNumbers(state, ONE_CHANNEL), unusedWeights(state), state.flip && say("backprop.flipped")],
    };
  },
  arrays: pictureArrays(ONE_CHANNEL),
  controls: () => [pictureButtons(), learningButtons()],
  more: () => [
    layerSection(presetMenu(), filterChooser(), activationMenu(SHARED.activation), rateMenu()),
    pictureSection(),
  ],
};

export default { example: convScene(CONV_FIELDS), picture, affine, edge: convScene(EDGE_FIELDS) };
