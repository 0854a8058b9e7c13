// The draft's stops, in order, and what can be done to the selected one.

import { t } from "../core/i18n.js";
import { duplicated, missingFrom, moved, removed, selected, textsOf, unknownNames } from "../lessons/draft.js";
import { richText, textIn } from "../lessons/text.js";
import { viewOfLink } from "../model/link.js";
import { enabledWhen, live, shownWhen } from "../ui/controls/controls.js";
import { div, el, setAttribute, setChildren, setText } from "../ui/dom.js";
import { setRichText } from "../ui/rich-text.js";
import { factsAt } from "./facts.js";
import { iconButton } from "./icons.js";
import { rehearse } from "./rehearsal.js";
import { addButton, hasRoom } from "./scenes.js";
import { writer } from "./writer.js";

/** @import { Stop } from "../lessons/format.js" */

const ARROWS = { ArrowUp: -1, ArrowDown: 1 };

/** @param {number} place */
function select(place) {
  writer.select(place);
  rehearse({}, true);
}

/**
 * The first thing that a stop still needs.
 * @param {Stop} stop
 * @param {string} lang
 */
function doubtAbout(stop, lang) {
  const names = [false, true].flatMap((isAsking) =>
    textsOf(stop, isAsking).flatMap((text) => unknownNames(textIn(text, lang), factsAt(stop, isAsking))),
  );
  const [missing] = missingFrom(stop, lang, factsAt(stop, true));
  if (names.length) return t("authoring.unknown", { names: names.join(" ") });
  return missing && t(`authoring.missing.${missing}`);
}

const emptyRow = () =>
  el(
    "button",
    { type: "button", class: "item" },
    ...["number", "words", "asks", "flag"].map((kind) => el("span", { class: kind })),
  );

/**
 * @param {HTMLElement} row
 * @param {Stop} stop
 * @param {number} place
 * @param {string} lang
 */
function fillRow(row, stop, place, lang) {
  const [number, words, asks, flag] = row.children;
  const [caption, doubt] = [textIn(stop.say, lang).trim(), doubtAbout(stop, lang)];
  setText(number, String(place + 1));
  setRichText(words, richText(caption || t(`view.${viewOfLink(`#${stop.link}`)}`), factsAt(stop)));
  words.classList.toggle("note", !caption);
  setText(asks, stop.ask ? t("authoring.asks") : "");
  setAttribute(flag, "hidden", !doubt);
  setAttribute(row, "title", doubt);
  setAttribute(row, "aria-current", place === writer.draft.at && "step");
  setAttribute(row, "tabindex", place === writer.draft.at ? 0 : -1);
  row.onclick = () => select(place);
}

export function stopList() {
  const list = el("div", { class: "stops", role: "group", "aria-label": t("authoring.stops") });
  const current = () => /** @type {HTMLElement | undefined} */ (list.children[writer.draft.at]);
  list.onkeydown = (event) => {
    const by = Reflect.get(ARROWS, event.key);
    if (!by) return;
    event.preventDefault();
    if (event.altKey) move(by);
    else select(writer.draft.at + by);
    current()?.focus();
  };
  let inSight = "";
  return live(list, ({ lang }) => {
    const { file, at } = writer.draft;
    setChildren(list, file.stops, emptyRow, (row, stop, place) => fillRow(row, stop, place, lang));
    const [row, place] = [current(), [at, file.stops.length, list.isConnected].join()];
    if (row && place !== inSight) list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
    inSight = place;
  });
}

/** @param {number} by */
function move(by) {
  if (canMove(by)) writer.edit(moved(writer.draft, writer.draft.at + by));
}

/** @param {number} by */
const canMove = (by) => writer.draft.file.stops[writer.draft.at + by] !== undefined;

/** @param {() => unknown} afterAdding */
export function stopActions(afterAdding) {
  const ofSelected = div(
    "of-selected",
    enabledWhen(
      iconButton("earlier", () => move(-1)),
      () => canMove(-1),
    ),
    enabledWhen(
      iconButton("later", () => move(1)),
      () => canMove(1),
    ),
    enabledWhen(
      iconButton("duplicate", () => writer.edit(duplicated(writer.draft))),
      hasRoom,
    ),
    iconButton("delete", () => writer.edit(removed(writer.draft), { news: "deleted" })),
  );
  return div(
    "stop-actions",
    addButton(afterAdding),
    shownWhen(ofSelected, () => selected(writer.draft)),
  );
}
