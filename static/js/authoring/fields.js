// The fields that a stop's words are typed in, and the tools that write into whichever was used last.

import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { selected, unknownNames } from "../lessons/draft.js";
import { plainText, textIn } from "../lessons/text.js";
import { button, enabledWhen, live } from "../ui/controls/controls.js";
import { menu, menuItem } from "../ui/controls/menu.js";
import { div, el, isComposing, setAttribute, setText } from "../ui/dom.js";
import { factsAt } from "./facts.js";
import { nameOf } from "./names.js";
import { rehearsal, rehearse } from "./rehearsal.js";
import { writer } from "./writer.js";

/** @import { Text } from "../lessons/text.js" */
/** @import { Draft } from "../lessons/draft.js" */
/** @import { Face } from "./rehearsal.js" */

/**
 * @typedef {object} Writable
 * @property {string} label
 * @property {string} [hint] Shown while it is blank.
 * @property {number} most Characters.
 * @property {() => Text | undefined} get
 * @property {(text: string) => Draft} set What is typed replaces every language, so no translation goes stale.
 */

const EMPHASES = { bold: ["*", "*"], positive: ["[+", "]"], negative: ["[-", "]"] };

/** @type {HTMLTextAreaElement | undefined} */
let lastUsed;

/** @param {Writable} writable */
export function textField({ label, hint = label, most, get, set }, kind = "") {
  const field = el("textarea", { class: kind, rows: 1, maxlength: most, "aria-label": label, placeholder: hint });
  let spell = {};
  field.onblur = () => (spell = {});
  field.oninput = () => {
    const was = get();
    const isTranslated = typeof was === "object" && Object.keys(was).length > 1;
    writer.edit(set(field.value), { spell, news: isTranslated ? "untranslated" : writer.news });
  };
  // Each text is one paragraph. The Enter that confirms Japanese input is left alone.
  field.onkeydown = (event) => {
    if (event.key === "Enter" && !isComposing(event)) event.preventDefault();
  };
  return live(field, ({ lang }) => {
    const text = textIn(get() ?? "", lang);
    if (field.value !== text) field.value = text;
  });
}

/**
 * A text that may quote the scene's numbers. The page shows it while it has the focus.
 * @param {Writable} writable
 * @param {Face} face
 * @param {string} kind Its class. A "choice" has no emphasis.
 */
export function spokenField(writable, face, kind) {
  const field = textField(writable, kind);
  field.onfocus = () => {
    lastUsed = field;
    rehearse(face);
  };
  const doubt = el("p", { class: "doubt", role: "status" });
  live(doubt, () => {
    const stop = selected(writer.draft);
    const names = unknownNames(field.value, stop && factsAt(stop, face.isAsking));
    setText(doubt, names.length ? t("authoring.unknown", { names: names.join(" ") }) : "");
  });
  return div("spoken", field, doubt);
}

/**
 * The field whose words are on the page.
 * @param {Element} tool
 */
function fieldFor(tool) {
  const isOnPage = lastUsed?.offsetParent && (rehearsal.face.isAsking || rehearsal.face.choice !== undefined);
  return /** @type {HTMLTextAreaElement} */ (isOnPage ? lastUsed : tool.closest("#authoring")?.querySelector(".say"));
}

/**
 * As if typed, so that the field's own Undo takes it back.
 * @param {HTMLTextAreaElement} field
 * @param {string} text
 */
function typeInto(field, text) {
  field.focus();
  document.execCommand("insertText", false, text);
}

/**
 * Puts marks round the selected words, or takes them off again.
 * @param {HTMLTextAreaElement} field
 * @param {string[]} marks
 */
function emphasise(field, [opening, closing]) {
  const { value, selectionStart, selectionEnd } = field;
  const chosen = value.slice(selectionStart, selectionEnd);
  const words = chosen.trim();
  const start = selectionStart + chosen.indexOf(words);
  const isMarked = value.slice(0, start).endsWith(opening) && value.startsWith(closing, start + words.length);
  const from = isMarked ? start - opening.length : start;
  field.focus();
  field.setSelectionRange(from, start + words.length + (isMarked ? closing.length : 0));
  typeInto(field, isMarked ? words : opening + words + closing);
  const inner = isMarked ? from : from + opening.length;
  field.setSelectionRange(inner, inner + words.length);
}

/** @param {(text: string) => unknown} insert */
function numberItems(insert) {
  const [stop, { beat, face }] = [selected(writer.draft), rehearsal];
  const facts = (stop && factsAt(stop, face.isAsking)) ?? {};
  const items = Object.keys(facts).flatMap((name) => {
    const [gap, value] = [`{${name}}`, plainText(`{${name}}`, facts)];
    const item = menuItem({ name: nameOf("fact", name, beat?.setup ?? store.state) ?? name }, () => insert(gap));
    item.append(el("code", { class: "note" }, gap), el("strong", { class: "value" }, value));
    return value ? [item] : [];
  });
  return items.length ? items : [el("p", { class: "note" }, t("authoring.noNumbers"))];
}

export function writingTools() {
  const tools = div("tools");
  const items = () => numberItems((gap) => typeInto(fieldFor(tools), gap));
  const marks = Object.entries(EMPHASES).map(([kind, pair]) => {
    const mark = button(el("strong", { class: kind }, kind === "bold" ? "B" : "A"), () =>
      emphasise(fieldFor(tools), pair),
    );
    for (const name of ["aria-label", "title"]) setAttribute(mark, name, t(`authoring.${kind}`));
    return enabledWhen(mark, () => !fieldFor(tools)?.matches(".choice"));
  });
  tools.append(
    menu(() => t("authoring.number"), items),
    ...marks,
  );
  return tools;
}
