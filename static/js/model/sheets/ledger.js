// A sheet of small equations, `before + a × b = after`, for numbers that are added into a grid.

import { pageAround, sum } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { group, text } from "../figures.js";
import { equals, factor, outcome, sign, word } from "./cells.js";

/** @import { Line, Moment, Sheet } from "../../types.js" */
/** @import { Words } from "../../core/words.js" */

/**
 * @typedef {object} Entry
 * @property {Words} [label]
 * @property {number} [before]
 * @property {number} a
 * @property {number} [b]
 * @property {number} after
 * @property {boolean} [isResult]
 * @property {boolean} [isLater] Not worked out yet.
 * @property {string} [kind]
 */
/** @typedef {{ title?: Words, entries: Entry[] }} Section */

/**
 * @typedef {object} Ledger
 * @property {Words} title
 * @property {Words} [note]
 * @property {Section[]} sections
 * @property {number} [focus] The entry of each section that stays in view.
 * @property {Section} [aside] A section that a phone shows as well as the result's.
 */

const COLUMNS = 8;

/**
 * @param {Entry} entry
 * @param {{ isNarrow?: boolean, hasProducts?: boolean }} shape What all the sheet's lines share. Long numbers take two
 *   lines.
 * @param {boolean} asking
 * @returns {Line[]}
 */
function equation({ label = "", before, a, b, after, isResult, isLater, kind = "" }, shape, asking) {
  const veil = isLater ? "" : asking ? "?" : undefined;
  const kept =
    before === undefined
      ? [word(""), word("")]
      : [factor(before, { room: 2, kind: "pixel", veil: isLater ? "" : undefined }), sign("+")];
  const blanks = shape.hasProducts ? [word(""), word("")] : [];
  const product =
    b === undefined ? [factor(a), ...blanks] : [factor(a, { room: 2 }), sign("×"), factor(b, { room: 2 })];
  const result = outcome(after, { room: 3, veil, result: isResult, ...(isResult && { kind: "result" }) });
  const ending = [equals(after, a, b ?? 1, before ?? 0), result];
  const lines = shape.isNarrow
    ? [
        [word(label), ...kept, ...product],
        [word("", 2), ending[0], { ...result, span: product.length }],
      ]
    : [[word(label), ...kept, ...product, ...ending]];
  return lines.map((cells) => ({ kind: `term ${kind}`, cells }));
}

/**
 * An equation as the pieces of one line of text, ending with its result.
 * @param {Entry} entry
 * @param {boolean} asking
 */
function pieces(entry, asking) {
  const [{ cells }] = equation({ ...entry, label: "" }, {}, asking);
  return cells.filter((cell) => cell.text).map((cell) => (cell.veil === "" ? "…" : String(cell.veil ?? cell.text)));
}

/**
 * The equation that holds the result, or else the last, under its own heading.
 * @param {Ledger} model
 * @param {number} focus
 * @param {boolean} asking
 */
function briefFor({ title, note, sections, aside }, focus, asking) {
  const all = sections.flatMap((section) => section.entries.map((entry) => ({ heading: section.title, entry })));
  const main = all.find(({ entry }) => entry.isResult) ?? all.at(-1);
  /**
   * @param {Words | undefined} heading
   * @param {Words | undefined} remark
   */
  const headed = (heading, remark) =>
    group("row wrap", text(heading ?? title, "brief-title"), remark ? text(remark, "note") : null);
  const other = aside?.entries[Math.min(focus, aside.entries.length - 1)];
  return {
    figures: group(
      "",
      other && headed(aside?.title, pieces(other, asking).join(" ")),
      headed(main?.heading, main?.entry.label ?? note),
    ),
    working: main ? pieces(main.entry, asking).slice(0, -1) : [],
  };
}

/**
 * @param {Ledger} model
 * @param {Moment} at
 * @returns {Sheet}
 */
export function ledger(model, at) {
  const { title, note, sections, focus: first = 0 } = model;
  const focus = at.term ?? first;
  const counts = sections.map(({ entries }) => entries.length);
  const longest = Math.max(...counts);
  const hasProducts = sections.some(({ entries }) => entries.some(({ b }) => b !== undefined));

  /**
   * @param {Section} section
   * @param {{ columns: number, length: number }} room
   * @returns {Line[]}
   */
  function linesOf({ title: heading, entries }, { columns, length }) {
    const span = COLUMNS - (columns ? 0 : 2) - (hasProducts ? 0 : 2);
    const size = entries.length <= length ? length : length - 1;
    const page = entries.length ? pageAround(Math.min(focus, entries.length - 1), size, entries.length) : [];
    const press = { term: (page[page.length - 1] + 1) % entries.length };
    const more = { ...word(say("ledger.more", { count: entries.length - page.length }), span), press };
    return [
      ...(heading ? [{ kind: "heading", cells: [word(heading, span)] }] : []),
      ...page.flatMap((index) => equation(entries[index], { isNarrow: !columns, hasProducts }, at.asking)),
      ...(page.length < entries.length ? [{ kind: "fold", cells: [more] }] : []),
    ];
  }

  return {
    key: ["ledger", sections.length, sum(counts), hasProducts].join(),
    title,
    note,
    brief: () => briefFor(model, focus, at.asking),
    columns: 1,
    length: longest,
    lines: (room) => sections.flatMap((section) => linesOf(section, room)),
  };
}
