// The controls of the convolution that the views share.

import { times, zeros } from "../core/arrays.js";
import { t } from "../core/i18n.js";
import { filterSize, windowFits } from "../core/layer.js";
import { LIMITS } from "../core/limits.js";
import { PRESETS, presetFilters, presetOf, randomWeights, resizedFilters } from "../core/presets.js";
import { ACTIVATIONS } from "../core/state.js";
import { store } from "../core/store.js";
import { choose, labelled, setting, stepper } from "./controls.js";
import { Grid } from "./grid.js";
import { menu, menuItem } from "./menu.js";

/** @import { Setting } from "./controls.js" */
/** @import { State } from "../core/state.js" */

/** @param {State} state @param {Partial<State>} patch */
export const ifItFits = (state, patch) => (windowFits({ ...state, ...patch }) ? patch : null);

/** @param {State} state */
const padOf = ({ pad }) => (pad === "same" ? [0, 0] : pad);

/** Settings that have a height and a width. @type {Record<string, Setting<number[]> & { range: number[] }>} */
export const PAIRS = {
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

/** Other filters. If they are too large for the picture, padding makes room. @param {State} state @param {State["w"]} w */
export const withFilters = (state, w, b = zeros(w.length), filter = 0) => ({
  w,
  b,
  filter,
  pad: windowFits({ ...state, w }) ? state.pad : /** @type {const} */ ("same"),
});

/** @param {State} state */
export const randomFilter = (state) => times(state.x.length, () => randomWeights(filterSize(state)));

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
