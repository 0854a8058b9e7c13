// Pictures that arrive by the file picker, a drop or a paste.

import { byId } from "../core/dom.js";
import { sceneOf } from "../core/scenes.js";
import { store } from "../core/store.js";
import { attempt, loaded } from "../ui/alert.js";
import { go, pictureScene } from "./navigation.js";

/** @param {File | undefined} file */
const take = (file) =>
  file &&
  attempt(async () => {
    await (await loaded(import("../ui/upload.js"))).upload(file);
    if (sceneOf(store.state).example) await go({ scene: pictureScene(store.state.view) });
  });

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
  // A spreadsheet copies a picture of its cells too. Where a grid took the numbers, that picture is not wanted.
  addEventListener("paste", (event) => event.defaultPrevented || take(event.clipboardData?.files[0]));
}
