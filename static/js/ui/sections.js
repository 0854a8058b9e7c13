// The sections of the More menu, and the controls that the opening view does not show.

import { times } from "../core/arrays.js";
import { div, el } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { LIMITS } from "../core/limits.js";
import { attempt } from "./alert.js";
import { openCamera } from "./camera.js";
import { button, labelled, numberField, segments, setting, stepper, toggle } from "./controls.js";
import { ifItFits, PAIRS, randomFilter } from "./layer-controls.js";
import { modeChoice, sideOf, sizeChoice } from "./picture-controls.js";
import { reread } from "./upload.js";

/** @import { Setting } from "./controls.js" */
/** @import { State } from "../core/state.js" */

/** @param {string} key Its title. @param {Node[]} controls */
export const section = (key, ...controls) => el("section", {}, el("h2", {}, t(key)), ...controls);

export const cameraButton = () => button(t("camera"), () => attempt(openCamera));

/** Sets the height and the width apart. @param {keyof typeof PAIRS} name */
function sideSteppers(name) {
  const { get, set, range } = PAIRS[name];
  const sides = ["height", "width"].map((label, axis) => {
    /** @type {Setting<number>} */
    const one = { get: (state) => get(state)[axis], set: (side, state) => set(get(state).with(axis, side), state) };
    return stepper(t(label), one, range[0], range[1]);
  });
  return labelled(t(name), ...sides);
}

/** @type {Setting<number>} */
const FILTER_COUNT = {
  get: (state) => state.w.length,
  set: (count, /** @type {State} */ state) => ({
    w: times(count, (n) => state.w[n] ?? randomFilter(state)),
    b: times(count, (n) => state.b[n] ?? 0),
    filter: Math.min(state.filter, count - 1),
  }),
};

/** @type {Setting<boolean>} */
const SAME = {
  get: (state) => state.pad === "same",
  set: (on, state) => ifItFits(state, { pad: on ? "same" : [0, 0] }),
};

/** For views that show one filter at a time. */
export function filterChooser() {
  /** @type {Setting<number>} */
  const chosen = {
    get: (state) => state.filter + 1,
    set: (number, state) => (number <= state.w.length ? { filter: number - 1 } : null),
  };
  return stepper(t("filter"), chosen, 1, LIMITS.FILTERS, (state) => `${state.filter + 1} / ${state.w.length}`);
}

/** @param {Node[]} extras */
export const layerSection = (...extras) =>
  el(
    "section",
    { class: "tall" },
    el("h2", {}, t("more.layer")),
    stepper(t("filters"), FILTER_COUNT, 1, LIMITS.FILTERS),
    ...Object.keys(PAIRS).map(sideSteppers),
    div("column", toggle(t("same"), SAME), toggle(t("flip"), setting("flip"))),
    ...extras,
  );

export function pictureSection() {
  const bounds = { least: 1, most: LIMITS.SIDE, whole: true };
  const tops = segments(
    [16, 255].map((top) => [top, `0–${top}`]),
    (state) => state.top,
    (top) => attempt(() => reread({ top })),
  );
  return section(
    "more.picture",
    labelled(
      t("grid"),
      sizeChoice(),
      numberField(t("grid"), bounds, sideOf, (size) => reread({ size })),
    ),
    labelled(t("mode"), modeChoice()),
    labelled(t("values"), tops),
    div("row", cameraButton()),
  );
}
