// A page of blanks to fill in by hand, and a page of answers.

import { post } from "../core/api.js";
import { matrix, shapeOf } from "../core/arrays.js";
import { div, el } from "../core/dom.js";
import { sentences, t } from "../core/i18n.js";
import { format, isExact, marked, operand, shapeText } from "../core/numbers.js";
import { store } from "../core/store.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { Grid } from "../ui/grid.js";

/** @import { Layer, Matrix } from "../types.js" */

/**
 * @typedef {object} Exercise
 * @property {number} row
 * @property {number} column
 * @property {Matrix} terms Two factors and their product.
 * @property {number} others How many terms are given only as the subtotal.
 * @property {number} subtotal
 * @property {number | null} bias
 * @property {number} sum
 * @property {number} answer
 */
/**
 * @typedef {object} Worksheet
 * @property {Record<string, Matrix>} givens
 * @property {string} name
 * @property {Matrix} result
 * @property {Exercise[]} exercises
 * @property {string} activation
 * @property {{ stride: number, dilation: number, before: number }[] | null} windows
 */

const PAGE_PX = 660;
const MOST_CELLS = 900;
const CHARACTER_PX = 6.8;

/** The width that a grid's cells need, in pixels. @param {Matrix} values */
const cellWidth = (values) =>
  Math.max(22, 5 + CHARACTER_PX * Math.max(...values.flat().map((value) => operand(value).text.length)));

/** @param {Matrix[]} grids */
const fitOnPaper = (grids) =>
  grids.flat(2).length <= MOST_CELLS &&
  grids.every((values) => values.length <= 32 && cellWidth(values) * values[0].length <= PAGE_PX);

/** @param {string} title @param {Matrix} values @param {Partial<import("../ui/grid.js").Look>} [look] */
function printed(title, values, look) {
  const [rows, columns] = shapeOf(values);
  const scale = Math.max(cellWidth(values), Math.min(32, 300 / columns));
  const aspect = Math.min(1, (rows > 14 ? 15 : 26) / scale);
  return new Grid().show({ values, tints: matrix(rows, columns, () => 0), title, scale, aspect, ...look }).element;
}

/** @param {Worksheet} sheet @param {Exercise} exercise @param {boolean} isAnswered @param {boolean} canLookUp */
function working(
  { name, activation },
  { row, column, terms, others, subtotal, bias, sum, answer },
  isAnswered,
  canLookUp,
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

/** @param {Worksheet} sheet @param {string} route @param {boolean} isAnswered */
function page(sheet, route, isAnswered) {
  const { givens, name, result, exercises, windows } = sheet;
  const canLookUp = fitOnPaper(Object.values(givens));
  const asked = exercises.map(({ row, column }) => row * result[0].length + column);
  const both = (/** @type {"stride" | "dilation" | "before"} */ key) =>
    shapeText(...new Set(windows?.map((axis) => axis[key])));
  const task = sentences(
    t(canLookUp ? `sheet.task.${route}` : "sheet.task.given"),
    Boolean(windows) &&
      t("sheet.settings", { stride: both("stride"), pad: both("before"), dilation: both("dilation") }),
    sheet.activation !== "identity" && `${t(`activation.${sheet.activation}.formula`, { u: t("sum.sum") })}`,
  );
  const grids = [
    ...(canLookUp && !isAnswered ? Object.entries(givens).map(([title, values]) => printed(title, values)) : []),
    ...(fitOnPaper([result])
      ? [printed(name, result, { lit: asked, pending: (cell) => !isAnswered && asked.includes(cell) })]
      : []),
  ];
  return el(
    "article",
    { class: "paper" },
    div(
      "paper-head",
      el("h3", {}, `Tanoji · ${t(`view.${store.state.view}`)}`),
      t(isAnswered ? "sheet.answers" : "sheet.name"),
    ),
    !isAnswered && el("p", {}, task),
    div("paper-grids", ...grids),
    div("paper-sums", ...exercises.map((exercise) => working(sheet, exercise, isAnswered, canLookUp))),
  );
}

/** @param {Layer} layer */
export async function openWorksheet(layer) {
  const sheet = await post("worksheet", { ...layer, filter: store.state.filter });
  const route = layer.route === "im2col" ? "conv" : layer.route;
  const actions = div(
    "row",
    button(t("sheet.print"), () => print(), { class: "primary" }),
  );
  document.querySelector("dialog")?.close();
  openDialog(t("home.worksheet"), actions, page(sheet, route, false), page(sheet, route, true)).classList.add(
    "worksheet",
  );
}
