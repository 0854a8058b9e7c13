// What arrives by the file picker, a drop or a paste.

import { leaveInHistory } from "../core/address.js";
import { store } from "../core/store.js";
import { startLesson } from "../lessons/guide.js";
import { isLesson, jsonIn } from "../lessons/reading.js";
import { adopt } from "../lessons/shelf.js";
import { goneTo } from "../model/navigation.js";
import { attempt } from "../ui/alert.js";
import { byId } from "../ui/dom.js";
import { pasteNumbers } from "../ui/grid/editor.js";
import { isOfModel, openModel } from "../ui/model-file.js";
import { upload } from "../ui/picture/upload.js";
import { loadView } from "../views/index.js";

/** Workbooks and archives of arrays are among these, so that their refusal speaks of numbers and not of pictures. */
const NUMBERS_FILE = /\.(csv|tsv|txt|dat|md|tex|json|np[yz]|xlsx?|ods)$/i;

/** Of several models that are on their way, only the last is shown. */
let latestModel = 0;

/** @param {File} file */
async function open(file) {
  if (await isLesson(file)) return startLesson(await adopt(await jsonIn(file)));
  if (!NUMBERS_FILE.test(file.name)) return upload(file);
  (await import("../ui/numbers/box.js")).openNumbers({ file });
}

/**
 * If the link already names this model, the user keeps their place in it.
 * @param {File[]} files
 */
async function showModel(files) {
  const turn = ++latestModel;
  const [model] = await Promise.all([openModel(files), loadView("network")]);
  if (turn !== latestModel) return;
  const arrival = goneTo(store.state, "network", "layers");
  const isNamed = Reflect.get({ ...store.state, ...arrival }, "model") === model;
  leaveInHistory();
  store.edit({ ...arrival, ...(!isNamed && { model, scaling: null, cell: null, step: null, playing: false }) });
}

/** @param {File[]} files */
const takeModel = (files) => files.length && attempt(() => showModel(files));

/** @param {File[]} files Only a model may come as several. */
function take(files) {
  if (files.some(isOfModel)) takeModel(files);
  else if (files.length) attempt(() => open(files[0]));
}

/**
 * @param {string} id
 * @param {(files: File[]) => unknown} receive
 */
function listenToPicker(id, receive) {
  const picker = /** @type {HTMLInputElement} */ (byId(id));
  picker.onchange = () => {
    receive([...(picker.files ?? [])]);
    picker.value = ""; // so that the same file can be chosen again
  };
}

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
  else take([...event.clipboardData.files]);
}

export function acceptFiles() {
  listenToPicker("file", take);
  listenToPicker("model-file", takeModel);
  const { classList } = document.documentElement;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", () => classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    classList.remove("dropping");
    take([...(event.dataTransfer?.files ?? [])]);
  });
  addEventListener("paste", paste);
}
