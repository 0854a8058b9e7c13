// A scene's controls, between the choice of scene and the Code and More buttons.

import { div, el } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { goTo, player } from "../core/player.js";
import { sceneNames } from "../core/scenes.js";
import { store } from "../core/store.js";
import { attempt, loaded } from "../ui/alert.js";
import { button, enabledWhen, pressedWhen, segments, setting, shownWhen, toggle } from "../ui/controls.js";
import { menu } from "../ui/menu.js";
import { visit } from "./navigation.js";
import { currentFrame } from "./stage.js";

/** @import { Mounted } from "../types.js" */
/** @import { State } from "../core/state.js" */

export const toggleCode = () => store.set({ code: !store.state.code });
export const toggleSlow = () => store.set({ slow: !store.state.slow, phase: 0 });
export const openHelp = () => attempt(async () => (await loaded(import("./help.js"))).openHelp());

export function toggleQuiz() {
  const { quiz, step } = store.state;
  store.set({ quiz: !quiz, asking: false, playing: false });
  if (!quiz) goTo((step ?? 0) + 1);
}

/** How to step, for the More menu and the speed menu. */
export const steppingSwitches = () => [
  shownWhen(
    pressedWhen(button(t("slow"), toggleSlow, { class: "switch" }), (state) => state.slow),
    () => player.timeline().phases,
  ),
  shownWhen(toggle(t("skip"), setting("skip")), () => player.timeline().blank),
  shownWhen(
    pressedWhen(button(t("quiz"), toggleQuiz, { class: "switch" }), (state) => state.quiz),
    () => currentFrame()?.answer !== undefined,
  ),
];

/** @param {Mounted<unknown, unknown>} mounted */
const more = async (mounted) => [
  ...(await mounted.more()),
  el(
    "section",
    {},
    el("h2", {}, t("more.page")),
    ...steppingSwitches(),
    div(
      "row",
      enabledWhen(button(t("undo"), store.undo), store.canUndo),
      enabledWhen(button(t("redo"), store.redo), store.canRedo),
      button(t("keys"), openHelp),
    ),
  ),
];

/** @param {State} state @param {Mounted<unknown, unknown>} mounted */
export function toolbar({ view }, mounted) {
  const scenes = sceneNames(view);
  const chooser = () =>
    segments(
      scenes.map((scene) => [scene, t(`${view}.${scene}`)]),
      (state) => state.scene,
      (scene) => scene === store.state.scene || visit({ scene }),
    );
  const code = pressedWhen(button(t("code"), toggleCode), (state) => state.code);
  return [
    ...(scenes.length > 1 ? [div("scenes", chooser())] : []),
    ...mounted.controls,
    div(
      "actions",
      shownWhen(code, () => currentFrame()?.code),
      menu(
        () => t("more"),
        () => more(mounted),
        "sections",
      ),
    ),
  ];
}
