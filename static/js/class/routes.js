// Talking to the server about a live class.

import { ask, jsonOf, send } from "../core/api.js";

/** @import { Look, Projected, Replies, Requests, Sitting, Started, Steering } from "../core/wire.js" */

/** @param {string} code */
const routeOf = (code) => `class/${encodeURIComponent(code)}`;

/** @returns {Promise<Started>} */
export const start = () => send("class", {}).then(jsonOf);

/**
 * This also opens the class again on a server that has restarted.
 * @param {string} code
 * @param {Steering} steering
 * @param {AbortSignal} [signal]
 * @returns {Promise<Sitting>}
 */
export const steer = (code, steering, signal) =>
  ask(`api/${routeOf(code)}`, { method: "PUT", body: JSON.stringify(steering), signal }).then(jsonOf);

/**
 * @param {string} code
 * @param {Look} known
 * @param {AbortSignal} [signal]
 * @returns {Promise<Projected>}
 */
export function look(code, known, signal) {
  const query = new URLSearchParams(Object.entries(known).filter(([, value]) => value));
  return ask(`api/${routeOf(code)}?${query}`, { signal }).then(jsonOf);
}

/**
 * @template {"answer" | "digit" | "tally" | "wall" | "remove"} A
 * @param {string} code
 * @param {A} action
 * @param {Requests[`class/${A}`]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Replies[`class/${A}`]>}
 */
export const act = (code, action, request, signal) => send(`${routeOf(code)}/${action}`, request, signal).then(jsonOf);

/**
 * @param {string} code
 * @param {string} key
 */
export const end = (code, key) => send(`${routeOf(code)}/end`, { key });
