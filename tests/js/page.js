// The little that scenes need of a browser: the limits, the list of lessons, the server, and a canvas to turn a grid into a file.

const BMP_HEADER = 54;

/** A top-down BMP of 32 bits a pixel. */
function bitmap({ width, height, data }) {
  const file = Buffer.alloc(BMP_HEADER + data.length);
  file.write("BM");
  for (const [offset, value] of [
    [2, file.length],
    [10, BMP_HEADER],
    [14, 40],
    [18, width],
    [22, -height],
    [26, 1 + (32 << 16)],
  ]) {
    file.writeInt32LE(value, offset);
  }
  for (let at = 0; at < data.length; at += 4) file.set([data[at + 2], data[at + 1], data[at]], BMP_HEADER + at);
  return file;
}

function canvas() {
  let image;
  return {
    getAttribute: () => null,
    setAttribute() {},
    getContext: () => ({ putImageData: (drawn) => (image = drawn) }),
    toDataURL: () => `data:image/bmp;base64,${bitmap(image).toString("base64")}`,
  };
}

class XMLHttpRequest {
  upload = {};
  #headers = {};
  #wanted = new AbortController();

  open(method, path) {
    Object.assign(this, { method, url: new URL(path, process.env.SERVER) });
  }

  setRequestHeader(name, value) {
    this.#headers[name] = value;
  }

  async send(body) {
    const { signal } = this.#wanted;
    try {
      const reply = await fetch(this.url, { method: this.method, headers: this.#headers, body, signal });
      this.getResponseHeader = (name) => reply.headers.get(name);
      Object.assign(this, { status: reply.status, response: await reply.blob() }).onload();
    } catch {
      this[signal.aborted ? "onabort" : "onerror"]();
    }
  }

  abort() {
    this.#wanted.abort();
  }
}

const page = await (await fetch(process.env.SERVER)).text();
const head = { querySelector: (id) => ({ textContent: page.match(`id="${id.slice(1)}">(.*)</script>`)[1] }) };

Object.defineProperty(globalThis, "navigator", { value: { languages: ["en"] } });
Object.assign(globalThis, {
  document: { head, getElementById: () => ({ textContent: process.env.LIMITS }), createElement: canvas },
  XMLHttpRequest,
  ImageData: class {
    constructor(width, height) {
      Object.assign(this, { width, height, data: new Uint8ClampedArray(4 * width * height) });
    }
  },
});
