// Keeps the address bar equal to the scene.

import { store } from "./store.js";

// Safari refuses more than about three rewrites a second.
const INTERVAL_MS = 340;

let timer = 0;
let written = "";
let writtenAt = 0;
let linkNow = () => "";

function write() {
  clearTimeout(timer);
  timer = 0;
  // After Back or a pasted link, the address is ahead of the scene and must not be overwritten.
  if (location.hash !== written) return;
  written = linkNow();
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
}

/** The address has been opened, so it may be written again. */
export function addressOpened() {
  written = location.hash;
}

/** Leaves the present scene in the history, so that Back returns to it. */
export function leaveInHistory() {
  write();
  history.pushState(null, "", location.hash);
  addressOpened(); // a link that was still opening has been overtaken
}
