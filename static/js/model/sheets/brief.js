// A sheet in one line, for a phone. The whole sheet is a tap away.

import { format, isExact } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { grid, group, line, text } from "../figures.js";
import { activatedText } from "./cells.js";

/** @import { State } from "../../core/state.js" */
/** @import { Words } from "../../core/words.js" */
/** @import { Cell, Sheet } from "../../types.js" */
/** @import { Group } from "../figures.js" */

/**
 * @typedef {object} Brief
 * @property {Words} working What leads up to the result. It may end in a sign from `equalsText`.
 * @property {Group<State>} [figures] In place of a title.
 * @property {Words} [title] By default, the sheet's.
 * @property {{ name: Words, press: Partial<State> }} [others] A button to the same step's other sums.
 */

const SIGNS = /** @type {unknown[]} */ (["=", "≈"]);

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
 * The line that holds the result, and otherwise the last that ends in a number.
 * @param {Sheet} sheet
 */
function lastLine(sheet) {
  const lines = sheet.lines({ columns: 1, length: sheet.length ?? 2 }).map(({ cells }) => cells);
  const withResult = lines.find((cells) => cells.some(({ result }) => result));
  const cells = withResult ?? lines.findLast((all) => !all.at(-1)?.kind?.includes("word")) ?? lines.at(-1) ?? [];
  const end = withResult ? cells.findIndex(({ result }) => result) : cells.length - 1;
  const before = cells.slice(0, end).filter((cell) => shown(cell) && !cell.kind?.includes("weight"));
  return { before, end: cells.at(end) };
}

/**
 * A rounded result's ≈ takes the place of the sign before it.
 * @param {Sheet} sheet
 * @param {Words | undefined} working
 */
function sumLine(sheet, working) {
  const { before, end } = lastLine(sheet);
  if (!end) return [];
  const terms = working
    ? [working].flat().flatMap((words) => (words ? [text(words)] : []))
    : before.map((cell) => text(shown(cell), cell.kind?.includes("word") ? "note" : ""));
  const outcome = shown(end);
  const isRounded = typeof outcome === "string" && outcome.startsWith("≈");
  const given = SIGNS.includes(terms.at(-1)?.words) ? terms.pop()?.words : undefined;
  const [sign, number] = isRounded ? ["≈", outcome.slice(2)] : [given, outcome];
  // The sign stays with the last term, so that it never wraps to a line of its own.
  const last = terms.pop() ?? text("");
  const closing = { ...last, words: sign ? [last.words, ` ${sign}`].flat() : last.words };
  return [group("brief-terms", ...terms, closing), end.result ? resultText(number) : text(number, "sum")];
}

/** @param {NonNullable<Sheet["activation"]>} activation */
const activationLine = (activation) =>
  group(
    { kind: "brief-line", part: "activation" },
    text(say("brief.activated", { name: say(`activation.${activation.curve.name}`) }), "brief-terms note"),
    resultText(activatedText(activation)),
  );

/**
 * @param {Sheet} sheet
 * @returns {Group<State>}
 */
export function briefOf(sheet) {
  // A lesson may leave a sheet nothing but its strip or its activation.
  const hasSum = Boolean(lastLine(sheet).end);
  const { figures, working, title = sheet.title, others } = (hasSum && sheet.brief?.()) || {};
  const strip = !hasSum && sheet.strip && line(grid({ ...sheet.strip, kind: "strip", part: "row" }));
  const hasWorking = hasSum || Boolean(sheet.strip ?? sheet.activation);
  return group(
    "brief",
    figures || strip || text(title, "brief-title"),
    hasSum && group({ kind: "brief-line", part: "sum" }, ...sumLine(sheet, working)),
    sheet.activation && activationLine(sheet.activation),
    group(
      "brief-buttons",
      hasWorking && { ...text(say("brief.unfold"), "unfold"), press: { unfolded: true } },
      others && { ...text(others.name, "unfold"), press: others.press },
    ),
  );
}
