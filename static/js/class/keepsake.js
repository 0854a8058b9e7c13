// Something about the latest class that should outlast a reload. Where storage is blocked, it lasts as long as the page.

import { browserStorage } from "../core/storage.js";

/** @template T */
export class Keepsake {
  /** @type {{ code: string, value: T } | null} */
  #unstored = null;
  #key;

  /** @param {string} key */
  constructor(key) {
    this.#key = key;
  }

  /**
   * @param {string} code
   * @returns {T | undefined}
   */
  get(code) {
    /** @type {{ code: string, value: T } | null} */
    const kept = this.#unstored ?? browserStorage.get(this.#key);
    return kept?.code === code ? kept.value : undefined;
  }

  /**
   * @param {string} code
   * @param {T} value
   */
  set(code, value) {
    this.#unstored = browserStorage.set(this.#key, { code, value }) ? null : { code, value };
  }

  forget() {
    this.#unstored = null;
    browserStorage.set(this.#key, null);
  }
}
