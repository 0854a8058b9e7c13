// Making things as large as their space allows.

import { rem, setStyle } from "../core/dom.js";

const SMALLEST_ZOOM = 0.6;
const LARGEST_ZOOM = 5.5;
const SCROLLING_ZOOM = 2;
const PHONE_ZOOM = 3.8;
// A later layout must be clearly roomier, so that small changes do not rearrange the board.
const WORTH_REARRANGING = 1.12;

const NARROW = matchMedia("(width < 860px)");

export const isPhone = () => NARROW.matches;

/** @param {Element} element */
export const overflows = (element) =>
  element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight;

/** The largest whole number that fits, or `least`. Leaves things as `fits` set them for that number.
 * @param {number} least @param {number} most @param {(trial: number) => boolean} fits */
export function largest(least, most, fits) {
  if (fits(most)) return most;
  let [low, high] = [least, most - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  fits(low);
  return low;
}

/** Sets the board's `--zoom`, the width of a standard cell, and its `data-layout`.
 * @param {HTMLElement} space @param {HTMLElement} board @param {string[]} layouts */
export function fitBoard(space, board, layouts) {
  const unit = rem();
  const most = Math.round(unit * (isPhone() ? PHONE_ZOOM : LARGEST_ZOOM));
  const fits = (/** @type {number} */ zoom) => {
    setStyle(board, { zoom: `${zoom}px` });
    return !overflows(space);
  };
  space.classList.add("fitting");
  let best = { layout: "", zoom: 0 };
  for (const layout of isPhone() ? ["phone"] : layouts) {
    board.dataset.layout = layout;
    const toBeat = Math.ceil(best.zoom * WORTH_REARRANGING);
    if (toBeat > most || (best.zoom && !fits(toBeat))) continue;
    best = { layout, zoom: largest(toBeat || Math.round(unit * SMALLEST_ZOOM), most, fits) };
  }
  board.dataset.layout = best.layout;
  // If even the smallest pictures must scroll, they may as well be readable.
  if (!fits(best.zoom)) fits(Math.round(unit * SCROLLING_ZOOM));
  space.classList.remove("fitting");
}
