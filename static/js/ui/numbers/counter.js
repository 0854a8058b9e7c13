// − value +, where the value can also be typed. It is not tied to the store, as the toolbar's steppers are.

import { clamp } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { button, labelled } from "../controls/controls.js";
import { div, el, setAttribute, setStyle } from "../dom.js";

/** @typedef {{ value: number, least: number, most: number, text?: string }} Reading */

/** @type {Record<string, number>} */
const NUDGES = { ArrowUp: 1, ArrowDown: -1 };

/**
 * @param {string} label
 * @param {(value: number) => void} take
 */
export function counter(label, take) {
  /** @type {Reading} */
  let now = { value: 0, least: 0, most: 0 };
  const field = el("input", { type: "text", inputmode: "numeric", autocomplete: "off", "aria-label": label });
  const print = () => {
    field.value = now.text ?? String(now.value);
    setStyle(field, { characters: Math.max(2, field.value.length) });
  };
  const typed = () => (field.value.trim() ? Number(field.value.normalize("NFKC")) : Number.NaN);
  const settle = (/** @type {number} */ value) => {
    take(clamp(value, now.least, now.most));
    print();
  };
  const side = (/** @type {number} */ change, /** @type {string} */ sign, /** @type {string} */ name) =>
    button(sign, () => settle(now.value + change), { "aria-label": t(name, { label }), tabindex: -1 });
  const [less, greater] = [side(-1, "−", "less"), side(1, "+", "greater")];

  field.onfocus = () => field.select();
  field.oninput = () => Number.isInteger(typed()) && typed() >= now.least && typed() <= now.most && take(typed());
  field.onchange = () => (Number.isInteger(typed()) ? settle(typed()) : print());
  field.onkeydown = (event) => {
    if (!(event.key in NUDGES)) return;
    event.preventDefault();
    settle(now.value + NUDGES[event.key]);
  };

  const element = labelled(label, div("stepper", less, field, greater));
  /** @param {Reading} reading */
  function show(reading) {
    now = reading;
    if (document.activeElement !== field) print();
    setAttribute(less, "aria-disabled", now.value <= now.least && !now.text && "true");
    setAttribute(greater, "aria-disabled", now.value >= now.most && "true");
    element.hidden = now.least === now.most && now.value === now.most;
  }
  return { element, show };
}
