// The buttons that all of Backprop's scenes have.

import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { format } from "../../core/numbers.js";
import { sceneStore } from "../../core/store.js";
import { timelineOf } from "../../model/showing.js";
import {
  button,
  choose,
  enabledWhen,
  keptWhenSaved,
  labelled,
  numberField,
  pressedWhen,
  toggle,
} from "../../ui/controls/controls.js";
import { menu, menuItem } from "../../ui/controls/menu.js";
import { div } from "../../ui/dom.js";
import { RATES } from "./fields.js";
import { descended, nudgedWeight, nudgeToggled, reset } from "./presses.js";

/** @import { Store } from "../../core/store.js" */
/** @import { Setting } from "../../ui/controls/controls.js" */
/** @import { State } from "./fields.js" */

const USUAL_RATES = [0.001, 0.01, 0.1, 0.5];

/** @type {Store<State>} */
const store = sceneStore();

function nudge() {
  const timeline = timelineOf(store.state);
  if (timeline) store.set(nudgeToggled(store.state, timeline));
}

function descend() {
  const timeline = timelineOf(store.state);
  if (timeline) store.edit(descended(store.state, timeline));
}

/** @param {State} state */
function isNudging(state) {
  const timeline = timelineOf(state);
  return timeline && nudgedWeight(state, timeline) !== null;
}

/**
 * Every step downhill is taken in the same way, so a change starts them again.
 * @template {"rate" | "hold_bias"} K
 * @param {K} key
 * @returns {Setting<State, State[K]>}
 */
const restarting = (key) => ({ get: (state) => state[key], set: (value) => ({ [key]: value, descents: 0 }) });

const RATE = restarting("rate");

/** @param {number | null} rate */
const rateName = (rate) => (rate === null ? t("backprop.automatic") : format(rate));

/** @param {number | null} rate */
const rateItem = (rate) =>
  menuItem({ name: rateName(rate), chosen: (/** @type {State} */ state) => state.rate === rate }, () =>
    choose(RATE, rate),
  );

function typedRate() {
  const get = (/** @type {State} */ { rate }) => rate ?? USUAL_RATES[2];
  return labelled(
    t("backprop.otherRate"),
    numberField(t("backprop.otherRate"), RATES, get, (rate) => choose(RATE, rate)),
  );
}

export const rateMenu = () =>
  menu(
    (/** @type {State} */ { rate }) => t("backprop.rate", { rate: rateName(rate) }),
    () => [
      ...[null, ...USUAL_RATES].map(rateItem),
      div("learning", typedRate(), toggle(t("backprop.hold"), restarting("hold_bias"))),
    ],
  );

/** @param {Node[]} settings */
export const learningButtons = (...settings) =>
  div(
    "row wrap",
    keptWhenSaved(pressedWhen(button(t("backprop.nudge"), nudge), isNudging)),
    ...settings,
    enabledWhen(button(t("backprop.step"), descend), (/** @type {State} */ state) => state.descents < LIMITS.DESCENTS),
    enabledWhen(
      button(t("backprop.reset"), () => store.edit(reset(store.state) ?? {})),
      reset,
    ),
  );
