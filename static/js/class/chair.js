// The class that this browser has started, and which of its tabs steers it.
// Without storage a class still runs, until the page is left.

import { LIMITS } from "../core/limits.js";

/**
 * @typedef {object} Chair
 * @property {string} code
 * @property {string} key
 * @property {string} tab A random name for the one that steers.
 * @property {number} turn The last that was sent.
 * @property {import("./register.js").Asked[]} asked
 * @property {string} [address] The one chosen for phones.
 */

const KEY = "tanoji-hosting";
const HOUR_MS = 3_600_000;

/** @param {Chair | null} chair */
export function keepChair(chair) {
  try {
    if (chair)
      localStorage.setItem(KEY, JSON.stringify({ chair, until: Date.now() + LIMITS.CLASS_SILENT_HOURS * HOUR_MS }));
    else localStorage.removeItem(KEY);
  } catch {}
}

/**
 * The browser forgets a silent class when the server does.
 * @returns {Chair | undefined}
 */
export function keptChair() {
  try {
    const kept = JSON.parse(localStorage.getItem(KEY) ?? "null");
    if (kept?.until > Date.now()) return kept.chair;
    localStorage.removeItem(KEY);
  } catch {}
  return undefined;
}

/**
 * Whether another tab steers the class now.
 * @param {Chair} chair
 */
export const isTaken = ({ tab }) => (keptChair()?.tab ?? tab) !== tab;

/**
 * A duplicated tab gets a copy of the session's storage. So a tab's name is there only while no page is open in it.
 * @param {Chair} chair
 */
function leaveChair({ tab }) {
  try {
    sessionStorage.setItem(KEY, tab);
  } catch {}
}

/** The class that this very tab was steering before a reload. */
export function reclaimChair() {
  try {
    const [tab, chair] = [sessionStorage.getItem(KEY), keptChair()];
    sessionStorage.removeItem(KEY);
    return chair?.tab === tab ? chair : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Chair} chair
 * @param {() => void} standDown For when another tab has taken the class over.
 * @param {AbortSignal} signal
 */
export function guardChair(chair, standDown, signal) {
  addEventListener("storage", ({ key }) => key === KEY && keptChair()?.tab !== chair.tab && standDown(), { signal });
  addEventListener("pagehide", () => leaveChair(chair), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && !reclaimChair() && standDown(), { signal });
}
