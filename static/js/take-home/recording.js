// Runs the real scenes, and notes every reply that a saved page can need. It starts from links, which hold no photo.

import { post, swapTransport } from "../core/api.js";
import { range, same } from "../core/arrays.js";
import { sceneOf } from "../core/scenes.js";
import { INITIAL } from "../core/state.js";
import { beatsOf } from "../lessons/beats.js";
import { checkedLesson } from "../lessons/format.js";
import { lessons, turnedTo } from "../lessons/stops.js";
import { readLink, viewOfLink } from "../model/link.js";
import { hasAllMaps, mistakesRequest } from "../model/mistakes.js";
import { needsOf, showingOf } from "../model/showing.js";
import { openModel } from "../ui/model-file.js";
import { loadView } from "../views/index.js";
import { keyOf, withoutWeights } from "./request-keys.js";

/** @import { Transport } from "../core/api.js" */
/** @import { State } from "../core/state.js" */
/** @import { LessonFile } from "../lessons/format.js" */
/** @import { Attempt } from "../model/marking.js" */

/**
 * @typedef {object} Subject
 * @property {string} link Where the file opens, with or without its "#".
 * @property {string} [title]
 * @property {{ id: string, file: LessonFile }} [lesson] All its stops are recorded.
 * @property {Attempt | null} [attempt] The answer in Check my answer.
 * @property {File[][]} [models] The files of each model of the user's that a link names.
 */

/**
 * @typedef {object} Notes
 * @property {string[]} models Their names.
 * @property {Record<string, string>} replies
 * @property {string[]} spare The keys of the replies that only other filters need.
 * @property {boolean} isPartial A model was too large to come whole, so each layer has the arithmetic of one map.
 */

/** @typedef {Omit<Subject, "models"> & Notes} Recording Plain JSON. */

class Recorder {
  /** @type {Record<string, string>} */
  replies = {};
  isPartial = false;
  #state = INITIAL;
  #diagnosesEachFilter = false;
  #wanted = new AbortController();
  #source = swapTransport((path, asking) => this.#note(path, asking));
  /** @type {Map<string, string>} */
  #heard = new Map();

  /** @type {Transport} */
  #note = async (path, asking) => {
    if (!path.startsWith("api/")) return this.#source(path, asking); // every saved page has the data files
    const key = keyOf(path, asking.body, this.#state);
    const text = this.#heard.get(key) ?? (await this.#source(path, asking));
    if (text.includes('"model_forgotten"')) this.#heard.clear();
    else this.#heard.set(key, text);
    this.replies[key] = withoutWeights(path, text);
    return text;
  };

  /**
   * @param {State} state
   * @returns {Promise<number>} How many steps it has.
   */
  async #load(state) {
    this.#state = state;
    const scene = sceneOf(state);
    const trace = await scene.load(state, this.#wanted.signal);
    this.isPartial ||= Boolean(trace?.focus);
    if (state.attempt) await this.#diagnose({ ...state, loaded: { scene, needs: needsOf(state), trace } });
    return scene.timeline(state, trace).count;
  }

  /**
   * Asks what the page will ask about a wrong answer.
   * @param {State} state
   */
  async #diagnose(state) {
    const showing = showingOf(state);
    const request = showing && mistakesRequest(showing);
    this.#diagnosesEachFilter = Boolean(showing && !hasAllMaps(showing.frame));
    if (request) await post("mistakes", request);
  }

  /**
   * Train and a large model ask again as they step.
   * @param {State} state
   */
  async everyStep(state) {
    let [count, needs] = [await this.#load(state), needsOf(state)];
    for (let step = 1; step <= count; step++) {
      const stepped = { ...state, step };
      if (same(needs, needsOf(stepped))) continue;
      [count, needs] = [await this.#load(stepped), needsOf(stepped)];
    }
  }

  /** @param {State} state */
  async everyFilter(state) {
    for (const filter of range(state.w.length)) {
      const other = { ...state, filter };
      if (this.#diagnosesEachFilter || !same(needsOf(state), needsOf(other))) await this.everyStep(other);
    }
  }

  stop() {
    this.#wanted.abort();
    swapTransport(this.#source);
  }
}

/**
 * @param {Subject} subject
 * @returns {Promise<State[]>}
 */
async function statesOf({ link, lesson, attempt = null }) {
  if (!lesson) {
    await loadView(viewOfLink(link));
    return [{ ...INITIAL, ...readLink(link).values, attempt }];
  }
  const beats = await beatsOf(await checkedLesson(lesson.file));
  lessons.set(lesson.id, beats);
  return beats.map((_, beat) => ({ ...INITIAL, ...turnedTo(INITIAL, lesson.id, beat + 1) }));
}

/**
 * Train and Network keep their last replies, so this needs modules that nothing else has used: see `recordApart`.
 * @param {Subject} subject
 * @param {(share: number) => void} [tell] How much is done.
 * @returns {Promise<Recording>}
 */
export async function record({ models = [], ...subject }, tell = () => {}) {
  const link = subject.link.replace(/^#?/, "#");
  const recorder = new Recorder();
  try {
    for (const files of models) await openModel(files);
    const states = await statesOf({ ...subject, link });
    for (const [done, state] of states.entries()) {
      await recorder.everyStep(state);
      tell((done + 1) / states.length);
    }
    const essential = new Set(Object.keys(recorder.replies));
    for (const state of states) await recorder.everyFilter(state);
    const { replies, isPartial } = recorder;
    const spare = Object.keys(replies).filter((key) => !essential.has(key));
    return { ...subject, link, models: models.map(([{ name }]) => name), replies, spare, isPartial };
  } finally {
    recorder.stop();
  }
}
