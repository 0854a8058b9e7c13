// Copying a grid, or a network's code: from its box, or with Ctrl+C.

import { same, shapeOf } from "../core/arrays.js";
import { spell, t } from "../core/i18n.js";
import { shapeText } from "../core/numbers.js";
import { Problem } from "../core/problem.js";
import { store } from "../core/store.js";
import { say } from "../core/words.js";
import { copyablesOf, everyCopyable, FORMATS } from "../model/copying.js";
import { showingOf } from "../model/showing.js";
import { attemptNow } from "../ui/alert.js";
import { copyFrom } from "../ui/clipboard.js";
import { button, refreshControls, segments } from "../ui/controls/controls.js";
import { openDialog } from "../ui/controls/dialog.js";
import { div, el, setText } from "../ui/dom.js";
import { gridAt, gridsOnScreen, owners } from "../ui/grid/lookup.js";

/** @import { Words } from "../core/words.js" */
/** @import { Copyable } from "../model/copying.js" */

/** @typedef {keyof typeof FORMATS} Format */

/**
 * The one last chosen, which Ctrl+C uses too.
 * @type {Format}
 */
let format = "spreadsheet";

/** The grid with the focus, or else with the picked cell, or else under the mouse. */
function gridInHand() {
  const { pick } = store.state;
  const ownerOf = (/** @type {Element | null} */ surface) => owners.get(surface ?? document);
  return ownerOf(document.activeElement) ?? (pick && gridAt(pick)) ?? ownerOf(document.querySelector(".grid:hover"));
}

/** @param {Copyable} copyable */
const labelOf = ({ name, values }) => t("copy.label", { name: spell(name), shape: shapeText(...shapeOf(values)) });

/**
 * @param {string} text
 * @param {Words} notice
 */
function copyAtOnce(text, notice) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = el("textarea", { class: "unseen", readonly: true }, text);
  document.body.append(field);
  try {
    copyFrom(field);
  } finally {
    field.remove();
    focused?.focus({ preventScroll: true });
  }
  store.set({ notice });
}

/** @param {Copyable} copyable */
function copyGrid(copyable) {
  if (copyable.isHidden) throw new Problem("still_hidden");
  const notice = say("copy.notice", { what: labelOf(copyable), format: say(`copy.${format}`) });
  copyAtOnce(FORMATS[format](copyable.values) ?? "", notice);
}

/** @returns {(() => unknown) | undefined} Nothing, if Ctrl+C is meant for selected text, or nothing is in hand. */
export function copying() {
  const [grid, showing] = [gridInHand(), showingOf(store.state)];
  if (!showing || getSelection()?.toString()) return undefined;
  if (grid) return () => attemptNow(() => copyGrid(copyablesOf(grid.look, showing)[0]));
  const { pytorch } = showing.frame;
  return pytorch && !store.state.held ? () => attemptNow(() => copyAtOnce(pytorch, say("stack.copied"))) : undefined;
}

/**
 * Grids that share a name and a shape are numbered.
 * @param {Copyable[]} copyables
 */
function optionsFor(copyables) {
  const labels = copyables.map(labelOf);
  return copyables.map(({ isHidden }, index) => {
    const alike = (/** @type {string[]} */ some) => some.filter((label) => label === labels[index]).length;
    const number = alike(labels) > 1 ? ` (${alike(labels.slice(0, index + 1))})` : "";
    return el("option", { disabled: isHidden }, labels[index] + number + (isHidden ? t("copy.hidden") : ""));
  });
}

export function openCopy() {
  const showing = showingOf(store.state);
  if (!showing) return;
  const looks = gridsOnScreen().map(({ look }) => look);
  const copyables = everyCopyable(showing, looks);
  const [inHand] = [gridInHand()].flatMap((grid) => (grid ? copyablesOf(grid.look, showing) : []));
  const chooser = el("select", { "aria-label": t("copy.which") }, ...optionsFor(copyables));
  const held = copyables.findIndex(
    ({ values, isHidden }) => !isHidden && !inHand?.isHidden && same(values, inHand?.values),
  );
  if (held >= 0) chooser.selectedIndex = held;
  const field = el("textarea", { class: "array-text", rows: 9, readonly: true, "aria-label": t("copy.text") });
  const copyText = () => attemptNow(() => copyFrom(field)) && setText(copy, t("share.copied"));
  const copy = button(t("copy.submit"), copyText, { class: "primary" });
  const fill = () => {
    const chosen = copyables.find(({ isHidden }, index) => index === chooser.selectedIndex && !isHidden);
    field.value = (chosen && FORMATS[format](chosen.values)) ?? "";
    field.placeholder = t(chosen ? "copy.oneMatrix" : "error.still_hidden");
    copy.ariaDisabled = String(!field.value);
    setText(copy, t("copy.submit"));
  };
  const choose = (/** @type {Format} */ chosen) => {
    format = chosen;
    refreshControls(showing.state);
    fill();
  };
  const names = /** @type {Format[]} */ (Object.keys(FORMATS));
  const formats = segments(
    names.map((name) => /** @type {[Format, string]} */ ([name, t(`copy.${name}`)])),
    () => format,
    choose,
  );
  chooser.onchange = fill;
  fill();
  openDialog(t("copy"), div("array-choices", chooser, formats), field, div("row", copy));
}
