// Scenes without a browser: real traces from the real server, and what each describes.

import { VIEWS } from "../../static/js/core/contents.js";
import { loadText } from "../../static/js/core/i18n.js";
import { sceneOf } from "../../static/js/core/scenes.js";
import { INITIAL } from "../../static/js/core/state.js";
import { readLink } from "../../static/js/model/link.js";
import { described } from "../../static/js/model/showing.js";
import { loadView } from "../../static/js/views/index.js";

await Promise.all([...(process.env.VIEWS?.split(",") ?? VIEWS).map(loadView), loadText("en"), loadText("ja")]);

/** The state that a link opens, with some keys changed. */
export const stateOf = (link, changes = {}) => ({ ...INITIAL, ...readLink(`#v=2&${link}`).values, ...changes });

export const traceOf = (state) => sceneOf(state).load(state, new AbortController().signal);

/** Its `trace`, `timeline`, moment `at` and `frame`. */
export async function show(state) {
  const trace = await traceOf(state);
  return { state, trace, ...described(sceneOf(state), state, trace) };
}

/** The catalogue's texts that some words are made of, each with its facts. */
export const phrasesOf = (words) => [words].flat().filter((phrase) => phrase?.key);
