// The selected stop: its caption, its parts, and its run.

import { clamp } from "../core/arrays.js";
import { t } from "../core/i18n.js";
import { amended, selected } from "../lessons/draft.js";
import { MOST } from "../lessons/format.js";
import { button, live, pressedWhen, shownWhen } from "../ui/controls/controls.js";
import { div, el, setAttribute, setText } from "../ui/dom.js";
import { spokenField, writingTools } from "./fields.js";
import { partName, pickParts } from "./picker.js";
import { questionForm } from "./question-form.js";
import { rehearsal } from "./rehearsal.js";
import { writer } from "./writer.js";

/**
 * @param {string} label
 * @param {Node[]} controls
 */
const setting = (label, ...controls) => el("label", { class: "setting" }, el("span", {}, label), ...controls);

/**
 * @param {"show" | "spot"} key
 * @param {string} none What it says while no part is chosen.
 */
function partsSetting(key, none) {
  const opener = button("", () => pickParts(key, opener), { "data-testid": `choose-${key}` });
  live(opener, () => {
    const names = [selected(writer.draft)?.[key] ?? []].flat().map(partName);
    setText(opener, names.join(t("authoring.comma")) || none);
    setAttribute(opener, "aria-label", `${t(`authoring.${key}`)}: ${opener.textContent}`);
  });
  return setting(
    t(`authoring.${key}`),
    pressedWhen(opener, () => rehearsal.face.picking === key),
  );
}

/** The step that the selected stop ends at. */
const lastStep = () => Number(new URLSearchParams(selected(writer.draft)?.link).get("step") ?? 1);

function runSetting() {
  const field = el("input", { type: "number", min: 1, placeholder: "–", inputmode: "numeric" });
  const until = el("span");
  const written = () => String(selected(writer.draft)?.from ?? "");
  field.oninput = () => {
    const from = field.value ? clamp(Math.round(field.valueAsNumber), 1, lastStep() - 1) : undefined;
    writer.edit(amended(writer.draft, { from }), { spell: field });
  };
  field.onblur = () => (field.value = written());
  live(field, () => {
    if (document.activeElement !== field) field.value = written();
    setAttribute(field, "max", lastStep() - 1);
    setText(until, t("authoring.until", { step: lastStep() }));
  });
  return shownWhen(setting(t("authoring.from"), field, until), () => lastStep() > 1);
}

export function stopForm() {
  const caption = {
    label: t("authoring.caption"),
    hint: t("authoring.caption.hint"),
    most: MOST.text,
    get: () => selected(writer.draft)?.say,
    set: (/** @type {string} */ say) => amended(writer.draft, { say }),
  };
  const staging = [partsSetting("show", t("authoring.everything")), partsSetting("spot", t("authoring.nothing"))];
  const sections = [el("section", {}, spokenField(caption, {}, "say")), el("section", {}, ...staging, runSetting())];
  const form = div("stop-form", writingTools(), div("stop-fields", ...sections, questionForm()));
  return shownWhen(form, () => selected(writer.draft));
}
