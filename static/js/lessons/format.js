// What a lesson's file may hold. docs/lessons.md describes it, and tests/browser/lessons-v1/ freezes it.

import { hasCode, Problem } from "../core/problem.js";
import { say } from "../core/words.js";
import { readLink, viewOfLink } from "../model/link.js";
import { sampleGroups } from "../model/samples.js";
import { loadView } from "../views/index.js";
import { textIn } from "./text.js";

/** @import { Facts } from "../core/words.js" */
/** @import { Text } from "./text.js" */

/** @typedef {{ text: Text, wrong?: Text }} Choice Every choice but the right one says why it is wrong. */

/**
 * A scene, and how it is put before the class.
 * @typedef {object} Staging
 * @property {string} link The scene, as after "#" in the address.
 * @property {Text} say
 * @property {string} [sample] A picture of samples.json, in place of the link's.
 * @property {boolean} [own] It shows the user's picture.
 * @property {string[]} [show] The only parts that it shows.
 * @property {string[]} [hide] What it leaves out of those: inner parts, or the "box" and what it lights.
 * @property {string} [spot] The part that it points at.
 * @property {number} [grow] How many times larger the spot is drawn.
 * @property {number} [from] The step that it runs from.
 */

/** @typedef {Partial<Staging> & { say: Text, choices: Choice[] }} Question */
/** @typedef {Staging & { ask?: Question }} Stop */

/**
 * @typedef {object} LessonFile
 * @property {1} format
 * @property {Text} title
 * @property {Text} [about]
 * @property {number} [order] Its place among the lessons of its folder.
 * @property {Stop[]} stops
 */

/** @typedef {{ stop?: number, key: string }} Place Stops count from 1, and so do the choices in a key. */
/** @typedef {(value: unknown, place: Place) => unknown} Check It gives the value to keep, or throws. */

export const FORMAT = 1;
/** Texts, links and the whole file are counted in characters. */
export const MOST = { stops: 100, choices: 6, parts: 40, title: 200, text: 2000, name: 60, grow: 8, file: 1_000_000 };

const LANGUAGES = ["en", "ja"];

/**
 * @param {Place} place
 * @param {string} fault
 * @param {Facts} [facts]
 */
function damage({ stop, key }, fault, facts) {
  const where = { ...(stop && { stop }), ...(key && { key }) };
  const place = say(["lesson.place", ...Object.keys(where)].join("."), where);
  return new Problem("lesson_damaged", { ...where, fault, place, why: say(`lesson.fault.${fault}`, facts) });
}

/**
 * @param {Place} place
 * @param {string} key
 */
const inside = (place, key) => ({ ...place, key: [place.key, key.slice(0, MOST.name)].filter(Boolean).join(".") });

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {Record<string, Check>} checks
 * @param {string[]} required
 * @returns {Check}
 */
const object = (checks, required) => (value, place) => {
  if (!isObject(value)) throw damage(place, "object");
  const given = Object.keys(value).filter((key) => value[key] !== undefined);
  const unknown = given.find((key) => !Object.hasOwn(checks, key));
  if (unknown !== undefined) throw damage(inside(place, unknown), "unknown", { keys: Object.keys(checks).join(", ") });
  const missing = required.find((key) => !given.includes(key));
  if (missing) throw damage(inside(place, missing), "missing");
  return Object.fromEntries(given.map((key) => [key, checks[key](value[key], inside(place, key))]));
};

/**
 * @param {(item: unknown, place: Place, count: number) => unknown} check
 * @param {number} least
 * @param {number} most
 * @returns {(value: unknown, place: Place) => unknown[]}
 */
const list = (check, least, most) => (value, place) => {
  if (!Array.isArray(value) || value.length < least || value.length > most)
    throw damage(place, "list", { least, most });
  return value.map((item, index) => check(item, inside(place, String(index + 1)), index + 1));
};

/**
 * @param {number} most
 * @returns {(value: unknown, place: Place) => string}
 */
const string = (most) => (value, place) => {
  if (typeof value !== "string") throw damage(place, "string");
  if (value.length > most) throw damage(place, "long", { most });
  return value;
};

/**
 * @param {number} most
 * @returns {Check}
 */
const text = (most, mayBeEmpty = false) => {
  const translations = object(Object.fromEntries(LANGUAGES.map((lang) => [lang, string(most)])), []);
  return (value, place) => {
    const checked = /** @type {Text} */ ((isObject(value) ? translations : string(most))(value, place));
    if (!mayBeEmpty && !textIn(checked, LANGUAGES[0]).trim()) throw damage(place, "empty");
    return checked;
  };
};

/**
 * @param {"number" | "whole"} kind
 * @param {number} least
 * @param {number} most
 * @returns {Check}
 */
const number = (kind, least, most) => (value, place) => {
  const isWithin = typeof value === "number" && value >= least && value <= most;
  if (!isWithin || (kind === "whole" && !Number.isInteger(value))) throw damage(place, kind, { least, most });
  return value;
};

/** @type {Check} */
function flag(value, place) {
  if (typeof value !== "boolean") throw damage(place, "flag");
  return value;
}

/**
 * A whole address may be pasted.
 * @type {Check}
 */
function link(value, place) {
  const keys = string(MOST.file)(value, place).replace(/^[^#]*#/, "");
  if (!keys.trim()) throw damage(place, "empty");
  return keys.trim();
}

const choice = object({ text: text(MOST.title), wrong: text(MOST.text) }, ["text"]);

/** @type {Check} */
function choices(value, place) {
  const checked = /** @type {Choice[]} */ (list(choice, 2, MOST.choices)(value, place));
  const count = checked.filter(({ wrong }) => !wrong).length;
  if (count !== 1) throw damage(place, count ? "severalRight" : "noneRight", { count });
  return checked;
}

const name = string(MOST.name);
const parts = list(name, 0, MOST.parts);
const STAGING = {
  link,
  say: text(MOST.text, true),
  sample: name,
  own: flag,
  show: parts,
  hide: parts,
  spot: name,
  grow: number("number", 0.25, MOST.grow),
  from: number("whole", 1, 1e6),
};
const stop = object({ ...STAGING, ask: object({ ...STAGING, choices }, ["say", "choices"]) }, ["link", "say"]);
const lesson = object(
  {
    format: number("whole", 1, FORMAT),
    title: text(MOST.title),
    about: text(MOST.title, true),
    order: number("number", -1e6, 1e6),
    stops: list((value, _, count) => stop(value, { stop: count, key: "" }), 1, MOST.stops),
  },
  ["title", "stops"],
);

/**
 * @param {string} keys
 * @param {Place} place
 */
function checkLink(keys, place) {
  let read;
  try {
    read = readLink(`#${keys}`);
  } catch (problem) {
    throw damage(place, hasCode(problem, "newer_link") ? "newerLink" : "link");
  }
  if (read.values.lesson && !read.namesScene) throw damage(place, "lessonLink");
}

/**
 * What only the views and the samples can tell.
 * @param {Partial<Staging>} staging
 * @param {Place} place
 */
async function checkScene({ link: keys, sample }, place) {
  if (keys !== undefined) {
    await loadView(viewOfLink(`#${keys}`));
    checkLink(keys, inside(place, "link"));
  }
  if (sample === undefined) return;
  const groups = Object.entries(await sampleGroups());
  const names = groups.flatMap(([group, { pictures }]) => Object.keys(pictures).map((member) => `${group}/${member}`));
  if (!names.includes(sample)) throw damage(inside(place, "sample"), "sample", { sample });
}

/** The refusal of a file that is longer than `MOST.file`. */
export const tooLong = () => damage({ key: "" }, "long", { most: MOST.file });

/**
 * A copy of the lesson, with its `format`. A damaged one is refused with the `stop` and `key` in the Problem's details.
 * @param {unknown} value
 * @returns {Promise<LessonFile>}
 */
export async function checkedLesson(value) {
  const format = isObject(value) && value.format;
  if (typeof format === "number" && format > FORMAT) throw new Problem("lesson_newer", { format, known: FORMAT });
  const file = { format: FORMAT, .../** @type {Omit<LessonFile, "format">} */ (lesson(value, { key: "" })) };
  if (JSON.stringify(file).length > MOST.file) throw tooLong();
  for (const [index, { ask, ...staging }] of file.stops.entries()) {
    await checkScene(staging, { stop: index + 1, key: "" });
    if (ask) await checkScene(ask, { stop: index + 1, key: "ask" });
  }
  return /** @type {LessonFile} */ (file);
}
