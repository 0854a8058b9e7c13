// A lesson's texts. People type them, so whatever is not plainly a gap or emphasis stays as typed.

import { fillIn } from "../core/i18n.js";

/** @import { Facts } from "../core/words.js" */

/** @typedef {string | Record<string, string>} Text One string, or one for each language that it is written in. */

const ESCAPE = /\\(?<escaped>[\\*{[])/;
const GAP = /\{(?<name>\w+)\}/;
/** Stars in a product or a power have a Latin letter, a digit, a bracket or another star outside them. */
const BOLD = /(?<![\w)\]}*])\*(?<bold>(?![\s*])(?:\\.|[^*\\])+?(?<!\s))\*(?![\w*])/;
/** Not an index such as x[-1], nor a list such as [-1, 1] or [-1 0 1]. */
const COLOURED = /(?<![\w)\]])\[(?<sign>[+-])(?![\d.]+[,\s]+[-−+]?[\d.])(?<coloured>(?:\\.|[^\]\\])+)\]/;

const anyOf = (/** @type {RegExp[]} */ ...patterns) => new RegExp(patterns.map(({ source }) => source).join("|"), "g");
const IN_PLAIN_TEXT = anyOf(ESCAPE, GAP);
const IN_CAPTION = anyOf(ESCAPE, BOLD, COLOURED, GAP, /[*[]/);

/**
 * In that language, or else in the one that it has.
 * @param {Text} text
 * @param {string} lang
 */
export const textIn = (text, lang) =>
  typeof text === "string" ? text : ([text[lang], ...Object.values(text)].find((words) => words?.trim()) ?? "");

/**
 * A word joiner after a mark keeps it from being taken for emphasis.
 * @param {string} text
 */
export const verbatim = (text) => text.replace(/[*[]/g, "$&\u2060");

/**
 * @param {string} name
 * @param {Facts | undefined} facts Nothing while they are on their way.
 */
function gap(name, facts) {
  if (!facts) return "…";
  return Object.hasOwn(facts, name) && facts[name] !== undefined ? fillIn(`{${name}}`, facts) : `{${name}}`;
}

/**
 * With its gaps filled, for where there is no emphasis.
 * @param {string} text
 * @param {Facts | undefined} facts
 */
export const plainText = (text, facts) =>
  text.replace(IN_PLAIN_TEXT, (_, escaped, name) => escaped ?? gap(name, facts));

/**
 * With its gaps filled, and marked up as the catalogues are.
 * @param {string} text
 * @param {Facts | undefined} facts
 */
export const richText = (text, facts) =>
  text.replace(IN_CAPTION, (found, escaped, bold, sign, coloured, name) => {
    if (bold) return `*${verbatim(plainText(bold, facts))}*`;
    if (coloured) return `[${sign}${verbatim(plainText(coloured, facts))}]`;
    return name ? gap(name, facts) : verbatim(escaped ?? found);
  });
