// The controls of the convolution that the views share.

import { same } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { ACTIVATIONS, NAMED_PADS, PAD_MODES } from "../../core/state.js";
import { store } from "../../core/store.js";
import { filterSize, inputOf, isSignal, paddingOf, shortestPad, windowFits, withFilters } from "../../model/layer.js";
import { PRESETS, presetFilters, presetOf, randomWeights } from "../../model/presets.js";
import { groupCounts, randomFilter, withFiltersInGroup, withGroups, withSize } from "../../model/reshaping.js";
import { div, el } from "../dom.js";
import { Grid } from "../grid/grid.js";
import {
  choice,
  choose,
  enabledWhen,
  keptWhenSaved,
  labelled,
  SHARED,
  section,
  segments,
  shownWhen,
  stepper,
  toggle,
} from "./controls.js";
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

/** @param {State} state */
const isUneven = (state) => paddingOf(state).some(([before, after]) => before !== after);

/**
 * Settings that have a height and a width.
 * @type {Record<"size" | "stride" | "pad" | "dilation", Sides<State>>}
 */
const PAIRS = {
  size: {
    label: "size",
    text: (state) => !isSignal(state) && filterSize(state).join("×"),
    get: filterSize,
    set: (size, state) => ifItFits(state, withSize(state, size)),
    range: [1, LIMITS.FILTER_SIDE],
  },
  stride: { ...SHARED.stride, label: "stride", range: [1, LIMITS.STRIDE] },
  pad: {
    label: "pad",
    text: (state) => (typeof state.pad === "string" ? state.pad : isUneven(state) && t("pad.uneven")),
    get: (state) => paddingOf(state).map((sides) => Math.min(Math.max(...sides), LIMITS.PAD)),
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
export const pairStepper = (name) => together({ ...PAIRS[name], isSignal });

/** @param {import("../../types.js").Matrix} values */
const icon = (values) => new Grid().show({ values, kind: "icon" }).element;

/** @param {string} name */
function presetItem(name) {
  const picture = icon(presetFilters(name, 1, [3, 3])[0][0]);
  const chosen = (/** @type {State} */ state) => presetOf(state) === name;
  return menuItem({ name: t(`preset.${name}`), about: t(`preset.${name}.about`), picture, chosen }, () => {
    const { state } = store;
    const { side } = PRESETS[name];
    const size = side ? [isSignal(state) ? 1 : side, side] : filterSize(state);
    store.edit(withFilters(state, presetFilters(name, state.w[0].length, size, state.groups)));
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
  const text = (/** @type {State} */ state) => `${state.filter + 1} / ${state.w.length}`;
  return keptWhenSaved(shownWhen(stepper(t("filter"), chosen, 1, LIMITS.FILTERS, text), ({ w }) => w.length > 1));
}

function filterCount() {
  /** @type {Setting<State, number>} */
  const inGroup = {
    get: ({ w, groups }) => w.length / groups,
    set: (count, state) => withFiltersInGroup(state, count),
  };
  return stepper(t("filters"), inGroup, 1, LIMITS.FILTERS, ({ w }) => String(w.length));
}

/** It steps through the numbers that share the channels equally. */
function groupCount() {
  /** @type {Setting<State, number>} */
  const place = {
    get: (state) => groupCounts(state).indexOf(state.groups),
    set: (at, state) => (at < groupCounts(state).length ? withGroups(state, groupCounts(state)[at]) : null),
  };
  const text = (/** @type {State} */ { groups, w }) =>
    groups > 1 && w[0].length === 1 ? t("groups.depthwise", { groups }) : String(groups);
  return shownWhen(stepper(t("groups"), place, 0, LIMITS.CHANNELS, text), (state) => inputOf(state).length > 1);
}

function padPresets() {
  /** @type {Setting<State, string>} */
  const named = {
    get: ({ pad }) => (same(pad, [0, 0]) ? "valid" : String(pad)),
    set: (name, state) => ifItFits(state, { pad: NAMED_PADS.find((known) => known === name) ?? [0, 0] }),
  };
  const names = ["valid", ...NAMED_PADS];
  const buttons = segments(
    names.map((name) => [name, name]),
    named.get,
    (name) => choose(named, name),
  );
  for (const [n, button] of buttons.querySelectorAll("button").entries()) {
    button.title = t(`pad.${names[n]}`);
    enabledWhen(button, (state) => named.set(names[n], state));
  }
  return labelled(t("pad"), buttons);
}

/**
 * The padding before and after the pixels of one direction.
 * @param {string[]} names
 * @param {number} axis
 */
function padEnds(names, axis) {
  const steppers = names.map((name, end) => {
    /** @type {Setting<State, number>} */
    const one = {
      get: (state) => paddingOf(state)[axis][end],
      set(amount, state) {
        const old = paddingOf(state);
        const sides = old.with(axis, old[axis].with(end, amount));
        return ifItFits(state, { pad: shortestPad(sides.map((ends) => ends.map((n) => Math.min(n, LIMITS.PAD)))) });
      },
    };
    return stepper(t(`pad.${name}`), one, 0, LIMITS.PAD);
  });
  return shownWhen(div("field pad-ends", el("span"), ...steppers), (state) => axis || !isSignal(state));
}

const padControls = () => [
  padPresets(),
  padEnds(["top", "bottom"], 0),
  padEnds(["left", "right"], 1),
  choice(
    t("padMode"),
    PAD_MODES.map((mode) => [mode, t(`padMode.${mode}`)]),
    SHARED.pad_mode,
  ),
];

/**
 * For the More menu.
 * @param {Node[]} extras
 */
export function layerSection(...extras) {
  const element = section(
    t("more.layer"),
    filterCount(),
    groupCount(),
    ...[PAIRS.size, PAIRS.stride, PAIRS.dilation].map((sides) => apart({ ...sides, isSignal })),
    ...padControls(),
    toggle(t("flip"), SHARED.flip),
    ...extras,
  );
  element.className = "tall";
  return element;
}
