// The names under which replies are recorded. A name is a digest, so a saved file holds no request.

/** @import { Asking } from "../core/api.js" */
/** @import { State } from "../core/state.js" */

const [FNV_OFFSET, FNV_PRIME, OTHER_PRIME] = [0x811c9dc5, 0x01000193, 0x5bd1e995];

/**
 * Two 32-bit hashes. The browser's own digests are missing on plain HTTP.
 * @param {string} text
 */
function digest(text) {
  let [first, second] = [FNV_OFFSET, text.length];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    first = Math.imul(first ^ code, FNV_PRIME);
    second = Math.imul(second ^ code ^ (second >>> 15), OTHER_PRIME);
  }
  return `${(first >>> 0).toString(36)}.${(second >>> 0).toString(36)}`;
}

/**
 * Train's weights go back and forth only so that the server can carry on. A recording needs just their step.
 * @param {string} path
 * @param {string} text A request or a reply.
 */
export function withoutWeights(path, text) {
  if (path !== "api/train") return text;
  const { state, ...rest } = JSON.parse(text);
  return JSON.stringify({ ...rest, state: state && { step: state.step } });
}

/**
 * Each browser writes its own PNG, so a picture goes by the grids that it was drawn from. A model goes by its name.
 * @param {FormData} form
 * @param {State} state
 */
function formText(form, { picture, top, digit }) {
  const fields = [...form].filter(([, value]) => typeof value === "string");
  const file = /** @type {File} */ (form.get("file"));
  return JSON.stringify(fields.length ? [fields, picture, top, digit] : file.name);
}

/**
 * @param {string} path
 * @param {Asking["body"]} body
 * @param {State} state The one that is being loaded.
 */
export const keyOf = (path, body = "", state) =>
  `${path} ${digest(typeof body === "string" ? withoutWeights(path, body) : formText(body, state))}`;
