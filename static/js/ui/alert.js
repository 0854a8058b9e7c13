// Messages, and the page's busy flag.

import { ask } from "../core/api.js";
import { byId, el } from "../core/dom.js";
import { hasText, loadText, t } from "../core/i18n.js";
import { Problem } from "../core/problem.js";
import { store } from "../core/store.js";

let tasks = 0;

export const clearAlert = () => byId("alert").replaceChildren();

/** @param {unknown} problem @param {() => unknown} [retry] Offered if the server could not be reached. */
export async function report(problem, retry) {
  if (problem instanceof DOMException && problem.name === "AbortError") return;
  if (!(problem instanceof Problem)) throw problem;
  const key = `error.${problem.code}`;
  if (!hasText(key)) await whileBusy(() => loadText(store.state.lang, "errors").catch(() => {}));
  const action = (/** @type {string} */ label, /** @type {() => unknown} */ then = () => {}) =>
    el("button", { type: "button", onclick: () => [clearAlert(), then()] }, hasText(label) ? t(label) : label);
  byId("alert").replaceChildren(
    el("p", {}, hasText(key) ? t(key, problem.details) : problem.message),
    ...(retry && problem.code === "offline" ? [action("retry", retry)] : []),
    action("close"),
  );
}

/** Marks the page busy until `task` ends. @template T @param {() => Promise<T>} task */
export async function whileBusy(task) {
  tasks++;
  byId("main").ariaBusy = "true";
  try {
    return await task();
  } finally {
    byId("main").ariaBusy = String(--tasks > 0);
  }
}

/** Runs something the user asked for, and says so if it fails. @param {() => Promise<unknown>} task
 * @returns {Promise<unknown>} */
export function attempt(task) {
  clearAlert();
  return whileBusy(task).catch((problem) => report(problem, () => attempt(task)));
}

/** Waits for code that is loaded on demand. Browsers never ask twice for a module that failed, but a reload will.
 * @template T @param {Promise<T>} module @returns {Promise<T>} */
export const loaded = (module) =>
  module.catch((error) => {
    if (!(error instanceof TypeError || error instanceof Problem)) throw error;
    report(new Problem("offline"), () => attempt(() => ask("").then(() => location.reload())));
    throw new DOMException("reported", "AbortError");
  });
