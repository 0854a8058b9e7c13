// Talking to the server.

import { Problem } from "./problem.js";
import { setDelay } from "./traffic.js";

/** @import { Delay } from "./traffic.js" */
/** @import { Replies, Requests } from "./wire.js" */

const RELEASE = document.documentElement?.dataset.release;
const OF_THIS_RELEASE = RELEASE ? `?release=${RELEASE}` : "";
/** How long nothing may move, in either direction. */
const PATIENCE_MS = 60_000;
/** A quicker request shows no progress. */
const NOTICEABLE_MS = 700;
const [OK, BUSY] = [200, 429];

/** @typedef {{ body?: FormData | string, method?: string, signal?: AbortSignal }} Asking A body makes it a POST. */

/**
 * What stands in for the server. It gives the reply's text, which for a refusal is `{"error": {"code": …}}`.
 * @typedef {(path: string, asking: Asking) => Promise<string>} Transport
 */

const REFUSAL = /^\{\s*"error":\s*\{/;

/** @type {Transport | undefined} */
let transport;
/** @type {Map<string, Promise<any>>} */
const kept = new Map();

/**
 * One try. Unlike `fetch`, XMLHttpRequest tells how an upload is going.
 * @param {string} path
 * @param {Asking} asking
 * @param {(delay: Delay) => void} tell
 * @returns {Promise<XMLHttpRequest>}
 */
function exchange(path, { body, method = body ? "POST" : "GET", signal }, tell) {
  const [request, start] = [new XMLHttpRequest(), Date.now()];
  const abort = () => request.abort();
  let timer = setTimeout(abort, PATIENCE_MS);
  const moving =
    (/** @type {Delay["kind"]} */ kind) =>
    (/** @type {ProgressEvent} */ { loaded, total }) => {
      clearTimeout(timer);
      timer = setTimeout(abort, PATIENCE_MS);
      const isNoticeable = Date.now() - start > NOTICEABLE_MS && loaded !== total;
      if (isNoticeable) tell({ kind, share: total ? loaded / total : undefined });
    };
  return new Promise((resolve, reject) => {
    request.upload.onprogress = moving("sending");
    request.onprogress = moving("receiving");
    request.onload = () => resolve(request);
    request.onerror = () => reject(new Problem("offline"));
    request.onabort = () => reject(new Problem("stalled"));
    signal?.addEventListener("abort", abort);
    request.open(method, path);
    request.responseType = "blob";
    if (typeof body === "string") request.setRequestHeader("Content-Type", "application/json");
    request.send(body);
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  });
}

/**
 * At least as long as a busy server asks, and by chance up to twice that, so that a class does not return all at once.
 * @param {XMLHttpRequest} refusal
 * @param {AbortSignal} [signal] It ends the wait early.
 */
function waitForTurn(refusal, signal) {
  const seconds = Number(refusal.getResponseHeader("Retry-After")) || 1;
  return new Promise((resolve) => {
    setTimeout(resolve, 1000 * seconds * (1 + Math.random()));
    signal?.addEventListener("abort", resolve);
  });
}

/**
 * @param {XMLHttpRequest} reply
 * @returns {Promise<Blob>}
 */
async function contentsOf(reply) {
  const release = reply.getResponseHeader("Tanoji-Release");
  if (release && RELEASE && release !== RELEASE) throw new Problem("upgraded");
  if (reply.status === OK) return reply.response;
  const { error } = await jsonOf(reply.response);
  throw new Problem(error.code, error);
}

/**
 * A busy server is asked again until it answers, or until the signal says that the answer is no longer wanted.
 * @param {string} path
 * @param {Asking} asking
 * @returns {Promise<Blob>}
 */
async function askServer(path, asking) {
  const { signal } = asking;
  try {
    for (;;) {
      signal?.throwIfAborted();
      const reply = await exchange(path, asking, (delay) => setDelay(asking, delay));
      if (reply.status !== BUSY) return await contentsOf(reply);
      setDelay(asking, { kind: "waiting" });
      await waitForTurn(reply, signal);
    }
  } catch (problem) {
    signal?.throwIfAborted();
    // Also the HTML of a proxy in front of a stopped server.
    throw problem instanceof Problem ? problem : new Problem("offline");
  } finally {
    setDelay(asking);
  }
}

/** @type {Transport} */
async function serverText(path, asking) {
  try {
    return await (await askServer(path, asking)).text();
  } catch (problem) {
    if (problem instanceof Problem && problem.details.code) return JSON.stringify({ error: problem.details });
    throw problem;
  }
}

/**
 * Sends every later request another way.
 * @param {Transport} next
 * @returns {Transport} The one that it replaces.
 */
export function swapTransport(next) {
  const before = transport ?? serverText;
  transport = next;
  kept.clear();
  return before;
}

/**
 * @param {string} path
 * @param {Asking} [asking]
 * @returns {Promise<Blob>}
 */
export async function ask(path, asking = {}) {
  if (!transport) return askServer(path, asking);
  const text = await transport(path, asking);
  if (!REFUSAL.test(text)) return new Blob([text]);
  const { error } = JSON.parse(text);
  throw new Problem(error.code, error);
}

/**
 * @param {string} route
 * @param {object} request JSON, or a form.
 * @param {AbortSignal} [signal]
 */
export const send = (route, request, signal) =>
  ask(`api/${route}`, { body: request instanceof FormData ? request : JSON.stringify(request), signal });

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
