// The keyboard, and the clickers that pretend to be one.

import { store } from "../core/store.js";
import { restingPick } from "../lessons/stops.js";
import { clearAlert } from "../ui/alert.js";
import { dialogInFront } from "../ui/controls/dialog.js";
import { isComposing } from "../ui/dom.js";
import { editing } from "../ui/grid/editor.js";
import { focusIsDeliberate, setFocusDeliberate } from "../ui/modality.js";
import { copying } from "./copy.js";
import { openHelp } from "./help.js";
import { showInvitation } from "./hosting.js";
import { player } from "./player.js";
import { fillScreen, toggleDrawer, togglePresent } from "./present.js";
import { toggleCode } from "./toolbar.js";

/** @typedef {Record<string, (() => unknown) | undefined>} Keys */

const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

function blank() {
  putControlsAway();
  store.set({ blank: true });
}

/**
 * The first press on a blanked screen only brings the picture back.
 * @param {KeyboardEvent | MouseEvent} event
 */
function unblank(event) {
  if (!store.state.blank || ("key" in event && MODIFIERS.includes(event.key))) return;
  event.preventDefault();
  event.stopPropagation();
  store.set({ blank: false });
}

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
  " ": player.togglePlay,
  "?": openHelp,
  c: toggleCode,
  j: showInvitation,
  p: togglePresent,
  q: player.toggleQuiz,
  s: player.toggleSlow,
};
/**
 * A clicker's "start the show" key sends F5, which would reload the page.
 * @type {Keys}
 */
const PRESENTING = { b: blank, ".": blank, m: toggleDrawer, F5: fillScreen };

/** @param {KeyboardEvent} event */
function actionFor({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
  const dialog = dialogInFront();
  const presenting = store.state.present ? PRESENTING[key] : undefined;
  if (key === "F5" && !ctrlKey) return presenting;
  if (dialog) return CLICKER[key] && (() => dialog.close());
  if (altKey || within("input[type=text], textarea")) return CLICKER[key];
  if (ctrlKey || metaKey) {
    const [undo, redo] = [() => store.undo(), () => store.redo()];
    return /** @type {Keys} */ ({ z: shiftKey ? redo : undo, y: redo, c: shiftKey ? undefined : copying() })[
      key.toLowerCase()
    ];
  }
  if ((key === "Enter" || (key === " " && focusIsDeliberate())) && within("button, a")) return undefined;
  if (key === "Enter" || key === "F2") return editing();
  return CLICKER[key] ?? PLAIN[key] ?? presenting ?? (/^[-+.\d]$/.test(key) ? editing(key) : undefined);
}

/** After this the arrows step again. */
function putControlsAway(keepsDrawer = false) {
  if (store.state.drawer && !keepsDrawer) toggleDrawer();
  /** @type {HTMLElement | null} */ (document.querySelector(":popover-open"))?.hidePopover();
  if (document.activeElement?.matches(".grid") && store.state.pick) setFocusDeliberate(false);
}

/** Esc closes one thing at a time, and the pick goes last. */
function dismiss() {
  const hasOverlay = Boolean(document.querySelector("dialog[open], :popover-open, #alert > *"));
  const isCovered = hasOverlay || store.state.drawer;
  clearAlert();
  putControlsAway(hasOverlay);
  if (!isCovered) store.set({ pick: restingPick(store.state) });
}

export function listenToKeys() {
  addEventListener("keydown", unblank, true);
  addEventListener("click", unblank, true);
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isComposing(event)) return;
    // Until there is a scene to step, a clicker must still not scroll the page round a frame.
    if (!store.state.loaded) return CLICKER[event.key] && event.preventDefault();
    const action = actionFor(event);
    if (!action && event.key === "Escape") dismiss();
    if (!action) return;
    event.preventDefault();
    if (action === player.next || action === player.back) {
      // What is being typed belongs to the step that is on the screen.
      if (event.target instanceof HTMLInputElement && event.target.type === "text") event.target.blur();
      putControlsAway();
    }
    action();
  });
  // Firefox presses the focused button when Space comes up.
  addEventListener("keyup", (event) => event.key === " " && actionFor(event) && event.preventDefault());
}
