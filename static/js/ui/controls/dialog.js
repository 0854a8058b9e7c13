// A modal dialog, which leaves the page when it closes.

import { t } from "../../core/i18n.js";
import { keepAlertInFront } from "../alert.js";
import { div, el } from "../dom.js";
import { button } from "./controls.js";

/**
 * @param {string} title
 * @param {Node[]} contents
 */
export function openDialog(title, ...contents) {
  const close = button(t("close"), () => dialog.close());
  const dialog = el("dialog", { "aria-label": title }, div("dialog-head", el("h2", {}, title), close), ...contents);
  dialog.addEventListener("close", () => {
    keepAlertInFront();
    dialog.remove();
  });
  dialog.setAttribute("closedby", "any");
  document.body.append(dialog);
  dialog.showModal();
  keepAlertInFront();
  return dialog;
}
