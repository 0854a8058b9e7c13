// From a file's bytes to its JSON, or to the place where it stops being JSON.

import { Problem } from "../core/problem.js";
import { MOST, tooLong } from "./format.js";

/** Indentation, and characters of several bytes, make a file larger than its lesson. */
const MOST_BYTES = 4 * MOST.file;
const PEEKED_BYTES = 1024;
/** A string, another value, or one character. A string's own faults are left to `JSON.parse`. */
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[\w.+-]+|[^ \t\r\n]/g;

/**
 * Notepad marks UTF-16 with its first two bytes.
 * @param {Blob} file
 */
async function decoded(file, fatal = true) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal }).decode(bytes);
  } catch {
    throw new Problem("lesson_encoding");
  }
}

/** @param {string} token */
function isValue(token) {
  try {
    return JSON.parse(token) !== undefined;
  } catch {
    return false;
  }
}

/**
 * Where JSON goes wrong. Safari's own message does not say.
 * @param {string} text
 */
function faultIn(text) {
  /** @type {string[]} */
  const closers = [];
  let [wanted, mayClose] = ["value", false];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (mayClose && token === closers.at(-1)) {
      closers.pop();
      wanted = ",";
    } else if (wanted === "value" && (token === "{" || token === "[")) {
      closers.push(token === "{" ? "}" : "]");
      [wanted, mayClose] = [token === "{" ? "key" : "value", true];
    } else if (wanted === "value" && isValue(token)) [wanted, mayClose] = [",", true];
    else if (wanted === "key" && token[0] === '"' && isValue(token)) [wanted, mayClose] = [":", false];
    else if (wanted === token && (token === ":" || token === ",") && closers.length) {
      [wanted, mayClose] = [token === "," && closers.at(-1) === "}" ? "key" : "value", false];
    } else return index;
  }
  return text.length;
}

/**
 * @param {Blob} file
 * @returns {Promise<unknown>}
 */
export async function jsonIn(file) {
  if (file.size > MOST_BYTES) throw tooLong();
  const text = await decoded(file);
  try {
    return JSON.parse(text);
  } catch {
    const at = faultIn(text);
    if (at === text.length) throw new Problem("lesson_cut_short");
    const lines = text.slice(0, at).split("\n");
    throw new Problem("lesson_syntax", { line: lines.length, column: lines[lines.length - 1].length + 1 });
  }
}

/**
 * A lesson is a JSON object. Arrays of numbers are JSON too.
 * @param {File} file
 */
export const isLesson = async (file) =>
  /\.json$/i.test(file.name) && /^\s*\{/.test(await decoded(file.slice(0, PEEKED_BYTES), false));
