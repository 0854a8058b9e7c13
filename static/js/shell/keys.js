// The keyboard, and the clickers that pretend to be one.

import { player } from "../core/player.js";
import { sceneOf } from "../core/scenes.js";
import { store } from "../core/store.js";
import { clearAlert } from "../ui/alert.js";
import { focusIsDeliberate } from "../ui/modality.js";
import { closeDrawer, fillScreen, isBlanked, toggleBlank, toggleDrawer, togglePresent } from "./present.js";
import { openHelp, toggleCode, toggleQuiz, toggleSlow } from "./toolbar.js";

/** @typedef {Record<string, (() => unknown) | undefined>} Keys */

/** @type {Keys} */
const CLICKER = { PageDown: player.next, PageUp: player.back };
/** @type {Keys} */
const PLAIN = {
  ArrowRight: player.next,
  ArrowDown: player.next,
  ArrowLeft: player.back,
  ArrowUp: player.back,
  Home: player.first,
  End: player.last,
  " ": player.toggle,
  "?": openHelp,
  c: toggleCode,
  p: togglePresent,
  q: toggleQuiz,
  s: toggleSlow,
};
/** A clicker's "start the show" key sends F5, which would reload the page. @type {Keys} */
const PRESENTING = { b: toggleBlank, ".": toggleBlank, m: toggleDrawer, F5: fillScreen };

/** @param {KeyboardEvent} event */
function actionFor({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
  const dialog = document.querySelector("dialog");
  const presenting = store.state.present ? PRESENTING[key] : undefined;
  if (key === "F5" && !ctrlKey) return presenting;
  if (dialog) return CLICKER[key] && (() => dialog.close());
  if (altKey || within("input[type=text]")) return CLICKER[key];
  if (ctrlKey || metaKey) {
    return /** @type {Keys} */ ({ z: shiftKey ? store.redo : store.undo, y: store.redo })[key.toLowerCase()];
  }
  if (key === " " && focusIsDeliberate() && within("button")) return undefined;
  const action = CLICKER[key] ?? PLAIN[key] ?? presenting;
  // The first press on a blanked screen only brings the picture back.
  return action && isBlanked() ? toggleBlank : action;
}

function putControlsAway() {
  closeDrawer();
  /** @type {HTMLElement | null} */ (document.querySelector(":popover-open"))?.hidePopover();
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.isComposing || !sceneOf(store.state)) return;
    if (event.key === "Escape") {
      clearAlert();
      closeDrawer();
      store.set({ pick: null });
    }
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (action === player.next || action === player.back) putControlsAway();
    action();
  });
  // Firefox presses the focused button when Space comes up.
  addEventListener("keyup", (event) => event.key === " " && actionFor(event) && event.preventDefault());
}
