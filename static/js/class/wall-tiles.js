// The wall's tiles. Each stays where it is while others come and go.

import { t } from "../core/i18n.js";
import { button } from "../ui/controls/controls.js";
import { div, el, setStyle } from "../ui/dom.js";
import { digitCanvas } from "../ui/picture/picture-url.js";
import { columnsFor, indexFor, placesFor, TILE_SHAPE } from "./wall-plan.js";

/** @import { WallDigit } from "../core/wire.js" */

export class Tiles {
  #grid = div("wall-tiles");
  element = div("wall-space", this.#grid);
  /** @type {(WallDigit | null)[]} */
  #hung = [];
  #places = 0;
  #columns = 1;
  #press;
  #remove;

  /**
   * @param {(digit: WallDigit) => void} press
   * @param {(digit: WallDigit) => void} remove
   */
  constructor(press, remove) {
    this.#press = press;
    this.#remove = remove;
  }

  /** @param {KeyboardEvent} event From anywhere in the dialog. Outside the tiles, an arrow leads to the first. */
  hearKey(event) {
    const at = this.#tiles.indexOf(/** @type {HTMLElement} */ (event.target));
    const [digit, columns] = [this.#hung[at], this.#columns];
    const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (stride) this.#focusFrom(at, at < 0 ? 1 : stride);
    else if (!["Delete", "Backspace"].includes(event.key)) return;
    else if (digit && !event.repeat) this.#remove(digit);
    event.preventDefault();
  }

  get #tiles() {
    return /** @type {HTMLElement[]} */ ([...this.#grid.children]);
  }

  get digits() {
    return this.#hung.filter((digit) => digit !== null);
  }

  /** Whether `tighten` would make the tiles larger by enough to see. */
  get isLoose() {
    return this.digits.length > 0 && this.#columnsFor(placesFor(this.digits.length)) < 0.8 * this.#columns;
  }

  /**
   * @param {WallDigit[]} digits
   * @param {number} phones The wall leaves a place for each of them from the start.
   */
  hang(digits, phones) {
    const wasEmpty = !this.#hung.length;
    for (const digit of digits) this.#put(indexFor(this.#hung, digit.place), digit);
    const count = this.#hung.length;
    if (wasEmpty || count > this.#capacity) this.#places = Math.max(phones, placesFor(count));
    this.fit();
  }

  /** @param {WallDigit} digit */
  takeDown(digit) {
    const at = this.#hung.indexOf(digit);
    if (!this.#focusFrom(at, 1)) this.#focusFrom(at, -1);
    this.#put(at, null);
  }

  /** Closes the gaps, and gives up the places of phones that have sent nothing. */
  tighten() {
    const { digits } = this;
    this.#hung = [];
    this.#grid.replaceChildren();
    this.hang(digits, 0);
    this.#focusFrom(-1, 1);
  }

  fit() {
    this.#columns = this.#columnsFor(this.#places);
    setStyle(this.#grid, { columns: this.#columns, shape: TILE_SHAPE });
  }

  get #capacity() {
    const { clientWidth, clientHeight } = this.element;
    return this.#columns * Math.floor((clientHeight * this.#columns * TILE_SHAPE) / clientWidth);
  }

  /** @param {number} places */
  #columnsFor(places) {
    return columnsFor(places, this.element.clientWidth, this.element.clientHeight);
  }

  /**
   * @param {number} at
   * @param {WallDigit | null} digit
   */
  #put(at, digit) {
    if (digit && digit.id === this.#hung[at]?.id) return;
    const [old, tile] = [this.#grid.children[at], digit ? this.#tileOf(digit, at) : el("span")];
    const hadFocus = old === document.activeElement;
    this.#hung[at] = digit;
    if (old) old.replaceWith(tile);
    else this.#grid.append(tile);
    if (hadFocus) tile.focus();
  }

  /**
   * @param {WallDigit} digit
   * @param {number} at
   */
  #tileOf(digit, at) {
    const name = t("wall.digit", { number: at + 1, reading: digit.reading });
    const tile = button(digitCanvas(digit.x), () => this.#press(digit), { "aria-label": name });
    tile.append(el("strong", {}, String(digit.reading)));
    return tile;
  }

  /**
   * Moves the focus to the next digit that way, if there is one.
   * @param {number} from
   * @param {number} stride
   */
  #focusFrom(from, stride) {
    let at = from + stride;
    while (this.#hung[at] === null) at += stride;
    this.#tiles[at]?.focus();
    return at in this.#hung;
  }
}
