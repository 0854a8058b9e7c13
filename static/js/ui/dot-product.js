// The sheet that every view comes back to: row · W + b.

import { pageAround, range, reachOf, sum } from "../core/arrays.js";
import { t } from "../core/i18n.js";
import { format, shapeText } from "../core/numbers.js";
import { store } from "../core/store.js";
import { equals, factor, outcome, sign, total, word } from "./cells.js";

/** @import { Cell, Curve, Line, Matrix, Sheet } from "../types.js" */

/**
 * @typedef {object} DotProduct
 * @property {number[]} row
 * @property {string} rowTitle
 * @property {Partial<import("./grid.js").Look>} rowLook
 * @property {Matrix} matrix W, with one line for each number of the row.
 * @property {number} column The column of W that is worked out.
 * @property {number[]} [bias]
 * @property {number[]} sums u for each column, from the server.
 * @property {Curve | null} [curve]
 * @property {number} [y]
 * @property {string} [title]
 * @property {string} [note]
 * @property {boolean} [withoutMatrix] For scenes that show W on the board.
 * @property {string[]} [groups] Names for equal runs of terms, such as channels. Each gets a subtotal.
 * @property {(term: number, product: number) => number} [rank] When terms must be folded, the highest stay in view.
 * @property {number} [mostTerms] Fold the rest even if there is room.
 * @property {number} [shown] How much has been worked out so far: one of SHOWN.
 * @property {number} [litTerm]
 * @property {(term: number, column: number) => Partial<Cell>} [weightActions]
 */

/** A `rank` that keeps the largest products in view. @param {number} _term @param {number} product */
export const largestFirst = (_term, product) => Math.abs(product);

export const SHOWN = { nothing: 0, row: 1, products: 2, sum: 3, all: 4 };

/** @typedef {{ term: number } | { folded: number[], label: string, kind: string }} Entry */

/** The terms to print and a subtotal for the rest, in `length` lines.
 * @param {number[]} terms @param {number} length @param {number} focus @param {number[]} [ranks] @returns {Entry[]} */
function foldTerms(terms, length, focus, ranks) {
  if (terms.length <= length) return terms.map((term) => ({ term }));
  const kept = ranks
    ? terms.toSorted((a, b) => ranks[b] - ranks[a]).slice(0, length - 1)
    : pageAround(Math.max(terms.indexOf(focus), 0), length - 1, terms.length).map((index) => terms[index]);
  const folded = terms.filter((term) => !kept.includes(term));
  return [
    ...kept.map((term) => ({ term })),
    { folded, label: t("sum.moreTerms", { count: folded.length }), kind: "fold" },
  ];
}

/** A subtotal for each group. If not every term fits, only the group in focus shows its own.
 * @param {string[]} groups @param {number} count @param {number} length @param {number} focus @returns {Entry[]} */
function foldGroups(groups, count, length, focus) {
  const size = count / groups.length;
  const termsOf = (/** @type {number} */ group) => range(size, group * size);
  const open = Math.floor(focus / size);
  const listed = pageAround(open, groups.length <= length ? groups.length : length - 1, groups.length);
  const others = range(groups.length).filter((group) => !listed.includes(group));
  const spare = length - listed.length;
  const entries = listed.flatMap((group) => {
    const opens = count <= spare || (group === open && spare >= Math.min(size, 2));
    const subtotal = { folded: termsOf(group), label: groups[group], kind: opens ? "group" : "group closed" };
    return [...(opens ? foldTerms(termsOf(group), spare, focus) : []), subtotal];
  });
  const label = t("sum.moreChannels", { count: others.length });
  return others.length ? [...entries, { folded: others.flatMap(termsOf), label, kind: "group closed" }] : entries;
}

/** @param {DotProduct} model @returns {Sheet} */
export function dotProduct(model) {
  const { row, rowLook, matrix, column, bias, sums, curve, groups, litTerm, rank, shown = SHOWN.all } = model;
  const { asking } = store.state;
  const products = row.map((value, term) => value * matrix[term][column]);
  const focus = Math.min(litTerm ?? store.state.term ?? Math.max(row.findIndex(Boolean), 0), row.length - 1);
  const ranks = rank && products.map((product, term) => (term === litTerm ? Number.MAX_VALUE : rank(term, product)));
  const reach = rowLook.reach ?? reachOf(row);
  const room = format(-Math.ceil(reach * reachOf(matrix))).length;
  /** Results wait for their phase, and for a question to be answered. @param {number} phase */
  const until = (phase) => ({ room, veil: asking ? "?" : shown < phase ? "" : undefined });

  /** @param {{ columns: number, length: number }} space @returns {Line[]} */
  function lines(space) {
    const columns = space.columns && !model.withoutMatrix ? pageAround(column, space.columns, sums.length) : [];
    /** The left half of a line: its name, and a cell under each column of W.
     * @param {string} name @param {(at: number) => Cell} make */
    const left = (name, make) =>
      columns.length
        ? [
            word(name),
            ...columns.map((at, n) => {
              const cell = make(at);
              const edges = `${n ? "" : "first"} ${n === columns.length - 1 ? "last" : ""}`;
              return {
                ...cell,
                kind: `${at === column ? `${cell.kind} lit` : (cell.kind?.match(/word/) ?? "")} weight ${edges}`,
              };
            }),
          ]
        : [];
    // If there is room, the groups' subtotals get a column of their own, so that each column adds up.
    const [inner, outer] = groups && space.columns ? [[word("")], 5] : [[], 4];

    /** @param {Entry} entry @returns {Line} */
    const entryLine = (entry) => {
      if ("term" in entry) {
        const { term } = entry;
        const [value, weight] = [row[term], matrix[term][column]];
        const cells = [
          ...left(rank ? String(term) : "", (at) => factor(matrix[term][at], model.weightActions?.(term, at))),
          factor(value, { kind: "pixel", room: format(reach).length, veil: shown < SHOWN.row ? "" : undefined }),
          sign("×"),
          factor(weight, model.weightActions?.(term, column)),
          equals(products[term], value, weight),
          outcome(products[term], until(SHOWN.products)),
        ];
        return { kind: `term ${term === litTerm ? "pointed" : ""}`, cells: [...cells, ...inner] };
      }
      const { folded, label, kind } = entry;
      const isGroup = kind !== "fold";
      const next = isGroup ? folded[0] : (folded.find((term) => term > focus) ?? folded[0]);
      const press = rank ? undefined : () => store.set({ term: next, pick: null });
      const subtotal = total(sum(folded.map((term) => products[term])), { ...until(SHOWN.products), press });
      const right = isGroup
        ? [{ ...word(label, outer), press }, subtotal]
        : [{ ...word(label, 4), press }, subtotal, ...inner];
      return { kind: `term ${kind}`, cells: [...left("", () => word(kind === "group" ? "" : "⋮")), ...right] };
    };

    const entries = groups
      ? foldGroups(groups, row.length, space.length, focus)
      : foldTerms(range(row.length), space.length, focus, ranks);
    const name = columns.length < sums.length ? `W[:, ${columns[0]}:${columns[0] + columns.length}]` : "W";
    const head = columns.length
      ? [word(name, columns.length + 1, "matrix-name"), word(t("sum.products"), outer + 1)]
      : [];
    const answer = total(sums[column], { ...until(SHOWN.sum), kind: curve ? "sum" : "result", result: !curve });
    return [
      ...(columns.length ? [{ kind: "head", cells: head }] : []),
      ...entries.map(entryLine),
      ...(bias
        ? [
            {
              kind: "bias",
              cells: [...left("b", (at) => factor(bias[at])), word(t("sum.bias"), outer), factor(bias[column])],
            },
          ]
        : []),
      {
        kind: "total",
        cells: [...left(bias ? "u" : "", (at) => total(sums[at], until(SHOWN.sum))), word(t("sum.sum"), outer), answer],
      },
    ];
  }

  const [K, M] = [row.length, sums.length];
  return {
    key: ["dot", K, M, Boolean(bias), model.withoutMatrix, model.mostTerms, groups?.length, curve?.name, room].join(),
    strip: {
      title: model.rowTitle,
      look: {
        values: [row],
        note: shapeText(1, K),
        box: { row: 0, column: 0, columns: K },
        lit: litTerm === undefined ? [] : [litTerm],
        pending: shown < SHOWN.row ? () => true : undefined,
        ...rowLook,
      },
    },
    title: model.title ?? "row · W + b = u",
    note: model.note ?? `(1×${K})(${K}×${M})`,
    columns: model.withoutMatrix ? Number(Boolean(groups)) : M,
    length: Math.min(K, (model.mostTerms ?? K) + 1) + (groups?.length ?? 0),
    lines,
    activation: curve ? { curve, u: sums[column], y: model.y ?? 0, veiled: asking || shown < SHOWN.all } : undefined,
  };
}
