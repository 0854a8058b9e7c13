// The original picture, on which the user drags a crop round one digit.

import { clamp } from "../../core/arrays.js";
import { div, el, setAttribute, setStyle } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { ARROWS } from "../../ui/grid-input.js";
import { focusIsDeliberate } from "../../ui/modality.js";

const WHOLE = [0, 0, 1, 1];
const SMALLEST = 0.04;
const KEY_STEP = 0.05;

/** Boxes are left, top, right and bottom, as fractions of the picture. */
export class Cropper {
  #picture = el("img", { alt: "", draggable: "false" });
  #frame = div("crop");
  #found = div("crop found");
  #box = WHOLE;
  element = el(
    "div",
    { class: "cropper", tabindex: 0, role: "application", "aria-label": t("network.cropKeys") },
    this.#picture,
    this.#found,
    this.#frame,
  );

  /** @param {(crop: number[]) => void} take */
  constructor(take) {
    const { element } = this;
    this.#picture.onload = () => setStyle(element, { ratio: this.#picture.naturalWidth / this.#picture.naturalHeight });
    /** @type {number[] | null} */
    let anchor = null;
    const pointOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      return [(clientX - left) / width, (clientY - top) / height].map((share) => clamp(share, 0, 1));
    };
    const finish = () => {
      const [left, top, right, bottom] = this.#box;
      if (Math.min(right - left, bottom - top) >= SMALLEST) take(this.#box.map((edge) => Number(edge.toFixed(3))));
    };
    element.onpointerdown = (event) => {
      anchor = pointOf(event);
      element.setPointerCapture(event.pointerId);
    };
    element.onpointermove = (event) => {
      if (!anchor) return;
      const [[x0, y0], [x1, y1]] = [anchor, pointOf(event)];
      this.#setBox([Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)]);
    };
    element.onpointerup = (event) => {
      if (anchor && String(anchor) !== String(pointOf(event))) finish();
      anchor = null;
    };
    element.onkeydown = (event) => {
      if (!focusIsDeliberate() || !(event.key in ARROWS || event.key === "Enter")) return;
      event.preventDefault();
      if (event.key === "Enter") return finish();
      const [down, across] = ARROWS[event.key];
      const moves = (/** @type {number} */ edge) => edge < 2 !== event.shiftKey;
      this.#setBox(
        this.#box.map((at, edge) => clamp(at + (moves(edge) ? KEY_STEP * (edge % 2 ? down : across) : 0), 0, 1)),
      );
    };
  }

  /** @param {string} source @param {number[] | undefined} crop @param {number[] | undefined} found The digit. */
  show(source, crop, found) {
    setAttribute(this.#picture, "src", source);
    this.#setBox(crop ?? WHOLE);
    setAttribute(this.#found, "hidden", !found);
    if (found) setStyle(this.#found, { left: found[0], top: found[1], right: found[2], bottom: found[3] });
  }

  /** @param {number[]} box */
  #setBox(box) {
    this.#box = box;
    setAttribute(this.#frame, "hidden", box === WHOLE);
    setStyle(this.#frame, { left: box[0], top: box[1], right: box[2], bottom: box[3] });
  }
}
