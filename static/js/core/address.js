// Keeps the address bar equal to the scene.

import { INITIAL } from "./state.js";
import { store } from "./store.js";
import { asksToEmbed, EMBED_KEY, IS_EMBEDDED, IS_SAVED, IS_SAVED_IN_FRAME } from "./surroundings.js";

// Safari refuses more than about three rewrites a second.
const INTERVAL_MS = 340;

/** What opens if the address names no scene. A saved file brings its own. */
export const OPENING = document.documentElement?.dataset.saved || `#view=${INITIAL.view}`;

let timer = 0;
let written = "";
let writtenAt = 0;
let linkNow = () => "";

/** @param {string} link */
export const embedded = (link) => `${link}&${EMBED_KEY}`;

/** @param {string} link */
const asAddress = (link) => (IS_EMBEDDED ? embedded(link) : link);

/**
 * Opens a link in place of the present one. The address is whole, because a notebook's frame has its host's base.
 * @param {string} link
 */
export const replaceAddress = (link) => location.replace(location.href.split("#")[0] + asAddress(link));

function write() {
  clearTimeout(timer);
  timer = 0;
  // After Back or a pasted link, the address is ahead of the scene and must not be overwritten.
  if (IS_SAVED_IN_FRAME || location.hash !== written) return;
  written = asAddress(linkNow());
  if (written === location.hash) return;
  history.replaceState(null, "", written);
  writtenAt = performance.now();
}

/** @param {() => string} link */
export function followScene(link) {
  linkNow = link;
  store.subscribe(() => {
    timer ||= setTimeout(write, writtenAt + INTERVAL_MS - performance.now());
  });
  // Only a new page can gain or lose its header.
  addEventListener(
    "popstate",
    () => IS_SAVED_IN_FRAME || asksToEmbed(location.hash) === IS_EMBEDDED || location.reload(),
  );
  if (["", `#${EMBED_KEY}`].includes(location.hash) && (IS_SAVED || IS_EMBEDDED)) replaceAddress(OPENING);
}

/** The address has been opened, so it may be written again. */
export function addressOpened() {
  written = location.hash;
}

/** Leaves the present scene in the history, so that Back returns to it. A frame would take over its host's Back. */
export function leaveInHistory() {
  write();
  if (!IS_EMBEDDED) history.pushState(null, "", location.hash);
  addressOpened(); // a link that was still opening has been overtaken
}
