// Recording in a hidden frame. It has its own store and caches, so the page on the screen is not disturbed.

import { Problem } from "../core/problem.js";
import { byId, el } from "../ui/dom.js";

/** @import { Recording, Subject } from "./recording.js" */

const HAND_OVER =
  'frameElement.dispatchEvent(new CustomEvent("ready", { detail: import("js/take-home/recording.js") }))';

/**
 * @param {HTMLIFrameElement} frame Not yet on the page.
 * @returns {Promise<typeof import("./recording.js")>}
 */
async function recorderIn(frame) {
  await new Promise((done) => document.body.append(Object.assign(frame, { onload: done })));
  const inner = /** @type {Document} */ (frame.contentDocument);
  const importMap = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=importmap]"));
  const script = (/** @type {string} */ type, /** @type {string} */ text) =>
    Object.assign(inner.createElement("script"), { type, text, nonce: importMap.nonce });
  inner.documentElement.dataset.release = document.documentElement.dataset.release;
  return new Promise((done) => {
    frame.addEventListener("ready", (event) => done(/** @type {CustomEvent} */ (event).detail));
    inner.head.append(byId("limits").cloneNode(true), script("importmap", importMap.text), script("module", HAND_OVER));
  });
}

/**
 * @param {Subject} subject
 * @param {(share: number) => void} tell
 * @param {AbortSignal} signal
 * @returns {Promise<Recording>}
 */
export async function recordApart(subject, tell, signal) {
  signal.throwIfAborted();
  const frame = el("iframe", { hidden: true });
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      recorderIn(frame)
        .then(({ record }) => record(subject, tell))
        // The frame's Problem is another class.
        .then(resolve, (problem) => reject(problem.details ? new Problem(problem.code, problem.details) : problem));
    });
  } finally {
    frame.remove();
  }
}
