// The side panel. It prints a sheet as large as it can, and asks the sheet to fold what would be too small.

import { spell } from "../../core/i18n.js";
import { firstToFit, largest } from "../../core/search.js";
import { el, setAttribute, setStyle, setText } from "../dom.js";
import { overflows } from "../fit.js";
import { Grid } from "../grid/grid.js";
import { ActivationLine } from "./activation-line.js";
import { SheetTable } from "./sheet-table.js";

/** @import { Sheet } from "../../types.js" */

/** @typedef {{ room: { columns: number, length: number }, growth: number, extent: string }} Fit */

const MOST_LINES = 20;
const MOST_COLUMNS = 6;
const COLUMNS_TO_A_PAGE = 3;
const GROWTH_STEPS = 8;
// Lines stretch into spare room. With less than this, the next size of type would not fit.
const STRETCH_TO_GROW = 1.1;
const MOST_REMEMBERED = 200;

export class Panel {
  #strip = new Grid();
  #title = el("strong");
  #note = el("span", { class: "note" });
  #table = new SheetTable();
  #activation = new ActivationLine();
  #room = { columns: 0, length: 0 };
  /** @type {Sheet | undefined} */
  #sheet;
  #fittedFor = "";
  #stillFits = true;
  /** @type {Map<string, Fit>} */
  #fits = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    const heading = el("h2", {}, this.#title, " ", this.#note);
    element.append(this.#strip.element, heading, this.#table.element, this.#activation.element);
  }

  /** @param {Sheet | undefined} sheet */
  show(sheet) {
    const isAlike = sheet?.key === this.#sheet?.key;
    this.#sheet = sheet;
    setAttribute(this.element, "hidden", !sheet);
    if (!sheet) return;
    setAttribute(this.#strip.element, "hidden", !sheet.strip);
    if (sheet.strip) this.#strip.show({ ...sheet.strip, kind: "strip", part: "row", on: "strip", press: null });
    setText(this.#title, spell(sheet.title));
    setText(this.#note, spell(sheet.note));
    this.#activation.show(sheet.activation);
    this.#stillFits = isAlike && this.#table.print(sheet.lines(this.#room));
  }

  /**
   * Call it once the page round the panel has settled.
   * @param {string} size Changes when the panel's space does.
   */
  fit(size) {
    const [sheet, { element }] = [this.#sheet, this];
    const isNew = this.#fittedFor !== [size, sheet?.key].join();
    if (!sheet || (!isNew && this.#stillFits && !overflows(element))) return;
    this.#fittedFor = [size, sheet.key].join();

    const name = [this.#fittedFor, sheet.columns, sheet.length, this.#title.textContent, this.#note.textContent].join();
    if (!isNew || !this.#repeat(sheet, this.#fits.get(name))) {
      const isFull = this.#fold(sheet, isNew);
      const growth = this.#fitsAcross() ? (isFull ? 0 : this.#growToFit()) : this.#shrinkToFit();
      if (this.#fits.size >= MOST_REMEMBERED) this.#fits.clear();
      if (isNew) this.#fits.set(name, { room: this.#room, growth, extent: this.#table.extent });
    }
    this.#table.freeze();
  }

  /**
   * Prints a sheet as one like it was printed before, which takes one layout instead of a search.
   * @param {Sheet} sheet
   * @param {Fit | undefined} known
   * @returns {boolean} Whether it takes the same room as that one did.
   */
  #repeat(sheet, known) {
    if (!known) return false;
    this.#room = known.room;
    this.#table.thaw(sheet.lines(known.room), true);
    return this.#table.extent === known.extent && this.#grow(known.growth);
  }

  /**
   * Prints as many columns and lines as fit in the smallest type.
   * @param {Sheet} sheet
   * @param {boolean} isNew
   * @returns {boolean} Whether they fill the panel.
   */
  #fold(sheet, isNew) {
    const { element } = this;
    const { columns: wanted = 0, length: longest = 0 } = sheet;
    const tryRoom = (/** @type {number} */ columns, /** @type {number} */ length) => {
      const afresh = isNew || columns !== this.#room.columns;
      this.#room = { columns, length };
      this.#table.thaw(sheet.lines(this.#room), afresh);
      return element;
    };
    // Numbers only ever widen their columns, so a sheet that is not new can only lose room.
    const mostColumns = isNew ? (wanted > MOST_COLUMNS ? COLUMNS_TO_A_PAGE : wanted) : this.#room.columns;
    const most = Math.min(longest, MOST_LINES);
    setStyle(element, { growth: 0 });
    let tightLine = 0;
    const foldToFit = (/** @type {number} */ columns) => {
      firstToFit(Math.min(2, most), most, (length) => {
        const excess = tryRoom(columns, length).scrollHeight - element.clientHeight;
        if (!excess || (length === most && columns && !this.#fitsAcross())) return 0;
        tightLine = this.#table.lineHeight;
        return excess / tightLine;
      });
      // The words of a folded line may be wider than the terms that it stands for.
      return this.#fitsAcross();
    };
    largest(0, mostColumns, foldToFit);
    return this.#table.lineHeight < tightLine * STRETCH_TO_GROW;
  }

  /**
   * @param {number} growth
   * @returns {boolean} Whether the sheet fits.
   */
  #grow(growth) {
    setStyle(this.element, { growth: growth / GROWTH_STEPS });
    return !overflows(this.element);
  }

  #fitsAcross() {
    return this.element.scrollWidth <= this.element.clientWidth;
  }

  /** The last resort for very long numbers, because one that is cut off would be misread. */
  #shrinkToFit() {
    return firstToFit(-GROWTH_STEPS, -1, (growth) => (this.#grow(growth) || this.#fitsAcross() ? 0 : 1));
  }

  /** A sheet shrinks no faster than its type, so how far it overflows tells which sizes cannot fit. */
  #growToFit() {
    const { element } = this;
    const typeSize = () => Number.parseFloat(getComputedStyle(element).fontSize);
    const least = typeSize();
    return firstToFit(0, GROWTH_STEPS, (growth) => {
      if (this.#grow(growth)) return 0;
      const share = Math.min(element.clientWidth / element.scrollWidth, element.clientHeight / element.scrollHeight);
      const [size, step] = [typeSize(), (typeSize() - least) / growth];
      return step > 0 ? (size * (1 - share)) / step : growth;
    });
  }
}
