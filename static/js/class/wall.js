// The wall of the class's digits. None is fetched until the lecturer opens it.

import { t } from "../core/i18n.js";
import { sceneOf } from "../core/scenes.js";
import { store } from "../core/store.js";
import { goneTo, inputScene } from "../model/navigation.js";
import { withPicture } from "../model/picture.js";
import { attempt, report } from "../ui/alert.js";
import { button } from "../ui/controls/controls.js";
import { openDialog, untilClosed } from "../ui/controls/dialog.js";
import { div, el, setAttribute, setText } from "../ui/dom.js";
import { originalOf, showInput } from "../ui/picture/upload.js";
import { loadView } from "../views/index.js";
import { removals } from "./chair.js";
import { pause, persist } from "./persisting.js";
import { act } from "./routes.js";
import { Tiles } from "./wall-tiles.js";

/** @import { WallDigit } from "../core/wire.js" */
/** @import { Matrix } from "../types.js" */

/** @typedef {{ code: string, key: string }} Lecturer */

const POLL_MS = 1000;

/** @param {Matrix} x */
async function stepThrough(x) {
  const takesPicture = !sceneOf(store.state).example || inputScene(store.state.view);
  if (!takesPicture) await loadView("network");
  const picture = { picture: [x], top: 255, mode: "digit", digit: [x] };
  showInput((state) => {
    const arrival = takesPicture ? {} : goneTo(state, "network", "layers");
    const original = originalOf({ ...state, ...picture, original: null }); // which offers other sizes, as for an upload
    return { ...arrival, ...withPicture({ ...state, ...arrival }, { ...picture, original }) };
  });
}

class Wall {
  #tiles = new Tiles(
    (digit) => (this.#isRemoving ? this.#remove(digit) : this.#pick(digit)),
    (digit) => this.#remove(digit),
  );
  #hint = el("p", { class: "note" });
  #count = el("strong", { role: "status" });
  #empty = el("p", { class: "wall-empty" }, t("wall.loading"));
  #enlarge = button(t("wall.fit"), () => [this.#tiles.tighten(), this.#show()]);
  #removing = button(t("wall.remove"), () => this.#toggleRemoving(), { class: "switch" });
  #isRemoving = false;
  #lecturer;
  #dialog;

  /** @param {Lecturer} lecturer */
  constructor(lecturer) {
    this.#lecturer = lecturer;
    this.#tiles.element.append(this.#empty);
    this.#dialog = openDialog(t("wall.title"), this.#tiles.element, this.#hint);
    this.#dialog.classList.add("wall");
    this.#dialog.onkeydown = (event) => this.#tiles.hearKey(event);
    this.#dialog.querySelector("h2")?.after(this.#count, div("row", this.#enlarge, this.#removing));
    const sizes = new ResizeObserver(() => this.#tiles.fit());
    sizes.observe(this.#tiles.element);
    this.#dialog.addEventListener("close", () => sizes.disconnect());
    this.#show();
  }

  async watch() {
    const [{ code, key }, signal] = [this.#lecturer, untilClosed(this.#dialog)];
    const onWaiting = () => setText(this.#hint, t("wall.waiting"));
    for (let known = {}; !signal.aborted; await pause(POLL_MS)) {
      const fetchNew = () => act(code, "wall", { key, ...known }, signal);
      const { sitting, arrivals, phones, digits } = await persist(fetchNew, signal, onWaiting);
      known = { sitting, arrivals };
      const removed = removals.get(code) ?? [];
      const wanted = digits.filter(({ id }) => !removed.includes(id));
      for (const digit of digits) if (!wanted.includes(digit)) this.#tellServerOfRemoval(digit);
      this.#tiles.hang(wanted, phones);
      setText(this.#empty, t("wall.empty", { code }));
      this.#show();
    }
  }

  #show() {
    const count = this.#tiles.digits.length;
    setText(this.#count, count ? t("wall.count", { count }) : "");
    setText(this.#hint, count ? t(this.#isRemoving ? "wall.removing" : "wall.pick") : "");
    setAttribute(this.#empty, "hidden", count > 0);
    setAttribute(this.#enlarge, "hidden", !this.#tiles.isLoose);
    setAttribute(this.#removing, "hidden", !count);
    setAttribute(this.#removing, "aria-pressed", String(this.#isRemoving));
    setAttribute(this.#dialog, "data-removing", this.#isRemoving);
  }

  #toggleRemoving() {
    this.#isRemoving = !this.#isRemoving;
    this.#show();
  }

  /** @param {WallDigit} digit */
  #pick({ x }) {
    this.#dialog.close();
    attempt(() => stepThrough(x));
  }

  /** @param {WallDigit} digit */
  #remove(digit) {
    const { code } = this.#lecturer;
    removals.set(code, [...(removals.get(code) ?? []), digit.id]);
    this.#tiles.takeDown(digit);
    this.#show();
    this.#tellServerOfRemoval(digit);
  }

  /**
   * If this is lost, the digit comes again when the wall is next opened, and is removed then.
   * @param {WallDigit} digit
   */
  #tellServerOfRemoval({ id }) {
    const { code, key } = this.#lecturer;
    act(code, "remove", { key, digit: id }).catch(() => {});
  }
}

/** @param {Lecturer} lecturer */
export function openWall(lecturer) {
  new Wall(lecturer).watch().catch(report);
}
