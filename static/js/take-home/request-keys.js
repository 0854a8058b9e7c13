// The names under which replies are recorded. A name is a digest, so a saved file holds no request.

import { digest } from "../core/digest.js";

/** @import { Asking } from "../core/api.js" */
/** @import { State } from "../core/state.js" */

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
