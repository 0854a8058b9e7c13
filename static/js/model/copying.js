// Arrays as text for other programs. Every digit is kept, so that the text pastes back as the same numbers.

import { flat, range, same, shapeOf } from "../core/arrays.js";
import { say } from "../core/words.js";
import { PADDING } from "./geometry.js";

/** @import { Words } from "../core/words.js" */
/** @import { Matrix } from "../types.js" */
/** @import { Look } from "./figures.js" */
/** @import { Showing } from "./showing.js" */

/** @typedef {{ name: Words, values: unknown[], isHidden: boolean }} Copyable One to four axes. */

/** LaTeX's bmatrix takes no more. */
const WIDEST_BMATRIX = 10;
const PLAIN = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 21 });

/**
 * With no exponent.
 * @param {number} value
 */
export const plainDigits = (value) => PLAIN.format(value || 0);

/**
 * @param {unknown[]} values
 * @returns {Matrix[]}
 */
function matricesOf(values) {
  const axes = shapeOf(values).length;
  return /** @type {Matrix[]} */ (axes > 2 ? values.flat(axes - 3) : axes === 2 ? [values] : [[values]]);
}

/**
 * @param {unknown[]} values
 * @param {number} indent
 * @returns {string}
 */
function nested(values, indent) {
  const axes = shapeOf(values).length;
  if (axes === 1) return `[${values.join(", ")}]`;
  const gap = `,${"\n".repeat(Math.min(axes - 1, 2))}${" ".repeat(indent + 1)}`;
  return `[${values.map((inner) => nested(/** @type {unknown[]} */ (inner), indent + 1)).join(gap)}]`;
}

/** @param {Matrix} rows */
function latex(rows) {
  const body = rows.map((row) => `  ${row.map(plainDigits).join(" & ")}`).join(" \\\\\n");
  if (rows[0].length <= WIDEST_BMATRIX) return `\\begin{bmatrix}\n${body}\n\\end{bmatrix}`;
  return `\\left[\\begin{array}{${"r".repeat(rows[0].length)}}\n${body}\n\\end{array}\\right]`;
}

/** @param {Matrix} rows */
const cells = (rows) => rows.map((row) => row.join("\t")).join("\n");

/**
 * LaTeX has no way to write more than one matrix as one array.
 * @satisfies {Record<string, (values: unknown[]) => string | undefined>}
 */
export const FORMATS = {
  spreadsheet: (values) => matricesOf(values).map(cells).join("\n\n"),
  numpy: (values) => `np.array(${nested(values, "np.array(".length)})`,
  latex: (values) => (matricesOf(values).length > 1 ? undefined : latex(matricesOf(values)[0])),
};

/** @param {Look} look */
function withoutPadding({ values, patterns }) {
  const width = values[0].length;
  const inside = (/** @type {Matrix[0]} */ row, /** @type {number} */ down) =>
    row.filter((_, across) => patterns?.[down * width + across] !== PADDING);
  const rows = values.map(inside).filter((row) => row.length);
  // In a matrix of windows, padded cells are numbers like any other.
  const isFramed = rows.length > 0 && rows.every((row) => row.length === rows[0].length);
  return isFramed ? rows : values;
}

/**
 * In Ask mode, results that are still to come stay hidden between questions too.
 * @param {Showing} showing
 */
export const hidesResults = ({ state, at }) => at.asking || state.quiz;

/**
 * A grid, and then the same with its padding if it has any.
 * @param {Look} look
 * @param {Showing} showing
 * @returns {Copyable[]}
 */
export function copyablesOf(look, showing) {
  const { values, whole, pending, secret } = look;
  const hasPending = pending && (whole || range(flat(values).length).some(pending));
  const isHidden = Boolean((secret && showing.at.asking) || (hasPending && hidesResults(showing)));
  const name = look.name ?? look.title ?? say("copy.unnamed");
  const bare = whole ?? withoutPadding(look);
  const padded = { name: [name, say("copy.padded")].flat(), values, isHidden };
  return [{ name, values: bare, isHidden }, ...(whole || same(bare, values) ? [] : [padded])];
}

/**
 * All that the scene has to copy: its whole arrays first, and then each grid that is not one of them.
 * @param {Showing} showing
 * @param {Look[]} looks The grids on the screen.
 * @returns {Copyable[]}
 */
export function everyCopyable(showing, looks) {
  const { state, scene, frame } = showing;
  const arrays = Object.values(scene.arrays?.read(state) ?? {});
  const wholes = [
    ...arrays.map(({ label, values }) => ({ name: say(label), values, isHidden: false })),
    ...(frame.output ? [{ name: say("copy.result"), values: frame.output.maps, isHidden: hidesResults(showing) }] : []),
  ].map((array) => ({ ...array, values: withoutLoneAxes(array.values) }));
  const all = [...wholes, ...looks.flatMap((look) => copyablesOf(look, showing))];
  const isRepeat = (/** @type {Copyable} */ item, /** @type {number} */ index) =>
    all.slice(0, index).some((other, earlier) => {
      const isAlike = earlier < wholes.length || JSON.stringify(other.name) === JSON.stringify(item.name);
      // A hidden result must not be told by its likeness to another grid.
      return isAlike && !other.isHidden && !item.isHidden && same(other.values, item.values);
    });
  return all.filter((item, index) => index < wholes.length || !isRepeat(item, index));
}

/**
 * One channel, or one filter of one channel, is just a matrix.
 * @param {unknown[]} values
 * @returns {unknown[]}
 */
const withoutLoneAxes = (values) =>
  shapeOf(values)
    .slice(0, -2)
    .every((side) => side === 1)
    ? values.flat(Math.max(shapeOf(values).length - 2, 0))
    : values;
