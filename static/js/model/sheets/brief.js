// A sheet in one line, for a phone. The whole sheet is a tap away.

import { format, isExact, marked } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { group, text } from "../figures.js";

/** @import { State } from "../../core/state.js" */
/** @import { Words } from "../../core/words.js" */
/** @import { Cell, Sheet } from "../../types.js" */
/** @import { Group } from "../figures.js" */

/** @param {Cell} cell */
const shown = (cell) => cell.veil ?? cell.text;

/** @param {Words} words */
const resultText = (words) => ({ ...text(words || "\u00a0", "result"), hook: "result" });

/**
 * `3 − 2 + 5`
 * @param {number[]} terms
 */
export const sumText = (terms) =>
  terms.map((term, n) => (n ? `${term < 0 ? "−" : "+"} ${format(Math.abs(term))}` : format(term))).join(" ");

/** @param {number[]} terms */
export const equalsText = (...terms) => (terms.every(isExact) ? "=" : "≈");

/**
 * The line that holds the result, and otherwise the last.
 * @param {Sheet} sheet
 */
function lastLine(sheet) {
  const lines = sheet.lines({ columns: 1, length: sheet.length ?? 2 });
  const { cells = [] } = lines.find((line) => line.cells.some(({ result }) => result)) ?? lines.at(-1) ?? {};
  return { before: cells.slice(0, -1).filter(({ kind }) => !kind?.includes("weight")), end: cells.at(-1) };
}

/**
 * @param {Sheet} sheet
 * @returns {Group<State>}
 */
export function briefOf(sheet) {
  const { figures, working } = sheet.brief?.() ?? {};
  const { before, end } = lastLine(sheet);
  const { activation } = sheet;
  const terms = working
    ? [text(working)]
    : before.map((cell) => text(shown(cell), cell.kind?.includes("word") ? "note" : ""));
  const activated = activation && [
    text(["→", say(`activation.${activation.curve.name}`)], "note", "activation"),
    resultText(activation.veiled ? "?" : marked(activation.y)),
  ];
  return group(
    "brief",
    figures ?? text(sheet.title, "brief-title"),
    group(
      { kind: "brief-line", part: "sum" },
      group("brief-terms", ...terms),
      end && (end.result ? resultText(shown(end)) : text(shown(end), "sum")),
      ...(activated ?? []),
    ),
    { ...text(say("brief.unfold"), "unfold"), press: { unfolded: true } },
  );
}
