// The server reads a paste, so later edits wait for it, and all land in the order in which they were made.

import { isUnreached } from "../../core/problem.js";
import { attempt, report } from "../alert.js";

/** @type {(() => Promise<void> | void)[]} */
const waiting = [];
let isWorking = false;

export const editsAreWaiting = () => waiting.length > 0;

/** A refused edit gives up its turn. After a lost connection, all keep theirs until Retry or the next edit. */
async function work() {
  if (isWorking) return;
  isWorking = true;
  try {
    while (waiting.length) {
      const edit = waiting[0];
      try {
        await edit();
        waiting.shift();
      } catch (problem) {
        if (isUnreached(problem)) throw problem;
        waiting.shift();
        report(problem);
      }
    }
  } finally {
    isWorking = false;
  }
}

/** @param {() => Promise<void> | void} edit */
export function inTurn(edit) {
  waiting.push(edit);
  if (!isWorking) attempt(work);
}

/**
 * An edit that needs no server is made at once, if none is before it.
 * @param {() => void} edit
 */
export const nowOrInTurn = (edit) => (editsAreWaiting() ? inTurn(edit) : edit());
