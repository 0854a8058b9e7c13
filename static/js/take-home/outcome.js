// The place in a dialog where a file is made: its progress, and then a word on how it went.

import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { attempt } from "../ui/alert.js";
import { el } from "../ui/dom.js";

/** @typedef {(progress: HTMLProgressElement) => Promise<Node[]>} Making It gives what to tell the user. */

export const outcomePlace = () => el("div", { class: "outcome", role: "status", "data-testid": "outcome" });

/** @param {string[]} sentences */
export const note = (...sentences) => el("p", { class: "note" }, sentences.join(store.state.lang === "ja" ? "" : " "));

/**
 * One file is made at a time, so a second tap does nothing.
 * @param {HTMLElement} place
 * @param {Making} make
 */
export function makeIn(place, make) {
  if (place.querySelector("progress")) return;
  attempt(async () => {
    const progress = el("progress", { "aria-label": t("home.making") });
    place.replaceChildren(progress);
    try {
      place.append(...(await make(progress)));
    } finally {
      progress.remove();
    }
    place.scrollIntoView({ block: "nearest" });
  });
}
