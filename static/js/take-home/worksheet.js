// A page of blanks to fill in by hand, and a page of answers.

import { post } from "../core/api.js";
import { matrix, shapeOf } from "../core/arrays.js";
import { spell, t } from "../core/i18n.js";
import { format, isExact, marked, operand, shapeText } from "../core/numbers.js";
import { store } from "../core/store.js";
import { say } from "../core/words.js";
import { attempt } from "../ui/alert.js";
import { button } from "../ui/controls/controls.js";
import { dialogInFront, openDialog, untilClosed } from "../ui/controls/dialog.js";
import { div, el } from "../ui/dom.js";
import { Grid } from "../ui/grid/grid.js";
import { dealt } from "./dealing.js";

/** @import { AxisLayout, Exercise, LayerRequest, Result, Sizes, Worksheet } from "../core/wire.js" */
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
  const scale = Math.max(cellWidth(values), Math.min(32, Math.max(25, 200 / columns), 300 / columns));
  const aspect = Math.min(1, (rows > 14 ? 15 : 26) / scale);
  return new Grid().show({ values, tints: matrix(rows, columns, () => 0), title, scale, aspect, ...look }).element;
}

/**
 * @typedef {Pick<Worksheet, "task" | "activation"> & { name: string, isAnswered: boolean, canLookUp: boolean }} About
 */

/**
 * @param {string} text
 * @param {boolean} isAnswered
 */
export const blankFor = (text, isAnswered) => el("span", { class: "blank" }, isAnswered && text);

/**
 * @param {string} label
 * @param {(string | Node)[]} value
 */
const named = (label, ...value) => el("tr", {}, el("td", { colspan: 4 }, label), el("td", {}, ...value));

/**
 * @param {Exercise} exercise
 * @param {About} about
 */
function working(
  { row, column, terms, others, subtotal, bias, sum, answer },
  { task, name, activation, isAnswered, canLookUp },
) {
  const blank = (/** @type {string} */ text) => blankFor(text, isAnswered);
  const factor = (/** @type {number} */ value) =>
    canLookUp && !others ? blank(operand(value).text) : operand(value).text;
  const isPooling = task === "max" || task === "average";
  const lines = terms.map(([a, b, product], n) => {
    if (isPooling) return named(n ? "" : t("sheet.window"), factor(a));
    const cells = [factor(a), "×", factor(b), isExact(product) ? "=" : "≈", blank(format(product))];
    return el("tr", {}, ...cells.map((cell) => el("td", {}, cell)));
  });
  const ending =
    task === "max"
      ? [others > 0 && named(t("sheet.noLarger", { count: others })), named(t("sheet.largest"), blank(marked(answer)))]
      : [
          others > 0 && named(t("sum.moreTerms", { count: others }), marked(subtotal)),
          bias !== null && named(t("sum.bias"), marked(bias)),
          named(t("sum.sum"), blank(marked(sum))),
          isPooling && named(`÷ ${terms.length + others}`, blank(marked(answer))),
          activation !== "identity" && named(t(`activation.${activation}`), blank(marked(answer))),
        ];
  const caption = el("caption", {}, t("sheet.cell", { name, row: row + 1, column: column + 1 }));
  return el("table", {}, caption, ...lines, ...ending);
}

/**
 * The questions about the whole layer.
 * @param {Worksheet} sheet
 * @param {boolean} isAnswered
 */
function sizeQuestions({ task, sizes: { y, weights, biases } }, isAnswered) {
  const blank = (/** @type {number} */ count) => blankFor(String(count), isAnswered);
  const sides = y.flatMap((side, axis) => (axis ? [" × ", blank(side)] : [blank(side)]));
  const parts = weights ? [blank(weights), " + ", blank(biases), " = "] : [];
  return div(
    "paper-sizes",
    el("p", {}, t(task === "col2im" || task === "overwrite" ? "sheet.colsSize" : "sheet.size"), " ", ...sides),
    el("p", {}, t(weights ? "sheet.weightsAndBiases" : "sheet.parameters"), " ", ...parts, blank(weights + biases)),
  );
}

/**
 * @param {Sizes} sizes
 * @param {AxisLayout[] | null} axes
 */
function shapesOf({ x, w, biases, groups }, axes) {
  const unbroken = (/** @type {number[]} */ sides) => shapeText(...sides).replaceAll(" ", "\u00a0");
  const [input, window] = [x, (axes ?? []).map(({ size }) => size)].map(unbroken);
  return [
    w ? say("sheet.shapes", { x: input, w: unbroken(w) }) : say("sheet.windows", { x: input, window }),
    axes && biases > 1 && say("sheet.oneFilter"),
    groups > 1 && say("sheet.groups", { groups }),
  ];
}

/** @param {AxisLayout[]} axes */
function settingsOf([down, across]) {
  const both = (/** @type {"stride" | "dilation" | "before"} */ key) => shapeText(...new Set([down[key], across[key]]));
  const sides = { top: down.before, bottom: down.after, left: across.before, right: across.after };
  const pad = sides.top === sides.bottom && sides.left === sides.right ? both("before") : say("sheet.sides", sides);
  return [
    say("sheet.settings", { stride: both("stride"), pad, dilation: both("dilation") }),
    down.mode !== "zeros" && Object.values(sides).some(Boolean) && say(`padMode.${down.mode}.how`),
  ];
}

/**
 * @param {Result} result
 * @param {boolean} isAnswered
 */
function resultGrid({ name, values, exercises }, isAnswered) {
  const asked = exercises.map(({ row, column }) => row * values[0].length + column);
  return (
    fitOnPaper([values]) &&
    printed(name, values, { note: "", lit: asked, pending: (cell) => !isAnswered && asked.includes(cell) })
  );
}

/**
 * @param {boolean} isAnswered
 * @param {(Node | false)[]} contents
 */
export function paper(isAnswered, ...contents) {
  const title = el("h3", {}, `Tanoji · ${t(`view.${store.state.view}`)}`);
  const head = div("paper-head", title, t(isAnswered ? "sheet.answers" : "sheet.name"));
  return el("article", { class: "paper" }, head, ...contents);
}

/**
 * @param {Node[]} pages
 * @param {Node[]} actions Besides Print.
 */
export function openPapers(pages, ...actions) {
  const printer = button(t("sheet.print"), () => print(), { class: "primary" });
  dialogInFront()?.close();
  const dialog = openDialog(t("home.worksheet"), div("row", ...actions, printer), ...pages);
  dialog.classList.add("worksheet");
  return dialog;
}

/**
 * @param {Worksheet} sheet
 * @param {boolean} isAnswered
 */
function page(sheet, isAnswered) {
  const { task, sizes, givens, results, activation, axes } = sheet;
  const canLookUp = fitOnPaper(Object.values(givens));
  const instructions = [
    say(`sheet.task.${canLookUp ? task : task === "max" || task === "average" ? "givenWindows" : "given"}`),
    ...shapesOf(sizes, axes),
    ...(axes ? settingsOf(axes) : []),
    activation !== "identity" && say(`activation.${activation}.formula`, { u: say("sum.sum") }),
  ];
  const givenGrids =
    canLookUp && !isAnswered ? Object.entries(givens).map(([title, values]) => printed(title, values)) : [];
  const sums = results.flatMap(({ name, exercises }) =>
    exercises.map((exercise) => working(exercise, { task, name, activation, isAnswered, canLookUp })),
  );
  return paper(
    isAnswered,
    !isAnswered && el("p", {}, spell(instructions)),
    sizeQuestions(sheet, isAnswered),
    div("paper-grids", ...givenGrids, ...results.map((result) => resultGrid(result, isAnswered))),
    div("paper-sums", ...sums),
  );
}

/**
 * @param {LayerRequest} layer
 * @param {AbortSignal} signal
 */
async function pagesOf(layer, signal) {
  const sheet = await post("worksheet", layer, signal);
  return [page(sheet, false), page(sheet, true)];
}

/**
 * @param {LayerRequest} layer
 * @param {AbortSignal} signal
 */
export async function openWorksheet(layer, signal) {
  const show = async (/** @type {LayerRequest} */ wanted) => {
    const next = await pagesOf(wanted, untilClosed(dialog));
    for (const [n, old] of dialog.querySelectorAll(".paper").entries()) old.replaceWith(next[n]);
    if (wanted === layer) deal.focus();
    undeal.hidden = wanted === layer;
  };
  const deal = button(t("sheet.deal"), () => attempt(() => show(dealt(layer))));
  const undeal = button(t("sheet.undeal"), () => attempt(() => show(layer)), { hidden: true });
  const dialog = openPapers(await pagesOf(layer, signal), undeal, deal);
}
