// A pad to draw a digit on, with a mouse, a finger or a pen. Its strokes are kept in the store.

import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { withPicture } from "../../model/picture.js";
import { attempt } from "../alert.js";
import { button, enabledWhen, live } from "../controls/controls.js";
import { openDialog, untilClosed } from "../controls/dialog.js";
import { div, el, penOf } from "../dom.js";
import { blobOf } from "./picture-url.js";
import { pictureFrom, readNew, showInput } from "./upload.js";

/** @import { Strokes } from "../../core/state.js" */
/** @import { NewPicture } from "../../model/picture.js" */
/** @import { ImageReply } from "../../core/wire.js" */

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
export function urlOfStrokes(strokes) {
  const canvas = el("canvas", { width: SENT_SIDE, height: SENT_SIDE });
  canvas.getContext("2d", { willReadFrequently: true });
  drawStrokes(canvas, strokes);
  return canvas.toDataURL();
}

/** @param {Strokes} strokes */
export const fileOfStrokes = (strokes) => blobOf(urlOfStrokes(strokes));

/**
 * The picture keeps its strokes, so that the drawing can be continued.
 * @param {Strokes} strokes
 * @param {ImageReply} reply
 * @returns {NewPicture}
 */
export function drawnPicture(strokes, reply) {
  const picture = pictureFrom(reply);
  return { ...picture, strokes, original: { ...picture.original, strokes } };
}

/**
 * @param {Strokes} strokes
 * @param {AbortSignal} [signal]
 */
export const pictureOfStrokes = async (strokes, signal) =>
  drawnPicture(strokes, await readNew(fileOfStrokes(strokes), signal));

/**
 * @param {DOMRect} place
 * @param {PointerEvent} event
 */
const pointIn = ({ left, top, width, height }, { clientX, clientY }) => [
  (clientX - left) / width,
  (clientY - top) / height,
];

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
   * The one pointer that is drawing. The pad's place is noted once, so that a page that shifts cannot bend the stroke.
   * @type {{ id: number, place: DOMRect, start: number[] } | undefined}
   */
  #pen;

  /** @param {(strokes: Strokes, isNewStroke: boolean) => void} take */
  constructor(take) {
    const { element } = this;
    element.onpointerdown = (event) => {
      if (event.button || event.ctrlKey || this.#pen) return; // on a Mac, Ctrl makes a right click
      const place = element.getBoundingClientRect();
      this.#pen = { id: event.pointerId, place, start: pointIn(place, event) };
      element.setPointerCapture(event.pointerId);
      take([...(this.#shown ?? []), [this.#pen.start]], true);
    };
    element.onpointermove = (event) => {
      const [pen, strokes = []] = [this.#pen, this.#shown];
      const stroke = strokes.at(-1);
      // Undo or Clear may have taken the stroke from under the pen.
      if (event.pointerId !== pen?.id || stroke?.[0] !== pen.start) return;
      take(strokes.with(-1, [...stroke, pointIn(pen.place, event)]), false);
    };
    element.onpointerup = element.onpointercancel = (event) => {
      if (event.pointerId === this.#pen?.id) this.#pen = undefined;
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
      const picture = await pictureOfStrokes(store.state.sketch, untilClosed(dialog));
      showInput((state) => withPicture(state, picture));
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
