// A scene's controls, between the choice of scene and the Code and More buttons.

import { t } from "../core/i18n.js";
import { sceneNames } from "../core/scenes.js";
import { store } from "../core/store.js";
import { IS_EMBEDDED, IS_SAVED } from "../core/surroundings.js";
import { linkOf } from "../lessons/stops.js";
import { showingOf } from "../model/showing.js";
import {
  button,
  enabledWhen,
  labelled,
  live,
  mainControl,
  pressedWhen,
  section,
  segments,
  shownWhen,
  switchButton,
} from "../ui/controls/controls.js";
import { menu, menuItem } from "../ui/controls/menu.js";
import { div, el, setAttribute } from "../ui/dom.js";
import { isPhone } from "../ui/fit.js";
import { gridsOnScreen } from "../ui/grid/lookup.js";
import { openCheck } from "./check.js";
import { openCopy } from "./copy.js";
import { languageButton } from "./header.js";
import { openHelp } from "./help.js";
import { openAsInput, openInConvolution, visit } from "./navigation.js";
import { savedNote } from "./notice.js";
import { player } from "./player.js";
import { toggleDrawer, togglePresent } from "./present.js";

/** @import { State } from "../core/state.js" */
/** @import { Scene } from "../types.js" */

const MAIN_CONTROLS = 3;

const shown = () => showingOf(store.state);

export const toggleCode = () => store.set({ code: !store.state.code });

const steppingSwitches = () => [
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

const undoButtons = () => [
  enabledWhen(
    button(t("undo"), () => store.undo()),
    () => store.canUndo,
  ),
  enabledWhen(
    button(t("redo"), () => store.redo()),
    () => store.canRedo,
  ),
];

/** A phone has no keys, and has Undo in its header's menu. */
function pageSection() {
  const switches = steppingSwitches();
  if (isPhone() && !IS_EMBEDDED) return section(t("more.page"), ...switches);
  return section(
    t("more.page"),
    ...switches,
    div("row", ...(IS_SAVED ? [] : undoButtons()), button(t("keys"), openHelp)),
  );
}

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
    shownWhen(chain, () => !IS_SAVED && shown()?.frame.output?.chains),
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
 * Those that a saved file can answer, from the toolbar and from More.
 * @param {Scene<State, unknown>} scene
 */
const keptControls = (scene) => [
  ...div("", ...scene.controls(), ...(scene.more?.() ?? [])).querySelectorAll(".kept-when-saved"),
];

/**
 * @param {State} state
 * @param {Scene<State, unknown>} scene
 */
function sceneControls(state, scene) {
  const open = button(t("openInConvolution"), () => openInConvolution(shown()?.frame.opens?.() ?? {}));
  return [...sceneChooser(state), ...scene.controls(), shownWhen(open, () => shown()?.frame.opens)];
}

/**
 * Code and More.
 * @param {() => Node[]} more What the menu has besides results and stepping.
 */
const actions = (more) =>
  div(
    "actions",
    shownWhen(
      pressedWhen(button(t("code"), toggleCode), (state) => state.code),
      () => shown()?.frame.code,
    ),
    menu(
      () => t("more"),
      () => [resultsRow(), ...more(), pageSection()],
      "sections",
    ),
  );

/** What the header and the toolbar would have offered. */
function embedMenu() {
  const { scene } = shown() ?? {};
  if (!scene) return [];
  const page = [languageButton(), pressedWhen(command(t("present"), togglePresent), (state) => state.present)];
  if (IS_SAVED) return [div("row wrap wide", ...page, ...keptControls(scene))];
  return [div("row wrap wide", command(t("settings"), toggleDrawer), ...page), ...(scene.more?.() ?? [])];
}

/** An embedded page has one row of controls, the player's, and these end it. */
export function embedActions() {
  const row = actions(embedMenu);
  if (IS_SAVED) return row;
  const link = el("a", { class: "open-whole", target: "_blank", rel: "noopener" }, t("embed.open"));
  row.append(live(link, () => setAttribute(link, "href", linkOf({ ...store.state, present: false }))));
  return row;
}

/**
 * @param {State} state
 * @param {Scene<State, unknown>} scene
 * @returns {Node[]}
 */
export function toolbar(state, scene) {
  if (IS_SAVED)
    return [div("saved-bar", savedNote(), ...(IS_EMBEDDED ? [] : [...keptControls(scene), actions(() => [])]))];
  const controls = sceneControls(state, scene);
  if (IS_EMBEDDED) return [div("drawer", ...controls, button(t("close"), toggleDrawer, { class: "put-away" }))];
  controls.push(actions(() => scene.more?.() ?? []));
  return isPhone() ? behindSettings(controls) : controls;
}
