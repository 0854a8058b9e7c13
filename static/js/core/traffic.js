// What is holding requests up, for the page to show. It changes too often to be kept in the store.

/** @typedef {{ kind: "waiting" | "sending" | "receiving", share?: number }} Delay */

/** @type {Map<object, Delay>} */
const delays = new Map();
/** @type {(delay: Delay | undefined) => void} */
let listener = () => {};

/** @param {typeof listener} show It is given the oldest delay, or nothing once all are over. */
export function watchTraffic(show) {
  listener = show;
}

/**
 * @param {object} request
 * @param {Delay} [delay] Without one, the request is over.
 */
export function setDelay(request, delay) {
  if (delay) delays.set(request, delay);
  else if (!delays.delete(request)) return;
  listener([...delays.values()][0]);
}
