// Something about the latest class that should outlast a reload. Where storage is blocked, it lasts as long as the page.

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
    try {
      const kept = this.#unstored ?? JSON.parse(localStorage.getItem(this.#key) ?? "null");
      return kept?.code === code ? kept.value : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} code
   * @param {T} value
   */
  set(code, value) {
    try {
      localStorage.setItem(this.#key, JSON.stringify({ code, value }));
      this.#unstored = null;
    } catch {
      this.#unstored = { code, value };
    }
  }
}
