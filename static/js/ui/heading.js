// The title and the note above a figure.

import { spell } from "../core/i18n.js";
import { el, setAttribute, setText } from "./dom.js";

/** @import { Words } from "../core/words.js" */

export class Heading {
  #title = el("strong");
  #note = el("span", { class: "note" });
  element = el("figcaption", {}, this.#title, " ", this.#note);

  /**
   * @param {Words | undefined} title
   * @param {Words | undefined} note
   */
  show(title, note) {
    setText(this.#title, spell(title));
    setText(this.#note, spell(note));
    setAttribute(this.element, "hidden", !title && !note);
  }
}
