// A number, as people type it. What could mean two things is refused. app/arrays/cells.py has the same rules.

import { Problem } from "../core/problem.js";

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const COMMA_THOUSANDS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const OTHER_THOUSANDS = /^[+-]?[1-9]\d{0,2}((['’ ]\d{3})+([.,]\d+)?|(\.\d{3})+,\d+|(\.\d{3}){2,})$/;
const ONE_COMMA = /^[+-]?\d+,\d+$/;

/**
 * Full-width characters, the many dashes and invisible marks become their plain forms.
 * @param {string} text
 */
const plain = (text) =>
  text
    .replace(/(\d)([¼-¾⅐-⅞²³¹⁰-₉①-⑳])/g, "$1?$2") // or 1½ would turn into 11/2, and 2² into 22
    .normalize("NFKC")
    .replace(/[−‐-―ー]/g, "-")
    .replace(/[⁄・]/g, "/")
    .replaceAll("、", ",")
    .replaceAll("。", ".")
    .replace(/\p{Cf}/gu, "");

/**
 * @param {string} text
 * @returns {number} NaN if it is no number.
 */
function decimal(text) {
  if (PLAIN.test(text)) return Number(text);
  if (COMMA_THOUSANDS.test(text)) {
    if (ONE_COMMA.test(text)) throw new Problem("comma_thousands", { text });
    return Number(text.replaceAll(",", ""));
  }
  const ungrouped = OTHER_THOUSANDS.test(text) ? text.replace(/['’ ]|\.(?=.*[.,])|(?<=\..*)\./g, "") : text;
  const dotted = ungrouped.replace(",", ".");
  return PLAIN.test(dotted) ? Number(dotted) : Number.NaN;
}

/**
 * Takes `−3`, `１２`, `.5`, `0,5`, `1e-3`, `50%` and `1/9`.
 * @param {string} typed
 */
export function parseNumber(typed) {
  const text = plain(typed)
    .trim()
    .replace(/^["'=]+|"$/g, "")
    .replace(/^([+-]) /, "$1")
    .replace(/^\(([\d.,]+)\)$/, "-$1"); // accountants' negatives
  const [above, below = "1", ...extra] = text.replace(/%$/, "/100").split("/");
  const value = decimal(above.trim()) / decimal(below.trim());
  if (extra.length || !Number.isFinite(value)) throw new Problem("not_a_number", { text: typed.trim().slice(0, 30) });
  return value + 0; // −0 becomes 0
}
