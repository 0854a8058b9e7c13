// The buttons that all of Backprop's scenes have.

import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { sceneStore } from "../../core/store.js";
import { timelineOf } from "../../model/showing.js";
import { button, enabledWhen, pressedWhen } from "../../ui/controls/controls.js";
import { div } from "../../ui/dom.js";
import { descended, nudgedWeight, nudgeToggled, reset } from "./presses.js";

/** @import { Store } from "../../core/store.js" */
/** @import { State } from "./fields.js" */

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

export const learningButtons = () =>
  div(
    "row wrap",
    pressedWhen(button(t("backprop.nudge"), nudge), isNudging),
    enabledWhen(button(t("backprop.step"), descend), (/** @type {State} */ state) => state.descents < LIMITS.DESCENTS),
    enabledWhen(
      button(t("backprop.reset"), () => store.edit(reset(store.state) ?? {})),
      reset,
    ),
  );
