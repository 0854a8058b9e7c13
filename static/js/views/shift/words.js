// What is said about a shift: what became of the patch, and what the Affine layer reads.

import { argmax, valueAt } from "../../core/arrays.js";
import { percent } from "../../core/numbers.js";
import { say } from "../../core/words.js";

/** @import { Words } from "../../core/words.js" */
/** @import { State, Trace } from "./move.js" */
/** @import { Followed } from "./patch.js" */

/** @param {number[]} shift */
function movement([rows, columns]) {
  const across = say(columns < 0 ? "shift.left" : "shift.right", { count: Math.abs(columns) });
  const down = say(rows < 0 ? "shift.up" : "shift.down", { count: Math.abs(rows) });
  if (rows && columns) return say("shift.both", { across, down });
  return rows ? down : across;
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {number} index
 * @param {Followed} followed
 */
export const factsOf = (state, trace, index, { unmoved, now }) => ({
  moved: movement(trace.shifts[index]),
  stride: state.jump,
  y: valueAt(trace.maps[index], now.window),
  before: valueAt(trace.maps[0], unmoved.window),
  winner: argmax(trace.scores[index]),
  first: argmax(trace.scores[0]),
  mapChange: percent(trace.map_change[index]),
  poolChange: percent(trace.pooled_change[index]),
});

/**
 * Results can be compared only where a window lies right on the patch.
 * @param {Followed} followed
 */
function fate({ unmoved, now }) {
  if (now.lies !== "on") return [`shift.${now.lies}`, unmoved.lies === "on" ? "shift.instead" : "shift.nearest"];
  return unmoved.lies === "on" ? ["shift.follows"] : ["shift.arrives", `shift.unmoved.${unmoved.lies}`];
}

/**
 * @param {State} state
 * @param {number} index
 * @param {Followed} followed
 * @param {ReturnType<typeof factsOf>} facts
 * @returns {Words}
 */
export function caption(state, index, followed, facts) {
  const { lies } = followed.unmoved;
  const still = ["shift.still", ...(lies === "on" ? ["shift.invite"] : [`shift.unmoved.${lies}`, "shift.nearest"])];
  const verdict = facts.winner === facts.first ? "shift.holds" : "shift.flips";
  const moved = [...(state.pool ? ["shift.pools"] : fate(followed)), verdict];
  return (index > 0 ? moved : still).map((key) => say(key, facts));
}
