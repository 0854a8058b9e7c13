// The class that this browser has started, and which of its tabs steers it.
// Without storage a class still runs, until the page is left.

import { LIMITS } from "../core/limits.js";
import { browserStorage, tabStorage } from "../core/storage.js";
import { Keepsake } from "./keepsake.js";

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

/**
 * The ids of the digits that were taken off the wall, since phones send them again to a restarted server.
 * @type {Keepsake<string[]>}
 */
export const removals = new Keepsake("tanoji.removed-digits");

/** @param {Chair} chair */
export const keepChair = (chair) =>
  browserStorage.set(KEY, { chair, until: Date.now() + LIMITS.CLASS_SILENT_HOURS * HOUR_MS });

export function forgetChair() {
  browserStorage.set(KEY, null);
  removals.forget();
}

/** The browser forgets a silent class when the server does. */
export function keptChair() {
  /** @type {{ chair: Chair, until: number } | null} */
  const kept = browserStorage.get(KEY);
  if (kept && kept.until > Date.now()) return kept.chair;
  if (kept) forgetChair();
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
const leaveChair = ({ tab }) => tabStorage.setText(KEY, tab);

/** The class that this very tab was steering before a reload. */
export function reclaimChair() {
  const [tab, chair] = [tabStorage.text(KEY), keptChair()];
  tabStorage.setText(KEY, null);
  return chair?.tab === tab ? chair : undefined;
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
