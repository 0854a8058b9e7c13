// The desk and its caption as a PNG. The browser draws a copy of the page, so it looks just as it does on screen.

import { ask } from "../core/api.js";
import { byId, el, penOf, svg } from "../ui/dom.js";
import { blobOf } from "../ui/picture/picture-url.js";
import { pinnedTo } from "./pinned-styles.js";

const FONT_URL = /\.\.\/fonts\/[^")]+/;
const MARGIN = 8;
const STILL_LIFE = `
  #header, #replies, .scenes, #toolbar > *, #player, #fold, .unfold { visibility: hidden }
  .stack-onward, .stack-table .action { visibility: hidden }
  body, #footer { background: white }
  * { animation: none !important }
  canvas, canvas > img { display: block }
  canvas > img { width: 100% !important; height: 100% !important }`;
const IS_WEBKIT = navigator.vendor === "Apple Computer, Inc.";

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
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const css = pinnedTo([...rules, STILL_LIFE].join("\n"), window);
  font ??= await dataUrlOf(await ask(`static/css/${css.match(FONT_URL)}`));
  return css.replace(FONT_URL, font);
}

/**
 * Copies lose what was drawn on a canvas, and how far things were scrolled.
 * @param {Element} original
 * @param {Element} copy
 */
function restore(original, copy) {
  if (original instanceof HTMLCanvasElement) copy.append(el("img", { src: original.toDataURL() }));
  const { scrollLeft, scrollTop } = original;
  if (!scrollLeft && !scrollTop) return;
  for (const child of copy.children) {
    if (child instanceof HTMLElement) child.style.transform = `translate(${-scrollLeft}px, ${-scrollTop}px)`;
  }
}

function copyOfPage() {
  const copy = /** @type {HTMLElement} */ (document.body.cloneNode(true));
  const [originals, copies] = [document.body, copy].map((root) => root.querySelectorAll("*"));
  for (const [n, original] of originals.entries()) restore(original, copies[n]);
  // Otherwise WebKit leaves a large picture out of the first drawing.
  for (const image of copy.querySelectorAll("img")) image.decoding = "sync";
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

  const [desk, caption] = ["desk", "caption"].map((id) => byId(id).getBoundingClientRect());
  return { image, top: desk.top + scrollY - MARGIN, width, height: caption.bottom - desk.top + 2 * MARGIN };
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
export async function asPng({ image, top, width, height }, scale) {
  const canvas = el("canvas", { width: Math.floor(width * scale), height: Math.floor(height * scale) });
  const [resizeWidth, resizeHeight] = [image.width, image.height].map((side) => Math.round(side * scale));
  // WebKit misplaces shadows when a canvas does the scaling, and Chromium will not export a bitmap of a page.
  const page = IS_WEBKIT ? await createImageBitmap(image, { resizeWidth, resizeHeight }) : image;
  const pen = penOf(canvas);
  Object.assign(pen, { fillStyle: "white" }).fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(page, 0, -Math.round(top * scale), resizeWidth, resizeHeight);
  if (page instanceof ImageBitmap) page.close();
  return blobOf(canvas.toDataURL());
}
