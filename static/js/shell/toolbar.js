// A scene's controls, between the choice of scene and the Code and More buttons.

import { t } from "../core/i18n.js";
import { sceneNames } from "../core/scenes.js";
import { store } from "../core/store.js";
import { showingOf } from "../model/showing.js";
import {
  button,
  enabledWhen,
  labelled,
  mainControl,
  pressedWhen,
  section,
  segments,
  shownWhen,
  switchButton,
} from "../ui/controls/controls.js";
import { menu, menuItem } from "../ui/controls/menu.js";
import { div } from "../ui/dom.js";
import { isPhone } from "../ui/fit.js";
import { gridsOnScreen } from "../ui/grid/lookup.js";
import { openCheck } from "./check.js";
import { openCopy } from "./copy.js";
import { openHelp } from "./help.js";
import { openAsInput, openInConvolution, visit } from "./navigation.js";
import { player } from "./player.js";
import { toggleDrawer } from "./present.js";

/** @import { State } from "../core/state.js" */
/** @import { Scene } from "../types.js" */

const MAIN_CONTROLS = 3;

const shown = () => showingOf(store.state);

export const toggleCode = () => store.set({ code: !store.state.code });

/** How to step, for the More menu and the speed menu. */
export const steppingSwitches = () => [
  shownWhen(
    switchButton(t("slow"), (state) => state.slow, player.toggleSlow),
    () => shown()?.timeline.phases,
  ),
  shownWhen(
    switchButton(
      t("skip"),
      (state) => state.skip,
      () => store.set({ skip: !store.state.skip }),
    ),
    () => shown()?.timeline.blank,
  ),
  shownWhen(
    switchButton(t("quiz"), (state) => state.quiz, player.toggleQuiz),
    (state) => state.quiz || shown()?.frame.question,
  ),
];

const pageSection = () =>
  section(
    t("more.page"),
    ...steppingSwitches(),
    div(
      "row",
      enabledWhen(
        button(t("undo"), () => store.undo()),
        () => store.canUndo,
      ),
      enabledWhen(
        button(t("redo"), () => store.redo()),
        () => store.canRedo,
      ),
      button(t("keys"), openHelp),
    ),
  );

/**
 * A button that closes its menu.
 * @param {string} label
 * @param {() => unknown} press
 */
function command(label, press) {
  const element = button(label, () => {
    /** @type {HTMLElement | null} */ (element.closest("[popover]"))?.hidePopover();
    press();
  });
  return element;
}

/** @param {string} view */
function chainButton(view) {
  const chain = command(t(`view.${view}`), () => openAsInput(shown()?.frame.output?.maps ?? [], view));
  // The next input would give an open question away, and old results are not to be passed on.
  return enabledWhen(chain, () => !shown()?.at.asking && !store.state.held);
}

function resultsRow() {
  const check = enabledWhen(command(t("check"), openCheck), () => !(store.state.lesson && shown()?.at.asking));
  const copy = shownWhen(command(t("copy"), openCopy), () => gridsOnScreen().length);
  const chain = labelled(t("chain"), div("row", chainButton("conv"), chainButton("pooling")));
  const commands = [
    shownWhen(check, () => shown()?.frame.output),
    copy,
    shownWhen(chain, () => shown()?.frame.output?.chains),
  ];
  return shownWhen(div("row wrap wide results", ...commands), () => shown()?.frame.output ?? gridsOnScreen().length);
}

/** @param {State} state */
function sceneChooser({ view, scene: current }) {
  if (sceneNames(view).length === 1) return [];
  const options = sceneNames(view).map((scene) => /** @type {[string, string]} */ ([scene, t(`${view}.${scene}`)]));
  const choose = (/** @type {string} */ scene) => scene === store.state.scene || visit(view, scene);
  const item = (/** @type {[string, string]} */ [scene, name]) =>
    menuItem({ name, chosen: (state) => state.scene === scene }, () => choose(scene));
  const name = () => t(`${view}.${current}`);
  const chooser = isPhone() ? menu(name, () => options.map(item)) : segments(options, (state) => state.scene, choose);
  return [mainControl(div("scenes", chooser))];
}

/**
 * A phone has one row for the first few main controls, and a drawer for all the rest.
 * @param {Node[]} controls
 */
function behindSettings(controls) {
  const drawer = div("drawer", ...controls);
  const main = [...drawer.querySelectorAll(".main-control")].slice(0, MAIN_CONTROLS);
  const settings = pressedWhen(button(t("settings"), toggleDrawer), (state) => state.drawer);
  return [div("main-controls", ...main, settings), drawer];
}

/**
 * @param {State} state
 * @param {Scene<State, unknown>} scene
 */
export function toolbar(state, scene) {
  const open = button(t("openInConvolution"), () => openInConvolution(shown()?.frame.opens?.() ?? {}));
  const code = pressedWhen(button(t("code"), toggleCode), (state) => state.code);
  const controls = [
    ...sceneChooser(state),
    ...scene.controls(),
    shownWhen(open, () => shown()?.frame.opens),
    div(
      "actions",
      shownWhen(code, () => shown()?.frame.code),
      menu(
        () => t("more"),
        () => [resultsRow(), ...(scene.more?.() ?? []), pageSection()],
        "sections",
      ),
    ),
  ];
  return isPhone() ? behindSettings(controls) : controls;
}
