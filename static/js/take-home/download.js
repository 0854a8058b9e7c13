// Handing a file to the user.

import { el } from "../ui/dom.js";

const LONGEST_NAME = 60;

/**
 * A lesson's title as a name that any file system takes.
 * @param {string} title
 */
export function stemOf(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? ["lesson"];
  return [...words.join("-")].slice(0, LONGEST_NAME).join("");
}

/**
 * @param {Blob} contents
 * @param {string} name
 */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
