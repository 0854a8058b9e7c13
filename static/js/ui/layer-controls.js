// The controls of the convolution that the views share.

import { times, zeros } from "../core/arrays.js";
import { div, el } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { filterSize, windowFits } from "../core/layer.js";
import { LIMITS } from "../core/limits.js";
import { PRESETS, presetFilters, presetOf, randomWeights, resizedFilters } from "../core/presets.js";
import { ACTIVATIONS } from "../core/state.js";
import { store } from "../core/store.js";
import { choose, labelled, setting, stepper, toggle } from "./controls.js";
import { Grid } from "./grid.js";
import { menu, menuItem } from "./menu.js";

/** @import { Setting } from "./controls.js" */
/** @import { State } from "../core/state.js" */

/** @param {State} state @param {Partial<State>} patch */
const ifItFits = (state, patch) => (windowFits({ ...state, ...patch }) ? patch : null);

/** @param {State} state */
const padOf = ({ pad }) => (pad === "same" ? [0, 0] : pad);

/** Settings that have a height and a width. @type {Record<string, Setting<number[]> & { range: number[] }>} */
const PAIRS = {
  size: {
    get: filterSize,
    set: (size, state) => ifItFits(state, { w: resizedFilters(state, size) }),
    range: [1, LIMITS.FILTER_SIDE],
  },
  stride: { ...setting("stride"), range: [1, LIMITS.STRIDE] },
  pad: { get: padOf, set: (pad, state) => ifItFits(state, { pad }), range: [0, LIMITS.PAD] },
  dilation: {
    get: (state) => state.dilation,
    set: (dilation, state) => ifItFits(state, { dilation }),
    range: [1, LIMITS.DILATION],
  },
};

/** Sets the height and the width together. @param {keyof typeof PAIRS} name */
export function pairStepper(name) {
  const { get, set, range } = PAIRS[name];
  const text = (/** @type {State} */ state) => {
    if (name === "pad" && state.pad === "same") return "same";
    return (name === "size" ? get(state) : [...new Set(get(state))]).join("×");
  };
  /** @type {Setting<number>} */
  const both = { get: (state) => Math.max(...get(state)), set: (side, state) => set([side, side], state) };
  return stepper(t(name), both, range[0], range[1], text);
}

/** Sets them apart. @param {keyof typeof PAIRS} name */
function sideSteppers(name) {
  const { get, set, range } = PAIRS[name];
  const sides = ["height", "width"].map((label, axis) => {
    /** @type {Setting<number>} */
    const one = { get: (state) => get(state)[axis], set: (side, state) => set(get(state).with(axis, side), state) };
    return stepper(t(label), one, range[0], range[1]);
  });
  return labelled(t(name), ...sides);
}

/** Other filters. If they are too large for the picture, padding makes room. @param {State} state @param {State["w"]} w */
export const withFilters = (state, w, b = zeros(w.length), filter = 0) => ({
  w,
  b,
  filter,
  pad: windowFits({ ...state, w }) ? state.pad : /** @type {const} */ ("same"),
});

/** @param {State} state */
const randomFilter = (state) => times(state.x.length, () => randomWeights(filterSize(state)));

/** @param {string} name */
function presetItem(name) {
  const picture = new Grid({ kind: "icon" }).show({ values: presetFilters(name, 1, [3, 3])[0][0] }).element;
  const chosen = (/** @type {State} */ state) => presetOf(state) === name;
  return menuItem({ name: t(`preset.${name}`), about: t(`preset.${name}.about`), picture, chosen }, () => {
    const { state } = store;
    const { side } = PRESETS[name];
    store.edit(withFilters(state, presetFilters(name, state.x.length, side ? [side, side] : filterSize(state))));
  });
}

/** @param {Node[]} extras */
function presetItems(extras) {
  const picture = new Grid({ kind: "icon" }).show({ values: randomWeights([3, 3]) }).element;
  const random = menuItem({ name: t("preset.random"), about: t("preset.random.about"), picture }, () => {
    const { state } = store;
    store.edit({ w: state.w.map(() => randomFilter(state)) });
  });
  return [...Object.keys(PRESETS).map(presetItem), random, ...extras];
}

/** @param {() => Node[]} [extras] More lines for the menu. */
export const presetMenu = (extras = () => []) =>
  labelled(
    t("filters"),
    menu(
      (state) => t(`preset.${presetOf(state) ?? "own"}`),
      () => presetItems(extras()),
    ),
  );

/** @param {string} [key] Where the state holds it. */
export function activationMenu(key = "activation") {
  const chosen = setting(key);
  const item = (/** @type {string} */ name) =>
    menuItem(
      {
        name: t(`activation.${name}`),
        about: t(`activation.${name}.formula`, { u: "u" }),
        chosen: (state) => chosen.get(state) === name,
      },
      () => choose(chosen, name),
    );
  return labelled(
    t("activation"),
    menu(
      (state) => t(`activation.${chosen.get(state)}`),
      () => ACTIVATIONS.map(item),
    ),
  );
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
    el("h3", {}, t("more.layer")),
    stepper(t("filters"), FILTER_COUNT, 1, LIMITS.FILTERS),
    ...Object.keys(PAIRS).map(sideSteppers),
    div("column", toggle(t("same"), SAME), toggle(t("flip"), setting("flip"))),
    ...extras,
  );
