// A saved page's reader for Check my answer. The server's knows many more ways to write an array.

import { same, shapeOf } from "../core/arrays.js";
import { Problem } from "../core/problem.js";
import { parseNumber } from "../model/parse.js";

/** @import { Numbers } from "../core/wire.js" */

/** What NumPy and PyTorch print round an array. */
const WRAPPING = /^[\w.]*\(\s*(\[.*\])[^\]]*\)$/s;
const [BRACKETED_PARTS, PLAIN_PARTS] = [
  [/\][\s,]*\][\s,]*\[\s*\[/, /\][\s,]*\[/],
  [/\n\s*\n/, /[\n;]/],
];

/** @param {string} row */
function cellsOf(row) {
  const bare = row.replace(/[[\]]/g, " ").trim();
  // Between spaces, a comma inside a number is its decimal point.
  const isSpaced = /[^\s,]\s+[^\s,]/.test(bare) && !/,\s/.test(bare) && !row.includes("[");
  return bare.split(isSpaced ? /\s+/ : /[\s,、]+/).filter(Boolean);
}

/**
 * Rows on lines or in brackets, and maps between blank lines or in brackets.
 * @param {string} typed
 * @returns {Numbers}
 */
export function plainNumbers(typed) {
  const text = typed.replace(/[！-～\u3000]/g, (wide) => wide.normalize("NFKC")).trim();
  const bare = text.replace(WRAPPING, "$1");
  const [betweenMaps, betweenRows] = /\[\s*\[/.test(bare) ? BRACKETED_PARTS : PLAIN_PARTS;
  const maps = bare.split(betweenMaps).map((map) =>
    map
      .split(betweenRows)
      .map(cellsOf)
      .filter((row) => row.length),
  );
  const lengths = maps.map((map) => map.map((row) => row.length));
  const isEven = lengths.every((map) => same(map, lengths[0]) && map.every((length) => length === map[0]));
  if (!isEven || !lengths[0].length) throw new Problem("uneven_answer");
  return { shape: shapeOf(maps.length > 1 ? maps : maps[0]), values: maps.flat(2).map(parseNumber), skipped: [] };
}
