// Controls that keep themselves equal to the state.

import { div, el, setAttribute, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { format } from "../core/numbers.js";
import { Problem } from "../core/problem.js";
import { store } from "../core/store.js";
import { attempt, loaded } from "./alert.js";

/** @import { Attributes } from "../core/dom.js" */
/** @import { Patch } from "../core/store.js" */

/**
 * @template T
 * @typedef {object} Setting
 * @property {(state: any) => T} get
 * @property {(value: T, state: any) => Patch | null} set The change to make, or null if that value is impossible.
 */

/** @type {WeakMap<Element, (state: any) => void>} */
const refreshers = new WeakMap();

/** Calls `refresh` now, and after every change while the element is on the page.
 * @template {Element} E @param {E} element @param {(state: any) => void} refresh */
export function live(element, refresh) {
  element.setAttribute("data-live", "");
  refreshers.set(element, refresh);
  refresh(store.state);
  return element;
}

export function refreshControls() {
  for (const element of document.querySelectorAll("[data-live]")) refreshers.get(element)?.(store.state);
}

/** A key of the state, as it is. @param {string} key @returns {Setting<any>} */
export const setting = (key) => ({ get: (state) => state[key], set: (value) => ({ [key]: value }) });

/** @template T @param {Setting<T>} setting @param {T} value */
export function choose({ set }, value) {
  const patch = set(value, store.state);
  if (patch) store.edit(patch);
}

/** @param {string | Node} label @param {(event: MouseEvent) => unknown} press @param {Attributes} [attributes] */
export function button(label, press, attributes = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => element.ariaDisabled !== "true" && press(event);
  const element = el("button", { type: "button", onclick, ...attributes }, label);
  return element;
}

/** Unlike `disabled`, this lets the button keep the focus.
 * @param {HTMLElement} element @param {(state: any) => unknown} enabled */
export const enabledWhen = (element, enabled) =>
  live(element, (state) => setAttribute(element, "aria-disabled", !enabled(state) && "true"));

/** @param {HTMLElement} element @param {(state: any) => unknown} shown */
export const shownWhen = (element, shown) => live(element, (state) => setAttribute(element, "hidden", !shown(state)));

/** @param {HTMLElement} element @param {(state: any) => boolean} pressed */
export const pressedWhen = (element, pressed) =>
  live(element, (state) => setAttribute(element, "aria-pressed", String(pressed(state))));

/** @param {string} label @param {Node[]} controls */
export const labelled = (label, ...controls) =>
  el("div", { class: "field", role: "group", "aria-label": label }, el("span", {}, label), ...controls);

/** @param {string} label @param {Setting<boolean>} on */
export const toggle = (label, on) =>
  pressedWhen(
    button(label, () => choose(on, !on.get(store.state)), { class: "switch" }),
    on.get,
  );

/** Buttons side by side, of which one is pressed.
 * @template T @param {[T, string][]} options @param {(state: any) => T} get @param {(value: T) => unknown} pick */
export function segments(options, get, pick) {
  const segment = (/** @type {[T, string]} */ [value, label]) =>
    pressedWhen(
      button(label, () => pick(value)),
      (state) => get(state) === value,
    );
  return div("segments", ...options.map(segment));
}

/** @template T @param {string} label @param {[T, string][]} options @param {Setting<T>} chosen */
export const choice = (label, options, chosen) =>
  labelled(
    label,
    segments(options, chosen.get, (value) => choose(chosen, value)),
  );

/** − value +. It cannot reach a value that is out of range, or that `count.set` finds impossible.
 * @param {string} label @param {Setting<number>} count @param {number} least @param {number} most
 * @param {(state: any) => string} [text] */
export function stepper(label, count, least, most, text = (state) => String(count.get(state))) {
  const side = (/** @type {number} */ change, /** @type {string} */ sign, /** @type {string} */ name) => {
    const next = (/** @type {unknown} */ state) => count.get(state) + change;
    const press = button(sign, () => choose(count, next(store.state)), { "aria-label": t(name, { label }) });
    return enabledWhen(press, (state) => next(state) >= least && next(state) <= most && count.set(next(state), state));
  };
  const value = el("span");
  live(value, (state) => setText(value, text(state)));
  return labelled(label, div("stepper", side(-1, "−", "less"), value, side(1, "+", "greater")));
}

/** @param {string} typed */
export const typedNumber = async (typed) => (await loaded(import("../core/parse.js"))).parseNumber(typed);

/** A typed number, taken on Enter or on leaving the field.
 * @param {string} label @param {{ least: number, most: number, whole?: boolean }} bounds
 * @param {(state: any) => number} get @param {(value: number) => unknown} take */
export function numberField(label, { least, most, whole }, get, take) {
  const field = el("input", { type: "text", size: 5, inputmode: "decimal", "aria-label": label });
  field.onchange = () =>
    attempt(async () => {
      const typed = field.value;
      field.value = format(get(store.state));
      field.blur();
      if (!typed.trim()) return;
      const value = await typedNumber(typed);
      if (value < least || value > most || (whole && !Number.isInteger(value))) {
        throw new Problem(whole ? "whole_range" : "range", { least, most });
      }
      await take(value);
    });
  return live(field, (state) => {
    if (document.activeElement !== field) field.value = format(get(state));
  });
}
