// Talking to the server.

import { Problem } from "./problem.js";

/** @import { Replies, Requests } from "./wire.js" */

const RELEASE = document.documentElement?.dataset.release;
const OF_THIS_RELEASE = RELEASE ? `?release=${RELEASE}` : "";
const PATIENCE_MS = 60_000;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Blob>}
 */
export async function ask(path, options = {}) {
  options.signal?.throwIfAborted();
  const request = new AbortController();
  const giveUp = () => request.abort();
  const timer = setTimeout(giveUp, PATIENCE_MS);
  options.signal?.addEventListener("abort", giveUp);
  try {
    const reply = await fetch(path, { ...options, signal: request.signal });
    const release = reply.headers.get("Tanoji-Release");
    if (release && RELEASE && release !== RELEASE) throw new Problem("upgraded");
    if (reply.ok) return await reply.blob();
    const { error } = await reply.json();
    throw new Problem(error.code, error);
  } catch (problem) {
    options.signal?.throwIfAborted();
    // Also a reply that breaks off, and the HTML of a proxy in front of a stopped server.
    throw problem instanceof Problem ? problem : new Problem("offline");
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} route
 * @param {object} request JSON, or a form.
 * @param {AbortSignal} [signal]
 */
export const send = (route, request, signal) =>
  ask(`api/${route}`, {
    method: "POST",
    signal,
    ...(request instanceof FormData
      ? { body: request }
      : { body: JSON.stringify(request), headers: { "Content-Type": "application/json" } }),
  });

/** @param {Blob} reply */
export const jsonOf = async (reply) => JSON.parse(await reply.text());

/**
 * @template {keyof Requests} R
 * @param {R} route
 * @param {Requests[R]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Replies[R]>}
 */
export const post = (route, request, signal) => send(route, request, signal).then(jsonOf);

/** @type {Map<string, Promise<any>>} */
const kept = new Map();

/**
 * Asks once for something that never changes. A failure is forgotten, so that Retry asks again.
 * @template T
 * @param {string} key
 * @param {() => Promise<T>} get
 * @returns {Promise<T>}
 */
function once(key, get) {
  const reply = kept.get(key) ?? get();
  kept.set(key, reply);
  reply.catch(() => kept.delete(key));
  return reply;
}

/**
 * A route that takes nothing and always answers the same.
 * @template {keyof Replies} R
 * @param {R} route
 * @returns {Promise<Replies[R]>}
 */
export const constant = (route) => once(route, () => send(route, {}).then(jsonOf));

/** @param {string} path Inside static/. */
export const dataFile = (path) => once(path, () => ask(`static/${path}${OF_THIS_RELEASE}`).then(jsonOf));
