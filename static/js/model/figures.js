// What a board is made of. A figure is plain data, which `ui/board.js` paints.

import { place } from "../core/arrays.js";

/** @import { State, Target } from "../core/state.js" */
/** @import { Words } from "../core/words.js" */
/** @import { Matrix } from "../types.js" */
/** @import { Slot } from "./editing.js" */

/** @typedef {{ row: number, column: number, rows?: number, columns?: number }} Box */
/** @typedef {"ink" | "red" | "green" | "blue" | "count" | "signed" | "kinds"} Paint */

/**
 * How a grid looks. Cells are numbered in reading order.
 * @typedef {object} Look
 * @property {Matrix} values
 * @property {Words} [title]
 * @property {Words} [note] By default, the shape.
 * @property {Words} [name] For screen readers, if the title is not enough.
 * @property {string} [part] Its name in lessons.
 * @property {string} [kind] Its classes.
 * @property {Paint} [paint]
 * @property {number} [reach] The value that gets the full colour. By default, the largest.
 * @property {Matrix} [tints] What to colour by, if not the values.
 * @property {number} [scale] A cell's width, relative to the board's zoom.
 * @property {number} [aspect] A cell's height, relative to its width.
 * @property {number} [least] A cell's smallest height, in rem.
 * @property {(cell: number) => boolean} [pending] Cells still to come: faint, or blank during a question.
 * @property {boolean} [secret] Every cell is blank during a question.
 * @property {number[]} [patterns]
 * @property {number[]} [lit]
 * @property {number} [picked] By default, the pick if it is on this grid.
 * @property {Box | null} [box]
 * @property {string} [hook] The box's test id.
 * @property {Words[]} [rowLabels]
 * @property {number[]} [wrong] Cells that the user's own answer has wrong.
 * @property {Matrix} [whole] What to copy, if the grid shows only a part of it.
 * @property {number} [outputMap] Which of the frame's output maps it shows, cell for cell.
 */

/**
 * What a grid does. One with a name, `on`, can be pointed at and picked.
 * @template S
 * @typedef {object} Actions
 * @property {string} [on]
 * @property {number} [plane]
 * @property {((cell: number) => Partial<S>) | null} [press] In place of picking. Null: it only takes part in motion.
 * @property {(rows: number, columns: number, from: Box, held: boolean) => Partial<S>} [drag] `from` is the box, if it
 *   was `held`, or else the cell pressed.
 * @property {Slot<S>} [slot] Makes a named grid editable: the picked cell takes what is typed or pasted.
 * @property {number[]} [sources] The slot's cell behind each drawn cell, where padding makes them differ.
 */

/**
 * @template S
 * @typedef {{ type: "grid" } & Look & Actions<S>} GridFigure
 */

/**
 * A child that is false keeps its place, so that its neighbours need not be built again.
 * @template S
 * @typedef {object} Group
 * @property {"group"} type
 * @property {(Figure<S> | false | null | undefined)[]} children
 * @property {string} [kind]
 * @property {string} [part]
 * @property {Words} [title]
 * @property {Words} [note]
 * @property {string} [current] Its `aria-current`.
 * @property {Record<string, number | string>} [variables] For its styles.
 * @property {string} [on] A name by which it can be picked as a whole.
 */

/**
 * One upright bar for each digit.
 * @template S
 * @typedef {object} BarsLook
 * @property {string} part
 * @property {Words} title
 * @property {Words} [note]
 * @property {number[]} values
 * @property {(value: number) => string} text
 * @property {number[]} span The values at the bottom and at the top.
 * @property {boolean} [isHidden]
 * @property {number} [selected]
 * @property {number[]} [before] Marked by a line, for comparison.
 * @property {Look[]} [above] A small grid over each bar.
 * @property {string} [current]
 * @property {number[]} [wrong] Bars that the user's own answer has wrong.
 * @property {(index: number) => Partial<S>} [press]
 */

/**
 * @typedef {{ ticks: number[], text?: (tick: number) => Words, isLogarithmic?: boolean }} Axis From its first tick to
 *   its last.
 */

/**
 * @typedef {object} ChartLook
 * @property {string} part
 * @property {Words} title
 * @property {Words} [note]
 * @property {Axis} x
 * @property {Axis} y
 * @property {{ points: Matrix, kind: string }[]} lines
 * @property {{ x: number, y: number, text: Words, kind: string }[]} [marks]
 */

/** @typedef {{ type: "text", words: Words, kind?: string, part?: string, hook?: string, name?: Words }} Text */
/** @typedef {string | { grids: Matrix[], top: number }} ImageSource A data URL, or one pixel for each cell. */
/** @typedef {{ type: "image", source: ImageSource, name?: Words }} Image */
/** @typedef {{ type: "controls", make: () => Element }} Controls They are built once, and follow the store. */
/** @typedef {{ type: "own", painter: string, look: any }} OwnFigure One of a scene's own `painters` draws it. */

/**
 * @template S
 * @typedef {GridFigure<S> | Group<S> | ({ type: "bars" } & BarsLook<S>) | ({ type: "chart" } & ChartLook)
 *   | (Text & { press?: Partial<S> }) | Image | Controls | OwnFigure} Figure
 */

/**
 * @template [S=State]
 * @param {Look & Actions<NoInfer<S>>} look
 * @returns {GridFigure<S>}
 */
export const grid = (look) => ({ type: "grid", ...look });

/**
 * @template [S=State]
 * @param {string | Omit<Group<State>, "type" | "children">} about Its classes, or more.
 * @param {Group<NoInfer<S>>["children"]} children
 * @returns {Group<S>}
 */
export const group = (about, ...children) => ({
  type: "group",
  ...(typeof about === "string" ? { kind: about } : about),
  children,
});

/**
 * Figures side by side, level at the top.
 * @template [S=State]
 * @param {Group<NoInfer<S>>["children"]} children
 * @returns {Group<S>}
 */
export const line = (...children) => group("figures", ...children);

/**
 * @template [S=State]
 * @param {BarsLook<NoInfer<S>>} look
 * @returns {Figure<S>}
 */
export const bars = (look) => ({ type: "bars", ...look });

/**
 * @param {ChartLook} look
 * @returns {{ type: "chart" } & ChartLook}
 */
export const chart = (look) => ({ type: "chart", ...look });

/**
 * @param {Words} words
 * @param {string} [kind]
 * @param {string} [part]
 * @returns {Text}
 */
export const text = (words, kind, part) => ({ type: "text", words, kind, part });

/**
 * A sign between two grids.
 * @param {string} sign
 */
export const operator = (sign) => text(sign, sign === "→" ? "operator arrow" : "operator");

/**
 * @param {ImageSource} source
 * @param {Words} [name]
 * @returns {Image}
 */
export const image = (source, name) => ({ type: "image", source, name });

/**
 * @param {() => Element} make It must be the same function each time.
 * @returns {Controls}
 */
export const controls = (make) => ({ type: "controls", make });

/**
 * @param {string} painter
 * @param {unknown} look
 * @returns {OwnFigure}
 */
export const ownFigure = (painter, look) => ({ type: "own", painter, look });

/**
 * The box round one cell.
 * @param {number} cell
 * @param {number} width
 */
export function cellBox(cell, width) {
  const [row, column] = place(cell, width);
  return { row, column };
}

/**
 * A figure and all that it holds.
 * @template S
 * @param {Figure<S>} figure
 * @returns {Figure<S>[]}
 */
export const everyFigure = (figure) => [
  figure,
  ...(figure.type === "group" ? figure.children.flatMap((child) => (child ? everyFigure(child) : [])) : []),
];

/**
 * @template S
 * @param {Figure<S>} board
 */
export const gridsOf = (board) => everyFigure(board).filter((figure) => figure.type === "grid");

/**
 * The same board, with each figure in its groups changed.
 * @template S
 * @param {Group<S>} board
 * @param {(figure: Figure<S>) => Figure<S>} change
 * @returns {Group<S>}
 */
export const withFigures = (board, change) => ({
  ...board,
  children: board.children.map(
    (child) => child && (child.type === "group" ? withFigures(child, change) : change(child)),
  ),
});

/**
 * @param {{ on?: string, plane?: number }} figure
 * @param {Omit<Target, "cell">} target
 */
export const isNamed = ({ on, plane = 0 }, target) => on === target.on && plane === target.plane;

/**
 * Whether a board has this cell.
 * @template S
 * @param {Figure<S>} board
 * @param {Target} target
 */
export const holds = (board, target) =>
  everyFigure(board).some((figure) => {
    if (figure.type === "group") return isNamed(figure, target);
    return (
      figure.type === "grid" && isNamed(figure, target) && target.cell < figure.values.length * figure.values[0].length
    );
  });

/**
 * @param {Target | null} a
 * @param {Target | null} b
 */
export const isSameTarget = (a, b) => a === b || Boolean(a && b && isNamed(a, b) && a.cell === b.cell);
