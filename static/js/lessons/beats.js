// From a lesson's file to its beats. Every view that it visits is loaded too, so that no press waits for code.

import { sceneOf } from "../core/scenes.js";
import { only, SCENE_FIELDS } from "../core/state.js";
import { readLink, viewOfLink } from "../model/link.js";
import { sample } from "../model/samples.js";
import { loadView } from "../views/index.js";

/** @import { State } from "../core/state.js" */
/** @import { LessonFile, Staging, Stop } from "./format.js" */
/** @import { Beat } from "./stops.js" */

/**
 * @param {Staging} staging
 * @param {Pick<Beat, "kind" | "choices" | "number">} role
 * @returns {Promise<Beat>}
 */
async function beatFrom({ link, say, own, show, hide, spot, grow, from, sample: name }, role) {
  await loadView(viewOfLink(`#${link}`));
  const { values } = readLink(`#${link}`);
  const scene = only(values, { view: true, scene: true, ...SCENE_FIELDS, ...sceneOf(values).fields });
  const setup = /** @type {State} */ ({ ...scene, ...(name && (await sample(name))) });
  return { ...role, say, setup, own, show, hide, spot, grow, from };
}

/**
 * A question is asked on the stop's own scene with its results hidden, unless it names another.
 * @param {Stop} stop
 * @param {number} index
 */
function beatsFrom({ ask, ...stop }, index) {
  const role = { choices: ask?.choices ?? [], number: index + 1 };
  const question =
    ask && beatFrom({ ...stop, link: `${stop.link}&asking=1`, from: undefined, ...ask }, { ...role, kind: "ask" });
  return [...(question ? [question] : []), beatFrom(stop, { ...role, kind: "tell" })];
}

/** @param {LessonFile} file */
export function beatsOf({ stops }) {
  const last = { ...stops[stops.length - 1], show: undefined, spot: undefined, from: undefined };
  return Promise.all([...stops.flatMap(beatsFrom), beatFrom(last, { kind: "end", choices: [], number: stops.length })]);
}
