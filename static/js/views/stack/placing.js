// Where the blocks go. Faces share one scale, and so do flat layers; depth grows with the channels.

import { pageAround, range, sum } from "../../core/arrays.js";
import { sidesText } from "./words.js";

/**
 * @typedef {object} Block
 * @property {number} index The input is 0.
 * @property {number} x Of its front face.
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} depth
 * @property {number[]} slot The left and right of its own room.
 * @property {string} label
 */

// In rem.
const [LEAST_SLOT, FLAT_WIDTH, GAP, LETTER, LEAST_SIDE, SKIP] = [1.9, 0.8, 0.5, 0.6, 0.3, 1.4];
export const LABEL_HEIGHT = 1.5;
// The deepest block and the longest flat layer, against the tallest face.
const [DEPTH_SHARE, FLAT_REACH] = [0.3, 1.6];
const SHRINK = 0.96;
// Shapes are written under the blocks unless that would shrink them by more than this.
const WORTH_LABELS = 0.7;

/**
 * The input, and as many blocks round the current one as there is room for.
 * @param {number} count
 * @param {number} current
 * @param {number} width In rem.
 */
export function shownOf(count, current, width) {
  if (count * LEAST_SLOT <= 0.9 * width) return range(count);
  const room = Math.max(2, Math.floor((0.6 * width) / LEAST_SLOT));
  return [0, ...pageAround(Math.min(current, count - 1) - 1, room, count - 1).map((index) => index + 1)];
}

/**
 * The largest sizes that fit.
 * @param {number[][]} shapes
 * @param {string[]} labels
 * @param {number} width
 * @param {number} height
 */
function fitted(shapes, labels, width, height) {
  const [maps, flats] = [3, 1].map((rank) => shapes.filter((shape) => shape.length === rank));
  const [channels, longest] = [maps, flats].map((some) => Math.max(2, ...some.map(([count]) => count)));
  const tallest = Math.max(...maps.map(([, rows]) => rows));
  for (let zoom = 1; ; zoom *= SHRINK) {
    const sizes = shapes.map(([count, rows, columns], n) => {
      const [down, across] = [rows, columns].map((side) => Math.max(LEAST_SIDE, (zoom * height * side) / tallest));
      const size = rows
        ? { width: across, height: down, depth: zoom * height * DEPTH_SHARE * Math.sqrt((count - 1) / (channels + 8)) }
        : {
            width: FLAT_WIDTH,
            height: Math.max(LEAST_SIDE, (Math.min(1, FLAT_REACH * zoom) * height * count) / longest),
            depth: 0,
          };
      return { ...size, room: Math.max(size.width + size.depth, labels[n].length * LETTER) + GAP };
    });
    const spare = width - sum(sizes.map(({ room }) => room));
    const fits = spare >= 0 && sizes.every((size) => size.height + size.depth <= height + 1e-9);
    if (fits || zoom * height < 0.01) return { sizes, spare, zoom: fits ? zoom : 0 };
  }
}

/**
 * In rem.
 * @param {number[][]} shapes
 * @param {number} current
 * @param {number} width
 * @param {number} fullHeight
 * @returns {{ blocks: Block[], skips: number[], middle: number, foot: number }} `skips` are where blocks are left out,
 *   and labels stand at the `foot`.
 */
export function placed(shapes, current, width, fullHeight) {
  const shown = shownOf(shapes.length, current, width);
  const [skipsBefore, skipsAfter] = [shown[1] > 1, shown[shown.length - 1] < shapes.length - 1];
  const [room, height] = [width - SKIP * (+skipsBefore + +skipsAfter), fullHeight - LABEL_HEIGHT];
  const labelled = (/** @type {(index: number) => string} */ labelOf) => {
    const [some, labels] = [shown.map((index) => shapes[index]), shown.map(labelOf)];
    return { labels, ...fitted(some, labels, room, height) };
  };
  const [byShape, byNumber] = [labelled((n) => sidesText(shapes[n], "×")), labelled((n) => (n ? String(n) : ""))];
  const { sizes, spare, labels } = byShape.zoom > WORTH_LABELS * byNumber.zoom ? byShape : byNumber;
  const extra = Math.min(spare / shown.length, height / 3);
  const tallest = Math.max(...sizes.map((size) => size.height + size.depth));
  const skips = [];
  const blocks = [];
  let left = (spare - extra * shown.length) / 2;
  for (const [n, { room: own, ...size }] of sizes.entries()) {
    const right = left + own + extra;
    const [x, y] = [(left + right - size.width - size.depth) / 2, (height - size.height + size.depth) / 2];
    blocks.push({ ...size, index: shown[n], x, y, slot: [left, right], label: labels[n] });
    const skipsNext = n ? skipsAfter && n === shown.length - 1 : skipsBefore;
    if (skipsNext) skips.push(right + SKIP / 2);
    left = right + (skipsNext ? SKIP : 0);
  }
  return { blocks, skips, middle: height / 2, foot: (height + tallest + LABEL_HEIGHT) / 2 };
}
