// The one grid: a named matrix of coloured cells, with numbers where they fit.

import { reachOf, same } from "../core/arrays.js";
import { div, el, setAttribute, setChildren, setStyle, setText } from "../core/dom.js";
import { shapeText } from "../core/numbers.js";
import { store } from "../core/store.js";
import { colourOf, isDark, thinned } from "./colours.js";
import { paintCells } from "./grid-canvas.js";
import { listen } from "./grid-input.js";
import { fitNumbers } from "./grid-numbers.js";

/** @import { Matrix } from "../types.js" */

/** @typedef {{ row: number, column: number, rows?: number, columns?: number }} Box */

/**
 * @typedef {object} Look Cells are numbered in reading order.
 * @property {Matrix} values
 * @property {string} [title]
 * @property {string} [note] By default, the shape.
 * @property {import("./colours.js").Paint} [paint]
 * @property {number} [reach] The value that gets the full colour. By default, the largest.
 * @property {Matrix} [tints] What to colour by, if not the values.
 * @property {number} [scale] A cell's width, relative to the board's zoom.
 * @property {number} [aspect] A cell's height, relative to its width.
 * @property {number} [least] A cell's smallest height, in rem.
 * @property {(cell: number) => boolean} [pending] Cells still to come: faint, or blank during a question.
 * @property {boolean} [secret] Every cell is blank during a question.
 * @property {number[]} [patterns]
 * @property {number[]} [lit]
 * @property {number} [picked]
 * @property {Box | null} [box]
 * @property {string[]} [rowLabels]
 */

/**
 * @typedef {object} Actions
 * @property {(cell: number) => void} [pick]
 * @property {(cell: number | null) => void} [hover]
 * @property {(rows: number, columns: number, from: Box, held: boolean) => void} [drag] `from` is the box, if it was
 *   `held`, or else the cell pressed.
 * @property {(change: (old: Matrix) => Matrix) => void} [edit]
 * @property {boolean} [resizable] Whether a pasted block may change its shape.
 */

const FAINT = 0.16;

/** @type {WeakMap<Element, Grid>} */
const owners = new WeakMap();
const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (target.isConnected) owners.get(target)?.resized(contentRect);
    else sizes.unobserve(target);
  }
});

/** @param {HTMLElement} element @param {Box | null | undefined} box */
function placeBox(element, box) {
  setAttribute(element, "hidden", !box);
  if (box) setStyle(element, { row: box.row, column: box.column, high: box.rows ?? 1, wide: box.columns ?? 1 });
}

export class Grid {
  /** @type {Look} */
  look = { values: [[0]] };
  /** @type {ReturnType<typeof fitNumbers>} */
  printed = null;
  #size = { width: 0, height: 0, smallest: 0 };
  /** @type {Map<string, unknown[]>} */
  #inputs = new Map();
  /** @type {number[][]} */
  #colours = [];
  /** @type {number[][]} */
  #faint = [];
  #title = el("strong");
  #note = el("span", { class: "note" });
  #labels = div("row-labels");
  #canvas = el("canvas");
  #numbers = div("numbers");
  #picked = div("box picked");
  box = div("box");
  surface = div("grid", this.#canvas, this.#numbers, this.#picked, this.box);

  /** @param {{ part?: string, name?: string, kind?: string } & Actions} [options] `part` is its name in lessons. */
  constructor({ part, name, kind = "", ...actions } = {}) {
    const caption = el("figcaption", {}, this.#title, " ", this.#note);
    this.element = el("figure", { class: kind, "data-part": part }, caption, div("framed", this.#labels, this.surface));
    this.name = name;
    owners.set(this.surface, this);
    listen(this, actions);
  }

  get rows() {
    return this.look.values.length;
  }

  get columns() {
    return this.look.values[0].length;
  }

  /** @param {Look} look */
  show(look) {
    this.look = look.secret && store.state.asking ? { ...look, pending: () => true } : look;
    const { rows, columns } = this;
    const { title = "", note = title && shapeText(rows, columns), scale = 1, aspect = 1, least = 0, picked } = look;
    setText(this.#title, title);
    setText(this.#note, note);
    setAttribute(this.element, "data-titled", Boolean(title || note));
    if (this.surface.role) setAttribute(this.surface, "aria-label", this.name ?? `${title} ${note}`);
    if (this.#changed("shape", rows, columns, scale, aspect, least))
      setStyle(this.element, { rows, columns, scale, aspect, least });
    setChildren(this.#labels, look.rowLabels ?? [], () => el("span"), setText);
    placeBox(this.box, look.box);
    placeBox(this.#picked, picked === undefined ? null : this.boxAt(picked));
    sizes.observe(this.surface);
    this.#paint();
    return this;
  }

  /** @param {number} cell @returns {Box} */
  boxAt(cell) {
    return { row: Math.floor(cell / this.columns), column: cell % this.columns };
  }

  /** Where a cell is on the screen. @param {number} cell */
  rectOf(cell) {
    const { left, top, width, height } = this.surface.getBoundingClientRect();
    const { row, column } = this.boxAt(cell);
    const [wide, high] = [width / this.columns, height / this.rows];
    return new DOMRect(left + column * wide, top + row * high, wide, high);
  }

  /** @param {DOMRectReadOnly} size */
  resized({ width, height }) {
    this.#size = { width, height, smallest: Number.parseFloat(getComputedStyle(this.surface).fontSize) };
    this.#paint();
  }

  /** Whether any of these differ from the last call under the same name. @param {string} name @param {unknown[]} inputs */
  #changed(name, ...inputs) {
    const isSame = same(this.#inputs.get(name), inputs);
    this.#inputs.set(name, inputs);
    return !isSame;
  }

  /** A step changes little, so each part is redone only if what it is made from has changed. */
  #paint() {
    const { values, tints = values, paint = "signed", reach, pending, patterns, lit } = this.look;
    const [size, { asking }] = [this.#size, store.state];
    if (!size.width) return;
    if (this.#changed("texts", values, size)) {
      this.printed = fitNumbers(values.flat(), size.width / this.columns, size.height / this.rows, size.smallest);
      this.#numbers.style.fontSize = `${this.printed?.size ?? 0}px`;
      setAttribute(this.element, "data-rounded", this.printed?.rounded);
    }
    if (this.#changed("colours", tints, paint, reach, asking)) {
      const strongest = reach ?? reachOf(tints);
      this.#colours = tints.flat().map((value) => colourOf(paint, value, strongest));
      this.#faint = [];
    }
    const faint = (/** @type {number} */ cell) =>
      (this.#faint[cell] ??= thinned(this.#colours[cell], asking ? 0 : FAINT));
    const colours = pending ? this.#colours.map((full, cell) => (pending(cell) ? faint(cell) : full)) : this.#colours;
    if (this.#changed("canvas", colours, this.columns, size, patterns, lit))
      paintCells(this.#canvas, this.look, colours, size);

    const texts = this.printed?.texts ?? [];
    const kinds = texts.map((_, cell) => (pending?.(cell) ? "later" : isDark(colours[cell]) && "on-dark"));
    if (!this.#changed("numbers", texts, kinds, asking)) return;
    setChildren(
      this.#numbers,
      texts,
      () => el("span"),
      (number, text, cell) => {
        setText(number, asking && kinds[cell] === "later" ? "" : text);
        setAttribute(number, "class", kinds[cell]);
      },
    );
  }
}
