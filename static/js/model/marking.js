// Check my answer: the user's own output, held against the scene's. Marks are worked out afresh, so none goes stale.

import { flat, same, shapeOf } from "../core/arrays.js";
import { format, shapeText } from "../core/numbers.js";
import { PASSING } from "../core/state.js";
import { say } from "../core/words.js";
import { plainDigits } from "./copying.js";
import { gridsOf, withFigures } from "./figures.js";

/** @import { Patch, State } from "../core/state.js" */
/** @import { Numbers } from "../core/wire.js" */
/** @import { Words } from "../core/words.js" */
/** @import { Frame, Output } from "../types.js" */

/**
 * @typedef {object} Attempt
 * @property {string} text As it was typed.
 * @property {number[]} shape
 * @property {number[]} values In reading order.
 * @property {number[]} margins How far each may be out, for its rounding.
 * @property {number} map The one that was on the board, which an answer of one map is for.
 * @property {{ map: number, cell: number, patch: Patch }} [opened] The cell last pressed, and what that changed.
 */

/** @typedef {{ map: number, cell: number, had: number, right: number, isWrong: boolean }} Mark */
/** @typedef {{ attempt: Attempt, output: Output<State>, marks: Mark[] | null }} Marking No marks for a wrong shape. */

const DECIMAL = /(\d*\.(\d*)|\d+)(?:e([-+]?\d+))?/gi;
/** 2 does not pass for 2.4, but 1 does for 0.9999. */
const DECIMALS_OF_A_WHOLE = 2;
/** Nobody writes more by hand. Programs do, and they drop the zeros from 0.50000. */
const MOST_BY_HAND = 4;
/** Nor are more asked for: code in float32 has no more. */
const FLOAT32_ERROR = 2e-6;
const NOISE = 1e-9;

/**
 * Half of the last decimal given. Only the text can tell 0.50 from 0.5.
 * @param {string} text
 * @param {number[]} values What it was read as.
 */
export function marginsOf(text, values) {
  /** @type {Map<number, number>} */
  const written = new Map();
  let [finest, largest] = [0, 0];
  const plain = text.normalize("NFKC").replaceAll("−", "-");
  for (const [number, , fraction, exponent] of plain.matchAll(DECIMAL)) {
    if (!fraction) continue;
    const [value, decimals] = [Number(number), fraction.length - Number(exponent ?? 0)];
    written.set(value, Math.max(decimals, written.get(value) ?? -Infinity));
    if (!exponent) finest = Math.max(finest, decimals);
    if (fraction.length >= MOST_BY_HAND + Number(Boolean(exponent))) largest = Math.max(largest, value);
  }
  const fewest = finest > MOST_BY_HAND ? MOST_BY_HAND : -Infinity;
  return values.map((value) => {
    const decimals = written.get(Math.abs(value)) ?? Math.max(DECIMALS_OF_A_WHOLE, decimalsOf(value));
    return 0.5 / 10 ** Math.max(decimals, fewest) + FLOAT32_ERROR * largest + NOISE;
  });
}

/**
 * @param {string} text
 * @param {Numbers} numbers What it was read as.
 * @param {number} map
 * @returns {Attempt}
 */
export const attemptOf = (text, { shape, values }, map) => ({
  text,
  shape,
  values,
  margins: marginsOf(text, values),
  map,
});

/** @param {number} value */
const decimalsOf = (value) => plainDigits(value).split(".")[1]?.length ?? 0;

/**
 * Axes of length 1 do not count, and outer axes may be run together, as in a flat list or maps one below another.
 * @param {number[]} given
 * @param {number[]} wanted
 */
export function fits(given, wanted) {
  const [inner, whole] = [given, wanted].map((shape) => shape.filter((side) => side !== 1));
  const size = (/** @type {number[]} */ shape) => shape.reduce((a, b) => a * b, 1);
  const last = inner.slice(1).slice(-2);
  return size(inner) === size(whole) && same(last, whole.slice(whole.length - last.length));
}

/**
 * @param {Attempt} attempt
 * @param {Output<State>["maps"]} maps
 * @returns {Mark[] | null}
 */
export function marksOf({ shape, values, margins, map }, maps) {
  const isWhole = fits(shape, shapeOf(maps));
  if (!isWhole && !(maps[map] && fits(shape, shapeOf(maps[map])))) return null;
  const size = maps[0].length * maps[0][0].length;
  return flat(isWhole ? maps : maps[map]).map((right, index) => ({
    map: isWhole ? Math.floor(index / size) : map,
    cell: index % size,
    had: values[index],
    right,
    isWrong: Math.abs(values[index] - right) > margins[index],
  }));
}

/**
 * A step changes neither the answer nor the output.
 * @type {WeakMap<number[], { maps: unknown, marks: Mark[] | null }>}
 */
const remembered = new WeakMap();

/**
 * @param {State} state
 * @param {Frame<State>} frame
 * @returns {Marking | undefined}
 */
export function markingOf(state, { output }) {
  const { attempt } = state;
  if (!attempt || !output) return undefined;
  const known = remembered.get(attempt.values);
  const marks = known && same(known.maps, output.maps) ? known.marks : marksOf(attempt, output.maps);
  remembered.set(attempt.values, { maps: output.maps, marks });
  return { attempt, output, marks };
}

/**
 * The map that is on the board.
 * @param {Frame<State>} frame
 */
export function shownMap({ board, output }) {
  const maps = gridsOf(board).filter(({ outputMap }) => outputMap !== undefined);
  return output?.current?.[0] ?? (maps.find(({ box }) => box) ?? maps[0])?.outputMap ?? 0;
}

/**
 * Shows a cell's arithmetic, and what the user had there.
 * @param {State} state
 * @param {Pick<Marking, "attempt" | "output">} marking
 * @param {{ map: number, cell: number }} spot
 * @returns {Patch}
 */
export function opening(state, { attempt, output }, { map, cell }) {
  const patch = output.open(map, cell);
  const opened = { map, cell, patch };
  return { ...patch, attempt: { ...attempt, opened }, asking: false, away: state.lesson !== null };
}

/**
 * @param {State} state
 * @param {Marking | undefined} marking
 * @returns {Patch}
 */
export function atFirstWrong(state, marking) {
  const first = marking?.marks?.find(({ isWrong }) => isWrong);
  return marking && first ? opening(state, marking, first) : {};
}

/**
 * The mark of the cell whose arithmetic is showing.
 * @param {State} state
 * @param {Marking} marking
 */
export function markInView(state, { attempt: { opened }, output, marks }) {
  const holds = (/** @type {[string, unknown]} */ [key, value]) =>
    key in PASSING || same(Reflect.get(state, key), value);
  const isOpen = opened && Object.entries(opened.patch).every(holds);
  const [map, cell] = isOpen ? [opened.map, opened.cell] : (output.current ?? []);
  return marks?.find((mark) => mark.map === map && mark.cell === cell);
}

/**
 * After the one in view, and then round again.
 * @param {State} state
 * @param {Marking} marking
 */
export function nextWrong(state, marking) {
  const [marks, inView] = [marking.marks ?? [], markInView(state, marking)];
  const after = inView ? marks.slice(marks.indexOf(inView) + 1) : [];
  return [...after, ...marks].find(({ isWrong }) => isWrong);
}

/**
 * Every cell of the output shows, and the wrong ones are marked.
 * @param {State} state
 * @param {Frame<State>["board"]} board
 * @param {Marking} marking
 */
export function markedBoard(state, board, marking) {
  const { output, marks } = marking;
  if (!marks) return board;
  const marked = (/** @type {number} */ map) => ({
    wrong: marks.filter((mark) => mark.isWrong && mark.map === map).map(({ cell }) => cell),
    press: (/** @type {number} */ cell) => opening(state, marking, { map, cell }),
  });
  return withFigures(board, (figure) => {
    // Scores are an output of one row, which is drawn as bars.
    if (figure.type === "bars" && figure.values === output.maps[0][0]) return { ...figure, ...marked(0) };
    if (figure.type !== "grid" || figure.outputMap === undefined) return figure;
    const values = output.maps[figure.outputMap];
    if (!same(shapeOf(figure.values), shapeOf(values))) return figure;
    return { ...figure, values, pending: undefined, ...marked(figure.outputMap) };
  });
}

/**
 * How many are right, or that the shape is wrong.
 * @param {Marking} marking
 * @returns {Words}
 */
export function summaryOf({ attempt, output: { maps }, marks }) {
  if (!marks) {
    const facts = { given: shapeText(...attempt.shape) || "1", map: shapeText(...shapeOf(maps[0])) };
    return say(maps.length > 1 ? "check.shapeOfMaps" : "check.shape", { ...facts, count: maps.length });
  }
  const [count, right] = [marks.length, marks.filter(({ isWrong }) => !isWrong).length];
  const wrongMaps = new Set(marks.filter(({ isWrong }) => isWrong).map(({ map }) => map));
  const isPart = maps.length > 1 && marks[0].map === marks[count - 1].map;
  return [
    say(right === count ? "check.allRight" : "check.someRight", { count, right }),
    isPart && say("check.oneMap", { number: attempt.map + 1, maps: maps.length }),
    !isPart &&
      maps.length > 1 &&
      right < count &&
      say("check.wrongMaps", { count: wrongMaps.size, maps: listed(wrongMaps) }),
  ];
}

/** @param {Set<number>} maps */
const listed = (maps) => [...maps].map((map) => map + 1).join(", ");

/**
 * What the user had in the cell in view, if it is wrong.
 * @param {State} state
 * @param {Marking} marking
 */
export function remarkOn(state, marking) {
  const mark = markInView(state, marking);
  if (!mark?.isWrong) return undefined;
  const [had, right] = [mark.had, mark.right];
  // Two numbers that would print alike are given in full.
  return say("check.had", format(had) === format(right) ? { had: String(had), right: String(right) } : { had, right });
}
