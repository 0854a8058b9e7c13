// Older links, rewritten as today's. Each format has frozen links in tests/browser/.

import { shapeOf } from "../core/arrays.js";
import { whole } from "../core/fields.js";
import { INPUT_FIELDS, OWN_FIELDS } from "../core/state.js";
import { isWithin } from "./picture.js";

export const VERSION = 2;

const SMALLEST_PICTURE = 8;

/**
 * `x` is an input of either kind. What looks as uploads and samples do is a picture, and the rest is numbers.
 * @param {URLSearchParams} keys
 */
function nameInput(keys) {
  const text = keys.get("x");
  if (text === null) return;
  const x = INPUT_FIELDS.picture.read(text);
  const [channels, height, width] = shapeOf(x);
  const isPicture =
    [1, 3].includes(channels) &&
    height === width &&
    height >= SMALLEST_PICTURE &&
    x.flat(2).every(Number.isInteger) &&
    isWithin(x, Number(keys.get("top") ?? INPUT_FIELDS.top.initial));
  keys.set(isPicture ? "picture" : "numbers", text);
  if (!isPicture) keys.delete("top");
  else if (channels === 3 || keys.has("digit")) keys.set("mode", channels === 3 ? "colour" : "digit");
}

/** @param {URLSearchParams} keys */
function fromVersion1(keys) {
  // Every link that the page wrote has a `v`. One without was typed, and means today's example.
  const isBackpropExample =
    keys.has("v") && keys.get("view") === "backprop" && (keys.get("scene") ?? "example") === "example";
  const defaults = { bx: "4x4~1_2_0_1_0_1_3_1_2_1_0_2_1_0_1_1", target: "3x3~-1_7_1_2_-1_5_1_2_2" };
  for (const [key, text] of isBackpropExample ? Object.entries(defaults) : []) keys.set(key, keys.get(key) ?? text);

  // A lesson's link opened its stop, and the picture in it was the user's own.
  if (!keys.has("lesson") || keys.get("away") === "1") return;
  for (const key of keys.has("picture") ? Object.keys(OWN_FIELDS) : []) {
    if (keys.has(key)) keys.set(`my.${key}`, String(keys.get(key)));
  }
  for (const key of ["view", "scene"]) keys.delete(key);
}

/** @param {URLSearchParams} keys */
export const versionOf = (keys) => whole(1, 1, VERSION).read(keys.get("v") ?? "1");

/** @param {URLSearchParams} given */
export function migrated(given) {
  const keys = new URLSearchParams(given);
  nameInput(keys);
  if (versionOf(keys) === 1) fromVersion1(keys);
  // A stored link to Train that names no step means the first. The page itself always names it.
  if (keys.has("v") && keys.get("view") === "train" && !keys.has("step")) keys.set("step", "1");
  return keys;
}
