// A picture that holds several digits, of which one is in use.

/** @import { Original, Several, State } from "../core/state.js" */

/** Round the digits, as a share of the tallest one's height. */
const MARGIN = 0.35;

/**
 * The digits to choose from. Numbers hide the picture, and a grid of the whole picture has no digit in use.
 * @param {State} state
 */
export const severalIn = ({ original, numbers, mode }) => (numbers || mode !== "digit" ? undefined : original?.several);

/**
 * None while the user's own crop applies.
 * @param {Original | null} original
 */
export const chosenIn = (original) => (original?.crop ? undefined : original?.chosen);

/**
 * The part of the picture that is read.
 * @param {Original} original
 * @param {string} mode
 */
export const partToRead = ({ crop, several, chosen = 0 }, mode) =>
  crop ?? (mode === "digit" ? several?.boxes[chosen] : undefined);

/**
 * The digits side by side, with a space where a new line of writing begins.
 * @param {Several} several
 * @param {number[]} readings
 */
export const asWritten = ({ boxes }, readings) =>
  readings.map((digit, n) => (n && boxes[n][0] < boxes[n - 1][0] ? ` ${digit}` : digit)).join("") +
  (readings.length < boxes.length ? "…" : "");

/**
 * The part of the picture that holds every digit, with a margin.
 * @param {number[][]} boxes
 * @param {number} ratio The picture's width over its height.
 */
export function boxRoundAll(boxes, ratio) {
  const down = MARGIN * Math.max(...boxes.map(([, top, , bottom]) => bottom - top));
  return [down / ratio, down, down / ratio, down].map((margin, edge) => {
    const edges = boxes.map((box) => box[edge]);
    return edge < 2 ? Math.max(0, Math.min(...edges) - margin) : Math.min(1, Math.max(...edges) + margin);
  });
}

/**
 * The digit nearest to a point, if any is within reach.
 * @param {number[][]} boxes
 * @param {number[]} point
 * @param {number} reach
 */
export function digitAt(boxes, [x, y], reach) {
  const distances = boxes.map(([left, top, right, bottom]) => Math.max(left - x, x - right, top - y, y - bottom));
  const nearest = Math.min(...distances);
  return nearest <= reach ? distances.indexOf(nearest) : undefined;
}
