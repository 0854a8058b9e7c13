// The button that opens the current layer, made small, in its own view.

import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { goneTo } from "../../model/navigation.js";
import { showingOf } from "../../model/showing.js";
import { attempt } from "../../ui/alert.js";
import { button } from "../../ui/controls/controls.js";
import { loadView } from "../index.js";
import { openSmall } from "./leaving.js";

/** @import { StackTable } from "../../core/wire.js" */
/** @import { State } from "./fields.js" */

async function open() {
  const [shown, trace] = [showingOf(store.state), /** @type {StackTable} */ (store.state.loaded?.trace)];
  const patch = shown && openSmall(/** @type {State} */ (shown.state), trace, shown.at.index);
  if (!patch) return;
  await loadView(patch.view);
  if (store.state.view === "stack") store.edit({ ...goneTo(store.state, patch.view, patch.scene), ...patch });
}

export const onwardButton = () => button(t("stack.small"), () => attempt(open), { class: "stack-onward" });

export const briefOnwardButton = () => button(t("stack.small.short"), () => attempt(open), { class: "unfold" });
