// A page of blanks to fill in by hand, and a page of answers.

import { post } from "../core/api.js";
import { matrix, shapeOf } from "../core/arrays.js";
import { spell, t } from "../core/i18n.js";
import { format, isExact, marked, operand, shapeText } from "../core/numbers.js";
import { store } from "../core/store.js";
import { say } from "../core/words.js";
import { button } from "../ui/controls/controls.js";
import { openDialog } from "../ui/controls/dialog.js";
import { div, el } from "../ui/dom.js";
import { Grid } from "../ui/grid/grid.js";

/** @import { AxisLayout, Exercise, LayerRequest, Result, Worksheet } from "../core/wire.js" */
/** @import { Look } from "../model/figures.js" */
/** @import { Matrix } from "../types.js" */

const PAGE_PX = 660;
const MOST_CELLS = 900;
const CHARACTER_PX = 6.8;

/**
 * The width that a grid's cells need, in pixels.
 * @param {Matrix} values
 */
const cellWidth = (values) =>
  Math.max(22, 5 + CHARACTER_PX * Math.max(...values.flat().map((value) => operand(value).text.length)));

/** @param {Matrix[]} grids */
const fitOnPaper = (grids) =>
  grids.flat(2).length <= MOST_CELLS &&
  grids.every((values) => values.length <= 32 && cellWidth(values) * values[0].length <= PAGE_PX);

/**
 * @param {string} title
 * @param {Matrix} values
 * @param {Partial<Look>} [look]
 */
function printed(title, values, look) {
  const [rows, columns] = shapeOf(values);
  const scale = Math.max(cellWidth(values), Math.min(32, 300 / columns));
  const aspect = Math.min(1, (rows > 14 ? 15 : 26) / scale);
  return new Grid().show({ values, tints: matrix(rows, columns, () => 0), title, scale, aspect, ...look }).element;
}

/**
 * @param {Exercise} exercise
 * @param {{ name: string, activation: string, isAnswered: boolean, canLookUp: boolean }} about
 */
function working(
  { row, column, terms, others, subtotal, bias, sum, answer },
  { name, activation, isAnswered, canLookUp },
) {
  const blank = (/** @type {string} */ text) => el("span", { class: "blank" }, isAnswered && text);
  const factor = (/** @type {number} */ value) =>
    canLookUp && !others ? blank(operand(value).text) : operand(value).text;
  const lines = terms.map(([a, b, product]) => [
    factor(a),
    "×",
    factor(b),
    isExact(product) ? "=" : "≈",
    blank(format(product)),
  ]);
  const named = (/** @type {string} */ label, /** @type {string | Node} */ value) =>
    el("tr", {}, el("td", { colspan: 4 }, label), el("td", {}, value));
  return el(
    "table",
    {},
    el("caption", {}, t("sheet.cell", { name, row: row + 1, column: column + 1 })),
    ...lines.map((cells) => el("tr", {}, ...cells.map((cell) => el("td", {}, cell)))),
    others > 0 && named(t("sum.moreTerms", { count: others }), marked(subtotal)),
    bias !== null && named(t("sum.bias"), marked(bias)),
    named(t("sum.sum"), blank(marked(sum))),
    activation !== "identity" && named(t(`activation.${activation}`), blank(marked(answer))),
  );
}

/** @param {AxisLayout[]} axes */
function settingsOf([down, across]) {
  const both = (/** @type {"stride" | "dilation" | "before"} */ key) => shapeText(...new Set([down[key], across[key]]));
  const sides = { top: down.before, bottom: down.after, left: across.before, right: across.after };
  const pad = sides.top === sides.bottom && sides.left === sides.right ? both("before") : say("sheet.sides", sides);
  return say("sheet.settings", { stride: both("stride"), pad, dilation: both("dilation") });
}

/**
 * @param {Result} result
 * @param {boolean} isAnswered
 */
function resultGrid({ name, values, exercises }, isAnswered) {
  const asked = exercises.map(({ row, column }) => row * values[0].length + column);
  return (
    fitOnPaper([values]) &&
    printed(name, values, { lit: asked, pending: (cell) => !isAnswered && asked.includes(cell) })
  );
}

/**
 * @param {Worksheet} sheet
 * @param {boolean} isAnswered
 */
function page({ task, givens, results, activation, axes }, isAnswered) {
  const canLookUp = fitOnPaper(Object.values(givens));
  const instructions = [
    say(`sheet.task.${canLookUp ? task : "given"}`),
    axes && settingsOf(axes),
    activation !== "identity" && say(`activation.${activation}.formula`, { u: say("sum.sum") }),
  ];
  const givenGrids =
    canLookUp && !isAnswered ? Object.entries(givens).map(([title, values]) => printed(title, values)) : [];
  const sums = results.flatMap(({ name, exercises }) =>
    exercises.map((exercise) => working(exercise, { name, activation, isAnswered, canLookUp })),
  );
  const title = el("h3", {}, `Tanoji · ${t(`view.${store.state.view}`)}`);
  return el(
    "article",
    { class: "paper" },
    div("paper-head", title, t(isAnswered ? "sheet.answers" : "sheet.name")),
    !isAnswered && el("p", {}, spell(instructions)),
    div("paper-grids", ...givenGrids, ...results.map((result) => resultGrid(result, isAnswered))),
    div("paper-sums", ...sums),
  );
}

/** @param {LayerRequest} layer */
export async function openWorksheet(layer) {
  const sheet = await post("worksheet", layer);
  const actions = div(
    "row",
    button(t("sheet.print"), () => print(), { class: "primary" }),
  );
  document.querySelector("dialog")?.close();
  openDialog(t("home.worksheet"), actions, page(sheet, false), page(sheet, true)).classList.add("worksheet");
}
