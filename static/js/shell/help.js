// The list of keys.

import { t } from "../core/i18n.js";
import { IS_SAVED } from "../core/surroundings.js";
import { openDialog } from "../ui/controls/dialog.js";
import { el } from "../ui/dom.js";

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
  join: ["j"],
  blank: ["b", "."],
  grid: ["Tab"],
  edit: ["Enter"],
  copy: ["Ctrl+C"],
  undo: ["Ctrl+Z", "Ctrl+Y"],
  help: ["?"],
};

/** A saved file's numbers cannot change. */
const ABSENT = IS_SAVED ? ["edit", "undo", "join"] : [];

export function openHelp() {
  const rows = Object.entries(KEYS)
    .filter(([name]) => !ABSENT.includes(name))
    .flatMap(([name, keys]) => [
      el("dt", {}, ...keys.map((key) => el("kbd", {}, key))),
      el("dd", {}, t(`keys.${name}`)),
    ]);
  openDialog(t("keys"), el("dl", { class: "key-list" }, ...rows));
}
