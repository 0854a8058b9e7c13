// A modal dialog, which leaves the page when it closes.

import { styleSheet } from "../core/api.js";
import { div, el } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "./controls.js";

await styleSheet("dialog");

/** @param {string} title @param {Node[]} contents */
export function openDialog(title, ...contents) {
  const close = button(t("close"), () => dialog.close());
  const dialog = el("dialog", { "aria-label": title }, div("dialog-head", el("h2", {}, title), close), ...contents);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.setAttribute("closedby", "any");
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
