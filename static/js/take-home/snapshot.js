// The desk and its caption as a PNG. The browser draws a copy of the page, so it looks just as it does on screen.

import { ask } from "../core/api.js";
import { byId, el, penOf, svg } from "../ui/dom.js";
import { blobOf } from "../ui/picture/picture-url.js";

const FONT = "fonts/inter.woff2";
const MARGIN = 8;

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
const dataUrlOf = (blob) =>
  new Promise((done) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(String(reader.result)) });
    reader.readAsDataURL(blob);
  });

/** @type {string | undefined} */
let font;

/** A picture may load nothing by itself, so its styles and font go inside it. */
async function styles() {
  font ??= await dataUrlOf(await ask(`static/${FONT}`));
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const plain = "#replies, .scenes, #toolbar > * { visibility: hidden } body, #footer { background: white }";
  return [...rules, plain].join("\n").replace(`../${FONT}`, font);
}

/** Copies lose what was drawn on a canvas, and how far things were scrolled. */
function copyOfPage() {
  const copy = /** @type {HTMLElement} */ (document.body.cloneNode(true));
  const [canvases, copies] = [document.body, copy].map((root) => root.querySelectorAll("canvas"));
  for (const [n, canvas] of canvases.entries()) {
    Object.assign(copies[n].style, { display: "block", background: `url(${canvas.toDataURL()}) 0 0 / 100% 100%` });
  }
  const firstLine = copy.querySelector(".listing > div");
  if (firstLine instanceof HTMLElement)
    firstLine.style.marginTop = `${-(document.querySelector(".listing")?.scrollTop ?? 0)}px`;
  for (const extra of copy.querySelectorAll(
    "dialog, script, noscript, [popover], [data-overlay]:not(footer, #notice), h1 img",
  ))
    extra.remove();
  copy.querySelector("main")?.removeAttribute("aria-busy");
  return copy;
}

/** @typedef {{ image: HTMLImageElement, top: number, width: number, height: number }} Capture */

/** @returns {Promise<Capture>} */
export async function capture() {
  const { className, lang, clientWidth: width, scrollHeight: height } = document.documentElement;
  const css = await styles();
  const page = svg(
    "svg",
    { width, height, class: className, lang },
    svg("foreignObject", { width, height }, copyOfPage()),
  );
  // Written as text, because the page's own policy forbids making a style element.
  const source = new XMLSerializer()
    .serializeToString(page)
    .replace("<foreignObject", `<style><![CDATA[${css}]]></style><foreignObject`);
  const image = el("img", { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await image.decode();

  const top = byId("desk").getBoundingClientRect().top + scrollY - MARGIN;
  return { image, top, width, height: height - byId("player").offsetHeight - top };
}

/**
 * The largest scale at which all of these fit.
 * @param {Pick<Capture, "width" | "height">[]} captures
 * @param {number} widest
 * @param {number} tallest
 */
export const scaleFor = (captures, widest, tallest) =>
  Math.min(...captures.flatMap(({ width, height }) => [widest / width, tallest / height]));

/**
 * @param {Capture} captured
 * @param {number} scale
 */
export function asPng({ image, top, width, height }, scale) {
  const canvas = el("canvas", { width: Math.floor(width * scale), height: Math.floor(height * scale) });
  const pen = penOf(canvas);
  Object.assign(pen, { fillStyle: "white" }).fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.drawImage(image, 0, -top);
  return blobOf(canvas.toDataURL());
}
