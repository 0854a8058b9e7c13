// A modal dialog, which leaves the page when it closes.

import { t } from "../../core/i18n.js";
import { keepAlertInFront } from "../alert.js";
import { div, el } from "../dom.js";
import { button } from "./controls.js";

/** One that has just closed stays on the page until its `close` event. */
export const dialogInFront = () => [...document.querySelectorAll("dialog")].findLast(({ open }) => open);

/**
 * A drag that only ends on the backdrop, such as a pen stroke, leaves the dialog open. So does the second half of the
 * double tap that opened it.
 * @param {HTMLDialogElement} dialog
 */
function closeOnBackdrop(dialog) {
  const isOnBackdrop = (/** @type {MouseEvent} */ { target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  };
  let beganThere = false;
  dialog.addEventListener("pointerdown", (event) => (beganThere = isOnBackdrop(event)));
  dialog.addEventListener("click", (event) => beganThere && event.detail < 2 && isOnBackdrop(event) && dialog.close());
}

/**
 * @param {string} title
 * @param {Node[]} contents
 */
export function openDialog(title, ...contents) {
  // A second tap may come while the first one's dialog is still loading.
  for (const twin of document.querySelectorAll("dialog")) if (twin.getAttribute("aria-label") === title) twin.close();
  const close = button(t("close"), () => dialog.close());
  const dialog = el("dialog", { "aria-label": title }, div("dialog-head", el("h2", {}, title), close), ...contents);
  dialog.addEventListener("close", () => {
    keepAlertInFront();
    dialog.remove();
  });
  closeOnBackdrop(dialog);
  document.body.append(dialog);
  // Left to itself, a dialog takes the focus in a way that scrolls the page round a frame.
  dialog.inert = true;
  dialog.showModal();
  dialog.inert = false;
  close.focus({ preventScroll: true });
  keepAlertInFront();
  return dialog;
}

/**
 * For a request that is only wanted while its dialog is open.
 * @param {Element} element The dialog, or something in it.
 */
export function untilClosed(element) {
  const wanted = new AbortController();
  if (!element.isConnected) wanted.abort();
  element.closest("dialog")?.addEventListener("close", () => wanted.abort());
  return wanted.signal;
}
