// A pad to draw a digit on, with a mouse, a finger or a pen.

import { div, el, penOf } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { blobOf } from "../core/picture-reading.js";
import { attempt } from "./alert.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";
import { upload } from "./upload.js";

const SIDE = 280;
const PEN = 20;
const SENT_SIDE = 140; // plenty for any grid, and four times as quick to pack and read

export class Pad {
  element = el("canvas", { class: "pad", width: SIDE, height: SIDE, role: "img", "aria-label": t("pad.title") });
  #pen = /** @type {CanvasRenderingContext2D} */ (this.element.getContext("2d", { willReadFrequently: true }));
  #smaller = el("canvas", { width: SENT_SIDE, height: SENT_SIDE });
  /** @type {number[] | null} */
  #last = null;

  /** @param {{ onTouch?: () => void, onInk?: () => void }} [listeners] */
  constructor({ onTouch, onInk } = {}) {
    const { element } = this;
    const drawTo = (/** @type {PointerEvent} */ event) => {
      const point = [event.offsetX, event.offsetY].map((offset) => (offset * SIDE) / element.clientWidth);
      Object.assign(this.#pen, { lineWidth: PEN, lineCap: "round" }).stroke(
        new Path2D(`M${this.#last ?? point}L${point.map((offset) => offset + 0.01)}`),
      );
      this.#last = point;
      onInk?.();
    };
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      onTouch?.();
      drawTo(event);
    };
    element.onpointermove = (event) => this.#last && drawTo(event);
    element.onpointerup = element.onpointercancel = () => (this.#last = null);
    this.clear();
  }

  clear() {
    Object.assign(this.#pen, { fillStyle: "white" }).fillRect(0, 0, SIDE, SIDE);
  }

  /** Unlike `toBlob`, this does not wait for the browser to be idle. */
  picture() {
    penOf(this.#smaller).drawImage(this.element, 0, 0, SENT_SIDE, SENT_SIDE);
    return blobOf(this.#smaller.toDataURL());
  }
}

export function openPad() {
  const pad = new Pad();
  const use = () => {
    dialog.close();
    attempt(() => upload(pad.picture()));
  };
  const actions = div(
    "row",
    button(t("pad.clear"), () => pad.clear()),
    button(t("pad.use"), use, { class: "primary" }),
  );
  const dialog = openDialog(t("pad.title"), pad.element, actions);
  dialog.setAttribute("closedby", "closerequest"); // a stroke that starts just outside must not throw the digit away
}
