// For a picture of several digits: how many there are, which is in use, and the way to another.

import { t } from "../../core/i18n.js";
import { asWritten, boxRoundAll, chosenIn, severalIn } from "../../model/digits.js";
import { attempt } from "../alert.js";
import { button } from "../controls/controls.js";
import { openDialog } from "../controls/dialog.js";
import { bringIntoSight, div, el, setAttribute, setStyle, setText } from "../dom.js";
import { placeBox, showBoxes } from "./boxes.js";
import { sourceUrl } from "./picture-url.js";
import { chooseDigit } from "./upload.js";

/** @import { Several, State } from "../../core/state.js" */

/** @param {number} n */
const choose = (n) => attempt(() => chooseDigit(n));

/**
 * @param {number} n
 * @param {number} count
 */
export const nameOf = (n, count) => t("digits.one", { number: n + 1, count });

/**
 * The part of the photo that the digits lie in.
 * @param {string} src
 * @param {number[][]} boxes
 * @param {HTMLElement} layer Of their boxes.
 */
function photoOf(src, boxes, layer) {
  const image = el("img", { src, alt: "" });
  const photo = el("span", { class: "digit-photo", hidden: true }, el("span", {}, image, layer));
  image.onload = () => {
    const ratio = image.naturalWidth / image.naturalHeight;
    setStyle(photo, { ratio });
    placeBox(photo, boxRoundAll(boxes, ratio));
  };
  return photo;
}

/** One picture's bar, in one language. */
class Bar {
  #boxes = el("span", { class: "digit-boxes" });
  #number = el("strong", { "data-testid": "number" });
  #reads = el("span", {}, `${t("digits.reads")} `, this.#number);
  #chips;
  /** @type {number | undefined} */
  #chosen;

  /**
   * @param {string} source
   * @param {Several} several
   * @param {string} lang
   */
  constructor(source, several, lang) {
    this.source = source;
    this.several = several;
    this.lang = lang;
    const { boxes, digits } = several;
    this.#chips = digits.map((grids, n) => {
      const chip = button(el("img", { src: sourceUrl({ grids, top: 255 }), alt: "" }), () => choose(n));
      chip.append(el("strong"));
      return chip;
    });
    const enlarge = { class: "digit-thumbnail", "aria-label": t("digits.photo"), title: t("digits.photo") };
    this.parts = [
      button(photoOf(source, boxes, this.#boxes), () => this.#openPhoto(), enlarge),
      el("p", { role: "status" }, el("span", {}, t("digits.found", { count: boxes.length })), this.#reads),
      div("digit-chips", ...this.#chips),
    ];
  }

  /**
   * @param {number | undefined} chosen
   * @param {number[]} [readings]
   */
  show(chosen, readings) {
    const { several } = this;
    showBoxes(this.#boxes, several.boxes, chosen, () => el("span"));
    setAttribute(this.#reads, "hidden", !readings);
    setText(this.#number, readings ? asWritten(several, readings) : "");
    for (const [n, chip] of this.#chips.entries()) {
      const [name, reading] = [nameOf(n, several.boxes.length), String(readings?.[n] ?? "")];
      setText(chip.children[1], reading);
      setAttribute(chip, "aria-label", reading ? t("digits.read", { name, reading }) : name);
      setAttribute(chip, "aria-current", n === chosen && "true");
      if (n === chosen && n !== this.#chosen) bringIntoSight(chip);
    }
    this.#chosen = chosen;
  }

  #openPhoto() {
    const { boxes } = this.several;
    const take = (/** @type {number} */ n) => [dialog.close(), choose(n)];
    const buttons = boxes.map((_, n) => button("", () => take(n), { "aria-label": nameOf(n, boxes.length) }));
    const layer = el("span", { class: "digit-boxes" }, ...buttons);
    showBoxes(layer, boxes, this.#chosen, () => el("span"));
    const dialog = openDialog(t("digits.choose"), photoOf(this.source, boxes, layer));
  }
}

/** @type {Bar | undefined} */
let bar;

/**
 * @param {HTMLElement} element
 * @param {State | undefined} state Nothing, in a scene that does not show the picture.
 * @param {number[]} [readings] What a network makes of each digit.
 */
export function showDigits(element, state, readings) {
  const several = state && severalIn(state);
  setAttribute(element, "hidden", !several);
  if (!several || !state.original) return;
  if (bar?.several !== several || bar.lang !== state.lang) {
    bar = new Bar(state.original.copy, several, state.lang);
    element.replaceChildren(...bar.parts);
  }
  bar.show(chosenIn(state.original), readings);
}
