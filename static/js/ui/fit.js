// Making things as large as their space allows.

import { clamp } from "../core/arrays.js";
import { rem, setStyle } from "../core/dom.js";

// Zooms are rungs of a ladder that starts at 0.6rem and climbs by 3%.
const [LOWEST_REM, RUNG] = [0.6, 1.03];
const RUNGS = { desktop: 75, phone: 62, scrolling: 40, guess: 55 };
// Another layout or zoom must be this many rungs roomier, so that small changes do not rearrange the board.
const WORTH_REARRANGING = 4;

const NARROW = matchMedia("(width < 860px)");

export const isPhone = () => NARROW.matches;

/** @param {Element} element */
export const overflows = (element) =>
  element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight;

/** The largest whole number that fits, or `least`. Leaves things as `fits` set them for that number.
 * Each trial costs a layout, so the search strides outwards from a guess.
 * @param {number} least @param {number} most @param {(trial: number) => boolean} fits */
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

/** @type {WeakMap<Element, Record<string, number>>} */
const lastRungs = new WeakMap();

/** Sets the board's `--zoom`, the width of a standard cell, and its `data-layout`.
 * @param {HTMLElement} space @param {HTMLElement} board @param {string[]} layouts
 * @param {boolean} isAlike It has the same grids and space as last time, so its layout may still do. */
export function fitBoard(space, board, layouts, isAlike) {
  const [unit, most] = [rem(), isPhone() ? RUNGS.phone : RUNGS.desktop];
  const rungs = lastRungs.get(board) ?? {};
  const zoomTo = (/** @type {number} */ rung) =>
    setStyle(board, { zoom: `${Math.round(unit * LOWEST_REM * RUNG ** rung)}px` });
  const fits = (/** @type {number} */ rung) => {
    zoomTo(rung);
    return !overflows(space) && board.scrollWidth <= board.clientWidth;
  };
  space.classList.add("fitting");
  const search = () => {
    let best = { layout: "", rung: -WORTH_REARRANGING };
    for (const layout of isPhone() ? ["phone"] : layouts) {
      board.dataset.layout = layout;
      const toBeat = best.rung + WORTH_REARRANGING;
      if (toBeat > most || (toBeat > 0 && !fits(toBeat))) continue;
      rungs[layout] = largest(toBeat, most, fits, rungs[layout] ?? (toBeat || RUNGS.guess));
      best = { layout, rung: rungs[layout] };
    }
    return best;
  };
  const keep = (layout = "") => {
    const last = rungs[layout];
    const hasRoomToGrow = () => last + WORTH_REARRANGING <= most && fits(last + WORTH_REARRANGING);
    const stillFits = fits(last);
    if (stillFits && !hasRoomToGrow()) return { layout, rung: last };
    rungs[layout] = largest(0, most, fits, last + (stillFits ? WORTH_REARRANGING + 1 : -2));
    return rungs[layout] > last - WORTH_REARRANGING ? { layout, rung: rungs[layout] } : search();
  };
  const best = isAlike ? keep(board.dataset.layout) : search();
  lastRungs.set(board, rungs);
  board.dataset.layout = best.layout;
  // If even the smallest pictures must scroll, they may as well be readable.
  zoomTo(best.rung > 0 || fits(0) ? best.rung : RUNGS.scrolling);
  space.classList.remove("fitting");
}
