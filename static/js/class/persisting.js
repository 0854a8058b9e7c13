// Asking again until a lost connection, or a restarted server's class, comes back.

import { hasCode, isUnreached } from "../core/problem.js";

const RETRY_MS = 1500;
/** A restarted server has no class until the lecturer's page opens it again. */
const TRIES_WITH_NO_CLASS = 20;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @template T
 * @param {() => Promise<T>} request
 * @param {AbortSignal} signal
 * @param {() => void} [onWaiting]
 * @returns {Promise<T>}
 */
export async function persist(request, signal, onWaiting) {
  for (let misses = 0; ; await pause(RETRY_MS)) {
    signal.throwIfAborted();
    try {
      const reply = await request();
      signal.throwIfAborted();
      return reply;
    } catch (problem) {
      const mayPass = isUnreached(problem) || (hasCode(problem, "no_class") && ++misses < TRIES_WITH_NO_CLASS);
      if (!mayPass) throw problem;
      onWaiting?.();
    }
  }
}
