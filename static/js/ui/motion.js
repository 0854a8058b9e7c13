// Numbers in flight. They are copies over the page, so nothing ever waits for them.

import { el } from "../core/dom.js";
import { format } from "../core/numbers.js";

/** @import { Grid } from "./grid.js" */

const FLIGHT_MS = 520;
const MOST_IN_FLIGHT = 49;

/** @param {DOMRect} rect */
const frameAt = ({ left, top, width, height }) => ({
  translate: `${left}px ${top}px`,
  width: `${width}px`,
  height: `${height}px`,
  fontSize: `${Math.min(width, height) * 0.45}px`,
});

/** @param {number} value @param {DOMRect | undefined} from @param {DOMRect | undefined} to */
export function fly(value, from, to, delay = 0) {
  if (!from || !to) return;
  const ghost = el("div", {
    class: "ghost",
    "data-overlay": true,
    "data-value": format(value, 2),
    "aria-hidden": "true",
  });
  document.body.append(ghost);
  const frames = [frameAt(from), { ...frameAt(to), opacity: 1, offset: 0.85 }, { ...frameAt(to), opacity: 0 }];
  ghost.animate(frames, { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "both" }).onfinish = () =>
    ghost.remove();
}

/** Cells leave one grid, one after another, for their places in another.
 * @param {{ grid: Grid, cell: number }[]} sources @param {(index: number) => DOMRect | undefined} destination */
export function unroll(sources, destination) {
  if (sources.length > MOST_IN_FLIGHT) return;
  const flights = sources.map(({ grid, cell }, index) => {
    const { row, column } = grid.boxAt(cell);
    return { value: grid.look.values[row][column], from: grid.rectOf(cell), to: destination(index) };
  });
  for (const [index, { value, from, to }] of flights.entries()) fly(value, from, to, (240 * index) / flights.length);
}

/** Draws the eye to things that have just appeared, in order. @param {Iterable<Element>} elements */
export function appear(elements) {
  const all = [...elements];
  for (const [index, element] of all.entries()) {
    const timing = { duration: 260, delay: (300 * index) / all.length };
    element.animate({ opacity: [0, 1], translate: ["-0.7em 0", "0 0"] }, { ...timing, fill: "backwards" });
  }
}

/** A column leaves its place and lies down as a strip. @param {Grid} strip @param {DOMRect} from */
export function turnIn(strip, from) {
  const to = strip.surface.getBoundingClientRect();
  const away = `${from.x + from.width / 2 - to.x - to.width / 2}px ${from.y + from.height / 2 - to.y - to.height / 2}px`;
  strip.surface.animate(
    { translate: [away, "0 0"], rotate: ["90deg", "0deg"] },
    { duration: 650, easing: "ease-in-out" },
  );
}
