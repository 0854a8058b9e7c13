// A grid's colours, lines, patterns and highlights. A canvas keeps 64 × 64 as quick as 8 × 8.

import { clamp, place } from "../../core/arrays.js";
import { PADDING, UNREAD } from "../../model/geometry.js";
import { el, penOf } from "../dom.js";

/** @import { Look } from "../../model/figures.js" */

const LINE = "rgb(110 125 140 / 0.42)";
const LIT = "#00846b";
const WRONG = "#b3001b";
const SMALLEST_LINED = 9;
const SMALLEST_OUTLINED = 13;
const SMALLEST_BADGED = 16;

/**
 * One pixel to a cell, for every grid in turn.
 * @type {HTMLCanvasElement | undefined}
 */
let cells;

/**
 * Setting a canvas's size makes it anew, even if the size is the same.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return penOf(canvas);
}

/**
 * @param {number} kind
 * @param {number} size
 */
function tile(kind, size) {
  const pen = penOf(el("canvas", { width: size, height: size }));
  pen.strokeStyle = pen.fillStyle = kind === PADDING ? "rgb(110 125 140 / 0.7)" : "rgb(130 90 200 / 0.75)";
  pen.lineWidth = size / 7;
  if (kind === UNREAD) pen.fillRect(size / 3, size / 3, size / 3, size / 3);
  else pen.stroke(new Path2D(`M0 ${size}L${size} 0`));
  return pen.canvas;
}

/**
 * A cross on a dark ground: in the corner of a cell that has room for a number, and otherwise all over it.
 * @param {CanvasRenderingContext2D} pen
 * @param {DOMRect} cell
 */
function markWrong(pen, { y, width, height, right }) {
  const side = Math.min(width, height) / devicePixelRatio;
  const size = Math.round(devicePixelRatio * (side < SMALLEST_BADGED ? side : clamp(0.3 * side, 9, 20)));
  const arm = size / 2;
  Object.assign(pen, { fillStyle: WRONG }).fillRect(right - size, y, size, size);
  const cross = new Path2D(`M${right - 1.5 * arm} ${y + arm / 2}l${arm} ${arm}m0 ${-arm}l${-arm} ${arm}`);
  Object.assign(pen, { strokeStyle: "white", lineWidth: size / 7 }).stroke(cross);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Look} look
 * @param {number[][]} colours One for each cell.
 * @param {{ width: number, height: number }} size In CSS pixels.
 */
export function paintCells(canvas, { values, patterns = [], lit = [], wrong = [] }, colours, size) {
  const [rows, columns, unit] = [values.length, values[0].length, devicePixelRatio];
  const [width, height] = [Math.round(size.width * unit), Math.round(size.height * unit)];
  const left = (/** @type {number} */ column) => Math.round((column * width) / columns);
  const top = (/** @type {number} */ row) => Math.round((row * height) / rows);
  const outline = (/** @type {number[]} */ chosen, inset = 0) => {
    const path = new Path2D();
    for (const [row, column] of chosen.map((cell) => place(cell, columns))) {
      const [x, y] = [left(column) + inset, top(row) + inset];
      path.rect(x, y, left(column + 1) - x - inset, top(row + 1) - y - inset);
    }
    return path;
  };

  const image = new ImageData(columns, rows);
  image.data.fill(255);
  for (let cell = 0; cell < colours.length; cell++) image.data.set(colours[cell], 4 * cell);
  cells ??= el("canvas");
  resize(cells, columns, rows).putImageData(image, 0, 0);
  const pen = resize(canvas, width, height);
  pen.imageSmoothingEnabled = width < columns || height < rows;
  pen.drawImage(cells, 0, 0, width, height);

  for (const kind of [PADDING, UNREAD].filter((used) => patterns.includes(used))) {
    pen.fillStyle = pen.createPattern(tile(kind, Math.round(7 * unit)), "repeat") ?? LINE;
    pen.fill(outline(patterns.flatMap((pattern, cell) => (pattern === kind ? [cell] : []))));
  }

  const side = Math.min(size.width / columns, size.height / rows);
  pen.fillStyle = LINE;
  for (let n = 1; side >= SMALLEST_LINED && n < Math.max(rows, columns); n++) {
    pen.fillRect(left(n), 0, 1, height);
    pen.fillRect(0, top(n), width, 1);
  }

  if (side < SMALLEST_OUTLINED) {
    pen.fillStyle = `${LIT}80`;
    pen.fill(outline(lit));
  } else {
    const thickness = Math.round(Math.min(3, side / 10) * unit);
    const path = outline(lit, thickness);
    Object.assign(pen, { strokeStyle: "white", lineWidth: 1.8 * thickness }).stroke(path);
    Object.assign(pen, { strokeStyle: LIT, lineWidth: thickness }).stroke(path);
  }

  for (const [row, column] of wrong.map((cell) => place(cell, columns))) {
    const [x, y] = [left(column), top(row)];
    markWrong(pen, new DOMRect(x, y, left(column + 1) - x, top(row + 1) - y));
  }
}
