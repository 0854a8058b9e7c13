/**
 * The server's limits, by their names in app/limits.py.
 * @type {Record<string, number>}
 */
export const LIMITS = JSON.parse(document.getElementById("limits")?.textContent ?? "{}");
