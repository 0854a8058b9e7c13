// Handing a file to the user.

import { el } from "../ui/dom.js";

/**
 * @param {Blob} contents
 * @param {string} name
 */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
