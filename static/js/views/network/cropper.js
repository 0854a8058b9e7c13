// The original picture, on which the user taps a digit or drags a crop round one.

import { clamp } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { hasCode, Problem } from "../../core/problem.js";
import { store } from "../../core/store.js";
import { IS_SAVED } from "../../core/surroundings.js";
import { digitAt } from "../../model/digits.js";
import { attempt } from "../../ui/alert.js";
import { div, el, setAttribute, setStyle } from "../../ui/dom.js";
import { ARROWS } from "../../ui/grid/pointing.js";
import { focusIsDeliberate } from "../../ui/modality.js";
import { placeBox, showBoxes } from "../../ui/picture/boxes.js";
import { chooseDigit, reread } from "../../ui/picture/upload.js";

/** @typedef {number[]} Edges Left, top, right and bottom, as fractions of the picture. */

const WHOLE = [0, 0, 1, 1];
const SMALLEST = 0.04;
const KEY_STEP = 0.05;
const DECIMALS = 3;

/**
 * `copy` brings the digit in full detail, for the network.
 * @param {Edges} [crop] Without one, the whole picture.
 */
export const cropTo = (crop) => reread({ crop });

/** @param {Edges} box */
const isTap = ([left, top, right, bottom]) => Math.max(right - left, bottom - top) < SMALLEST;

/** @param {Edges} box */
async function tryCrop(box) {
  const [left, top, right, bottom] = box;
  if (Math.min(right - left, bottom - top) < SMALLEST) throw new Problem("small_crop");
  await cropTo(box.map((edge) => Number(edge.toFixed(DECIMALS)))).catch((problem) => {
    throw hasCode(problem, "blank_picture") ? new Problem("blank_crop") : problem;
  });
}

export class Cropper {
  #picture = el("img", { alt: "", draggable: "false" });
  #found = div("crop found");
  #boxes = div("digit-boxes");
  #frame = div("crop");
  /**
   * A box that is still being drawn or tried.
   * @type {Edges | undefined}
   */
  #draft;
  element = el(
    "div",
    { class: "cropper", tabindex: 0, role: "application", "aria-label": t("network.cropKeys") },
    this.#picture,
    this.#boxes,
    this.#found,
    this.#frame,
  );

  constructor() {
    const { element } = this;
    this.#picture.onload = () => setStyle(element, { ratio: this.#picture.naturalWidth / this.#picture.naturalHeight });
    element.onkeydown = (event) => this.#press(event);
    element.onblur = () => this.#setDraft(undefined);
    element.inert = IS_SAVED;
    this.#listenForDrags();
  }

  /** @param {{ source: string, found?: Edges | null, boxes: Edges[], chosen?: number }} look `found` is the digit. */
  show({ source, found, boxes, chosen }) {
    showBoxes(this.#boxes, boxes, chosen, () => div(""));
    setAttribute(this.#picture, "src", source);
    placeBox(this.#found, found);
    this.#setDraft(this.#draft);
  }

  #listenForDrags() {
    const { element } = this;
    /** @type {{ id: number, corner: number[] } | undefined} */
    let drag;
    const pointOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      return [(clientX - left) / width, (clientY - top) / height].map((share) => clamp(share, 0, 1));
    };
    element.onpointerdown = (event) => {
      if (event.button || event.ctrlKey || drag) return;
      drag = { id: event.pointerId, corner: pointOf(event) };
      element.setPointerCapture(event.pointerId);
      this.#setDraft(undefined);
    };
    element.onpointermove = (event) => {
      if (event.pointerId !== drag?.id) return;
      const [[x0, y0], [x1, y1]] = [drag.corner, pointOf(event)];
      this.#setDraft([Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)]);
    };
    element.onpointerup = element.onpointercancel = (event) => {
      if (event.pointerId !== drag?.id) return;
      drag = undefined;
      if (event.type === "pointerup") this.#release(pointOf(event));
      else this.#setDraft(undefined);
    };
  }

  /** @param {number[]} point */
  #release(point) {
    const tapped = digitAt(store.state.original?.several?.boxes ?? [], point, SMALLEST);
    if (tapped === undefined || (this.#draft && !isTap(this.#draft))) return this.#apply();
    this.#setDraft(undefined);
    attempt(() => chooseDigit(tapped));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") this.#setDraft(undefined);
    if (!focusIsDeliberate() || !(event.key in ARROWS || event.key === "Enter")) return;
    event.preventDefault();
    if (event.key === "Enter") return this.#apply();
    const [down, across] = ARROWS[event.key];
    const moves = (/** @type {number} */ edge) => edge < 2 !== event.shiftKey;
    const box = this.#draft ?? store.state.original?.crop ?? WHOLE;
    this.#setDraft(box.map((at, edge) => clamp(at + (moves(edge) ? KEY_STEP * (edge % 2 ? down : across) : 0), 0, 1)));
  }

  /** Taken or refused, the draft gives way to the crop that applies. */
  #apply() {
    const box = this.#draft;
    if (box) attempt(() => tryCrop(box).finally(() => this.#draft === box && this.#setDraft(undefined)));
  }

  /** @param {Edges | undefined} draft */
  #setDraft(draft) {
    this.#draft = draft;
    this.#frame.classList.toggle("draft", Boolean(draft));
    placeBox(this.#frame, draft ?? store.state.original?.crop);
  }
}
