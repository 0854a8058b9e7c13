// Each layer's output as a block, with one cell's field drawn back to the input.

import { clamp, place, range } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { picking, showing } from "../../model/stepping.js";
import { el, rem, setAttribute, svg } from "../../ui/dom.js";
import { ARROWS } from "../../ui/grid/pointing.js";
import { focusIsDeliberate } from "../../ui/modality.js";
import { LABEL_HEIGHT, placed, shownOf } from "./placing.js";
import { faceOf, latticeOf, pickedPlace } from "./sight.js";

/** @import { Block } from "./placing.js" */
/** @import { Region } from "./sight.js" */

/**
 * The input comes first in each list.
 * @typedef {object} BlocksLook
 * @property {string} part
 * @property {number[][]} shapes
 * @property {number} known How many may be shown. A question hides the rest.
 * @property {number} current
 * @property {(Region | undefined)[]} regions
 * @property {number} [picked]
 */

/** @typedef {{ x: number, y: number, width: number, height: number }} Rectangle */

// In rem: the closest that sheets and grid lines are drawn, the smallest mark, and the box that stands for a secret.
const [SHEET_GAP, LEAST_CELL, LEAST_MARK, SECRET, MARGIN] = [0.2, 0.28, 0.25, 1.2, 0.2];

/**
 * @param {Rectangle} rectangle
 * @param {number} unit
 */
const outline = ({ x, y, width, height }, unit) =>
  `M${x * unit} ${y * unit}h${width * unit}v${height * unit}h${-width * unit}z`;

/**
 * @param {Block} block
 * @param {number[]} shape
 * @param {number} unit
 */
function cellLines({ x, y, width, height }, shape, unit) {
  const [rows, columns] = faceOf(shape);
  if (height / rows < LEAST_CELL || width / columns < LEAST_CELL) return "";
  const across = range(rows - 1, 1).map((n) => `M${x * unit} ${(y + (n * height) / rows) * unit}h${width * unit}`);
  const down = range(columns - 1, 1).map((n) => `M${(x + (n * width) / columns) * unit} ${y * unit}v${height * unit}`);
  return [...across, ...down].join("");
}

/**
 * One sheet for each channel, while they can be told apart.
 * @param {Block} block
 * @param {number[]} shape
 * @param {number} unit
 */
function sheetsOf(block, shape, unit) {
  const behind = block.depth ? clamp(Math.floor(block.depth / SHEET_GAP), 1, shape[0] - 1) : 0;
  const sheets = range(behind + 1).map((n) => {
    const back = behind && block.depth * (1 - n / behind);
    return svg("path", { class: "map", d: outline({ ...block, x: block.x + back, y: block.y - back }, unit) });
  });
  return [...sheets, svg("path", { class: "cell-lines", d: cellLines(block, shape, unit) })];
}

/**
 * @param {Block} block
 * @param {number[]} shape
 * @param {Region} region
 * @returns {Rectangle}
 */
function markOn(block, shape, region) {
  const [[y, height], [x, width]] = region.map(([first, last], axis) => {
    const cell = [block.height, block.width][axis] / faceOf(shape)[axis];
    const length = Math.max(LEAST_MARK, (last - first + 1) * cell);
    return [[block.y, block.x][axis] + ((first + last + 1) * cell - length) / 2, length];
  });
  return { x, y, width, height };
}

/**
 * @param {Block[]} blocks
 * @param {BlocksLook} look
 * @param {number} unit
 */
function fieldOn(blocks, { shapes, regions }, unit) {
  const marks = blocks.flatMap((block) => {
    const region = regions[block.index];
    return region ? [markOn(block, shapes[block.index], region)] : [];
  });
  const rays = marks.slice(1).flatMap((to, n) => {
    const from = marks[n];
    const ray = (/** @type {number} */ end) =>
      `M${(from.x + from.width) * unit} ${(from.y + end * from.height) * unit}L${to.x * unit} ${(to.y + end * to.height) * unit}`;
    return [ray(0), ray(1)];
  });
  return { rays: rays.join(""), marks: marks.map((mark) => outline(mark, unit)).join("") };
}

/**
 * @param {ReturnType<typeof placed>} layout
 * @param {BlocksLook} look
 * @param {number} unit
 */
function blocksIn({ blocks, skips, middle, foot }, { shapes, known }, unit) {
  /** @type {(text: string, x: number, y: number) => SVGElement} */
  const label = (text, x, y) => svg("text", { x: x * unit, y: y * unit }, text);
  const drawn = blocks.map((block) => {
    const centre = (block.slot[0] + block.slot[1]) / 2;
    if (block.index < known)
      return svg("g", {}, ...sheetsOf(block, shapes[block.index], unit), label(block.label, centre, foot));
    const secret = { x: centre - SECRET / 2, y: middle - SECRET / 2, width: SECRET, height: SECRET };
    return svg(
      "g",
      {},
      svg("path", { class: "map secret", d: outline(secret, unit) }),
      block.index === known && label("?", centre, middle),
    );
  });
  return [...drawn, ...skips.map((x) => label("…", x, middle))];
}

export class Blocks {
  #maps = svg("g", {});
  #rays = svg("path", { class: "rays" });
  #marks = svg("path", { class: "marks" });
  #drawing = svg("svg", { "aria-hidden": "true" }, this.#maps, this.#rays, this.#marks);
  element = el("div", { role: "application", tabindex: 0, "aria-label": t("stack.blocks") }, this.#drawing);
  /** @type {BlocksLook | undefined} */
  #look;
  /** @type {Block[]} */
  #blocks = [];
  #drawn = "";
  /** Measured only when it changes, so that a step waits for no layout. */
  #room = { width: 0, height: 0, unit: 1 };

  constructor() {
    const { element } = this;
    element.onclick = (event) => event.stopPropagation(); // the group round it would pick its first cell
    element.onpointerdown = (event) => event.button === 0 && this.#press(event);
    element.onpointermove = (event) => event.buttons === 1 && this.#press(event, true);
    element.addEventListener("keydown", (event) => this.#move(event));
    new ResizeObserver(() => {
      this.#measure();
      this.#draw();
    }).observe(element);
  }

  /** @param {BlocksLook} look */
  show(look) {
    this.#look = look;
    setAttribute(this.element, "data-part", look.part);
    if (!this.#room.width) this.#measure();
    this.#draw();
  }

  #measure() {
    const unit = rem();
    this.#room = { width: this.element.clientWidth / unit, height: this.element.clientHeight / unit - MARGIN, unit };
  }

  #draw() {
    const [look, { width, height, unit }] = [this.#look, this.#room];
    if (!look || height <= LABEL_HEIGHT) return;
    const wanted = JSON.stringify([
      look.shapes,
      look.known,
      shownOf(look.shapes.length, look.current, width),
      this.#room,
    ]);
    if (wanted !== this.#drawn) {
      const layout = placed(look.shapes, look.current, width, height);
      [this.#drawn, this.#blocks] = [wanted, layout.blocks];
      this.#maps.replaceChildren(...blocksIn(layout, look, unit));
    }
    for (const [n, { index }] of this.#blocks.entries()) {
      setAttribute(this.#maps.children[n], "class", index === look.current && "current");
    }
    const { rays, marks } = fieldOn(this.#blocks, look, unit);
    setAttribute(this.#rays, "d", rays);
    setAttribute(this.#marks, "d", marks);
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} isDrag It stays on the block where it began.
   */
  #press({ clientX, clientY }, isDrag = false) {
    const [look, { left, top }] = [this.#look, this.#drawing.getBoundingClientRect()];
    const [x, y] = [(clientX - left) / rem(), (clientY - top) / rem()];
    const block = this.#blocks.find(({ slot }) => slot[0] <= x && x < slot[1]);
    if (!look || !block?.index || (isDrag && block.index !== look.current)) return;
    const shares = [(y - block.y) / block.height, (x - block.x) / block.width];
    const lattice = latticeOf(look.shapes[block.index]);
    const cell = shares.map((share, axis) => Math.floor(share * lattice[axis]));
    this.#pick(look, block.index, cell);
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const [look, by] = [this.#look, ARROWS[event.key]];
    const shape = look?.shapes[look.current];
    if (!look || !shape || !by || !focusIsDeliberate() || look.current >= look.known) return;
    event.preventDefault();
    const lattice = latticeOf(shape);
    const from = look.picked === undefined ? pickedPlace([1, ...lattice], undefined) : place(look.picked, lattice[1]);
    this.#pick(look, look.current, [from[0] + by[0], from[1] + by[1]]);
  }

  /**
   * @param {BlocksLook} look
   * @param {number} index
   * @param {number[]} wanted A row and a column. The nearest cell is picked.
   */
  #pick({ shapes, current, known }, index, wanted) {
    const lattice = latticeOf(shapes[index]);
    const [row, column] = wanted.map((at, axis) => clamp(at, 0, lattice[axis] - 1));
    const pick = index < known && picking({ on: "block", plane: 0, cell: row * lattice[1] + column });
    store.set({ ...(index !== current && showing(store.state, index - 1)), ...pick });
  }
}
