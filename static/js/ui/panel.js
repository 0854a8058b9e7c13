// The side panel. It prints a sheet as large as it can, and asks the sheet to fold what would be too small.

import { div, el, setAttribute, setChildren, setStyle, setText } from "../core/dom.js";
import { store } from "../core/store.js";
import { ActivationLine } from "./activation-line.js";
import { largest, overflows } from "./fit.js";
import { Grid } from "./grid.js";

/** @import { Cell, Sheet } from "../types.js" */

const MOST_LINES = 40;
const MOST_COLUMNS = 6;
const COLUMNS_TO_A_PAGE = 3;
const GROWTH_STEPS = 12;

export class Panel {
  strip = new Grid({ kind: "strip", part: "row" });
  #title = el("strong");
  #note = el("span", { class: "note" });
  #ruler = div("line");
  #lines = div("lines");
  #table = el("div", { class: "sheet", "data-part": "sum" }, this.#ruler, this.#lines);
  #activation = new ActivationLine();
  #room = { columns: 0, length: 0 };
  /** The widest text that each column has held. @type {number[]} */
  #widths = [];
  /** @type {WeakMap<EventTarget, Cell>} */
  #cells = new WeakMap();
  /** @type {Sheet | undefined} */
  #sheet;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    const heading = el("h2", {}, this.#title, " ", this.#note);
    element.append(this.strip.element, heading, this.#table, this.#activation.element);
    const cellOf = (/** @type {Event} */ event) => this.#cells.get(event.target ?? element);
    const preview = (/** @type {Cell | undefined} */ cell) =>
      (cell?.target || store.state.hover) && store.set({ hover: cell?.target ?? null });
    this.#table.onclick = (event) => cellOf(event)?.press?.();
    this.#table.onpointerover = (event) => event.pointerType === "mouse" && preview(cellOf(event));
    this.#table.onpointerleave = () => preview(undefined);
  }

  /** @param {Sheet | undefined} sheet */
  show(sheet) {
    const isNew = sheet?.key !== this.#sheet?.key;
    this.#sheet = sheet;
    setAttribute(this.element, "hidden", !sheet);
    if (!sheet) return;
    setAttribute(this.strip.element, "hidden", !sheet.strip);
    if (sheet.strip) this.strip.show({ title: sheet.strip.title, ...sheet.strip.look });
    setText(this.#title, sheet.title);
    setText(this.#note, sheet.note ?? "");
    this.#activation.show(sheet.activation);
    if (isNew) this.fit();
    else this.#print();
  }

  /** Where the selected result is on the screen. */
  resultRect() {
    return this.element.querySelector("[data-testid=result]")?.getBoundingClientRect();
  }

  /** @param {boolean} afresh Forget how wide the columns have been. */
  fit(afresh = true) {
    const sheet = this.#sheet;
    if (!sheet) return;
    const [wanted, kept] = [{ columns: sheet.columns ?? 0, length: sheet.length ?? 0 }, this.#room.columns];
    const widths = afresh ? [] : this.#widths;
    const tryRoom = (/** @type {number} */ columns, /** @type {number} */ length) => {
      this.#room = { columns, length };
      this.#widths = columns === kept ? [...widths] : [];
      this.#print();
      return this.element;
    };
    const grow = (/** @type {number} */ growth) => {
      setStyle(this.element, { growth: growth / GROWTH_STEPS });
      return !overflows(this.element);
    };
    grow(0);
    const most = Math.min(wanted.length, MOST_LINES);
    const columns = largest(0, wanted.columns > MOST_COLUMNS ? COLUMNS_TO_A_PAGE : wanted.columns, (trial) => {
      const { scrollWidth, clientWidth } = tryRoom(trial, most);
      return scrollWidth <= clientWidth;
    });
    const length = largest(Math.min(2, most), most, (trial) => {
      const { scrollHeight, clientHeight } = tryRoom(columns, trial);
      return scrollHeight <= clientHeight;
    });
    if (length === wanted.length) largest(0, GROWTH_STEPS, grow);
  }

  #print() {
    const lines = this.#sheet?.lines(this.#room) ?? [];
    setChildren(
      this.#lines,
      lines,
      () => el("div"),
      (row, { kind = "", cells }) => {
        setAttribute(row, "class", `line ${kind}`);
        let column = 0;
        setChildren(
          row,
          cells,
          () => el("span"),
          (element, cell) => {
            this.#printCell(element, cell, column);
            column += cell.span ?? 1;
          },
        );
        this.#widths[column - 1] ??= 0;
      },
    );
    setStyle(this.#table, { tracks: this.#widths.length });
    setChildren(
      this.#ruler,
      [...this.#widths],
      () => el("span"),
      (mark, width = 0) => setStyle(mark, { width }),
    );
  }

  /** @param {HTMLElement} element @param {Cell} cell @param {number} column */
  #printCell(element, cell, column) {
    const { text, kind = "", span = 1, room = 0, veil, result, press } = cell;
    const isWord = kind.includes("word");
    setText(element, veil ?? text);
    setAttribute(element, "class", veil === undefined ? kind : kind.replace(/positive|negative|zero/, ""));
    setAttribute(element, "data-label", isWord);
    setAttribute(element, "data-testid", result && "result");
    setAttribute(element, "data-pressable", Boolean(press));
    element.style.gridColumn = `span ${span}`;
    this.#cells.set(element, cell);
    const width = Math.max(room, text.length - (text.match(/[./\u00a0]/g)?.length ?? 0) / 2);
    if (span === 1 && !isWord) this.#widths[column] = Math.max(this.#widths[column] ?? 0, width);
  }
}
