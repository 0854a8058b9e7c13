// The one grid: a named matrix of coloured cells, with numbers where they fit.

import { reachOf, same, shapeOf } from "../../core/arrays.js";
import { spell } from "../../core/i18n.js";
import { shapeText } from "../../core/numbers.js";
import { store } from "../../core/store.js";
import { cellBox, isNamed } from "../../model/figures.js";
import { spread } from "../../model/geometry.js";
import { isLeaving } from "../../model/showing.js";
import { div, el, setAttribute, setChildren, setStyle, setText } from "../dom.js";
import { Heading } from "../heading.js";
import { paintCells } from "./canvas.js";
import { colourOf, isDark, thinned } from "./colours.js";
import { owners } from "./lookup.js";
import { fitNumbers } from "./numbers.js";
import { listen } from "./pointing.js";

/** @import { State } from "../../core/state.js" */
/** @import { Actions, Box, Look } from "../../model/figures.js" */
/** @import { Surroundings } from "../board.js" */

const FAINT = 0.16;

/** @type {ResizeObserver | undefined} */
let sizes;

/** @param {ResizeObserverEntry[]} entries */
function noteSizes(entries) {
  for (const { target, contentRect } of entries) {
    if (target.isConnected) owners.get(target)?.resized(contentRect);
    else sizes?.unobserve(target);
  }
}

/**
 * @param {HTMLElement} element
 * @param {Box | null | undefined} box
 */
function placeBox(element, box) {
  setAttribute(element, "hidden", !box);
  if (box) setStyle(element, { row: box.row, column: box.column, high: box.rows ?? 1, wide: box.columns ?? 1 });
}

/**
 * What the user has typed shows at once, although its results are still on their way.
 * @param {Look & Actions<State>} look
 * @param {State} drawn
 */
function latestValues({ values, slot, sources }, drawn) {
  const [before, now] =
    drawn === store.state || isLeaving(store.state) ? [] : [slot?.read(drawn), slot?.read(store.state)];
  if (!now || now === before || !same(shapeOf(now), shapeOf(before))) return values;
  return sources ? spread(sources, values[0].length, now) : now;
}

export class Grid {
  /** @type {Look & Actions<State>} */
  look = { values: [[0]] };
  /** @type {ReturnType<typeof fitNumbers>} */
  printed = null;
  /** The width of the slot that was drawn, by which `sources` count. */
  slotWidth = 1;
  #asking = false;
  #size = { width: 0, height: 0, smallest: 0 };
  /** @type {Map<string, unknown[]>} */
  #inputs = new Map();
  /** @type {number[][]} */
  #colours = [];
  /** @type {number[][]} */
  #faint = [];
  #heading = new Heading();
  #labels = div("row-labels");
  #canvas = el("canvas");
  #numbers = div("numbers");
  #picked = div("box picked");
  box = div("box");
  surface = div("grid", this.#canvas, this.#numbers, this.#picked, this.box);
  element = el("figure", {}, this.#heading.element, div("framed", this.#labels, this.surface));

  constructor() {
    owners.set(this.surface, this);
    listen(this);
  }

  get rows() {
    return this.look.values.length;
  }

  get columns() {
    return this.look.values[0].length;
  }

  /**
   * @param {Look & Actions<State>} look
   * @param {Surroundings} [around] For a grid on a board.
   */
  show(look, around) {
    const { pick, asking = false } = around?.at ?? {};
    this.#asking = asking;
    this.look = {
      ...look,
      values: around ? latestValues(look, around.state) : look.values,
      picked: look.picked ?? (pick && isNamed(look, pick) ? pick.cell : undefined),
      pending: look.secret && asking ? () => true : look.pending,
    };
    this.slotWidth = (around && look.slot?.read(around.state)?.[0].length) || this.columns;
    this.#frame();
    sizes ??= new ResizeObserver(noteSizes);
    sizes.observe(this.surface);
    this.#paint();
    return this;
  }

  /** @param {number} cell */
  boxAt(cell) {
    return cellBox(cell, this.columns);
  }

  /**
   * Where a cell is on the screen.
   * @param {number} cell
   */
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

  /**
   * Whether any of these differ from the last call under the same name.
   * @param {string} name
   * @param {unknown[]} inputs
   */
  #changed(name, ...inputs) {
    const isSame = same(this.#inputs.get(name), inputs);
    this.#inputs.set(name, inputs);
    return !isSame;
  }

  /** Everything but the cells themselves. */
  #frame() {
    const { look, rows, columns, element, surface } = this;
    const { title, note = title && shapeText(rows, columns), scale = 1, aspect = 1, least = 0, picked } = look;
    const responds = look.press !== null && Boolean(look.on ?? look.press ?? look.drag);
    this.#heading.show(title, note);
    if (this.#changed("kind", look.kind)) setAttribute(element, "class", look.kind);
    setAttribute(element, "data-part", look.part);
    setAttribute(surface, "role", responds && "application");
    setAttribute(surface, "tabindex", responds && 0);
    setAttribute(surface, "aria-label", responds && spell(look.name ?? [title, note].flat()));
    surface.classList.toggle("draggable", Boolean(look.drag));
    if (this.#changed("shape", rows, columns, scale, aspect, least))
      setStyle(element, { rows, columns, scale, aspect, least });
    setChildren(this.#labels, (look.rowLabels ?? []).map(spell), () => el("span"), setText);
    setAttribute(this.box, "data-testid", look.hook);
    placeBox(this.box, look.box);
    placeBox(this.#picked, picked === undefined ? null : this.boxAt(picked));
  }

  /** A step changes little, so each part is redone only if what it is made from has changed. */
  #paint() {
    const { values, tints = values, paint = "signed", reach, pending, patterns, lit, wrong } = this.look;
    const [size, asking] = [this.#size, this.#asking];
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
    if (this.#changed("canvas", colours, this.columns, size, patterns, lit, wrong))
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
