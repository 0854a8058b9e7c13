// The controls of the convolution that the views share.

import { times } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { ACTIVATIONS } from "../../core/state.js";
import { store } from "../../core/store.js";
import { filterSize, inputOf, padSides, windowFits, withFilters } from "../../model/layer.js";
import { PRESETS, presetFilters, presetOf, randomWeights, resizedFilters } from "../../model/presets.js";
import { div } from "../dom.js";
import { Grid } from "../grid/grid.js";
import { choose, labelled, SHARED, section, stepper, toggle } from "./controls.js";
import { menu, menuItem } from "./menu.js";
import { apart, together } from "./side-steppers.js";

/** @import { Patch, State } from "../../core/state.js" */
/** @import { Setting } from "./controls.js" */
/** @import { Sides } from "./side-steppers.js" */

/**
 * @param {State} state
 * @param {Patch} patch
 */
const ifItFits = (state, patch) => (windowFits({ ...state, ...patch }, inputOf(state)) ? patch : null);

/**
 * Settings that have a height and a width.
 * @type {Record<"size" | "stride" | "pad" | "dilation", Sides<State>>}
 */
const PAIRS = {
  size: {
    label: "size",
    text: (state) => filterSize(state).join("×"),
    get: filterSize,
    set: (size, state) => ifItFits(state, { w: resizedFilters(state, size) }),
    range: [1, LIMITS.FILTER_SIDE],
  },
  stride: { ...SHARED.stride, label: "stride", range: [1, LIMITS.STRIDE] },
  pad: {
    label: "pad",
    text: ({ pad }) => typeof pad === "string" && pad,
    get: ({ pad }) => (typeof pad === "string" ? [0, 0] : padSides(pad).map((sides) => Math.max(...sides))),
    set: (pad, state) => ifItFits(state, { pad }),
    range: [0, LIMITS.PAD],
  },
  dilation: {
    label: "dilation",
    get: (state) => state.dilation,
    set: (dilation, state) => ifItFits(state, { dilation }),
    range: [1, LIMITS.DILATION],
  },
};

/** @param {keyof typeof PAIRS} name */
export const pairStepper = (name) => together(PAIRS[name]);

/** @param {State} state */
const randomFilter = (state) => times(state.w[0].length, () => randomWeights(filterSize(state)));

/** @param {import("../../types.js").Matrix} values */
const icon = (values) => new Grid().show({ values, kind: "icon" }).element;

/** @param {string} name */
function presetItem(name) {
  const picture = icon(presetFilters(name, 1, [3, 3])[0][0]);
  const chosen = (/** @type {State} */ state) => presetOf(state) === name;
  return menuItem({ name: t(`preset.${name}`), about: t(`preset.${name}.about`), picture, chosen }, () => {
    const { state } = store;
    const { side } = PRESETS[name];
    store.edit(withFilters(state, presetFilters(name, state.w[0].length, side ? [side, side] : filterSize(state))));
  });
}

function randomItem() {
  const about = { name: t("preset.random"), about: t("preset.random.about"), picture: icon(randomWeights([3, 3])) };
  return menuItem(about, () => store.edit({ w: store.state.w.map(() => randomFilter(store.state)), spare: null }));
}

/** @param {() => Node[]} [extras] More lines for the menu. */
export const presetMenu = (extras = () => []) =>
  labelled(
    t("filters"),
    menu(
      (state) => t(`preset.${presetOf(state) ?? "own"}`),
      () => [...Object.keys(PRESETS).map(presetItem), randomItem(), ...extras()],
    ),
  );

/**
 * @template {State} S
 * @param {Setting<S, string>} chosen
 */
export function activationMenu(chosen) {
  const item = (/** @type {string} */ name) =>
    menuItem(
      {
        name: t(`activation.${name}`),
        about: t(`activation.${name}.formula`, { u: "u" }),
        chosen: (/** @type {S} */ state) => chosen.get(state) === name,
      },
      () => choose(chosen, name),
    );
  return labelled(
    t("activation"),
    menu(
      (/** @type {S} */ state) => t(`activation.${chosen.get(state)}`),
      () => ACTIVATIONS.map(item),
    ),
  );
}

/** For views that show one filter at a time. */
export function filterChooser() {
  /** @type {Setting<State, number>} */
  const chosen = {
    get: (state) => state.filter + 1,
    set: (number, state) => (number <= state.w.length ? { filter: number - 1 } : null),
  };
  return stepper(t("filter"), chosen, 1, LIMITS.FILTERS, (state) => `${state.filter + 1} / ${state.w.length}`);
}

/** @type {Setting<State, number>} */
const FILTER_COUNT = {
  get: (state) => state.w.length,
  set: (count, state) => ({
    w: times(count, (n) => state.w[n] ?? randomFilter(state)),
    b: times(count, (n) => state.b[n] ?? 0),
    filter: Math.min(state.filter, count - 1),
  }),
};

/** @type {Setting<State, boolean>} */
const SAME = {
  get: (state) => state.pad === "same",
  set: (on, state) => ifItFits(state, { pad: on ? "same" : [0, 0] }),
};

/**
 * For the More menu.
 * @param {Node[]} extras
 */
export function layerSection(...extras) {
  const element = section(
    t("more.layer"),
    stepper(t("filters"), FILTER_COUNT, 1, LIMITS.FILTERS),
    ...Object.values(PAIRS).map(apart),
    div("column", toggle(t("same"), SAME), toggle(t("flip"), SHARED.flip)),
    ...extras,
  );
  element.className = "tall";
  return element;
}
