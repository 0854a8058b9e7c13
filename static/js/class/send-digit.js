// "Send my digit". The store holds the lecturer's scene, so the dialog keeps a picture of its own.

import { same } from "../core/arrays.js";
import { t } from "../core/i18n.js";
import { Problem } from "../core/problem.js";
import { report, textOf } from "../ui/alert.js";
import { button } from "../ui/controls/controls.js";
import { openDialog } from "../ui/controls/dialog.js";
import { div, el, setAttribute, setText } from "../ui/dom.js";
import { choosePhoto } from "../ui/picture/camera.js";
import { nameOf } from "../ui/picture/digit-bar.js";
import { fileOfStrokes, Pad } from "../ui/picture/pad.js";
import { digitCanvas, sourceUrl } from "../ui/picture/picture-url.js";
import { shrunk } from "../ui/picture/shrink.js";
import { pictureIn } from "../ui/picture/upload.js";
import { broughtDigit, deliver, sentDigit, watchOwnPicture } from "./own-digit.js";
import { pause, persist } from "./persisting.js";

/** @import { Strokes } from "../core/state.js" */
/** @import { Matrix } from "../types.js" */
/** @import { Sender } from "./own-digit.js" */

/** A drawing is read once the pen has rested for this long. */
const REST_MS = 300;

class DigitDialog {
  #pad = new Pad((strokes) => this.#draw(strokes));
  #grid = el("div", { class: "sent-grid", role: "img", "aria-label": t("sendDigit.grid"), "data-testid": "sent-grid" });
  #status = el("p", { role: "status" });
  #chips = div("digit-chips");
  #send = button(t("sendDigit.send"), () => this.#deliver(), { class: "primary" });
  /** @type {Matrix | undefined} */
  #x;
  /** Whatever the student did last. Older work may no longer speak. */
  #turn = new AbortController();
  #sender;

  /** @param {Sender} sender */
  constructor(sender) {
    this.#sender = sender;
    const own = broughtDigit();
    const sources = div(
      "row",
      button(t("pad.clear"), () => this.#begin()),
      button(t("sendDigit.photo"), () => choosePhoto((photo) => this.#takePhoto(photo))),
      own && button(t("sendDigit.own"), () => this.#begin(own)),
    );
    const side = div("send-side", sources, this.#chips, div("send-preview", this.#grid, this.#status, this.#send));
    const dialog = openDialog(t("sendDigit"), div("send-digit", this.#pad.element, side));
    dialog.setAttribute("closedby", "closerequest"); // a stroke may start just outside
    dialog.addEventListener("close", () => this.#turn.abort());
    const sent = sentDigit.get(sender.code);
    this.#begin(sent?.x);
    if (sent && !sent.sitting) this.#deliver();
  }

  #nextTurn() {
    this.#turn.abort();
    this.#turn = new AbortController();
    return this.#turn.signal;
  }

  /**
   * @param {Matrix} [x]
   * @param {Strokes} [strokes]
   */
  #begin(x, strokes = []) {
    this.#pad.show(strokes);
    this.#chips.replaceChildren();
    return this.#offer(x);
  }

  /** @param {Matrix} [x] */
  #offer(x) {
    this.#x = x;
    this.#grid.replaceChildren(x ? digitCanvas(x) : "28×28");
    const sent = sentDigit.get(this.#sender.code);
    if (!x) this.#enter("empty");
    else if (!sent?.sitting) this.#enter("ready");
    else this.#enter(same(sent.x, x) ? "arrived" : "replaces");
    return this.#nextTurn();
  }

  /**
   * @param {"empty" | "reading" | "ready" | "replaces" | "sending" | "waiting" | "arrived" | "refused"} stage
   * @param {string} text
   */
  #enter(stage, text = t(`sendDigit.${stage}`)) {
    const canSend = this.#x && ["ready", "replaces", "refused"].includes(stage);
    setText(this.#status, text);
    setAttribute(this.#status, "data-stage", stage);
    setAttribute(this.#send, "aria-disabled", !canSend && "true");
  }

  /**
   * @param {AbortSignal} signal
   * @param {(onWaiting: () => void) => Promise<void>} task
   */
  #attempt(signal, task) {
    task(() => signal.aborted || this.#enter("waiting")).catch((problem) => {
      if (problem instanceof Problem && !signal.aborted) this.#enter("refused", textOf(problem));
      else report(problem);
    });
  }

  /** @param {Strokes} strokes */
  #draw(strokes) {
    const signal = this.#begin(undefined, strokes);
    this.#read(signal, async () => {
      await pause(REST_MS);
      signal.throwIfAborted();
      return fileOfStrokes(strokes);
    });
  }

  /** @param {Blob} photo */
  #takePhoto(photo) {
    this.#read(this.#begin(), () => shrunk(photo));
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => Promise<Blob>} getFile
   */
  #read(signal, getFile) {
    this.#enter("reading");
    this.#attempt(signal, async (onWaiting) => {
      const file = await getFile();
      const { digit, original } = await persist(() => pictureIn(file, signal), signal, onWaiting);
      this.#offer(digit?.[0]);
      if (original.several) this.#offerSeveral(original.several.digits, original.chosen);
    });
  }

  /**
   * @param {Matrix[][]} digits
   * @param {number | undefined} chosen
   */
  #offerSeveral(digits, chosen) {
    const mark = (/** @type {number | undefined} */ current) => {
      for (const [n, chip] of chips.entries()) setAttribute(chip, "aria-current", n === current && "true");
    };
    const chips = digits.map((grids, n) => {
      const image = el("img", { src: sourceUrl({ grids, top: 255 }), alt: nameOf(n, digits.length) });
      return button(image, () => [mark(n), this.#offer(grids[0])]);
    });
    mark(chosen);
    this.#chips.replaceChildren(...chips);
  }

  #deliver() {
    const [x, signal] = [this.#x, this.#nextTurn()];
    if (!x) return;
    this.#enter("sending");
    this.#attempt(signal, async (onWaiting) => {
      await deliver(this.#sender, x, onWaiting);
      if (!signal.aborted) this.#enter("arrived");
    });
  }
}

watchOwnPicture();

/** @param {Sender} sender */
export const sendDigitButton = (sender) => button(t("sendDigit"), () => new DigitDialog(sender));
