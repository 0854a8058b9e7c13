// The catalogues. In a text, {name} is a gap to fill, *this* is bold, [+this] is orange and [-this] is blue.

import { dataFile } from "./api.js";
import { el } from "./dom.js";
import { marked } from "./numbers.js";
import { store } from "./store.js";

/** @import { Facts } from "../types.js" */

/** A pair of texts is the singular and the plural. @type {Record<string, Record<string, string | string[]>>} */
const catalogues = { en: {}, ja: {} };

const THOUSANDS = new Intl.NumberFormat("en");

/** @param {string} lang @param {string} part A file in static/i18n/<lang>/. */
export async function loadText(lang, part) {
  Object.assign(catalogues[lang], await dataFile(`i18n/${lang}/${part}.json`));
}

/** @param {string} key */
export const hasText = (key) => key in catalogues[store.state.lang];

/** @param {string} text @param {Facts} facts */
export const fillIn = (text, facts) =>
  text.replace(/\{(\w+)\}/g, (_, name) => {
    const fact = facts[name];
    if (fact === undefined) throw new ReferenceError(`no "${name}" for: ${text}`);
    if (typeof fact === "string") return fact;
    return Number.isInteger(fact) && fact >= 1000 ? THOUSANDS.format(fact) : marked(fact);
  });

/** @param {string} key @param {Facts} [facts] */
export function t(key, facts = {}) {
  const text = catalogues[store.state.lang][key];
  if (text === undefined) throw new ReferenceError(`no text for ${key}`);
  return fillIn(typeof text === "string" ? text : text[facts.count === 1 ? 0 : 1], facts);
}

/** Japanese puts no space between sentences. @param {(string | false | undefined)[]} sentences */
export const sentences = (...sentences) => sentences.filter(Boolean).join(store.state.lang === "ja" ? "" : " ");

/** @type {WeakMap<Element, string>} */
const said = new WeakMap();

/** Shows a text with its emphasis. @template {Element} E @param {E} element @param {string} text */
export function say(element, text) {
  if (said.get(element) === text) return element;
  said.set(element, text);
  // A line must not break between a number and the Japanese word that counts it.
  const parts = text
    .replace(/(\d) (?=[ぁ-鿿])/g, "$1\u00a0")
    .split(/(\*[^*]+\*|\[[+-][^\]]+\])/)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      if (part[0] === "*") return el("strong", {}, part.slice(1, -1));
      return el("strong", { class: part[1] === "+" ? "positive" : "negative" }, part.slice(2, -1));
    });
  element.replaceChildren(...parts);
  return element;
}
