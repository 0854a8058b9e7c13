// The browser's storage, which may be blocked, full or damaged. None of that throws here.

export class SafeStorage {
  #area;

  /** @param {() => Storage} area Even asking for it may throw. */
  constructor(area) {
    this.#area = area;
  }

  keys() {
    return unlessFailing(() => Object.keys(this.#area())) ?? [];
  }

  /** @param {string} key */
  text(key) {
    return unlessFailing(() => this.#area().getItem(key));
  }

  /**
   * @param {string} key
   * @param {string | null} text Null removes it.
   * @returns {boolean} Whether it was done.
   */
  setText(key, text) {
    try {
      if (text === null) this.#area().removeItem(key);
      else this.#area().setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }

  /**
   * @template T
   * @param {string} key Of some JSON.
   * @returns {T | null}
   */
  get(key) {
    return unlessFailing(() => JSON.parse(this.text(key) ?? "null"));
  }

  /**
   * @param {string} key
   * @param {object | null} value Null removes it.
   */
  set(key, value) {
    return this.setText(key, value && JSON.stringify(value));
  }
}

/**
 * @template T
 * @param {() => T} read
 */
function unlessFailing(read) {
  try {
    return read();
  } catch {
    return null;
  }
}

/** What every tab shares. */
export const browserStorage = new SafeStorage(() => localStorage);

/** What lasts through a reload of this tab. */
export const tabStorage = new SafeStorage(() => sessionStorage);
