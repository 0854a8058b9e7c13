// One array's part of the box: somewhere to paste, what was read, its sizes and its cells.

import { clamp, shapeOf } from "../../core/arrays.js";
import { spell, t } from "../../core/i18n.js";
import { shapeText } from "../../core/numbers.js";
import { mayHaveChannelsLast } from "../../model/own-arrays.js";
import { textOf } from "../alert.js";
import { button } from "../controls/controls.js";
import { div, el, setAttribute, setText } from "../dom.js";
import { counter } from "./counter.js";
import { Cells } from "./entry.js";
import { Planes } from "./planes.js";

/** @import { OwnArray } from "../../model/own-arrays.js" */
/** @import { Draft, Name, Outcome } from "./draft.js" */
/** @import { Entry } from "./entry.js" */

/**
 * What was read, and what was left out or had to be decided.
 * @param {Entry} entry
 * @param {OwnArray} array
 * @param {number} channels The input's.
 */
function readingOf({ numbers, source }, { axes, values }, channels) {
  if (!numbers) return "";
  const shape = shapeOf(values).map((count, axis) => t(`numbers.count.${axes[axis]}`, { count }));
  const isOpen = axes.includes("filters") && numbers.shape.length === 3;
  return spell([
    source instanceof File && `${source.name}:`,
    t("numbers.read", { shape: shape.join(" × ") }),
    isOpen && t("numbers.threeAxes", { count: channels }),
    ...numbers.skipped.map((code) => t(`skipped.${code}`)),
  ]);
}

export class Part {
  #name;
  #draft;
  #changed;
  #cells;
  /** @type {HTMLTextAreaElement} */
  #text;
  #counters;
  #planes;
  #status = el("p", { role: "status" });
  #order = button("", () => this.#switch("channelsLast"), { class: "switch" });
  #otherwise = button("", () => this.#switch("isReadOtherwise"), { class: "switch" });

  /**
   * @param {Name} name
   * @param {OwnArray} array
   * @param {Draft} draft
   * @param {() => void} changed
   */
  constructor(name, array, draft, changed) {
    this.#name = name;
    this.#draft = draft;
    this.#changed = changed;
    this.#cells = new Cells(array.values);
    const title = t(array.label);
    this.#text = el("textarea", {
      name,
      rows: array.axes.length > 1 ? 3 : 1,
      placeholder: t(`numbers.paste.${array.axes.length > 1 ? "matrix" : "list"}`),
      "aria-label": t("numbers.pasteInto", { title }),
      spellcheck: "false",
      autocapitalize: "off",
      oninput: () => this.give(this.#text.value),
    });
    this.#counters = array.axes.map((axis, index) =>
      counter(t(`numbers.axis.${axis}`), (length) => this.#resize(array, index, length)),
    );
    this.#planes = new Planes(array.axes, {
      type: (indices, text) => this.#edit((cells) => cells.type(indices, text)),
      paste: (text) => this.give(text),
    });
    this.#order.hidden = this.#otherwise.hidden = true; // a file may still be on its way
    this.element = el(
      "section",
      { "aria-label": title, "data-array": name },
      div("part-head", el("h3", {}, title), this.#fileButton()),
      this.#text,
      this.#status,
      this.#order,
      this.#otherwise,
      div("typing", div("row wrap sizes", ...this.#counters.map(({ element }) => element)), this.#planes.element),
    );
  }

  get #entry() {
    return this.#draft.entries[this.#name];
  }

  /** @param {string | File | undefined} source */
  give(source) {
    if (source === undefined) return;
    this.#entry.give(source);
    this.#changed();
  }

  focus() {
    this.#text.focus({ preventScroll: true });
  }

  /** @param {Outcome} outcome */
  show({ arrays, faults, channels }) {
    const [entry, array, fault] = [this.#entry, /** @type {OwnArray} */ (arrays[this.#name]), faults[this.#name]];
    const text = entry.source instanceof File ? "" : entry.source;
    if (this.#text.value !== text) this.#text.value = text;
    this.element.ariaBusy = String(entry.isUnread);
    this.element.classList.toggle("being-read", entry.isUnread);
    if (entry.isUnread) return; // what was read last stays, so that nothing jumps at each key

    setText(this.#status, fault ? textOf(fault) : readingOf(entry, array, channels));
    setAttribute(this.#status, "class", fault && "fault");
    this.#showOrder(array);
    this.#showDoubt();
    this.#cells = entry.cells ?? new Cells(array.values);
    this.element.classList.toggle("unread", Boolean(fault) && !entry.cells);
    for (const [axis, { show }] of this.#counters.entries()) {
      show({ value: this.#cells.shape[axis], least: array.least?.[axis] ?? 1, most: array.most[axis] });
    }
    this.#planes.show(this.#cells);
  }

  /** @param {OwnArray} array */
  #showOrder(array) {
    const { numbers: { shape = [] } = {}, channelsLast } = this.#entry;
    const filtersLayout = array.axes[0] === "channels" ? "transposed" : "filters";
    const layout = shape.length === 4 && array.axes.includes("filters") ? filtersLayout : "input";
    this.#order.hidden = !mayHaveChannelsLast(array, shape);
    this.#order.ariaPressed = String(channelsLast);
    setText(
      this.#order,
      t(`numbers.channelsLast.${layout}`, { shape: shapeText(...shape.slice(layout === "input" ? -3 : 0)) }),
    );
  }

  #showDoubt() {
    const { doubt, isReadOtherwise } = this.#entry;
    this.#otherwise.hidden = !doubt;
    this.#otherwise.ariaPressed = String(isReadOtherwise);
    if (doubt) setText(this.#otherwise, t(`numbers.otherwise.${doubt}`));
  }

  /** @param {"channelsLast" | "isReadOtherwise"} choice */
  #switch(choice) {
    this.#entry[choice] = !this.#entry[choice];
    this.#changed();
  }

  #fileButton() {
    const picker = el("input", { type: "file", accept: ".csv,.tsv,.txt,.npy,text/*", hidden: true });
    picker.onchange = () => {
      this.give(picker.files?.[0]);
      picker.value = ""; // so that the same file can be chosen again
    };
    return div(
      "",
      button(t("numbers.file"), () => picker.click(), { class: "quiet" }),
      picker,
    );
  }

  /** @param {(cells: Cells) => void} change */
  #edit(change) {
    this.#entry.typeInto(this.#cells);
    change(this.#cells);
    this.#changed();
  }

  /**
   * A picture may be larger than the scene takes as numbers, so the other axes come within their limits too.
   * @param {OwnArray} array
   * @param {number} axis
   * @param {number} length
   */
  #resize({ least, most }, axis, length) {
    this.#edit((cells) => {
      cells.shape = cells.shape.with(axis, length).map((side, n) => clamp(side, least?.[n] ?? 1, most[n]));
    });
  }
}
