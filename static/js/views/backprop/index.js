// The Backprop view: the same box visits the same windows, and the error flows back.

import { LIMITS } from "../../core/limits.js";
import { say } from "../../core/words.js";
import { biasSlot, filterSlot, matrixSlot, planeSlot } from "../../model/editing.js";
import { convNeeds, oneFilter } from "../../model/layer.js";
import { planeNeeds, unusedNumbers } from "../../model/picture.js";
import { SHARED, settingsOf } from "../../ui/controls/controls.js";
import { activationMenu, filterChooser, layerSection, presetMenu } from "../../ui/controls/layer-controls.js";
import { pictureButtons, pictureSection } from "../../ui/picture/picture-controls.js";
import { planeFor } from "../../ui/picture/reading.js";
import { learningButtons } from "./controls.js";
import { describe, timeline } from "./describe.js";
import { AFFINE_FIELDS, CONV_FIELDS, LONGEST_SIDE, PICTURE_FIELDS } from "./fields.js";
import { asGiven, loadAffine, loadConv } from "./trace.js";

/** @import { Slot } from "../../model/editing.js" */
/** @import { Scene } from "../../types.js" */
/** @import { ExampleState, State } from "./fields.js" */
/** @import { Homes } from "./slots.js" */
/** @import { Trace } from "./trace.js" */

const ONE_CHANNEL = { least: 1, most: LONGEST_SIDE };

/** @type {Slot<any>} */
const EXAMPLE_BIASES = { read: ({ bb }) => [bb], write: (_, [bb]) => ({ bb }) };

/**
 * @param {typeof CONV_FIELDS} fields
 * @param {Homes} homes
 * @param {(state: ExampleState, signal: AbortSignal) => Promise<Trace>} load
 */
const exampleScene = (fields, homes, load) => ({
  example: true,
  fields,
  needs: (/** @type {ExampleState} */ { bx, bw, bb, target, act, descents }) => [bx, bw, bb, target, act, descents],
  load,
  timeline,
  /** @type {Scene<State, Trace>["describe"]} */
  describe: (state, trace, at) => describe(state, trace, at, homes),
  controls: () => [activationMenu(settingsOf(fields).act), learningButtons()],
});

const example = exampleScene(
  CONV_FIELDS,
  { x: matrixSlot("bx", LONGEST_SIDE), w: matrixSlot("bw", LIMITS.FILTER_SIDE), b: EXAMPLE_BIASES },
  (state, signal) => {
    const request = { x: [state.bx], w: [[state.bw]], b: state.bb, activation: state.act };
    return loadConv(state, request, asGiven(state.bx), signal);
  },
);

const affine = exampleScene(AFFINE_FIELDS, { x: matrixSlot("bx"), w: matrixSlot("bw"), b: EXAMPLE_BIASES }, loadAffine);

/**
 * What the scene leaves out of the user's input and layer.
 * @param {State} state
 */
function leftOut(state) {
  const unused = unusedNumbers(state, ONE_CHANNEL);
  const isGreyed = !state.numbers && state.picture.length > 1;
  return [unused, isGreyed && say("backprop.greyed"), state.flip && say("backprop.unflipped")];
}

/** @type {Scene<State, Trace>} */
const picture = {
  fields: PICTURE_FIELDS,
  needs: (state) => [...convNeeds(state), ...planeNeeds(state), state.filter, state.target, state.descents],
  async load(state, signal) {
    const plane = await planeFor(state, ONE_CHANNEL, signal);
    return loadConv(state, { ...oneFilter(state, plane.values), flip: false }, plane, signal);
  },
  timeline,
  describe(state, trace, at) {
    const homes = { x: planeSlot(ONE_CHANNEL, trace.plane), w: filterSlot(state.filter, 0), b: biasSlot(state.filter) };
    return { ...describe(state, trace, at, homes), notice: leftOut(state) };
  },
  controls: () => [pictureButtons(), learningButtons()],
  more: () => [layerSection(presetMenu(), filterChooser(), activationMenu(SHARED.activation)), pictureSection()],
};

export default { example, picture, affine };
