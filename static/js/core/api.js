// Talking to the server.

import { el } from "./dom.js";
import { Problem } from "./problem.js";

const PATIENCE_MS = 60_000;

/** @param {string} path @param {RequestInit} [options] */
export async function ask(path, options = {}) {
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(options.signal ? [options.signal] : [])]);
  const gone = () => {
    throw options.signal?.aborted ? options.signal.reason : new Problem("offline");
  };
  const reply = await fetch(path, { ...options, signal }).catch(gone);
  if (reply.ok) return reply;
  // A proxy in front of a stopped server answers in HTML.
  const { error } = await reply.json().catch(gone);
  throw new Problem(error.code, error);
}

/** @param {string} route @param {object} request @param {AbortSignal} [signal] */
export const send = (route, request, signal) =>
  ask(`api/${route}`, {
    method: "POST",
    signal,
    ...(request instanceof FormData
      ? { body: request }
      : { body: JSON.stringify(request), headers: { "Content-Type": "application/json" } }),
  });

/** @param {string} route @param {object} request @param {AbortSignal} [signal] @returns {Promise<any>} */
export const post = async (route, request, signal) => (await send(route, request, signal)).json();

/** @type {Map<string, Promise<any>>} */
const kept = new Map();

/** Asks once for something that never changes. A failure is forgotten, so that Retry asks again.
 * @template T @param {string} key @param {() => Promise<T>} get @returns {Promise<T>} */
function once(key, get) {
  const reply = kept.get(key) ?? get();
  kept.set(key, reply);
  reply.catch(() => kept.delete(key));
  return reply;
}

/** @param {string} route @returns {Promise<any>} */
export const constant = (route) => once(route, () => post(route, {}));

/** @param {string} path Inside static/. @returns {Promise<any>} */
export const dataFile = (path) => once(path, async () => (await ask(`static/${path}`)).json());

/** Adds a style sheet to the page. @param {string} name A file in static/css/. */
export const styleSheet = (name) =>
  once(name, () => {
    const link = document.head.appendChild(el("link", { rel: "stylesheet", href: `static/css/${name}.css` }));
    return new Promise((onload, fail) => Object.assign(link, { onload, onerror: () => fail(new Problem("offline")) }));
  });
