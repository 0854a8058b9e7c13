// Puts a scene on the screen: its board and controls, with the side panel and the code beside them.

import { byId, div, prefersStillness, setAttribute } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { sceneOf } from "../core/scenes.js";
import { store } from "../core/store.js";
import { attempt, loaded, report } from "../ui/alert.js";
import { refreshControls } from "../ui/controls.js";
import { fitBoard, isPhone } from "../ui/fit.js";
import { hideMagnifier } from "../ui/grid-input.js";
import { Panel } from "../ui/panel.js";
import { header } from "./header.js";
import { fitCaption, narrate } from "./narration.js";
import { visit } from "./navigation.js";
import { playerBar } from "./player-bar.js";
import { toolbar } from "./toolbar.js";

/** @import { Frame, Moment, Mounted } from "../types.js" */
/** @import { State } from "../core/state.js" */

// Steps that come faster than an animation lasts get none.
const [GLIDE_MS, FLIGHT_MS] = [90, 300];

const space = byId("space");
const panel = new Panel(byId("panel"));
/** Loaded when first opened. @type {import("../ui/code-panel.js").CodePanel | undefined} */
let codePanel;

/** @type {{ state: State, trace: unknown, at: Moment, mounted: Mounted<any, any>, frame: Frame } | undefined} */
let shown;
let fitted = { size: "", setting: "" };
/** @type {string[]} */
let gridShapes = [];
let movedAt = 0;

export const currentFrame = () => shown?.frame;

/** @param {State} state */
export const isMounted = (state) => shown?.state.lang === state.lang && sceneOf(shown.state) === sceneOf(state);

/** @param {State} state */
function mount(state) {
  if (state.lang !== shown?.state.lang) {
    document.documentElement.lang = state.lang;
    byId("header").replaceChildren(...header());
    byId("player").replaceChildren(...playerBar());
  }
  const mounted = sceneOf(state).mount({ open: visit });
  document.title = `${t(`view.${state.view}`)} · Tanoji`;
  byId("main").dataset.view = state.view;
  byId("toolbar").replaceChildren(...toolbar(state, mounted));
  space.replaceChildren(div("centred", mounted.board));
  fitted = { size: "", setting: "" };
  return mounted;
}

/** Measuring is cheap and fitting is not, so fit only what has changed size. */
function refit() {
  if (!shown) return;
  const { board, layouts = ["usual"] } = shown.mounted;
  setAttribute(byId("footer"), "data-overlay", isPhone()); // there the page scrolls beneath it
  // A tall board may take the panel in, so that a phone shows the sum right below the window.
  const home = (isPhone() && board.querySelector(".panel-slot")) || byId("stage");
  if (panel.element.parentElement !== home) home.insertBefore(panel.element, home.querySelector("#code"));
  fitCaption();
  // On a phone, heights follow the contents.
  const measure = (/** @type {HTMLElement} */ box) => [box.offsetWidth, isPhone() || box.offsetHeight].join();
  const boardSize = () => [measure(space), board.scrollWidth, board.scrollHeight, gridShapes].join();
  const setting = [measure(space), gridShapes.length, shown.state.present].join();
  if (fitted.size !== boardSize()) fitBoard(space, board, layouts, setting === fitted.setting);
  fitted = { size: boardSize(), setting };
  panel.fit([measure(panel.element), shown.state.lang, shown.state.present].join());
}

function showCode() {
  const code = shown?.state.code && shown.frame.code;
  if (!code || codePanel) return code && codePanel?.show(code);
  attempt(async () => {
    const { CodePanel } = await loaded(import("../ui/code-panel.js"));
    codePanel ??= new CodePanel(byId("code"));
    showCode();
  });
}

addEventListener("resize", () => store.set({}));

/** @param {State} state @param {unknown} trace @param {Moment} at */
export function draw(state, trace, at) {
  const before = shown;
  const hasMoved = at.index !== before?.at.index || at.phase !== before.at.phase;
  const pause = performance.now() - movedAt;
  if (hasMoved) movedAt += pause;
  space.classList.toggle("hurried", hasMoved && pause < GLIDE_MS);
  const mounted = before && isMounted(state) ? before.mounted : mount(state);
  const frame = mounted.draw(state, trace, at);
  shown = { state, trace, at, mounted, frame };
  if (trace !== before?.trace) gridShapes = [...space.querySelectorAll("figure")].map(({ style }) => style.cssText);
  for (const flag of /** @type {const} */ (["present", "asking"])) {
    document.documentElement.classList.toggle(flag, state[flag]);
  }
  const hasCode = Boolean(state.code && frame.code);
  setAttribute(byId("code"), "hidden", !hasCode);
  setAttribute(byId("stage"), "class", `${hasCode ? "with-code" : ""} ${frame.sheet ? "" : "without-panel"}`);
  narrate(state, frame);
  refreshControls();
  panel.show(frame.sheet);
  refit();
  showCode();

  if (!hasMoved) return;
  const isNext = at.index === before?.at.index ? at.phase > before.at.phase : at.index - 1 === before?.at.index;
  for (const ghost of document.querySelectorAll(".ghost")) ghost.remove();
  hideMagnifier();
  if (!isNext || trace !== before?.trace || state.asking || prefersStillness() || pause < FLIGHT_MS) return;
  loaded(import("../ui/motion.js")).then((motion) => shown?.at === at && frame.animate?.(motion, panel), report);
}
