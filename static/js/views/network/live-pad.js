// A pad that the network follows while the pen is still moving. Between drawings it shows the present picture.

import { matrix } from "../../core/arrays.js";
import { div, el, setAttribute } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { withPicture } from "../../core/picture.js";
import { foundNoInk, sourceOf } from "../../core/picture-reading.js";
import { store } from "../../core/store.js";
import { attempt } from "../../ui/alert.js";
import { Pad } from "../../ui/pad.js";
import { readUpload } from "../../ui/upload.js";
import { read } from "./reading.js";

/** @import { State } from "../../core/state.js" */

const BLANK_SIDE = 14;

export class LivePad {
  #pad = new Pad({ onTouch: () => this.#prepare(), onInk: () => this.#follow() });
  #picture = el("img", { alt: "" });
  element = el(
    "figure",
    { "data-part": "pad", "data-titled": true },
    el("figcaption", {}, el("strong", {}, t("network.drawHere"))),
    div("live-pad", this.#pad.element, this.#picture),
  );
  /** The picture that the pad's own ink gave. @type {unknown} */
  #drawn;
  /** @type {unknown} */
  #pictured;
  #isSending = false;
  #hasNewInk = false;

  /** @param {State} state */
  show(state) {
    const isOwn = state.x === this.#drawn;
    setAttribute(this.#picture, "hidden", isOwn);
    if (!isOwn && state.x !== this.#pictured) this.#picture.src = sourceOf(state);
    this.#pictured = state.x;
  }

  clear() {
    this.#pad.clear();
    this.#hasNewInk = false;
    const blank = withPicture(store.state, [matrix(BLANK_SIDE, BLANK_SIDE, () => 0)], 16);
    this.#drawn = blank.x;
    store.edit(blank);
  }

  /** The first stroke after another picture starts a fresh page. Each stroke can be undone. */
  #prepare() {
    if (store.state.x !== this.#drawn) this.#pad.clear();
    this.#drawn = store.state.x;
    store.edit({ playing: false });
  }

  /** One request at a time, always with the newest ink. Cancelling instead would starve a pen that never rests. */
  async #follow() {
    this.#hasNewInk = true;
    if (this.#isSending) return;
    this.#isSending = true;
    await attempt(async () => {
      while (this.#hasNewInk) await this.#send();
    });
    this.#isSending = false;
  }

  async #send() {
    this.#hasNewInk = false;
    const before = this.#drawn;
    try {
      const picture = await readUpload(this.#pad.picture());
      if (picture.digit) await read(picture.digit[0]);
      if (this.#drawn !== before) return; // cleared meanwhile
      this.#drawn = picture.x;
      store.set(picture);
    } catch (problem) {
      // A first dot may be too little to call ink.
      if (!foundNoInk(problem)) throw problem;
    }
  }
}
