// A pad to draw a digit on, with a mouse, a finger or a pen. Its strokes are kept in the store.

import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { attempt } from "../alert.js";
import { button, enabledWhen, live } from "../controls/controls.js";
import { openDialog } from "../controls/dialog.js";
import { div, el, penOf } from "../dom.js";
import { blobOf } from "./picture-url.js";
import { upload } from "./upload.js";

/** @import { Strokes } from "../../core/state.js" */

const SHOWN_SIDE = 560;
const SENT_SIDE = 140; // plenty for any grid, and quick to pack and read
const PEN_WIDTH = 1 / 14;
const DOT = 1e-4; // a line of no length would draw nothing

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Strokes} strokes
 */
function drawStrokes(canvas, strokes) {
  const pen = penOf(canvas);
  pen.setTransform(canvas.width, 0, 0, canvas.height, 0, 0);
  Object.assign(pen, { fillStyle: "white", lineWidth: PEN_WIDTH, lineCap: "round", lineJoin: "round" });
  pen.fillRect(0, 0, 1, 1);
  pen.stroke(new Path2D(strokes.map((points) => `M${points.join("L")}l${DOT} 0`).join("")));
}

/**
 * Unlike `toBlob`, this does not wait for the browser to be idle.
 * @param {Strokes} strokes
 */
export function fileOfStrokes(strokes) {
  const canvas = el("canvas", { width: SENT_SIDE, height: SENT_SIDE });
  canvas.getContext("2d", { willReadFrequently: true });
  drawStrokes(canvas, strokes);
  return blobOf(canvas.toDataURL());
}

export class Pad {
  element = el("canvas", {
    class: "pad",
    width: SHOWN_SIDE,
    height: SHOWN_SIDE,
    role: "img",
    "aria-label": t("pad.title"),
  });
  /** @type {Strokes | undefined} */
  #shown;
  /**
   * The one pointer that is drawing.
   * @type {number | undefined}
   */
  #pen;

  /** @param {(strokes: Strokes, isNewStroke: boolean) => void} take */
  constructor(take) {
    const { element } = this;
    const pointOf = (/** @type {PointerEvent} */ event) => [
      event.offsetX / element.clientWidth,
      event.offsetY / element.clientHeight,
    ];
    element.onpointerdown = (event) => {
      if (event.button || this.#pen !== undefined) return;
      this.#pen = event.pointerId;
      element.setPointerCapture(event.pointerId);
      take([...(this.#shown ?? []), [pointOf(event)]], true);
    };
    element.onpointermove = (event) => {
      const strokes = this.#shown;
      if (event.pointerId !== this.#pen || !strokes?.length) return;
      take(strokes.with(-1, [...strokes[strokes.length - 1], pointOf(event)]), false);
    };
    element.onpointerup = element.onpointercancel = (event) => {
      if (event.pointerId === this.#pen) this.#pen = undefined;
    };
  }

  /** @param {Strokes} strokes */
  show(strokes) {
    if (strokes !== this.#shown) drawStrokes(this.element, strokes);
    this.#shown = strokes;
  }
}

/** A drawing that was not used, or could not be read, is still there next time. */
export function openPad() {
  const pad = new Pad((sketch) => store.set({ sketch }));
  const use = () =>
    attempt(async () => {
      await upload(fileOfStrokes(store.state.sketch));
      dialog.close();
      store.set({ sketch: [] });
    });
  const actions = div(
    "row",
    button(t("pad.clear"), () => store.set({ sketch: [] })),
    enabledWhen(button(t("pad.use"), use, { class: "primary" }), (state) => state.sketch.length),
  );
  const dialog = openDialog(
    t("pad.title"),
    live(pad.element, (state) => pad.show(state.sketch)),
    actions,
  );
  dialog.setAttribute("closedby", "closerequest"); // a stroke may start just outside
}
