// What arrives by the file picker, a drop or a paste.

import { parseMatrix } from "../model/parse.js";
import { attempt } from "../ui/alert.js";
import { byId } from "../ui/dom.js";
import { pasteNumbers } from "../ui/grid/editor.js";
import { upload } from "../ui/picture/upload.js";

/** @param {File | undefined} file */
const take = (file) => file && attempt(() => upload(file));

/** @param {string} text */
function isNumbers(text) {
  try {
    return parseMatrix(text, 0).length > 0;
  } catch {
    return /\t/.test(text); // cells with a fault in them, which the user must hear of
  }
}

/**
 * A spreadsheet copies a picture of its cells too, and a file manager copies a picture's name.
 * @param {ClipboardEvent} event
 */
function paste(event) {
  const isTyping = event.target instanceof Element && event.target.closest("input[type=text], textarea, dialog");
  if (event.defaultPrevented || isTyping || !event.clipboardData) return;
  const [text, file] = [event.clipboardData.getData("text"), event.clipboardData.files[0]];
  if (text.trim() && (!file || isNumbers(text))) pasteNumbers(text);
  else take(file);
}

export function acceptFiles() {
  const picker = /** @type {HTMLInputElement} */ (byId("file"));
  picker.onchange = () => {
    take(picker.files?.[0]);
    picker.value = ""; // so that the same file can be chosen again
  };
  const { classList } = document.documentElement;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", () => classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    classList.remove("dropping");
    take(event.dataTransfer?.files[0]);
  });
  addEventListener("paste", paste);
}
