// The button that opens the current layer, made small, in its own view.

import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { showingOf } from "../../model/showing.js";
import { button } from "../../ui/controls/controls.js";
import { openSmall, stepThrough } from "./leaving.js";

/** @import { StackTable } from "../../core/wire.js" */

function open() {
  const [shown, trace] = [showingOf(store.state), /** @type {StackTable} */ (store.state.loaded?.trace)];
  const patch = shown && openSmall(trace, shown.at.index);
  if (patch) stepThrough(patch);
}

export const onwardButton = () => button(t("stack.small"), open, { class: "stack-onward" });

export const briefOnwardButton = () => button(t("stack.small.short"), open, { class: "unfold" });
