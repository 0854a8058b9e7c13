// A sheet's lines as elements. Once fitted it is frozen, so that a step lays out only the lines that it changes.

import { spell } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { isSameTarget } from "../../model/figures.js";
import { picking } from "../../model/stepping.js";
import { bringIntoSight, div, el, setAttribute, setChildren, setStyle, setText } from "../dom.js";
import { editCell } from "../grid/editor.js";
import { gridAt } from "../grid/lookup.js";

/** @import { Cell, Line } from "../../types.js" */

/**
 * A point or a thin space is half as wide as a digit.
 * @param {string} text
 */
const widthOf = (text) => text.length - (text.match(/[./\u00a0]/g)?.length ?? 0) / 2;

/**
 * The point and decimals that a number ends in, or undefined for any other text.
 * @param {string} text
 */
const decimalsOf = (text) => text.match(/^(?:≈\s)?−?\d+(\.\d+|)$/)?.[1];

/**
 * Lines up the decimal points of a column, as far as its width allows.
 * @param {HTMLElement[]} cells
 * @param {number} room In digits.
 */
function alignPoints(cells, room) {
  const texts = cells.map((cell) => cell.textContent ?? "");
  const tails = texts.map(decimalsOf);
  const longest = Math.max(...tails.map((tail) => widthOf(tail ?? "")));
  for (const [n, tail] of tails.entries()) {
    const gap = tail === undefined ? 0 : Math.min(longest - widthOf(tail), room - widthOf(texts[n]));
    setStyle(cells[n], { short: gap > 0 ? `${gap}ch` : "" });
  }
}

/**
 * A second press on a number of the board edits it there.
 * @param {Cell | undefined} cell
 */
function pressCell(cell) {
  const { target, press } = cell ?? {};
  const grid = target && gridAt(target);
  if (target && grid?.look.slot && isSameTarget(target, store.state.pick)) {
    bringIntoSight(grid.surface);
    editCell(grid, target.cell);
  } else if (target || press) store.set({ ...(target && picking(target)), ...press });
}

export class SheetTable {
  #ruler = div("line");
  #lines = div("lines");
  element = el("div", { class: "sheet", "data-part": "sum" }, this.#ruler, this.#lines);
  /**
   * The widest number that each column has held, in digits.
   * @type {number[]}
   */
  #numbers = [];
  /**
   * The same for everything else, by its column and span.
   * @type {Record<string, number>}
   */
  #words = {};
  /** @type {WeakMap<EventTarget, Cell>} */
  #cells = new WeakMap();

  constructor() {
    const { element } = this;
    const cellOf = (/** @type {Event} */ event) => this.#cells.get(event.target ?? element);
    const preview = (/** @type {Cell | undefined} */ cell) =>
      (cell?.target || store.state.hover) && store.set({ hover: cell?.target ?? null });
    element.onclick = (event) => pressCell(cellOf(event));
    element.onpointerover = (event) => event.pointerType === "mouse" && preview(cellOf(event));
    element.onpointerleave = () => preview(undefined);
  }

  /** All that decides how much room the lines take. */
  get extent() {
    return [this.#lines.childElementCount, this.#numbers, Object.values(this.#words)].join();
  }

  /** The average, in pixels. */
  get lineHeight() {
    return this.element.offsetHeight / Math.max(this.#lines.childElementCount, 1);
  }

  /**
   * @param {Line[]} lines
   * @returns {boolean} Whether they still fit the frozen layout.
   */
  print(lines) {
    const before = this.extent;
    /** @type {Map<number, HTMLElement[]>} */
    const flushRight = new Map();
    setChildren(
      this.#lines,
      lines,
      () => el("div"),
      (row, { kind = "", cells }) => {
        setAttribute(row, "class", `line ${kind}`);
        let column = 0;
        setChildren(
          row,
          cells,
          () => el("span"),
          (element, cell) => {
            this.#printCell(element, cell, column);
            if (cell.span || /word|weight|result/.test(cell.kind ?? "")) setStyle(element, { short: "" });
            else flushRight.set(column, [...(flushRight.get(column) ?? []), element]);
            column += cell.span ?? 1;
          },
        );
        this.#numbers[column - 1] ??= 0;
      },
    );
    for (const [column, cells] of flushRight) alignPoints(cells, this.#numbers[column]);
    return this.extent === before;
  }

  /**
   * Lets the columns find their own widths again.
   * @param {Line[]} lines
   * @param {boolean} afresh Forget old widths.
   */
  thaw(lines, afresh) {
    if (afresh) [this.#numbers, this.#words] = [[], {}];
    this.element.classList.remove("frozen");
    this.print(lines);
    setStyle(this.element, { tracks: this.#numbers.length, lines: lines.length });
    setChildren(
      this.#ruler,
      [...this.#numbers],
      () => el("span"),
      (mark, width = 0) => setStyle(mark, { width }),
    );
  }

  freeze() {
    const { gridTemplateColumns, gridTemplateRows } = getComputedStyle(this.element);
    const heights = gridTemplateRows.split(" ").slice(1);
    setStyle(this.element, { frozen: gridTemplateColumns });
    for (const [n, line] of [...this.#lines.children].entries())
      setStyle(/** @type {HTMLElement} */ (line), { height: heights[n] });
    this.element.classList.add("frozen");
  }

  /**
   * @param {HTMLElement} element
   * @param {Cell} cell
   * @param {number} column
   */
  #printCell(element, cell, column) {
    const { kind = "", span = 1, room = 0, veil, result, press, target } = cell;
    const text = spell(cell.text);
    const [old, isWord] = [this.#cells.get(element), kind.includes("word")];
    this.#cells.set(element, cell);
    const width = Math.max(room, widthOf(text));
    if (span === 1 && !isWord) this.#numbers[column] = Math.max(this.#numbers[column] ?? 0, width);
    else this.#words[`${column} ${span}`] = Math.max(this.#words[`${column} ${span}`] ?? 0, width);

    setText(element, veil ?? text);
    // A hidden number must not give away its sign.
    setAttribute(element, "class", veil === undefined ? kind : kind.replace(/positive|negative|zero/, ""));
    setAttribute(element, "data-label", isWord);
    setAttribute(element, "data-testid", result && "result");
    setAttribute(element, "data-pressable", Boolean(press ?? target));
    if (span !== (old?.span ?? 1)) element.style.gridColumn = `span ${span}`;
  }
}
