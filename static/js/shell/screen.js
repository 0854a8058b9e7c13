// Puts a frame on the screen: its board and controls, with the side panel and the code beside them.

import { shapeOf } from "../core/arrays.js";
import { t } from "../core/i18n.js";
import { sceneOf } from "../core/scenes.js";
import { store } from "../core/store.js";
import { IS_EMBEDDED } from "../core/surroundings.js";
import { asTaught } from "../lessons/parts.js";
import { gridsOf, group } from "../model/figures.js";
import { briefOf } from "../model/sheets/brief.js";
import { isLeaving, showingOf } from "../model/showing.js";
import { PaintedGroup } from "../ui/board.js";
import { refreshControls } from "../ui/controls/controls.js";
import { bringIntoSight, byId, div, prefersStillness, setAttribute, setText } from "../ui/dom.js";
import { fitBoard, isPhone, isRoomyFrame } from "../ui/fit.js";
import { hideMagnifier } from "../ui/grid/magnifier.js";
import { animate, stopMotion } from "../ui/grid/motion.js";
import { CodePanel } from "../ui/panel/code-panel.js";
import { Panel } from "../ui/panel/panel.js";
import { showDigits } from "../ui/picture/digit-bar.js";
import { showVerdict } from "./check.js";
import { mistakesIn } from "./diagnosis.js";
import { header } from "./header.js";
import { showHosting } from "./hosting.js";
import { fitCaption, narrate } from "./narration.js";
import { showNotice } from "./notice.js";
import { playerBar } from "./player-bar.js";
import { embedActions, toolbar } from "./toolbar.js";

/** @import { Showing } from "../model/showing.js" */

// Steps that come faster than an animation lasts get none.
const [GLIDE_MS, FLIGHT_MS] = [90, 300];

setAttribute(document.documentElement, "data-embedded", IS_EMBEDDED);

const space = byId("space");
const panel = new Panel(byId("panel"));
const brief = new PaintedGroup();
byId("brief").append(brief.element);
byId("fold").onclick = () => store.set({ unfolded: false });
const codePanel = new CodePanel(byId("code"));

let board = new PaintedGroup();
/** @type {Showing | undefined} */
let shown;
let fitted = { size: "", setting: "" };
/** @type {string[]} */
let gridShapes = [];
let movedAt = 0;
/** The language and the kind of screen that the header and the controls were built for. */
let builtFor = "";

/** @param {Showing["state"]} state */
const editionOf = ({ lang }) => [lang, isPhone()].join();

/**
 * Builds what belongs to a scene, to a language or to a kind of screen.
 * @param {Showing} showing
 */
function mount({ state, scene }) {
  if (builtFor !== editionOf(state)) {
    builtFor = editionOf(state);
    document.documentElement.lang = state.lang;
    byId("header").replaceChildren(...(IS_EMBEDDED ? [] : header()));
    byId("player").replaceChildren(...playerBar(), ...(IS_EMBEDDED ? [embedActions()] : []));
  }
  document.title = `${t(`view.${state.view}`)} · Tanoji`;
  byId("main").dataset.view = state.view;
  byId("toolbar").replaceChildren(...toolbar(state, scene));
  board = new PaintedGroup();
  space.replaceChildren(div("centred", board.element));
  fitted = { size: "", setting: "" };
}

/** Measuring is cheap and fitting is not, so fit only what has changed size. */
function refit() {
  if (!shown) return;
  const { element } = board;
  const { lang, present } = shown.state;
  const { arrangements = ["usual"], onPhone = ["phone"] } = shown.frame;
  const choices = isPhone() ? onPhone : arrangements;
  fitCaption();
  const measure = (/** @type {HTMLElement} */ box) => [box.offsetWidth, box.offsetHeight].join();
  const boardSize = () => [measure(space), element.scrollWidth, element.scrollHeight, gridShapes, choices].join();
  const setting = [measure(space), gridShapes.length, present, choices].join();
  if (fitted.size !== boardSize() && space.offsetHeight) fitBoard(space, element, choices, setting === fitted.setting);
  fitted = { size: boardSize(), setting };
  panel.fit([measure(panel.element), lang, present, JSON.stringify(byId("desk").dataset)].join());
}

/** @param {Showing} showing */
function setClasses({ state: { present, drawer, blank, unanswered, code }, at, frame }) {
  const classes = { present, "drawer-open": drawer, blanked: blank, unanswered, asking: at.asking };
  for (const [name, isOn] of Object.entries(classes)) document.documentElement.classList.toggle(name, isOn);
  const hasCode = Boolean(code && frame.code);
  setAttribute(byId("code"), "hidden", !hasCode);
  setAttribute(byId("desk"), "class", `${hasCode ? "with-code" : ""} ${frame.sheet ? "" : "without-panel"}`);
}

/**
 * @param {Showing} showing
 * @param {Showing | undefined} before
 * @param {number} pause Since the last move, in ms.
 */
function showMove({ state, at, frame }, before, pause) {
  stopMotion();
  hideMagnifier();
  const isNext = at.index === before?.at.index ? at.phase > before.at.phase : at.index - 1 === before?.at.index;
  const isCalm = pause >= FLIGHT_MS && !at.asking && !prefersStillness();
  if (frame.motion && isNext && isCalm && state.loaded === before?.state.loaded) animate(frame.motion());
}

/** @param {Showing} showing */
function showSheet({ state, at, frame: { sheet } }) {
  const canFold = isPhone() && !isRoomyFrame();
  const isBrief = canFold && !state.unfolded;
  panel.show(isBrief ? undefined : sheet);
  brief.show(isBrief && sheet ? briefOf(sheet) : group(""), { state, at });
  setAttribute(byId("brief"), "hidden", !isBrief || !sheet);
  setAttribute(byId("fold"), "hidden", isBrief || !sheet || !canFold);
  setText(byId("fold"), t("brief.fold"));
}

export function draw() {
  const [before, whole] = [shown, showingOf(store.state)];
  if (!whole) return;
  const showing = asTaught(whole);
  const { state, scene, at, frame } = showing;
  const hasMoved = at.index !== before?.at.index || at.phase !== before.at.phase;
  const pause = performance.now() - movedAt;
  if (hasMoved) movedAt += pause;
  space.classList.toggle("hurried", hasMoved && pause < GLIDE_MS);
  if (scene !== before?.scene || builtFor !== editionOf(state)) mount(showing);
  shown = showing;
  board.show(frame.board, { state, at, painters: scene.painters });
  if (state.loaded !== before?.state.loaded)
    gridShapes = gridsOf(frame.board).map(({ values, scale }) => [shapeOf(values), scale].join());
  setClasses(showing);
  for (const part of document.querySelectorAll(
    "#desk, #digits, :is(#toolbar, .main-controls) > :not(.scenes, .main-controls)",
  ))
    setAttribute(part, "inert", isLeaving(store.state));
  showNotice(store.state, frame.notice);
  showDigits(byId("digits"), scene.example ? undefined : state, at.asking ? undefined : frame.readings);
  refreshControls(scene === sceneOf(store.state) ? store.state : state);
  showSheet(showing);
  const found = mistakesIn(showing);
  showVerdict(showing, found);
  narrate(showing, found);
  showHosting();
  refit();
  if (state.code && frame.code) codePanel.show(frame.code, at.slow);
  const spot = state.stop !== before?.state.stop && isPhone() && document.querySelector(".spotlit");
  if (spot) bringIntoSight(spot);
  if (hasMoved) showMove(showing, before, pause);
}
