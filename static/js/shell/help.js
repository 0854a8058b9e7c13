// The list of keys.

import { el } from "../core/dom.js";
import { loadText, t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { openDialog } from "../ui/dialog.js";

const KEYS = {
  next: ["PageDown", "→", "↓"],
  back: ["PageUp", "←", "↑"],
  ends: ["Home", "End"],
  play: ["Space"],
  slow: ["s"],
  code: ["c"],
  quiz: ["q"],
  present: ["p"],
  drawer: ["m"],
  blank: ["b", "."],
  grid: ["Tab"],
  edit: ["Enter"],
  undo: ["Ctrl+Z", "Ctrl+Y"],
  help: ["?"],
};

export async function openHelp() {
  await loadText(store.state.lang, "keys");
  const rows = Object.entries(KEYS).flatMap(([name, keys]) => [
    el("dt", {}, ...keys.map((key) => el("kbd", {}, key))),
    el("dd", {}, t(`keys.${name}`)),
  ]);
  openDialog(t("keys"), el("dl", { class: "key-list" }, ...rows));
}
