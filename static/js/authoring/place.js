// Where this tab was writing, so that a reload reopens the editor there. A browser without storage just does not.

const KEY = "tanoji-writing";

/** @typedef {{ id: string, at: number }} Place */

/** @returns {Place | null} */
export function lastPlace() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Place | null} place */
export function keepPlace(place) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(place));
  } catch {}
}
