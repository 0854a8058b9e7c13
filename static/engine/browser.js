// The little that the page's modules need of a browser, where app/offline/engine.py runs them. Python does the work.

/**
 * Calls a function that app/offline offers. Arguments and results are JSON.
 * @type {<T>(name: string, ...values: unknown[]) => T}
 */
export const python = Reflect.get(globalThis, "call_python");

/** @extends {Map<string, string>} */
class URLSearchParams extends Map {
  /** @param {string | Iterable<[string, string]>} given */
  constructor(given = "") {
    super();
    /** @type {Iterable<[string, string]>} */
    const pairs = typeof given === "string" ? python("query", given) : given;
    for (const [key, value] of pairs) if (!this.has(key)) this.set(key, value);
  }

  /** @param {string} key */
  // @ts-expect-error A missing key is null, where a Map's is undefined.
  get(key) {
    return super.get(key) ?? null;
  }
}

/** Nothing is given up half way here. */
class AbortController {
  signal = { aborted: false, throwIfAborted() {}, addEventListener() {}, removeEventListener() {} };

  abort() {}
}

/** English, with every digit. */
class NumberFormat {
  /**
   * @param {string} _lang
   * @param {{ useGrouping?: boolean }} [options]
   */
  constructor(_lang, { useGrouping = true } = {}) {
    /** @type {(value: number) => string} */
    this.format = (value) => python("digits", String(value), useGrouping);
  }
}

/** Most are replies, which stay text. */
class Blob {
  /** @param {[string | Iterable<number>]} parts */
  constructor([part]) {
    this.contents = typeof part === "string" ? part : [...part];
    this.size = this.contents.length;
  }

  async text() {
    return typeof this.contents === "string" ? this.contents : new TextDecoder("utf-8").decode(this.contents);
  }

  async arrayBuffer() {
    /** @type {number[]} */
    const bytes = typeof this.contents === "string" ? python("encode", this.contents) : this.contents;
    return Uint8Array.from(bytes).buffer;
  }
}

class TextDecoder {
  /** @param {string} encoding */
  constructor(encoding) {
    /** @type {(bytes: Iterable<number>) => string} */
    this.decode = (bytes) => python("decode", [...bytes], encoding);
  }
}

/** @extends {Map<string, string | Blob>} */
class FormData extends Map {
  append = this.set;
}

/** It is answered at once, by Flask in this process. */
class XMLHttpRequest {
  upload = {};
  path = "";
  onload = () => {};

  /**
   * @param {string} _method
   * @param {string} path
   */
  open(_method, path) {
    this.path = path;
  }

  /** @param {string | FormData} [body] */
  send(body) {
    /** @type {[number, string | number[]]} */
    const [status, contents] = python("request", this.path, body instanceof FormData ? Object.fromEntries(body) : body);
    Object.assign(this, { status, response: new Blob([contents]) }).onload();
  }

  setRequestHeader() {}

  getResponseHeader() {
    return null;
  }
}

class ImageData {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.size = [width, height];
    this.data = new Uint8ClampedArray(4 * width * height);
  }
}

/** The only element that is made: it turns a grid into a file. */
function canvas() {
  let image = new ImageData(0, 0);
  return {
    getAttribute: () => null,
    setAttribute() {},
    getContext: () => ({ putImageData: (/** @type {ImageData} */ drawn) => (image = drawn) }),
    toDataURL: () => python("picture_url", image.size, [...image.data]),
  };
}

/** @param {string} id Of a script in the page that holds data. */
const dataScript = (id) => ({ textContent: python("data_script", id) });

Object.assign(globalThis, {
  AbortController,
  Blob,
  FormData,
  ImageData,
  Intl: { NumberFormat },
  TextDecoder,
  URLSearchParams,
  XMLHttpRequest,
  atob: (/** @type {string} */ text) => python("atob", text),
  btoa: (/** @type {string} */ bytes) => python("btoa", bytes),
  document: {
    getElementById: dataScript,
    head: { querySelector: (/** @type {string} */ selector) => dataScript(selector.slice(1)) },
    createElement: canvas,
  },
  navigator: { languages: ["en"] },
  // Timers only fetch ahead, or give up on a slow network.
  setTimeout() {},
  clearTimeout() {},
});
