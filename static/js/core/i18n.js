// The catalogues. In a text, {name} is a gap to fill, *this* is bold, [+this] is orange and [-this] is blue.
// «This» invites a change, so a saved file leaves it out.

import { dataFile } from "./api.js";
import { marked } from "./numbers.js";
import { store } from "./store.js";
import { IS_SAVED } from "./surroundings.js";

/** @import { Facts, Words } from "./words.js" */

/**
 * A pair of texts is the singular and the plural.
 * @type {Record<string, Record<string, string | string[]>>}
 */
const catalogues = {};

const THOUSANDS = new Intl.NumberFormat("en");

/** @param {string} lang */
export async function loadText(lang) {
  catalogues[lang] = await dataFile(`i18n/${lang}.json`);
}

/** @param {string} key */
export const hasText = (key) => catalogues[store.state.lang]?.[key] !== undefined;

/**
 * @param {string} text
 * @param {Facts} facts
 * @returns {string}
 */
export const fillIn = (text, facts) =>
  text.replace(/\{(\w+)\}/g, (_, name) => {
    const fact = facts[name];
    if (fact === undefined) throw new ReferenceError(`no "${name}" for: ${text}`);
    if (typeof fact !== "number") return spell(fact);
    return Number.isInteger(fact) && fact >= 1000 ? THOUSANDS.format(fact) : marked(fact);
  });

/**
 * A text in the page's language.
 * @param {string} key
 * @param {Facts} [facts]
 */
export function t(key, facts = {}) {
  const text = catalogues[store.state.lang][key];
  if (text === undefined) throw new ReferenceError(`no text for ${key}`);
  const form = typeof text === "string" ? text : text[facts.count === 1 ? 0 : 1];
  return fillIn(form.replace(/«(.*?)»/g, IS_SAVED ? "" : "$1"), facts);
}

/**
 * Words in the page's language. Japanese puts no space between sentences.
 * @param {Words | false | null | undefined} words
 * @returns {string}
 */
export function spell(words) {
  if (!words) return "";
  if (typeof words === "string") return words;
  if (!Array.isArray(words)) return t(words.key, words.facts);
  const sentences = words.filter(Boolean).map(spell);
  return sentences.join(store.state.lang === "ja" ? "" : " ");
}
