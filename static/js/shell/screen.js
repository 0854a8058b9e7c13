// Puts a frame on the screen: its board and controls, with the side panel and the code beside them.

import { shapeOf } from "../core/arrays.js";
import { t } from "../core/i18n.js";
import { sceneOf } from "../core/scenes.js";
import { store } from "../core/store.js";
import { gridsOf } from "../model/figures.js";
import { isLeaving, showingOf } from "../model/showing.js";
import { PaintedGroup } from "../ui/board.js";
import { refreshControls } from "../ui/controls/controls.js";
import { byId, div, prefersStillness, setAttribute } from "../ui/dom.js";
import { fitBoard, isPhone } from "../ui/fit.js";
import { hideMagnifier } from "../ui/grid/magnifier.js";
import { animate, stopMotion } from "../ui/grid/motion.js";
import { CodePanel } from "../ui/panel/code-panel.js";
import { Panel } from "../ui/panel/panel.js";
import { showVerdict } from "./check.js";
import { mistakesIn } from "./diagnosis.js";
import { header } from "./header.js";
import { fitCaption, narrate } from "./narration.js";
import { showNotice } from "./notice.js";
import { playerBar } from "./player-bar.js";
import { toolbar } from "./toolbar.js";

/** @import { Showing } from "../model/showing.js" */

// Steps that come faster than an animation lasts get none.
const [GLIDE_MS, FLIGHT_MS] = [90, 300];

const space = byId("space");
const panel = new Panel(byId("panel"));
const codePanel = new CodePanel(byId("code"));

let board = new PaintedGroup();
/** @type {Showing | undefined} */
let shown;
let fitted = { size: "", setting: "" };
/** @type {string[]} */
let gridShapes = [];
let movedAt = 0;

/**
 * Builds what belongs to a scene, or to a language.
 * @param {Showing} showing
 */
function mount({ state, scene }) {
  if (state.lang !== shown?.state.lang) {
    document.documentElement.lang = state.lang;
    byId("header").replaceChildren(...header());
    byId("player").replaceChildren(...playerBar());
  }
  document.title = `${t(`view.${state.view}`)} · Tanoji`;
  byId("main").dataset.view = state.view;
  byId("toolbar").replaceChildren(...toolbar(state.view, scene));
  board = new PaintedGroup();
  space.replaceChildren(div("centred", board.element));
  fitted = { size: "", setting: "" };
}

/** Measuring is cheap and fitting is not, so fit only what has changed size. */
export function refit() {
  if (!shown) return;
  const { element } = board;
  const { lang, present } = shown.state;
  for (const id of ["notice", "footer"]) setAttribute(byId(id), "data-overlay", isPhone()); // the page scrolls beneath
  // A tall board may take the panel in, so that a phone shows the sum right below the window.
  const home = (isPhone() && element.querySelector(".panel-slot")) || byId("desk");
  if (panel.element.parentElement !== home) home.insertBefore(panel.element, home.querySelector("#code"));
  fitCaption();
  // On a phone, heights follow the contents.
  const measure = (/** @type {HTMLElement} */ box) => [box.offsetWidth, isPhone() || box.offsetHeight].join();
  const boardSize = () => [measure(space), element.scrollWidth, element.scrollHeight, gridShapes].join();
  const setting = [measure(space), gridShapes.length, present].join();
  const { arrangements = ["usual"] } = shown.frame;
  if (fitted.size !== boardSize()) fitBoard(space, element, arrangements, setting === fitted.setting);
  fitted = { size: boardSize(), setting };
  panel.fit([measure(panel.element), lang, present].join());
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

export function draw() {
  const [before, showing] = [shown, showingOf(store.state)];
  if (!showing) return;
  const { state, scene, at, frame } = showing;
  const hasMoved = at.index !== before?.at.index || at.phase !== before.at.phase;
  const pause = performance.now() - movedAt;
  if (hasMoved) movedAt += pause;
  space.classList.toggle("hurried", hasMoved && pause < GLIDE_MS);
  if (scene !== before?.scene || state.lang !== before.state.lang) mount(showing);
  shown = showing;
  board.show(frame.board, { state, at, painters: scene.painters });
  if (state.loaded !== before?.state.loaded)
    gridShapes = gridsOf(frame.board).map(({ values, scale }) => [shapeOf(values), scale].join());
  setClasses(showing);
  for (const part of document.querySelectorAll("#desk, #toolbar > :not(.scenes)"))
    setAttribute(part, "inert", isLeaving(store.state));
  showNotice(store.state, frame.notice);
  refreshControls(scene === sceneOf(store.state) ? store.state : state);
  panel.show(frame.sheet);
  const found = mistakesIn(showing);
  showVerdict(showing, found);
  narrate(showing, found);
  refit();
  if (state.code && frame.code) codePanel.show(frame.code, at.slow);
  if (state.stop !== before?.state.stop && isPhone())
    document.querySelector(".spotlit")?.scrollIntoView({ block: "nearest" });
  if (hasMoved) showMove(showing, before, pause);
}
