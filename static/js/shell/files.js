// What arrives by the file picker, a drop or a paste.

import { attempt } from "../ui/alert.js";
import { byId } from "../ui/dom.js";
import { pasteNumbers } from "../ui/grid/editor.js";
import { upload } from "../ui/picture/upload.js";

/** Workbooks and archives of arrays are among these, so that their refusal speaks of numbers and not of pictures. */
const NUMBERS_FILE = /\.(csv|tsv|txt|dat|md|tex|json|np[yz]|xlsx?|ods)$/i;

/** @param {File} file */
async function open(file) {
  if (!NUMBERS_FILE.test(file.name)) return upload(file);
  (await import("../ui/numbers/box.js")).openNumbers({ file });
}

/** @param {File | undefined} file */
const take = (file) => file && attempt(() => open(file));

/**
 * Whether the text that came with a file is more than its name or address.
 * @param {string} text
 * @param {File} file
 */
const isNumbers = (text, file) =>
  /\p{N}/u.test(text) && !file.name.startsWith(text.trim()) && !/\.[a-z]{3,4}$|:\/\//i.test(text.trim());

/**
 * A spreadsheet copies a picture of its cells too, and a file manager copies a picture's name.
 * @param {ClipboardEvent} event
 */
function paste(event) {
  const isTyping = event.target instanceof Element && event.target.closest("input[type=text], textarea, dialog");
  if (event.defaultPrevented || isTyping || !event.clipboardData) return;
  const [text, file] = [event.clipboardData.getData("text"), event.clipboardData.files[0]];
  if (text.trim() && (!file || isNumbers(text, file))) pasteNumbers(text);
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
