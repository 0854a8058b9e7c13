// The toolbar, and this view's part of the More menu.

import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { sceneStore } from "../../core/store.js";
import { showingOf } from "../../model/showing.js";
import { attemptNow } from "../../ui/alert.js";
import { copyFrom } from "../../ui/clipboard.js";
import { button, enabledWhen, labelled, live, mainControl, section } from "../../ui/controls/controls.js";
import { openDialog } from "../../ui/controls/dialog.js";
import { menu, menuItem } from "../../ui/controls/menu.js";
import { div, el, setText } from "../../ui/dom.js";
import { isPhone } from "../../ui/fit.js";
import { freshLayer, inserted } from "./changes.js";
import { editInput, editLayer } from "./editor.js";
import { examplesMenu, rivalButton } from "./examples.js";
import { KINDS, kindName } from "./kinds/index.js";
import { acceptNetworks, openPaste } from "./paste.js";

/** @import { State } from "./fields.js" */
/** @import { Kind } from "./kinds/index.js" */

const store = /** @type {ReturnType<typeof sceneStore<State>>} */ (sceneStore());

/**
 * The player's layer, from 1, or 0 if there are none.
 * @param {State} state
 */
const placeOf = ({ step, layers }) => Math.min(step ?? layers.length, layers.length);

/** @param {{ menu: number }} kind */
const groupOf = ({ menu }) => Math.floor(menu / 10);

function kindsToAdd() {
  const place = placeOf(store.state);
  const note = (/** @type {string} */ text) => el("p", { class: "note" }, text);
  if (store.state.layers.length >= LIMITS.STACK_LAYERS)
    return [note(t("stack.add.full", { most: LIMITS.STACK_LAYERS }))];
  const item = (/** @type {Kind} */ kind) =>
    menuItem({ name: kindName(kind) }, () => {
      store.edit(inserted(store.state, place, freshLayer(kind)));
      editLayer(place);
    });
  const where = note(place ? t("stack.add.after", { number: place }) : t("stack.add.first"));
  const kinds = Object.values(KINDS).sort((a, b) => a.menu - b.menu);
  const groups = [...new Set(kinds.map(groupOf))].map((group) => kinds.filter((kind) => groupOf(kind) === group));
  return [where, div("kind-groups", ...groups.map((group) => div("", ...group.map(({ plain }) => item(plain.kind)))))];
}

function openProgram() {
  const program = showingOf(store.state)?.frame.pytorch ?? "";
  const label = { "aria-label": t("copy.text") };
  const field = el("textarea", { class: "array-text", rows: 18, wrap: "off", readonly: true, ...label }, program);
  const copyText = () => attemptNow(() => copyFrom(field)) && setText(copy, t("share.copied"));
  const copy = button(t("copy.submit"), copyText, { class: "primary" });
  openDialog(t("stack.copy"), field, div("row", copy)).classList.add("network-text");
  copyText();
}

export function controls() {
  acceptNetworks();
  const shape = button("", editInput);
  live(shape, (/** @type {State} */ { input }) => setText(shape, shapeText(...input)));
  const paste = button(t(isPhone() ? "stack.paste.short" : "stack.paste"), () => openPaste(), { class: "primary" });
  return [
    mainControl(paste),
    mainControl(examplesMenu()),
    rivalButton(),
    mainControl(menu(() => t("stack.add"), kindsToAdd, "list stack-kinds")),
    labelled(t("stack.edit.input"), shape),
  ];
}

export function more() {
  const copy = enabledWhen(button(t("stack.copy"), openProgram), (state) => !state.held);
  return [section(t("stack.more"), div("row", copy))];
}
