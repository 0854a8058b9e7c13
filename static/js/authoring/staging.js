// What a stop holds of a scene, and which of its parts it shows.

import { same } from "../core/arrays.js";
import { PANEL_PIECES } from "../lessons/parts.js";
import { inputOf } from "../model/layer.js";
import { scenePairs } from "../model/link.js";
import { VERSION } from "../model/migrations.js";
import { modelKeyIn } from "../take-home/subjects.js";

/** @import { State } from "../core/state.js" */
/** @import { Stop } from "../lessons/format.js" */

/** @typedef {Pick<Stop, "show" | "hide" | "spot" | "grow">} Staging */
/** @typedef {{ name: string, around: string[] }} Part `around` are the parts that it lies in. */

/** @type {Staging} */
export const WHOLE_SCENE = { show: undefined, hide: undefined, spot: undefined, grow: undefined };

/** @param {State} state */
export const linkFor = (state) => [`v=${VERSION}`, ...scenePairs(state)].join("&");

/**
 * What a lesson's file cannot hold of a scene, as the last word of a catalogue key.
 * @param {State} state
 */
export function leftOut(state) {
  if (modelKeyIn(state)) return "model";
  if (state.attempt) return "answer";
  return state.original && !state.original.given && !state.original.strokes ? "photo" : undefined;
}

/**
 * The keys that put a stop on another scene. Whatever still makes sense there stays.
 * @param {Stop} stop
 * @param {State} was The stop's own scene.
 * @param {State} now
 * @returns {Partial<Stop>}
 */
export function restaged({ ask, from, sample, own }, was, now) {
  const isElsewhere = was.view !== now.view || was.scene !== now.scene;
  const hasSameInput = same(inputOf(was), inputOf(now));
  // A question on a scene of its own took its picture and its parts from the stop.
  const question = ask?.link ? { sample, own, ...ask } : ask && isElsewhere ? { ...ask, ...WHOLE_SCENE } : ask;
  return {
    link: linkFor(now),
    from: !isElsewhere && from !== undefined && from < (now.step ?? 0) ? from : undefined,
    ask: question && JSON.parse(JSON.stringify(question)),
    ...(isElsewhere && WHOLE_SCENE),
    ...(!hasSameInput && { sample: undefined, own: undefined }),
  };
}

/** @param {string[]} show */
const inPieces = (show) => show.flatMap((name) => (name === "panel" ? PANEL_PIECES : [name]));

/**
 * @param {Staging} staging
 * @param {Part} part
 */
export function isShown({ show, hide = [] }, { name, around }) {
  const path = [...around, name];
  if (!show || name === "code") return true;
  return !path.some((part) => hide.includes(part)) && inPieces(path).some((part) => inPieces(show).includes(part));
}

/**
 * The first part to be chosen is shown alone. After that each press adds a part, or takes it away.
 * @param {Staging} staging
 * @param {Part} part
 * @returns {Staging}
 */
function toggled(staging, part) {
  const { name, around } = part;
  const others = (/** @type {string[]} */ names) => names.filter((other) => !inPieces([name]).includes(other));
  const [show, hide] = [others(inPieces(staging.show ?? [])), others(staging.hide ?? [])];
  const isInShown = around.some((outer) => show.includes(outer));
  const goes = Boolean(staging.show) && isShown(staging, part);
  if (goes && isInShown) hide.push(name);
  if (!goes && !isInShown) show.push(name);
  return {
    show: show.length ? show : undefined,
    hide: show.length && hide.length ? hide : undefined,
  };
}

/**
 * A stop does not point at a part that it leaves out.
 * @param {Staging} staging
 * @param {Part[]} parts All of the scene's.
 * @param {Part} part
 * @returns {Staging}
 */
export function withPartToggled(staging, parts, part) {
  const next = toggled(staging, part);
  const holdsSpot = ({ name, around } = part) => [...around, name].includes(staging.spot ?? "");
  const spotted = parts.filter(holdsSpot);
  const isLost = spotted.length > 0 && !spotted.some((inner) => isShown(next, inner));
  return isLost ? { ...next, spot: undefined, grow: undefined } : next;
}
