// Two scenes of the same board: a row times a column, and the rule about shapes.

import { post } from "../../core/api.js";
import { fold, resize, shapeOf } from "../../core/arrays.js";
import { flag, oneOf, tensor } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { ACTIVATIONS } from "../../core/state.js";
import { choice, section, settingsOf, shownWhen, stepper } from "../../ui/controls/controls.js";
import { activationMenu } from "../../ui/controls/layer-controls.js";
import { numbersButton } from "../../ui/numbers/button.js";
import { matrixArrays } from "./arrays.js";
import { cellByCell, passOf } from "./cell.js";
import { describeMismatch, describeProduct } from "./matrices-frame.js";
import { turned } from "./product.js";
import { LARGEST, requestOf, reshaped } from "./slots.js";

/** @import { Matrix, Scene, With } from "../../types.js" */
/** @import { Setting } from "../../ui/controls/controls.js" */
/** @import { Pass } from "./cell.js" */

/** Steppers stop here. A pasted matrix may be larger. */
const LARGEST_SIDE = 8;
const columns = flag();

/**
 * @param {Matrix} x
 * @param {Matrix} w
 */
const fieldsFor = (x, w) => ({
  ax: tensor(x, ...LARGEST.ax),
  aw: tensor(w, ...LARGEST.aw),
  ab: tensor([0], LIMITS.AFFINE_OUTPUTS),
  act: oneOf(...ACTIVATIONS),
  columns,
});

/** @typedef {With<ReturnType<typeof fieldsFor>>} State */

/**
 * For one matrix, named and turned as the board has it in one notation.
 * @param {"ax" | "aw"} key
 * @param {string} name
 * @param {boolean} isTurned
 */
const sideSteppers = (key, name, isTurned) =>
  ["rows", "columns"].map((label, axis) => {
    /** @type {Setting<State, number>} */
    const side = {
      get: (state) => shapeOf(turned(isTurned, state[key]))[axis],
      set(length, state) {
        const drawn = turned(isTurned, state[key]);
        const [rows, across] = shapeOf(drawn).with(axis, length);
        return reshaped(state, key, turned(isTurned, resize(drawn, rows, across, 1)));
      },
    };
    const control = stepper(t(`affine.${label}`, { name }), side, 1, LARGEST_SIDE);
    return shownWhen(control, (/** @type {State} */ state) => state.columns === isTurned);
  });

const sizeControls = () => [
  ...sideSteppers("ax", "x", false),
  ...sideSteppers("aw", "W", false),
  ...sideSteppers("aw", "W", true),
  ...sideSteppers("ax", "i", true),
];

/** @type {[boolean, string][]} */
const NOTATIONS = [
  [false, "x · W + b"],
  [true, "o = Wi + b"],
];

/**
 * Its trace is null while the inner sizes differ.
 * @param {Matrix} x
 * @param {Matrix} w
 * @param {boolean} teachesShapes
 * @returns {Scene<State, Pass | null>}
 */
function matrixScene(x, w, teachesShapes) {
  const fields = fieldsFor(x, w);
  const settings = settingsOf(fields);
  const layerControls = () => [choice(t("affine.notation"), NOTATIONS, settings.columns), activationMenu(settings.act)];
  const [controls, others] = teachesShapes ? [sizeControls, layerControls] : [layerControls, sizeControls];
  return {
    example: true,
    fields,
    needs: ({ ax, aw, ab, act }) => [ax, aw, ab, act],
    async load(state, signal) {
      const request = { ...requestOf(state), activation: state.act };
      return state.ax[0].length === state.aw.length ? passOf(request, await post("affine", request, signal)) : null;
    },
    timeline: (_, pass) => (pass ? cellByCell(pass) : { count: 1, unit: "unit.cell" }),
    describe: (state, pass, at) => (pass ? describeProduct(state, pass, at, teachesShapes) : describeMismatch(state)),
    arrays: matrixArrays(teachesShapes),
    controls: () => [numbersButton(), ...controls()],
    more: () => [section(t("more.layer"), ...others())],
  };
}

export const product = matrixScene(fold([1, 2, 3, 4], 2), fold([5, 6, 7, 8], 2), false);
export const shapes = matrixScene(fold([1, 2, 3, 4, 5, 6], 3), fold([1, 0, 0, 1, 2, -1], 2), true);
