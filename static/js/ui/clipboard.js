// Putting text on the clipboard.

import { Problem } from "../core/problem.js";

/**
 * Unlike navigator.clipboard, this also works on plain HTTP.
 * @param {HTMLTextAreaElement} field
 */
export function copyFrom(field) {
  field.focus({ preventScroll: true });
  field.select();
  if (!document.execCommand("copy")) throw new Problem("not_copied");
}
