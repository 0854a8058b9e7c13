// Making things as large as their space allows.

import { largest } from "../core/search.js";
import { IS_EMBEDDED } from "../core/surroundings.js";
import { rem, setStyle } from "./dom.js";

// Zooms are rungs of a ladder that starts at 0.6rem and climbs by 3%.
const [LOWEST_REM, RUNG] = [0.6, 1.03];
const RUNGS = { desktop: 75, phone: 62, scrolling: 40, guess: 55 };
// Another arrangement or zoom must be this many rungs roomier, so that small changes do not rearrange the board.
const WORTH_REARRANGING = 4;
// About this share of a board is titles and gaps, which do not zoom.
const USUALLY_FIXED = 0.2;

/** The same query as in css/phone.css. */
export const isPhone = () => matchMedia("(width < 860px) or (height < 480px)").matches;

/** A frame that has a phone's board, but room for the whole working beside it. The same query as in css/embed.css. */
export const isRoomyFrame = () => IS_EMBEDDED && matchMedia("(width >= 740px) and (height >= 390px)").matches;

/** @param {Element} element */
export const overflows = (element) =>
  element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight;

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

/**
 * A board's width and height are nearly straight lines in its zoom, so two trials tell where it will meet its space.
 * @param {HTMLElement} space
 * @param {HTMLElement} board
 * @returns {(rung: number) => number} From the board as it now stands at this rung, the highest rung that should fit.
 */
function aimer(space, board) {
  const frame = /** @type {HTMLElement} */ (board.parentElement);
  /** @type {{ zoom: number, sizes: number[] } | undefined} */
  let earlier;
  return (rung) => {
    const [zoom, sizes] = [RUNG ** rung, [board.scrollWidth, board.scrollHeight]];
    const from = earlier ?? { zoom: 0, sizes: sizes.map((size) => size * USUALLY_FIXED) };
    earlier = { zoom, sizes };
    const rooms = [
      space.clientWidth - frame.offsetWidth + board.offsetWidth,
      space.clientHeight - frame.offsetHeight + board.offsetHeight,
    ];
    const limits = sizes.map((size, axis) => {
      const slope = (size - from.sizes[axis]) / (zoom - from.zoom);
      // A board that is exactly as wide as its room has wrapped, and could wrap further.
      return slope > 0 && size !== rooms[axis] ? zoom + (rooms[axis] - size) / slope : Number.POSITIVE_INFINITY;
    });
    return Math.log(Math.min(...limits)) / Math.log(RUNG);
  };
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
  /** The highest rung above `floor` that fits, or else `floor`. */
  const climb = (/** @type {number} */ floor, /** @type {number} */ guess) =>
    largest(floor, most, (rung) => rung === floor || fits(rung), guess, aimer(space, board));
  space.classList.add("fitting");
  const search = () => {
    let best = { arrangement: "", rung: -WORTH_REARRANGING };
    for (const arrangement of arrangements) {
      board.dataset.arrangement = arrangement;
      const toBeat = best.rung + WORTH_REARRANGING;
      if (toBeat > most) continue;
      const rung = climb(toBeat - 1, toBeat || (rungs[arrangement] ?? RUNGS.guess));
      if (rung < toBeat && best.arrangement) continue;
      rungs[arrangement] = Math.max(rung, 0);
      best = { arrangement, rung: rungs[arrangement] };
    }
    return best;
  };
  const keep = (arrangement = "") => {
    const last = rungs[arrangement];
    const hasRoomToGrow = () => last + WORTH_REARRANGING <= most && fits(last + WORTH_REARRANGING);
    const stillFits = fits(last);
    if (stillFits && !hasRoomToGrow()) return { arrangement, rung: last };
    rungs[arrangement] = climb(0, last + (stillFits ? WORTH_REARRANGING + 1 : -2));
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
