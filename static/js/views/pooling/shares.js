// What each window sends back to its pixels, and the sheets that add it up.

import { fold, range, valueAt, zeros } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { readersOf } from "../../model/geometry.js";
import { ledger } from "../../model/sheets/ledger.js";
import { indexText, termsOf, winnerOf } from "../../model/sheets/pooling.js";
import { channelNote, windowOf } from "./figures.js";

/** @import { Entry } from "../../model/sheets/ledger.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { Shown } from "./figures.js" */

/** @typedef {Shown & { gradient: Matrix[] }} Returning */

/** The phases of a step, after its gradient is taken. */
export const DECIDED = 1;
export const ADDED = 2;

/**
 * Each pixel of a window, with the part of the window's gradient that it gets.
 * @param {Shown} shown
 * @param {number} window
 * @param {number} channel
 */
export function sharesOf(shown, window, channel) {
  const terms = termsOf(windowOf(shown, window, channel));
  const winner = shown.state.keep === "max" && winnerOf(terms);
  return terms
    .filter(({ pixel }) => pixel >= 0)
    .map(({ cell, pixel }) => ({ cell, pixel, share: winner ? Number(cell === winner.cell) : 1 / terms.length }));
}

/**
 * One channel of `grad_x`, after the first few windows.
 * @param {Returning} shown
 * @param {number} windows
 * @param {number} channel
 */
export function gatheredAfter(shown, windows, channel) {
  const map = shown.input.x[channel];
  const totals = zeros(map.length * map[0].length);
  for (const window of range(windows)) {
    const grad = valueAt(shown.gradient[channel], window);
    for (const { pixel, share } of sharesOf(shown, window, channel)) totals[pixel] += grad * share;
  }
  return fold(totals, map[0].length);
}

/**
 * This window's line for each of its pixels. The result is the first pixel that has a share.
 * @param {Returning} shown
 * @returns {Entry[]}
 */
export function windowEntries(shown) {
  const { input, at, channel } = shown;
  const [grad, gathered] = [valueAt(shown.gradient[channel], at.index), gatheredAfter(shown, at.index, channel)];
  const shares = sharesOf(shown, at.index, channel);
  const first = shares.find(({ share }) => share > 0);
  return shares.map(({ pixel, share }) => ({
    label: indexText(pixel, input.x[0]),
    before: valueAt(gathered, pixel),
    a: grad,
    b: share,
    after: valueAt(gathered, pixel) + grad * share,
    isResult: pixel === first?.pixel,
  }));
}

/**
 * Every window that reads a pixel of the input.
 * @param {Shown} shown
 * @param {number} pixel
 */
export const windowsOver = ({ input: { layout } }, pixel) =>
  readersOf(layout, layout.sources.indexOf(pixel)).map(({ window }) => window);

/**
 * One pixel's line for each of the first few windows, if it reads the pixel.
 * @param {Returning} shown
 * @param {number} windows
 * @param {{ plane: number, cell: number }} target
 * @returns {Entry[]}
 */
export function pixelEntries(shown, windows, { plane, cell }) {
  const readers = windowsOver(shown, cell).filter((window) => window < windows);
  let total = 0;
  return readers.map((window, line) => {
    const [before, a] = [total, valueAt(shown.gradient[plane], window)];
    const b = sharesOf(shown, window, plane).find(({ pixel }) => pixel === cell)?.share ?? 0;
    total += a * b;
    const label = indexText(window, shown.gradient[0]);
    return { label, before, a, b, after: total, isResult: line === readers.length - 1 };
  });
}

/**
 * @param {Shown} shown
 * @param {"window" | "pixel"} subject
 * @param {Entry[]} entries
 */
export function sharesSheet(shown, subject, entries) {
  const phase = subject === "window" ? shown.at.phase : ADDED;
  const soFar = entries.map((entry) => ({
    ...entry,
    isLater: phase < ADDED,
    ...(phase < DECIDED && { b: undefined, isResult: false }),
  }));
  const sections = [{ title: say(`pooling.ledger.${subject}`), entries: soFar }];
  const focus = Math.max(
    0,
    entries.findIndex(({ isResult }) => isResult),
  );
  return ledger({ title: say("pooling.ledger"), note: channelNote(shown), sections, focus }, shown.at);
}
