// Making a large photo quick to send. Whatever the browser might see differently from the server is sent as it is.

import { LIMITS } from "../../core/limits.js";
import { el, penOf } from "../dom.js";
import { blobOf } from "./picture-url.js";

const SMALL_BYTES = 400_000;
/** As much as the server looks at, even for a small digit on a large page. */
const LONGEST_SIDE = 2048;
const JPEG_QUALITY = 0.85;
/** Decoding more could cost a phone the page. */
const MOST_PIXELS = 70_000_000;
const PNG_DEPTH_AT = 24;
const XMP_TURN = /tiff:Orientation(?:>|\s*=\s*["'])\s*[2-8]/;
const JPEG = { start: "\xff\xd8", scan: "\xff\xda", end: "\xff\xd9" };

/**
 * Where a JPEG's pixels begin, past its metadata and any thumbnail in that.
 * @param {Uint8Array} bytes
 * @param {string} text The same, a letter to a byte.
 */
function scanStart(bytes, text) {
  let at = JPEG.start.length;
  while (at + 3 < bytes.length && !text.startsWith(JPEG.scan, at)) at += 2 + 256 * bytes[at + 2] + bytes[at + 3];
  return at;
}

/**
 * Safari shows what it has of a file that is cut short. Browsers cut a deep PNG down to 8 bits, and only some obey a
 * PNG's EXIF turn. None obeys a turn in XMP.
 * @param {Blob} file
 */
async function isDecodedFaithfully(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder("latin1").decode(bytes);
  if (XMP_TURN.test(text)) return false;
  if (text.startsWith(JPEG.start)) return text.includes(JPEG.end, scanStart(bytes, text));
  if (text.startsWith("PNG", 1)) return bytes[PNG_DEPTH_AT] <= 8 && text.includes("IEND") && !text.includes("eXIf");
  return text.startsWith("ftypheic", 4);
}

/**
 * Found without decoding them.
 * @param {Blob} file
 * @returns {Promise<number>}
 */
function pixelsIn(file) {
  const image = el("img", { src: URL.createObjectURL(file) });
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(image.naturalWidth * image.naturalHeight);
    image.onerror = reject;
  }).finally(() => URL.revokeObjectURL(image.src));
}

/**
 * Upright, and as a JPEG unless some of it is transparent.
 * @param {Blob} file
 */
async function redrawn(file) {
  const photo = await createImageBitmap(file, { colorSpaceConversion: "none" }); // the server ignores profiles too
  const scale = Math.min(1, LONGEST_SIDE / Math.max(photo.width, photo.height));
  const [width, height] = [photo.width, photo.height].map((side) => Math.ceil(side * scale));
  const canvas = el("canvas", { width, height });
  const pen = Object.assign(penOf(canvas), { imageSmoothingQuality: "high" });
  pen.drawImage(photo, 0, 0, width, height);
  photo.close();
  const isOpaque = pen.getImageData(0, 0, width, height).data.every((level, at) => at % 4 < 3 || level === 255);
  return blobOf(canvas.toDataURL(isOpaque ? "image/jpeg" : "image/png", JPEG_QUALITY));
}

/**
 * @param {Blob} file
 * @returns {Promise<Blob>}
 */
export async function shrunk(file) {
  if (file.size <= SMALL_BYTES || file.size > LIMITS.FILE_BYTES) return file;
  try {
    if (!(await isDecodedFaithfully(file)) || (await pixelsIn(file)) > MOST_PIXELS) return file;
    const smaller = await redrawn(file);
    return smaller.size < file.size ? smaller : file;
  } catch {
    return file; // the server reads more formats, and can say what is wrong with a damaged one
  }
}
