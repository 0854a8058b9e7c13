// Controls that keep themselves equal to the state.

import { t } from "../../core/i18n.js";
import { format } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { SCENE_FIELDS } from "../../core/state.js";
import { sceneStore, store } from "../../core/store.js";
import { parseNumber } from "../../model/parse.js";
import { attempt } from "../alert.js";
import { div, el, setAttribute, setText } from "../dom.js";

/** @import { Field } from "../../core/fields.js" */
/** @import { State } from "../../core/state.js" */
/** @import { With } from "../../types.js" */
/** @import { Attributes } from "../dom.js" */

/**
 * @template S The state.
 * @template T
 * @typedef {object} Setting
 * @property {(state: S) => T} get
 * @property {(value: T, state: S) => Partial<S> | null} set The change to make, or null if that value is impossible.
 */

/** @type {WeakMap<Element, ((state: never) => void)[]>} */
const refreshers = new WeakMap();

/**
 * Calls `refresh` now, and after every change while the element is on the page.
 * @template {Element} E
 * @template {State} S
 * @param {E} element
 * @param {(state: S) => void} refresh
 */
export function live(element, refresh) {
  element.setAttribute("data-live", "");
  refreshers.set(element, [...(refreshers.get(element) ?? []), refresh]);
  refresh(/** @type {S} */ (store.state));
  return element;
}

/** @param {State} state One whose scene made the controls that are on the page. */
export function refreshControls(state) {
  for (const element of document.querySelectorAll("[data-live]")) {
    for (const refresh of refreshers.get(element) ?? []) refresh(/** @type {never} */ (state));
  }
}

/**
 * A setting for each of these link keys, as it is.
 * @template {Record<string, Field<any>>} F
 * @param {F} fields
 */
export function settingsOf(fields) {
  const settingFor = (/** @type {string} */ key) => ({
    get: (/** @type {object} */ state) => Reflect.get(state, key),
    set: (/** @type {unknown} */ value) => ({ [key]: value }),
  });
  const settings = Object.fromEntries(Object.keys(fields).map((key) => [key, settingFor(key)]));
  return /** @type {{ [K in keyof F]: Setting<With<F>, F[K]["initial"]> }} */ (/** @type {unknown} */ (settings));
}

export const SHARED = settingsOf(SCENE_FIELDS);

/**
 * @template {State} S
 * @template T
 * @param {Setting<S, T>} setting
 * @param {T} value
 */
export function choose({ set }, value) {
  const scene = /** @type {ReturnType<typeof sceneStore<S>>} */ (sceneStore());
  const patch = set(value, scene.state);
  if (patch) scene.edit(patch);
}

/**
 * @param {string | Node} label
 * @param {(event: MouseEvent) => unknown} press
 * @param {Attributes} [attributes]
 */
export function button(label, press, attributes = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => element.ariaDisabled !== "true" && press(event);
  const element = el("button", { type: "button", onclick, ...attributes }, label);
  return element;
}

/**
 * @param {string} name
 * @param {(holds: boolean) => string | boolean} valueFor
 */
const attributeWhen =
  (name, valueFor) =>
  /**
   * @template {State} S
   * @param {HTMLElement} element
   * @param {(state: S) => unknown} test
   */
  (element, test) =>
    live(element, (/** @type {S} */ state) => setAttribute(element, name, valueFor(Boolean(test(state)))));

/** Unlike `disabled`, this lets a button keep the focus. */
export const enabledWhen = attributeWhen("aria-disabled", (holds) => !holds && "true");
export const shownWhen = attributeWhen("hidden", (holds) => !holds);
export const pressedWhen = attributeWhen("aria-pressed", String);

/**
 * Marks a control for a phone's one row of buttons. The others wait behind Settings.
 * @param {HTMLElement} control
 */
export function mainControl(control) {
  control.classList.add("main-control");
  return control;
}

/**
 * Marks a control that needs only recorded replies. A saved file has none of a scene's other controls.
 * @param {HTMLElement} control
 */
export function keptWhenSaved(control) {
  control.classList.add("kept-when-saved");
  return control;
}

/**
 * @param {string} label
 * @param {Node[]} controls
 */
export const labelled = (label, ...controls) =>
  el("div", { class: "field", role: "group", "aria-label": label }, el("span", {}, label), ...controls);

/**
 * A part of the More menu.
 * @param {string} title
 * @param {Node[]} controls
 */
export const section = (title, ...controls) => el("section", {}, el("h2", {}, title), ...controls);

/**
 * @template {State} S
 * @param {string} label
 * @param {(state: S) => boolean} isOn
 * @param {() => unknown} press
 */
export const switchButton = (label, isOn, press) => pressedWhen(button(label, press, { class: "switch" }), isOn);

/**
 * @template {State} S
 * @param {string} label
 * @param {Setting<S, boolean>} on
 */
export const toggle = (label, on) =>
  switchButton(label, on.get, () => choose(on, !on.get(/** @type {S} */ (store.state))));

/**
 * Buttons side by side, of which one is pressed.
 * @template {State} S
 * @template T
 * @param {[T, string][]} options
 * @param {(state: S) => T} get
 * @param {(value: T) => unknown} pick
 */
export function segments(options, get, pick) {
  const segment = (/** @type {[T, string]} */ [value, label]) =>
    pressedWhen(
      button(label, () => pick(value)),
      (/** @type {S} */ state) => get(state) === value,
    );
  return div("segments", ...options.map(segment));
}

/**
 * @template {State} S
 * @template T
 * @param {string} label
 * @param {[T, string][]} options
 * @param {Setting<S, T>} chosen
 */
export const choice = (label, options, chosen) =>
  labelled(
    label,
    segments(options, chosen.get, (value) => choose(chosen, value)),
  );

/**
 * − value +. It cannot leave its range, or reach a value that `count.set` finds impossible.
 * @template {State} S
 * @param {string} label
 * @param {Setting<S, number>} count
 * @param {number} least
 * @param {number} most
 * @param {(state: S) => string} [text]
 */
export function stepper(label, count, least, most, text = (state) => String(count.get(state))) {
  const side = (/** @type {number} */ change, /** @type {string} */ sign, /** @type {string} */ name) => {
    const next = (/** @type {S} */ state) => count.get(state) + change;
    // A pasted array may be beyond the range, and can still move towards it.
    const isAllowed = (/** @type {S} */ state) => (change < 0 ? next(state) >= least : next(state) <= most);
    const press = button(sign, () => choose(count, next(/** @type {S} */ (store.state))), {
      "aria-label": t(name, { label }),
    });
    return enabledWhen(press, (/** @type {S} */ state) => isAllowed(state) && count.set(next(state), state));
  };
  const value = el("span");
  live(value, (/** @type {S} */ state) => setText(value, text(state)));
  return labelled(label, div("stepper", side(-1, "−", "less"), value, side(1, "+", "greater")));
}

/**
 * A typed number, taken on Enter or on leaving the field.
 * @template {State} S
 * @param {string} label
 * @param {{ least: number, most: number, whole?: boolean }} bounds
 * @param {(state: S) => number} get
 * @param {(value: number) => unknown} take
 */
export function numberField(label, { least, most, whole }, get, take) {
  const field = el("input", { type: "text", size: 5, inputmode: "decimal", "aria-label": label });
  field.onchange = () => {
    const typed = field.value;
    field.value = format(get(/** @type {S} */ (store.state)));
    field.blur();
    if (!typed.trim()) return;
    attempt(async () => {
      const value = parseNumber(typed);
      if (value < least || value > most || (whole && !Number.isInteger(value))) {
        throw new Problem(whole ? "whole_range" : "range", { least, most });
      }
      await take(value);
    });
  };
  return live(field, (/** @type {S} */ state) => {
    if (document.activeElement !== field) field.value = format(get(state));
  });
}
