// Drafts in the browser's storage. Each has a key of its own, so that starting one never touches another.

import { isEmpty, NOTHING } from "./draft.js";

/** @import { SafeStorage } from "../core/storage.js" */
/** @import { LessonFile } from "./format.js" */

/** @typedef {{ id: string, changed: number, file: LessonFile }} Kept */

const PREFIX = "tanoji-draft-";
const VERSION = 1;

export const newId = () => Math.random().toString(36).slice(2, 10);

/** @param {{ link?: unknown, ask?: { choices?: unknown[] } }} stop */
const isStop = ({ link, ask }) => typeof link === "string" && (!ask || ask.choices?.every(Boolean));

/**
 * @param {string} id
 * @param {string | null} text
 * @returns {Kept | undefined} Nothing if it is damaged, or from a newer Tanoji.
 */
function parsed(id, text) {
  if (text === null) return { id, changed: 0, file: NOTHING };
  try {
    const { version, changed, file } = JSON.parse(text);
    return version === VERSION && file.stops.every(isStop) ? { id, changed, file } : undefined;
  } catch {
    return undefined;
  }
}

export class Drawer {
  #storage;
  /**
   * Each draft as this tab last read or wrote it.
   * @type {Map<string, string | null>}
   */
  #seen = new Map();

  /** @param {SafeStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** The drafts, latest first, and how many more cannot be read. Those are left as they are. */
  list() {
    const keys = this.#storage.keys().filter((key) => key.startsWith(PREFIX));
    const all = keys.map((key) => parsed(key.slice(PREFIX.length), this.#storage.text(key)));
    const drafts = all.flatMap((kept) => kept ?? []).sort((a, b) => b.changed - a.changed);
    return { drafts, unread: all.length - drafts.length };
  }

  /** @param {string} id */
  #textOf(id) {
    return this.#storage.text(PREFIX + id);
  }

  /**
   * Whether another tab has written this draft since this one saw it.
   * @param {string} id
   */
  isAhead(id) {
    return this.#textOf(id) !== (this.#seen.get(id) ?? null);
  }

  /** @param {string} id */
  take(id) {
    const text = this.#textOf(id);
    const file = parsed(id, text)?.file;
    if (file) this.#seen.set(id, text);
    return file;
  }

  /**
   * @param {string} id
   * @param {LessonFile} file
   * @returns {boolean} Whether it was kept.
   */
  put(id, file) {
    const text = isEmpty(file) ? null : JSON.stringify({ version: VERSION, changed: Date.now(), file });
    if (!this.#storage.setText(PREFIX + id, text)) return !text;
    this.#seen.set(id, text);
    return true;
  }
}
