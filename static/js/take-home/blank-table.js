// A worksheet that is a table: once with blanks, and once with their answers.

import { spell } from "../core/i18n.js";
import { el } from "../ui/dom.js";
import { blankFor, openPapers, paper } from "./worksheet.js";

/** @import { BlankTable } from "../types.js" */

/**
 * @param {BlankTable} table
 * @param {boolean} isAnswered
 */
function page({ task, heads, rows }, isAnswered) {
  const cell = (/** @type {BlankTable["rows"][number][number]} */ { text, blanks = [] }) => {
    const gaps = blanks.flatMap((answer, n) => [n > 0 && " × ", blankFor(answer.toLocaleString("en"), isAnswered)]);
    return el("td", {}, spell(text), ...gaps);
  };
  const head = el("tr", {}, ...heads.map((words) => el("th", {}, spell(words))));
  const body = rows.map((cells) => el("tr", {}, ...cells.map(cell)));
  const table = el("table", {}, el("thead", {}, head), el("tbody", {}, ...body));
  return paper(isAnswered, !isAnswered && el("p", {}, spell(task)), el("div", { class: "blank-table" }, table));
}

/** @param {BlankTable} table */
export const openBlankTable = (table) => openPapers([page(table, false), page(table, true)]);
