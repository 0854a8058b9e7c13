// Numbers and matrices, as people type and paste them. What could mean two things is refused, never guessed.

import { Problem } from "../core/problem.js";

/** @import { Matrix } from "../types.js" */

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
    .replace(/(\d)([¼-¾⅐-⅞²³¹⁰-⁹])/g, "$1?$2") // or 1½ would turn into 11/2, and 2² into 22
    .normalize("NFKC")
    .replace(/[−‐-―ー]/g, "-")
    .replace(/[⁄・]/g, "/")
    .replaceAll("、", ",")
    .replaceAll("。", ".")
    .replace(/\p{Cf}/gu, "")
    .replace(/\r\n?/g, "\n");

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

/** @param {string} text */
const words = (text) => text.split(/[\s,&]+/).filter(Boolean);

/**
 * The innermost brackets are rows, as in NumPy, PyTorch and JSON. Within a single pair, as in MATLAB, lines are.
 * @param {string} text
 */
function bracketedRows(text) {
  const innermost = /[[{]/.test(text) ? /[[{]([^[\]{}]*)[\]}]/g : /\(([^()]*)\)/g;
  const groups = [...text.matchAll(innermost)].map((match) => match[1]);
  return (/^[^[{(]*(\w+\()?[[{(][^[{(]*$/.test(text) ? groups.join("").split(/[;\n]/) : groups).map(words);
}

/**
 * A title or a line of headings has words where the numbers would be.
 * @param {string} line
 */
const isHeading = (line) => /^[^\d\p{L}]*\p{L}/u.test(line) && !/[\t,;|] *-?[\d.]|\b(nan|inf)\b|^\W*#\S/i.test(line);

/**
 * @param {string[]} lines
 * @param {number} width The width of the matrix being filled.
 */
function delimitedRows(lines, width) {
  const has = (/** @type {RegExp} */ mark) => lines.some((line) => mark.test(line));
  if (has(/\t/)) return lines.map((line) => line.split("\t"));
  if (has(/\|/)) return lines.map((line) => line.split("|"));
  if (lines.length === 1 && has(/[\d.],? +[-\d.].*(;| \/ )/)) return lines[0].split(/;| \/ /).map(words);
  if (has(/; *\S/)) return lines.map((line) => line.split(";"));
  const bare = lines.map((line) => line.trim().replace(/ *(;|\\\\)$/, ""));
  if (bare.length && bare.every((line) => ONE_COMMA.test(line)) && width !== 2) {
    if (width > 1) throw new Problem("comma_columns", { text: bare[0] });
    return bare.map((line) => [line]);
  }
  if (!has(/,/) || has(/[\d.] +[-+\d.]/)) return bare.map((line) => line.replace(/ *\/ */g, "/").split(/,? +/));
  return bare.map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
}

/**
 * Drops the blank columns at either side, which come from selecting a little too much.
 * @param {string[][]} rows
 */
function trimmed(rows) {
  const first = Math.min(...rows.map((row) => row.findIndex((cell) => cell.trim())));
  return rows.map((row) => row.slice(first, row.findLastIndex((cell) => cell.trim()) + 1));
}

/**
 * A block's other cells can settle whether 1,200 or 1.200 is twelve hundred.
 * @param {string[]} cells
 */
function thousandsRemover(cells) {
  const [hasPoints, hasCommas] = [/\d\.(\d\d?|\d{4,})"?\s*$/, /\d,(\d\d?|\d{4,})"?\s*$/].map((decimals) =>
    cells.some((cell) => decimals.test(cell)),
  );
  const mark = hasPoints === hasCommas ? null : hasPoints ? "," : ".";
  return (/** @type {string} */ cell) =>
    mark && /^\W*[1-9]\d{0,2}[.,]\d{3}\W*$/.test(cell) ? cell.replace(mark, "") : cell;
}

/**
 * @param {string} pasted
 * @param {number} width The width of the matrix being filled.
 * @returns {Matrix}
 */
export function parseMatrix(pasted, width) {
  const text = plain(pasted);
  if (text.includes("...")) throw new Problem("shortened");
  const lines = text.split("\n").filter((line) => /[\p{L}\p{N}]/u.test(line));
  while (lines.length > 1 && isHeading(lines[0])) lines.shift();
  const cells = /[[{][\s\d.,+-]*\d|^\s*\([\s(]*[-\d.]+,/.test(text) ? bracketedRows(text) : delimitedRows(lines, width);
  const rows = trimmed(cells.filter((row) => row.some((cell) => cell.trim())));
  if (!rows.length) throw new Problem("not_a_number", { text: pasted.trim().slice(0, 30) });
  const ungroup = thousandsRemover(rows.flat());
  return rows.map((row, index) => {
    const where = { row: index + 1, count: row.length, first: rows[0].length };
    if (row.some((cell) => !cell.trim())) throw new Problem("empty_cell", where);
    if (row.length !== rows[0].length) throw new Problem("ragged", where);
    return row.map(ungroup).map(parseNumber);
  });
}
