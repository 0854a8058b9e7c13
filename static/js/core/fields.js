// How each kind of value is written in a link. `read` throws if the text is damaged.

import { flat, fold, same, shapeOf } from "./arrays.js";
import { LIMITS } from "./limits.js";

/**
 * @template T
 * @typedef {{ initial: T, write(value: T): string, read(text: string): T, isOfInput?: boolean }} Field
 */

const SHORTEST_PACKED = 17;

/** @param {unknown} condition */
export function insist(condition) {
  if (!condition) throw new RangeError("damaged link");
}

/**
 * @param {number} initial
 * @param {number} least
 * @param {number} most
 * @returns {Field<number>}
 */
export const real = (initial, least, most) => ({
  initial,
  write: String,
  read(text) {
    insist(/^-?[\d.]+(e-?\d+)?$/.test(text) && Number(text) >= least && Number(text) <= most);
    return Number(text);
  },
});

/**
 * @param {number} initial
 * @param {number} least
 * @param {number} most
 * @returns {Field<number>}
 */
export const whole = (initial, least, most) => ({
  ...real(initial, least, most),
  read(text) {
    insist(/^-?\d+$/.test(text));
    return real(initial, least, most).read(text);
  },
});

/**
 * The first is the default.
 * @param {string[]} names
 * @returns {Field<string>}
 */
export const oneOf = (...names) => ({
  initial: names[0],
  write: String,
  read(text) {
    insist(names.includes(text));
    return text;
  },
});

/** @returns {Field<boolean>} */
export const flag = (initial = false) => ({
  initial,
  write: (on) => (on ? "1" : "0"),
  read: (text) => oneOf("0", "1").read(text) === "1",
});

/**
 * Null by default.
 * @template T
 * @param {Field<T>} field
 * @returns {Field<T | null>}
 */
export const optional = (field) => ({ ...field, initial: null });

/**
 * For a value that means nothing once another input has come.
 * @template T
 * @param {Field<T>} field
 * @returns {Field<T>}
 */
export const ofInput = (field) => ({ ...field, isOfInput: true });

/**
 * Height and width: `2` or `2x1`.
 * @param {number} initial
 * @param {number} least
 * @param {number} most
 * @returns {Field<number[]>}
 */
export const pair = (initial, least, most) => ({
  initial: [initial, initial],
  write: (sides) => [...new Set(sides)].join("x"),
  read(text) {
    const [height, width = height, ...extra] = text.split("x").map(whole(initial, least, most).read);
    insist(!extra.length);
    return [height, width];
  },
});

/**
 * Bytes in URL-safe Base64. Most of a picture is paper, so a 0 is followed by how many more zeros come.
 * @param {number[]} bytes
 */
function pack(bytes) {
  const text = bytes.map((byte) => String.fromCharCode(byte)).join("");
  const runs = text.replace(/\0{1,256}/g, (run) => `\0${String.fromCharCode(run.length - 1)}`);
  return btoa(runs).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
function unpack(packed) {
  const runs = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const text = runs.replace(/\0(.)/gs, (_, more) => "\0".repeat(more.charCodeAt(0) + 1));
  return [...text].map((byte) => byte.charCodeAt(0));
}

/**
 * Nested arrays: `2x2~1_-2_0.5_4`, or `1x8x8~z…` for many bytes.
 * @template {unknown[]} T
 * @param {T} initial
 * @param {number[]} longest Limits, outermost first.
 * @returns {Field<T>}
 */
export const tensor = (initial, ...longest) => ({
  initial,
  write(nested) {
    const values = flat(nested);
    const packs = values.length >= SHORTEST_PACKED && values.every((value) => value === (value & 255));
    return `${shapeOf(nested).join("x")}~${packs ? `z${pack(values)}` : values.join("_")}`;
  },
  read(text) {
    const [sides, body, ...extra] = text.split("~");
    const shape = sides.split("x").map((side, axis) => whole(1, 1, longest[axis]).read(side));
    const values =
      body[0] === "z" ? unpack(body.slice(1)) : body.split("_").map(real(0, -LIMITS.VALUE, LIMITS.VALUE).read);
    insist(!extra.length && shape.length === longest.length && values.length === shape.reduce((a, b) => a * b));
    return /** @type {T} */ (shape.slice(1).reduceRight(fold, /** @type {unknown[]} */ (values)));
  },
});

/**
 * The same, where the shape may not change.
 * @template {unknown[]} T
 * @param {T} initial
 * @returns {Field<T>}
 */
export function fixedTensor(initial) {
  const field = tensor(initial, ...shapeOf(initial));
  return {
    ...field,
    read(text) {
      const nested = field.read(text);
      insist(same(shapeOf(nested), shapeOf(initial)));
      return nested;
    },
  };
}
