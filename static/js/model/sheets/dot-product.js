// The sheet that every view comes back to: row · W + b.

import { pageAround, range, reachOf, sum } from "../../core/arrays.js";
import { format, shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { equals, factor, outcome, sign, total, word } from "./cells.js";
import { dotBrief } from "./dot-brief.js";
import { foldGroups, foldTerms } from "./folding.js";

/** @import { State } from "../../core/state.js" */
/** @import { Graph } from "../../core/wire.js" */
/** @import { Words } from "../../core/words.js" */
/** @import { Cell, Line, Matrix, Moment, Sheet } from "../../types.js" */
/** @import { Actions, Look } from "../figures.js" */
/** @import { Brief } from "./brief.js" */
/** @import { Fold } from "./folding.js" */

/**
 * @typedef {object} DotProduct
 * @property {number[]} row
 * @property {Words} rowTitle
 * @property {number} [windowWidth] If the row is one channel of a window: how it folds back.
 * @property {Partial<Look>} rowLook
 * @property {Partial<Look> & Actions<State>} [filterLook] For the filter in a phone's brief sum.
 * @property {Brief["others"]} [others]
 * @property {Matrix} matrix W, with one line for each number of the row.
 * @property {number} column The column of W that is worked out.
 * @property {number[]} [bias]
 * @property {number[]} sums u for each column, from the server.
 * @property {Graph | null} [curve]
 * @property {number} [y]
 * @property {Words} [title]
 * @property {Words} [note]
 * @property {boolean} [inWords] For beginners: W is "the filters", and nothing is named by a letter.
 * @property {boolean} [withoutMatrix] For scenes that show W on the board.
 * @property {Words[]} [groups] Names for equal runs of terms, such as channels. Each gets a subtotal.
 * @property {number} [blocks] W is a diagonal of this many blocks, and the zeros round them are not weights.
 * @property {(term: number, product: number) => number} [rank] When terms must be folded, the highest stay in view.
 * @property {number} [mostTerms] Fold the rest even if there is room.
 * @property {number} [shown] How much has been worked out so far: one of SHOWN.
 * @property {number} [litTerm]
 * @property {(term: number, column: number) => Partial<Cell>} [weightActions]
 */

/**
 * A `rank` that keeps the largest products in view.
 * @param {number} _term
 * @param {number} product
 */
export const largestFirst = (_term, product) => Math.abs(product);

export const SHOWN = { nothing: 0, row: 1, products: 2, sum: 3, all: 4 };

/** The cells of `pixel × weight =`. */
const FACTORS = 4;

/** The lines of one dot product, in a given room. On the left stand some columns of W, and on the right the working. */
class Working {
  /**
   * @param {DotProduct} model
   * @param {Moment} at
   * @param {number} digits Kept free for each result.
   * @param {number} roomForColumns
   */
  constructor(model, at, digits, roomForColumns) {
    const { row, matrix, column, sums, litTerm } = model;
    this.model = model;
    this.at = at;
    this.digits = digits;
    this.products = row.map((value, term) => value * matrix[term][column]);
    const own = range(row.length).filter((term) => this.#isWeight(term, column));
    this.focus = Math.min(litTerm ?? at.term ?? own.find((term) => row[term]) ?? own[0], row.length - 1);
    this.columns = roomForColumns && !model.withoutMatrix ? pageAround(column, roomForColumns, sums.length) : [];
    // If there is room, the groups' subtotals get a column of their own, so that each column adds up.
    this.spacer = model.groups && roomForColumns ? [word("")] : [];
    this.labelSpan = FACTORS + this.spacer.length;
  }

  /**
   * @param {number} term
   * @param {number} column
   */
  #isWeight(term, column) {
    const { row, sums, blocks = 1 } = this.model;
    return Math.floor((term * blocks) / row.length) === Math.floor((column * blocks) / sums.length);
  }

  /**
   * Results wait for their phase, and for a question to be answered.
   * @param {number} phase
   */
  #until(phase) {
    const { shown = SHOWN.all } = this.model;
    return { room: this.digits, veil: this.at.asking ? "?" : shown < phase ? "" : undefined };
  }

  /**
   * The left half of a line: its name, and a cell under each column of W.
   * @param {Words} name
   * @param {(column: number) => Cell} make
   * @param {number[]} [terms] The rows of W that the line stands for.
   */
  #left(name, make, terms) {
    const cells = this.columns.map((column, n) => {
      const cell = make(column);
      const look = column === this.model.column ? `${cell.kind} lit` : (cell.kind?.match(/word/) ?? "");
      const isBlocked = terms && (this.model.blocks ?? 1) > 1;
      const block = isBlocked ? (terms.some((term) => this.#isWeight(term, column)) ? "block" : "off-block") : "";
      const text = block === "off-block" && cell.text ? "0" : cell.text;
      return {
        ...cell,
        text,
        kind: `${look} ${block} weight ${n ? "" : "first"} ${n === this.columns.length - 1 ? "last" : ""}`,
      };
    });
    return cells.length ? [word(name), ...cells] : [];
  }

  /** @returns {Line[]} */
  #head() {
    const { columns } = this;
    if (!columns.length) return [];
    const { sums, column, inWords } = this.model;
    const name = columns.length < sums.length ? `W[:, ${columns[0]}:${columns[0] + columns.length}]` : "W";
    const names = inWords
      ? this.#left(say("sum.filter"), (other) => word(String(other + 1)))
      : [word(name, columns.length + 1, "matrix-name")];
    const working = inWords ? say("sum.byFilter", { number: column + 1 }) : say("sum.products");
    const cells = [...names, word(working, this.labelSpan + 1)];
    return [{ kind: "head", cells }];
  }

  /**
   * @param {number} term
   * @returns {Line}
   */
  #term(term) {
    const { row, rowLook, matrix, column, rank, litTerm, weightActions, shown = SHOWN.all } = this.model;
    const [value, weight] = [row[term], matrix[term][column]];
    const room = format(rowLook.reach ?? reachOf(row), 0).length;
    const weightIn = (/** @type {number} */ other) =>
      factor(matrix[term][other], this.#isWeight(term, other) ? weightActions?.(term, other) : undefined);
    const cells = [
      ...this.#left(rank ? String(term) : "", weightIn, [term]),
      factor(value, { kind: "pixel", room, veil: shown < SHOWN.row ? "" : undefined }),
      sign("×"),
      weightIn(column),
      equals(this.products[term], value, weight),
      outcome(this.products[term], this.#until(SHOWN.products)),
      ...this.spacer,
    ];
    return { kind: `term ${term === litTerm ? "pointed" : ""}`, cells };
  }

  /**
   * @param {Fold} fold
   * @returns {Line}
   */
  #subtotal({ folded, label, kind }) {
    const isGroup = kind !== "fold";
    const next = kind === "group" ? folded[0] : (folded.find((term) => term > this.focus) ?? folded[0]);
    const press = this.model.rank ? undefined : { term: next, pick: null };
    const subtotal = total(sum(folded.map((term) => this.products[term])), { ...this.#until(SHOWN.products), press });
    const right = isGroup
      ? [{ ...word(label, this.labelSpan), press }, subtotal]
      : [{ ...word(label, FACTORS), press }, subtotal, ...this.spacer];
    return {
      kind: `term ${kind}`,
      cells: [...this.#left("", () => word(kind === "group" ? "" : "⋮"), folded), ...right],
    };
  }

  /** @returns {Line[]} */
  #ending() {
    const { bias, sums, column, curve, inWords } = this.model;
    const [biasName, sumName] = inWords ? [say("sum.biasName"), say("sum.sum")] : ["b", "u"];
    const answer = total(sums[column], { ...this.#until(SHOWN.sum), kind: curve ? "sum" : "result", result: !curve });
    const others = this.#left(bias ? sumName : "", (other) => total(sums[other], this.#until(SHOWN.sum)));
    const last = { kind: "total", cells: [...others, word(say("sum.sum"), this.labelSpan), answer] };
    if (!bias) return [last];
    const biases = this.#left(biasName, (other) => factor(bias[other]));
    return [{ kind: "bias", cells: [...biases, word(say("sum.bias"), this.labelSpan), factor(bias[column])] }, last];
  }

  /** @param {number} length Lines of terms. */
  lines(length) {
    const { row, groups, rank, litTerm } = this.model;
    const ranks =
      rank && this.products.map((product, term) => (term === litTerm ? Number.MAX_VALUE : rank(term, product)));
    const entries = groups
      ? foldGroups(groups, row.length, length, this.focus)
      : foldTerms(range(row.length), length, this.focus, ranks);
    const terms = entries.map((entry) => ("term" in entry ? this.#term(entry.term) : this.#subtotal(entry)));
    return [...this.#head(), ...terms, ...this.#ending()];
  }
}

/**
 * @param {DotProduct} model
 * @param {Moment} at
 * @returns {Sheet}
 */
export function dotProduct(model, at) {
  const { row, rowLook, matrix, column, bias, sums, curve, groups, litTerm, inWords, shown = SHOWN.all } = model;
  const digits = format(-Math.ceil((rowLook.reach ?? reachOf(row)) * reachOf(matrix))).length;
  const [K, M] = [row.length, sums.length];
  return {
    key: [
      "dot",
      K,
      M,
      Boolean(bias),
      model.withoutMatrix,
      model.mostTerms,
      groups?.length,
      curve?.name,
      digits,
      inWords,
    ].join(),
    strip: {
      title: model.rowTitle,
      values: [row],
      note: inWords ? "" : shapeText(1, K),
      box: { row: 0, column: 0, columns: K },
      lit: litTerm === undefined ? [] : [litTerm],
      pending: shown < SHOWN.row ? () => true : undefined,
      ...rowLook,
    },
    brief: () => dotBrief(model, !at.asking && shown >= SHOWN.products),
    title: model.title ?? (inWords ? say("sum.inWords") : "row · W + b = u"),
    note: model.note ?? (inWords ? "" : `(1×${K})(${K}×${M})`),
    columns: model.withoutMatrix ? Number(Boolean(groups)) : M,
    length: Math.min(K, (model.mostTerms ?? K) + 1) + (groups?.length ?? 0),
    lines: (room) => new Working(model, at, digits, room.columns).lines(room.length),
    activation: curve ? { curve, u: sums[column], y: model.y ?? 0, veiled: at.asking || shown < SHOWN.all } : undefined,
  };
}
