// The layer's own source, with the running lines lit and their values beside them.

import { hasText, spell, t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { div, el, setAttribute, setChildren, setStyle, setText } from "../dom.js";

/** @import { Code } from "../../types.js" */

export class CodePanel {
  #name = el("strong");
  #file = el("span", { class: "note" });
  #listing = el("div", { class: "listing", tabindex: 0, role: "group" });
  #scrolledFor = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    element.append(el("h2", {}, this.#name, " ", this.#file), this.#listing);
  }

  /**
   * @param {Code} code
   * @param {boolean} isSlow One line runs at a time.
   */
  show({ source, note, lit, values, phases = [] }, isSlow) {
    const known = values?.() ?? {};
    const makeLine = () => div("", el("code"), el("span", { class: "values" }, el("em"), " ", el("samp")));
    setText(this.#name, source.name);
    setText(this.#file, spell(note ?? source.file));
    setAttribute(this.#listing, "aria-label", source.name);
    setChildren(this.#listing, source.lines, makeLine, (line, { code, tag }) => {
      const [text, meaning, value] = line.querySelectorAll("code, em, samp");
      const phase = phases.indexOf(tag);
      setText(text, code.trimStart());
      setStyle(line, { indent: code.search(/\S/) }); // drawn at half width, to leave room for the values
      setText(meaning, hasText(`code.${tag}`) ? t(`code.${tag}`) : "");
      setText(value, known[tag] ?? "");
      setAttribute(line, "class", lit.includes(tag) && (isSlow ? "lit only" : "lit"));
      setAttribute(line, "data-pressable", phase >= 0);
      line.onclick = () => phase >= 0 && store.set({ slow: true, phase });
    });
    const running = [source.name, ...lit, innerWidth, innerHeight, store.state.present].join();
    if (running !== this.#scrolledFor) this.#centreLitLines();
    this.#scrolledFor = running;
  }

  #centreLitLines() {
    const lines = /** @type {HTMLElement[]} */ ([...this.#listing.querySelectorAll(".lit")]);
    const [first, last] = [lines[0], lines[lines.length - 1]];
    if (!first) return;
    const middle = (first.offsetTop + last.offsetTop + last.offsetHeight) / 2;
    this.#listing.scrollTop = Math.min(first.offsetTop, middle - this.#listing.clientHeight / 2);
  }
}
