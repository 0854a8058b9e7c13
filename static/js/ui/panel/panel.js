// The side panel. It prints a sheet as large as it can, and asks the sheet to fold what would be too small.

import { spell } from "../../core/i18n.js";
import { el, rem, setAttribute, setStyle, setText } from "../dom.js";
import { largest, overflows } from "../fit.js";
import { Grid } from "../grid/grid.js";
import { ActivationLine } from "./activation-line.js";
import { SheetTable } from "./sheet-table.js";

/** @import { Sheet } from "../../types.js" */

const MOST_LINES = 20;
const LEAST_LINE_REM = 1.6;
const MOST_COLUMNS = 6;
const COLUMNS_TO_A_PAGE = 3;
const GROWTH_STEPS = 8;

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

    const { columns: wanted = 0, length: longest = 0 } = sheet;
    const tryRoom = (/** @type {number} */ columns, /** @type {number} */ length) => {
      const afresh = isNew || columns !== this.#room.columns;
      this.#room = { columns, length };
      this.#table.thaw(sheet.lines(this.#room), afresh);
      return element;
    };
    const grow = (/** @type {number} */ growth) => {
      setStyle(element, { growth: growth / GROWTH_STEPS });
      return !overflows(element);
    };
    // Numbers only ever widen their columns, so a sheet that is not new can only lose room.
    const mostColumns = isNew ? (wanted > MOST_COLUMNS ? COLUMNS_TO_A_PAGE : wanted) : this.#room.columns;
    const [lineHeight, most] = [LEAST_LINE_REM * rem(), Math.min(longest, MOST_LINES)];
    setStyle(element, { growth: 0 });
    const fitsAcross = () => element.scrollWidth <= element.clientWidth;
    const foldToFit = (/** @type {number} */ columns) => {
      const excess = Math.ceil((tryRoom(columns, most).scrollHeight - element.clientHeight) / lineHeight);
      const fitsDown = (/** @type {number} */ length) => tryRoom(columns, length).scrollHeight <= element.clientHeight;
      // The words of a folded line may be wider than the terms that it stands for.
      if (excess > 0 && (fitsAcross() || !columns)) largest(Math.min(2, most), most, fitsDown, most - excess);
      return fitsAcross();
    };
    largest(0, mostColumns, foldToFit);
    largest(0, GROWTH_STEPS, grow, this.#room.length < most ? 0 : GROWTH_STEPS);
    this.#table.freeze();
  }
}
