// The draft in hand, with its own Undo. Every change goes to the drawer at once.

import { browserStorage } from "../core/storage.js";
import { isEmpty, NOTHING, withStops } from "../lessons/draft.js";
import { Drawer, newId } from "../lessons/drawer.js";

/** @import { LessonFile } from "../lessons/format.js" */
/** @import { Draft } from "../lessons/draft.js" */

const LONGEST_UNDO = 200;
const OTHER_TAB = "otherTab";

export class Writer {
  /** @type {Draft} */
  draft = { id: newId(), file: NOTHING, at: 0 };
  /** Whether the browser has the draft as it now is. */
  isKept = true;
  /** What has just happened that the writer should know of, as the last word of a catalogue key. */
  news = "";
  onChange = () => {};
  /** @type {Draft[]} */
  #past = [];
  /** @type {Draft[]} */
  #undone = [];
  /** @type {unknown} */
  #spell;

  /** @param {Drawer} drawer */
  constructor(drawer) {
    this.drawer = drawer;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /**
   * @param {Draft} draft
   * @param {{ spell?: unknown, news?: string }} [how] Changes in a row with one `spell`, such as keystrokes, are undone
   *   together.
   */
  edit(draft, { spell, news } = {}) {
    if (!spell || spell !== this.#spell) this.#remember();
    this.#keep(draft, news);
    this.#spell = spell;
  }

  undo() {
    this.#travel(this.#past, this.#undone);
  }

  redo() {
    this.#travel(this.#undone, this.#past);
  }

  /** @param {number} at */
  select(at) {
    this.#hold({ ...this.draft, at });
  }

  /**
   * Begins another draft. The one in hand stays in the drawer.
   * @param {LessonFile} file
   */
  start(file) {
    this.edit({ id: newId(), file, at: 0 }, { news: this.#farewell() });
  }

  /**
   * Takes up a draft from the drawer.
   * @param {string} id
   */
  resume(id, at = 0) {
    const file = this.drawer.take(id);
    if (!file) return;
    const news = this.#farewell();
    if (news) this.#remember();
    this.isKept = true;
    this.#hold({ id, file, at }, news);
  }

  /** Takes what another tab has written. Undo brings back what this one had. */
  catchUp() {
    const { id } = this.draft;
    const file = this.drawer.isAhead(id) && this.drawer.take(id);
    if (!file) return;
    if (this.#spell !== OTHER_TAB) this.#remember();
    this.isKept = true;
    this.#hold({ ...this.draft, file }, OTHER_TAB);
    this.#spell = OTHER_TAB;
  }

  #farewell() {
    if (isEmpty(this.draft.file)) return "";
    return this.isKept ? "putAway" : "onlyUndo";
  }

  #remember() {
    this.#past = [...this.#past, this.draft].slice(-LONGEST_UNDO);
    this.#undone = [];
  }

  /**
   * @param {Draft[]} from
   * @param {Draft[]} to
   */
  #travel(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    this.#keep(draft);
  }

  /**
   * Never writes over what another tab wrote unseen: the two go on as two drafts.
   * @param {Draft} draft
   * @param {string} [news]
   */
  #keep(draft, news) {
    const forks = this.drawer.isAhead(draft.id);
    const id = forks ? newId() : draft.id;
    const renamed = (/** @type {Draft} */ other) => (other.id === draft.id ? { ...other, id } : other);
    [this.#past, this.#undone] = [this.#past.map(renamed), this.#undone.map(renamed)];
    this.isKept = this.drawer.put(id, draft.file);
    this.#hold({ ...draft, id }, forks ? "forked" : news);
  }

  /** @param {Draft} draft */
  #hold(draft, news = "") {
    this.draft = withStops(draft, draft.file.stops);
    this.news = news;
    this.#spell = undefined;
    this.onChange();
  }
}

export const writer = new Writer(new Drawer(browserStorage));
