// Check my answer: the box that takes it, and the line above the board that tells how it did.

import { post } from "../core/api.js";
import { shapeOf } from "../core/arrays.js";
import { t } from "../core/i18n.js";
import { shapeText } from "../core/numbers.js";
import { store } from "../core/store.js";
import { say } from "../core/words.js";
import { atFirstWrong, attemptOf, nextWrong, opening, shownMap, summaryOf } from "../model/marking.js";
import { diagnosisOf } from "../model/mistakes.js";
import { showingOf } from "../model/showing.js";
import { attempt } from "../ui/alert.js";
import { button } from "../ui/controls/controls.js";
import { openDialog } from "../ui/controls/dialog.js";
import { byId, div, el, setAttribute } from "../ui/dom.js";
import { setRichText } from "../ui/rich-text.js";

/** @import { Mistakes } from "../core/wire.js" */
/** @import { Showing } from "../model/showing.js" */

/** What was typed outlasts a box that is closed by accident. */
let draft = { scene: /** @type {unknown} */ (null), text: "" };

function openNextWrong() {
  const { state, marking } = showingOf(store.state) ?? {};
  const mark = state && marking && nextWrong(state, marking);
  if (mark) store.set(opening(state, marking, mark));
}

/**
 * @param {string} text
 * @param {number} map
 * @param {HTMLDialogElement} dialog
 */
async function check(text, map, dialog) {
  const numbers = await post("numbers", { text });
  if (!dialog.open) return;
  dialog.close();
  const notice = numbers.skipped.length ? numbers.skipped.map((part) => say(`skipped.${part}`)) : null;
  store.edit({ attempt: attemptOf(text, numbers, map), notice, quiz: false, asking: false, playing: false });
  store.set({ drawer: false, unfolded: false });
  const { state, marking } = showingOf(store.state) ?? {};
  if (state) store.set(atFirstWrong(state, marking));
}

export function openCheck() {
  const showing = showingOf(store.state);
  const maps = showing?.frame.output?.maps;
  if (!maps) return;
  const map = shownMap(showing.frame);
  const field = el("textarea", {
    class: "array-text",
    rows: 9,
    "aria-label": t("quiz.yours"),
    placeholder: t("check.hint"),
    spellcheck: "false",
    autocapitalize: "off",
  });
  field.value = draft.scene === showing.scene ? draft.text : (store.state.attempt?.text ?? "");
  field.oninput = () => (draft = { scene: showing.scene, text: field.value });
  const submit = () =>
    field.value.trim() ? attempt(() => check(field.value, map, dialog)) : field.focus({ preventScroll: true });
  field.onkeydown = (event) => (event.key === "Enter" && (event.ctrlKey || event.metaKey) ? submit() : undefined);
  const facts = { count: maps.length, map: shapeText(...shapeOf(maps[0])), number: map + 1 };
  const dialog = openDialog(
    t("check"),
    el("p", { class: "array-about" }, t(maps.length > 1 ? "check.aboutMaps" : "check.about", facts)),
    field,
    div("row", button(t("check.submit"), submit, { class: "primary" })),
  );
  field.focus({ preventScroll: true });
}

/** @type {{ lang: string, words: HTMLElement, next: HTMLElement } | undefined} */
let bar;

/** @param {string} lang */
function buildBar(lang) {
  const [words, next] = [el("p", { role: "status" }), button(t("check.next"), openNextWrong)];
  const stop = button("×", () => store.edit({ attempt: null }), { "aria-label": t("check.stop") });
  const buttons = div("row", next, button(t("check.edit"), openCheck), stop);
  document.getElementById("verdict")?.remove();
  byId("desk").before(el("div", { id: "verdict", "data-testid": "verdict" }, words, buttons));
  return { lang, words, next };
}

/**
 * @param {Showing} showing
 * @param {Mistakes | undefined} found
 */
export function showVerdict({ state, marking }, found) {
  if (!marking) {
    bar = undefined;
    return document.getElementById("verdict")?.remove();
  }
  if (bar?.lang !== state.lang) bar = buildBar(state.lang);
  const isAwaited = store.state.held !== null;
  setRichText(bar.words, isAwaited ? say("check.waiting") : [summaryOf(marking), diagnosisOf(found, "check")].flat());
  setAttribute(bar.next, "hidden", !marking.marks?.some(({ isWrong }) => isWrong));
}
