// Terms that do not fit are folded into subtotals, never dropped.

import { pageAround, range } from "../../core/arrays.js";
import { say } from "../../core/words.js";

/** @import { Words } from "../../core/words.js" */

/** @typedef {{ folded: number[], label: Words, kind: string }} Fold */
/** @typedef {{ term: number } | Fold} Entry */

/**
 * The terms to print and a subtotal for the rest, in `length` lines.
 * @param {number[]} terms
 * @param {number} length
 * @param {number} focus
 * @param {number[]} [ranks] The highest stay in view. Without them, a page round the focus does.
 * @returns {Entry[]}
 */
export function foldTerms(terms, length, focus, ranks) {
  if (terms.length <= length) return terms.map((term) => ({ term }));
  const kept = ranks
    ? terms.toSorted((a, b) => ranks[b] - ranks[a]).slice(0, length - 1)
    : pageAround(Math.max(terms.indexOf(focus), 0), length - 1, terms.length).map((index) => terms[index]);
  const folded = terms.filter((term) => !kept.includes(term));
  const label = say("sum.moreTerms", { count: folded.length });
  return [...kept.map((term) => ({ term })), { folded, label, kind: "fold" }];
}

/**
 * A subtotal for each group. If not every term fits, only the group in focus shows its own.
 * @param {Words[]} groups
 * @param {number} count
 * @param {number} length
 * @param {number} focus
 * @returns {Entry[]}
 */
export function foldGroups(groups, count, length, focus) {
  const size = count / groups.length;
  const termsOf = (/** @type {number} */ group) => range(size, group * size);
  const open = Math.floor(focus / size);
  const listed = pageAround(open, groups.length <= length ? groups.length : Math.floor(length / 2), groups.length);
  const others = range(groups.length).filter((group) => !listed.includes(group));
  const spare = length - listed.length - Number(others.length > 0);
  const entries = listed.flatMap((group) => {
    const opens = count <= spare || (group === open && spare >= Math.min(size, 2));
    const subtotal = { folded: termsOf(group), label: groups[group], kind: opens ? "group" : "group closed" };
    return [...(opens ? foldTerms(termsOf(group), spare, focus) : []), subtotal];
  });
  const label = say("sum.moreChannels", { count: others.length });
  return others.length ? [...entries, { folded: others.flatMap(termsOf), label, kind: "group closed" }] : entries;
}
