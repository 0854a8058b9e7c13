// Words with their emphasis: *this* is bold, [+this] is orange and [-this] is blue.
// A mark with a word joiner after it is only itself.

import { spell } from "../core/i18n.js";
import { el } from "./dom.js";

/** @import { Words } from "../core/words.js" */

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * @param {Element} element
 * @param {Words} words
 */
export function setRichText(element, words) {
  const text = spell(words);
  if (shown.get(element) === text) return;
  shown.set(element, text);
  // A line must not break between a number and the Japanese word that counts it.
  const parts = text
    .replace(/(\d) (?=[ぁ-鿿])/g, "$1\u00a0")
    .split(/(\*(?!\u2060)(?:[^*]|\*\u2060)+\*(?!\u2060)|\[[+-][^\]]+\])/)
    .map((part) => part.replaceAll("\u2060", ""))
    .map((part, index) => {
      if (index % 2 === 0) return part;
      if (part[0] === "*") return el("strong", {}, part.slice(1, -1));
      return el("strong", { class: part[1] === "+" ? "positive" : "negative" }, part.slice(2, -1));
    });
  element.replaceChildren(...parts);
}
