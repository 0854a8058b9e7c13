// Messages, and the page's busy flag.

import { hasText, t } from "../core/i18n.js";
import { hasCode, isUnreached, Problem } from "../core/problem.js";
import { say } from "../core/words.js";
import { byId, el } from "./dom.js";

let tasks = 0;

export const clearAlert = () => byId("alert").replaceChildren();

/** Nothing outside an open dialog can be seen or pressed. */
export const keepAlertInFront = () =>
  (document.querySelector("dialog[open]") ?? byId("main")).append(byId("alert"), byId("traffic"));

/**
 * The server speaks of a request's fields, and users of what they see. Its own words are never shown.
 * @param {Problem} problem
 */
export function textOf({ code, details }) {
  const field = `field.${String(details.field).split("[")[0]}`;
  const key = `error.${code}${"limit" in details ? ".beyond" : ""}`;
  if (hasText(key)) return t(key, { ...details, field: say(hasText(field) ? field : "field.other") });
  return hasText("error.other") ? t("error.other", { code }) : code; // even the catalogue may not have come
}

/**
 * @param {unknown} problem
 * @param {() => unknown} [retry] Offered if the server could not be reached.
 */
export function report(problem, retry) {
  if (problem instanceof DOMException && problem.name === "AbortError") return;
  if (!(problem instanceof Problem)) throw problem;
  const action = (/** @type {string} */ label, /** @type {() => unknown} */ then = () => {}) =>
    el("button", { type: "button", onclick: () => [clearAlert(), then()] }, hasText(label) ? t(label) : label);
  byId("alert").replaceChildren(
    el("p", {}, textOf(problem)),
    ...(retry && isUnreached(problem) ? [action("retry", retry)] : []),
    ...(hasCode(problem, "upgraded") ? [action("reload", () => location.reload())] : []),
    action("close"),
  );
}

/**
 * Marks the page busy until `task` ends.
 * @template T
 * @param {() => Promise<T>} task
 */
export async function whileBusy(task) {
  tasks++;
  byId("main").ariaBusy = "true";
  try {
    return await task();
  } finally {
    byId("main").ariaBusy = String(--tasks > 0);
  }
}

/**
 * Runs something the user asked for, and says so if it fails.
 * @param {() => Promise<unknown>} task
 * @returns {Promise<unknown>}
 */
export function attempt(task) {
  clearAlert();
  return whileBusy(task).catch((problem) => report(problem, () => attempt(task)));
}

/**
 * The same for something that needs no waiting.
 * @param {() => void} action
 * @returns {boolean} Whether it worked.
 */
export function attemptNow(action) {
  clearAlert();
  try {
    action();
    return true;
  } catch (problem) {
    report(problem);
    return false;
  }
}
