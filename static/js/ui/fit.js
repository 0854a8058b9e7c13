// Making things as large as their space allows.

import { clamp } from "../core/arrays.js";
import { IS_EMBEDDED } from "../core/surroundings.js";
import { rem, setStyle } from "./dom.js";

// Zooms are rungs of a ladder that starts at 0.6rem and climbs by 3%.
const [LOWEST_REM, RUNG] = [0.6, 1.03];
const RUNGS = { desktop: 75, phone: 62, scrolling: 40, guess: 55 };
// Another arrangement or zoom must be this many rungs roomier, so that small changes do not rearrange the board.
const WORTH_REARRANGING = 4;

/** The same query as in css/phone.css. */
export const isPhone = () => matchMedia("(width < 860px) or (height < 480px)").matches;

/** A frame that has a phone's board, but room for the whole working beside it. The same query as in css/embed.css. */
export const isRoomyFrame = () => IS_EMBEDDED && matchMedia("(width >= 740px) and (height >= 390px)").matches;

/** @param {Element} element */
export const overflows = (element) =>
  element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight;

/**
 * The largest whole number that fits, or `least`. Leaves things as `fits` set them for that number.
 * Each trial costs a layout, so the search strides outwards from a guess.
 * @param {number} least
 * @param {number} most
 * @param {(trial: number) => boolean} fits
 */
export function largest(least, most, fits, guess = most) {
  let [low, high, trial, tried] = [least - 1, most + 1, clamp(guess, least, most), least];
  for (let stride = 1; high - low > 1; stride *= 3) {
    tried = trial;
    const doesFit = fits(trial);
    [low, high] = doesFit ? [trial, high] : [low, trial];
    const middle = (low + high) >> 1;
    trial = doesFit ? Math.min(trial + stride, middle) : Math.max(trial - stride, middle);
  }
  const best = Math.max(low, least);
  if (tried !== best) fits(best);
  return best;
}

/**
 * @param {HTMLElement} board
 * @param {number} rung
 * @param {number} unit 1rem, in pixels.
 */
const zoomTo = (board, rung, unit) => setStyle(board, { zoom: `${Math.round(unit * LOWEST_REM * RUNG ** rung)}px` });

/**
 * For a board that barely fits, or not at all. If it must scroll it may as well be readable, but it only scrolls down.
 * @param {HTMLElement} space
 * @param {HTMLElement} board
 * @param {string[]} arrangements
 */
function squeeze(space, board, arrangements) {
  const unit = rem();
  const fitsAcross = (/** @type {number} */ rung) => {
    zoomTo(board, rung, unit);
    return [space, board].every((box) => box.scrollWidth <= box.clientWidth);
  };
  const arrangeSoThat = (/** @type {() => boolean} */ holds) =>
    arrangements.some((arrangement) => {
      board.dataset.arrangement = arrangement;
      return holds();
    });
  if (arrangeSoThat(() => fitsAcross(0) && !overflows(space))) return;
  arrangeSoThat(() => fitsAcross(0));
  largest(0, RUNGS.scrolling, fitsAcross);
}

/** @type {WeakMap<Element, Record<string, number>>} */
const lastRungs = new WeakMap();

/**
 * Sets the board's `--zoom`, the width of a standard cell, and its `data-arrangement`.
 * @param {HTMLElement} space
 * @param {HTMLElement} board
 * @param {string[]} arrangements
 * @param {boolean} isAlike It has the same grids and space as last time, so its arrangement may still do.
 */
export function fitBoard(space, board, arrangements, isAlike) {
  const [unit, most] = [rem(), isPhone() ? RUNGS.phone : RUNGS.desktop];
  const rungs = lastRungs.get(board) ?? {};
  const fits = (/** @type {number} */ rung) => {
    zoomTo(board, rung, unit);
    return !overflows(space) && board.scrollWidth <= board.clientWidth;
  };
  space.classList.add("fitting");
  const search = () => {
    let best = { arrangement: "", rung: -WORTH_REARRANGING };
    for (const arrangement of arrangements) {
      board.dataset.arrangement = arrangement;
      const toBeat = best.rung + WORTH_REARRANGING;
      if (toBeat > most || (toBeat > 0 && !fits(toBeat))) continue;
      rungs[arrangement] = largest(toBeat, most, fits, rungs[arrangement] ?? (toBeat || RUNGS.guess));
      best = { arrangement, rung: rungs[arrangement] };
    }
    return best;
  };
  const keep = (arrangement = "") => {
    const last = rungs[arrangement];
    const hasRoomToGrow = () => last + WORTH_REARRANGING <= most && fits(last + WORTH_REARRANGING);
    const stillFits = fits(last);
    if (stillFits && !hasRoomToGrow()) return { arrangement, rung: last };
    rungs[arrangement] = largest(0, most, fits, last + (stillFits ? WORTH_REARRANGING + 1 : -2));
    return rungs[arrangement] > last - WORTH_REARRANGING ? { arrangement, rung: rungs[arrangement] } : search();
  };
  const { arrangement = "" } = board.dataset;
  const best = isAlike && rungs[arrangement] ? keep(arrangement) : search();
  lastRungs.set(board, rungs);
  board.dataset.arrangement = best.arrangement;
  if (best.rung > 0) zoomTo(board, best.rung, unit);
  else squeeze(space, board, arrangements);
  space.classList.remove("fitting");
}
