// From a lesson's file to its beats. Every view that it visits is loaded too, so that no press waits for code.

import { sceneOf } from "../core/scenes.js";
import { only, SCENE_FIELDS } from "../core/state.js";
import { readLink, viewOfLink } from "../model/link.js";
import { sample } from "../model/samples.js";
import { loadView } from "../views/index.js";

/** @import { State } from "../core/state.js" */
/** @import { Choice, LessonFile, Staging, Stop } from "./format.js" */
/** @import { Beat } from "./stops.js" */

/**
 * @param {Staging} staging
 * @param {Beat["kind"]} kind
 * @param {Choice[]} choices
 * @returns {Promise<Beat>}
 */
async function beatFrom({ link, say, own, show, hide, spot, grow, from, sample: name }, kind, choices = []) {
  await loadView(viewOfLink(`#${link}`));
  const { values } = readLink(`#${link}`);
  const scene = only(values, { view: true, scene: true, ...SCENE_FIELDS, ...sceneOf(values).fields });
  const setup = /** @type {State} */ ({ ...scene, ...(name && (await sample(name))) });
  return { kind, say, choices, setup, own, show, hide, spot, grow, from };
}

/**
 * A question is asked on the stop's own scene with its results hidden, unless it names another.
 * @param {Stop} stop
 */
function beatsFrom({ ask, ...stop }) {
  const question =
    ask && beatFrom({ ...stop, link: `${stop.link}&asking=1`, from: undefined, ...ask }, "ask", ask.choices);
  return [...(question ? [question] : []), beatFrom(stop, "tell", ask?.choices)];
}

/** @param {LessonFile} file */
export function beatsOf({ stops }) {
  const last = { ...stops[stops.length - 1], show: undefined, spot: undefined, from: undefined };
  return Promise.all([...stops.flatMap(beatsFrom), beatFrom(last, "end")]);
}
