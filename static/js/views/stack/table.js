// The table of layers. Its rows scroll between the heading and the total, and the current one stays in view.

import { spell, t } from "../../core/i18n.js";
import { sceneStore } from "../../core/store.js";
import { IS_SAVED } from "../../core/surroundings.js";
import { showing } from "../../model/stepping.js";
import { button } from "../../ui/controls/controls.js";
import { div, el, rem, setAttribute, setChildren, setStyle, setText } from "../../ui/dom.js";
import { setRichText } from "../../ui/rich-text.js";
import { editInput, editLayer } from "./editor.js";
import { TOPICS } from "./topics.js";

/** @import { Store } from "../../core/store.js" */
/** @import { Phrase, Words } from "../../core/words.js" */
/** @import { Layer } from "./kinds/index.js" */
/** @import { State, Topic } from "./topics.js" */

/** @typedef {{ name: Words, settings: (string | Phrase)[], bar?: number } & Record<Topic, string>} TableRow */

/**
 * @typedef {object} TableLook
 * @property {string} part
 * @property {string} input
 * @property {TableRow[]} rows
 * @property {string} total
 * @property {number} current
 * @property {Topic[]} columns
 * @property {Topic | null} chosen
 * @property {{ layer: number, fault: Words, mend: Words, mended: Layer[] }} [misfit]
 */

// With less room for settings than this, only the current row shows its own, on a second line.
const LEAST_SETTINGS_REM = 10;

/** @type {Store<State>} */
const store = sceneStore();

/**
 * @param {string} role
 * @param {string} kind
 * @param {(Node | string)[]} children
 */
const part = (role, kind, ...children) => el("div", { role, class: kind }, ...children);

const makeRow = () =>
  part("row", "layer", ...["number", "name", "settings", ...TOPICS, "action"].map((kind) => part("cell", kind)));

/**
 * @param {HTMLElement} element
 * @param {TableRow} row
 * @param {string} number
 */
function printRow(element, row, number) {
  const settings = row.settings.map((setting) => spell(setting).replaceAll(" ", "\u00a0")).join(t("stack.comma"));
  const texts = [number, spell(row.name), settings, ...TOPICS.map((topic) => row[topic])];
  for (const [column, text] of texts.entries()) setText(element.children[column], text);
  setStyle(element, { bar: row.bar ?? 0, track: row.bar ? 1 : 0 });
}

export class Table {
  /** @type {TableLook | undefined} */
  #look;
  #headings = TOPICS.map((topic) =>
    button(t(`stack.column.${topic}`), () => store.set({ topic: this.#look?.chosen === topic ? null : topic })),
  );
  #input = makeRow();
  #layers = div("layers");
  #edit = button(t("stack.editRow"), () => editLayer(this.#look?.current ?? 0));
  #fault = el("p");
  #mend = button("", () => store.edit({ layers: this.#look?.misfit?.mended }), { class: "primary" });
  #misfit = part("row", "misfit", part("cell", "", this.#fault, this.#mend));
  #body = part("rowgroup", "body", this.#input, this.#layers, this.#misfit);
  #total = part("cell", "parameters");
  #printed = "";
  #fittedFor = "";
  element = el(
    "div",
    { role: "table", class: "stack-table", "aria-label": t("stack.table") },
    part(
      "row",
      "top",
      part("columnheader", "name", t("stack.column.layer")),
      ...TOPICS.map((topic, n) => part("columnheader", topic, this.#headings[n])),
    ),
    this.#body,
    part("row", "bottom", part("cell", "name", t("stack.total")), this.#total),
  );

  constructor() {
    this.#input.onclick = IS_SAVED ? null : () => editInput();
    for (const control of [this.#edit, this.#mend]) control.hidden = IS_SAVED;
    this.#misfit.setAttribute("data-overlay", "");
    this.#layers.onclick = ({ target }) => {
      const row = target instanceof Element && !target.closest("button") && target.closest(".layer");
      if (row) store.set(showing(store.state, [...this.#layers.children].indexOf(row)));
    };
    new ResizeObserver(() => {
      this.#fitColumns();
      this.#reveal();
    }).observe(this.element);
  }

  /** @param {TableLook} look */
  show(look) {
    const [before, { input, rows, total, current, columns, chosen, misfit }] = [this.#look, look];
    this.#look = look;
    setAttribute(this.element, "data-part", look.part);
    setAttribute(this.element, "data-columns", columns.join(" "));
    for (const [n, heading] of this.#headings.entries()) {
      setAttribute(heading, "aria-pressed", String(TOPICS[n] === chosen));
    }
    const contents = JSON.stringify([input, rows, misfit, columns]);
    const isNew = contents !== this.#printed;
    this.#printed = contents;
    if (isNew) this.#print(look);
    setText(this.#total, total);
    for (const [index, row] of [...this.#layers.children].entries()) {
      setAttribute(row, "aria-current", index === current && "step");
      setAttribute(row, "data-misfit", index === misfit?.layer);
    }
    this.#offerEdit(this.#layers.children[current]?.lastElementChild);
    if (isNew) {
      this.#fittedFor = "";
      this.#fitColumns();
    }
    // Once the panel is drawn too, so that both wait for one layout.
    if (isNew || current !== before?.current) queueMicrotask(() => this.#reveal());
  }

  /** @param {TableLook} look */
  #print({ input, rows, misfit }) {
    printRow(this.#input, { name: t("stack.name.input"), settings: [], size: input, parameters: "", field: "" }, "");
    setChildren(this.#layers, rows, makeRow, (element, row, index) => {
      printRow(element, row, String(index + 1));
      setStyle(element, { order: 2 * index + 1 });
    });
    setAttribute(this.#misfit, "hidden", !misfit);
    if (!misfit) return;
    setStyle(this.#misfit, { order: 2 * misfit.layer + 2 });
    setRichText(this.#fault, [t("stack.atLayer", { layer: misfit.layer + 1 }), misfit.fault].flat());
    setText(this.#mend, spell(misfit.mend));
  }

  /**
   * The one button moves from row to row, and takes the focus with it.
   * @param {Element | null | undefined} cell
   */
  #offerEdit(cell) {
    if (!cell || cell.contains(this.#edit)) return;
    const hadFocus = document.activeElement === this.#edit;
    cell.append(this.#edit);
    if (hadFocus) this.#edit.focus({ preventScroll: true });
  }

  /** Lets the columns find their widths and then freezes them, so that a step does not lay out every row again. */
  #fitColumns() {
    const { element } = this;
    const room = [element.offsetWidth, rem()].join();
    if (room === this.#fittedFor || !element.offsetWidth) return;
    this.#fittedFor = room;
    const { scrollTop } = this.#body;
    element.classList.remove("frozen", "narrow");
    element.classList.toggle("narrow", this.#input.children[2].clientWidth < LEAST_SETTINGS_REM * rem());
    setStyle(element, { frozen: getComputedStyle(element).gridTemplateColumns, whole: element.scrollWidth });
    element.classList.add("frozen");
    this.#body.scrollTop = scrollTop;
  }

  /** Scrolls only if it must, so that a row stays under the finger that pressed it, and then to a whole row. */
  #reveal() {
    const row = this.#layers.children[this.#look?.current ?? 0];
    if (!(row instanceof HTMLElement)) return;
    const { scrollTop, clientHeight } = this.#body;
    const isBelowMisfit = (this.#look?.current ?? 0) > (this.#look?.misfit?.layer ?? Infinity);
    const room = clientHeight - this.#misfit.offsetHeight - row.offsetHeight;
    const highest = row.offsetTop - (isBelowMisfit ? this.#misfit.offsetHeight : 0);
    const rows = /** @type {HTMLElement[]} */ ([this.#input, ...this.#layers.children]);
    const rowTopFrom = (/** @type {number} */ top) => rows.find(({ offsetTop }) => offsetTop >= top)?.offsetTop ?? top;
    const last = rows[rows.length - 1];
    const furthest = last.offsetTop + last.offsetHeight - clientHeight;
    setStyle(this.#body, { end: furthest > 1 ? rowTopFrom(furthest) + clientHeight : 0 });
    if (scrollTop > highest + 1 || scrollTop < highest - room) {
      this.#body.scrollTop = Math.min(rowTopFrom(highest - Math.max(room, 0) / 2), highest);
    }
  }
}
