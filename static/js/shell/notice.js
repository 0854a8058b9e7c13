// One line above the board, for whatever was changed or left out on the user's behalf.

import { spell, t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { button } from "../ui/controls/controls.js";
import { byId, el } from "../ui/dom.js";
import { askAgain } from "./director.js";

/** @import { State } from "../core/state.js" */
/** @import { Words } from "../core/words.js" */

/** Why a saved file has so few controls. */
export const savedNote = () => el("p", { class: "note", "data-testid": "saved-note" }, t("saved.note"));

/**
 * @param {State} state
 * @param {Words | undefined} fromScene
 */
export function showNotice({ unanswered, notice }, fromScene) {
  const text = unanswered ? t("notice.unanswered") : spell([notice, fromScene].flat());
  const element = byId("notice");
  if (text === (element.firstChild?.textContent ?? "")) return;
  const dismiss = spell(notice) && button("×", () => store.set({ notice: null }), { "aria-label": t("close") });
  const action = unanswered ? button(t("retry"), askAgain) : dismiss;
  element.replaceChildren(...(text ? [el("p", {}, text), action] : []));
}
