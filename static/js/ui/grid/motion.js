// Numbers in flight. They are copies over the page, so nothing ever waits for them.

import { valueAt } from "../../core/arrays.js";
import { format } from "../../core/numbers.js";
import { el } from "../dom.js";
import { gridAt } from "./lookup.js";

/** @import { Target } from "../../core/state.js" */
/** @import { Motion } from "../../types.js" */

const FLIGHT_MS = 520;
const STAGGER_MS = 240;
const MOST_IN_FLIGHT = 49;
const APPEARING = { products: "#panel .term > :last-child", sum: "#panel .bias > *, #panel .total > *" };

/** @param {DOMRect} rect */
const frameAt = ({ left, top, width, height }) => ({
  translate: `${left}px ${top}px`,
  width: `${width}px`,
  height: `${height}px`,
  fontSize: `${Math.min(width, height) * 0.45}px`,
});

/** @param {Target} target */
const rectOf = (target) =>
  target.on === "result"
    ? document.querySelector("[data-testid=result]")?.getBoundingClientRect()
    : gridAt(target)?.rectOf(target.cell);

/** @param {{ from: Target, to: Target }} flight */
function courseOf({ from, to }) {
  const holder = from.on === "result" ? to : from;
  const [grid, start, end] = [gridAt(holder), rectOf(from), rectOf(to)];
  return grid && start && end ? [{ value: valueAt(grid.look.values, holder.cell), start, end }] : [];
}

/**
 * @param {{ value: number, start: DOMRect, end: DOMRect }} course
 * @param {number} delay
 */
function fly({ value, start, end }, delay) {
  const ghost = el("div", {
    class: "ghost",
    "data-overlay": true,
    "data-value": format(value, 2),
    "aria-hidden": "true",
  });
  document.body.append(ghost);
  const frames = [frameAt(start), { ...frameAt(end), opacity: 1, offset: 0.85 }, { ...frameAt(end), opacity: 0 }];
  ghost.animate(frames, { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "both" }).onfinish = () =>
    ghost.remove();
}

/**
 * Draws the eye to things that have just appeared, in order.
 * @param {string} selector
 */
function appear(selector) {
  const all = [...document.querySelectorAll(selector)];
  for (const [index, element] of all.entries()) {
    const timing = { duration: 260, delay: (300 * index) / all.length };
    element.animate({ opacity: [0, 1], translate: ["-0.7em 0", "0 0"] }, { ...timing, fill: "backwards" });
  }
}

/**
 * A boxed column leaves its place and lies down as a strip.
 * @param {NonNullable<Motion["turn"]>} turn
 */
function turnIn(turn) {
  const [strip, matrix] = [turn.strip, turn.from].map((on) => gridAt({ on, plane: 0 }));
  if (!strip || !matrix) return;
  const [from, to] = [matrix.box, strip.surface].map((element) => element.getBoundingClientRect());
  const away = `${from.x + from.width / 2 - to.x - to.width / 2}px ${from.y + from.height / 2 - to.y - to.height / 2}px`;
  strip.surface.animate(
    { translate: [away, "0 0"], rotate: ["90deg", "0deg"] },
    { duration: 650, easing: "ease-in-out" },
  );
}

export function stopMotion() {
  for (const ghost of document.querySelectorAll(".ghost")) ghost.remove();
}

/** @param {Motion} motion */
export function animate({ flights = [], appear: arrived, turn }) {
  // Everything is measured before anything is added, or each flight would cost a layout.
  const courses = flights.length > MOST_IN_FLIGHT ? [] : flights.flatMap(courseOf);
  if (turn) turnIn(turn);
  for (const [index, course] of courses.entries()) fly(course, (STAGGER_MS * index) / courses.length);
  if (arrived) appear(APPEARING[arrived]);
}
