// Lessons: data files that put the real views through a series of scenes. docs/architecture.md has their format.

import { leaveInHistory } from "../core/address.js";
import { dataFile } from "../core/api.js";
import { clamp, same } from "../core/arrays.js";
import { div, el, prefersStillness } from "../core/dom.js";
import { fillIn, loadText, sentences, t } from "../core/i18n.js";
import { layerFor } from "../core/layer.js";
import { readLink, viewOfLink } from "../core/link.js";
import { play, player } from "../core/player.js";
import { LESSONS, only, PAGE_FIELDS, SCENE_FIELDS } from "../core/state.js";
import { store } from "../core/store.js";
import { attempt } from "../ui/alert.js";
import { button } from "../ui/controls.js";
import { isPhone } from "../ui/fit.js";
import { menuItem } from "../ui/menu.js";
import { sample } from "../ui/samples.js";
import { setTeacher } from "./narration.js";
import { go, loadView } from "./navigation.js";

/** @import { Facts } from "../types.js" */
/** @import { State, Target } from "../core/state.js" */
/** @import { Patch } from "../core/store.js" */
/** @import { Narration } from "./narration.js" */

/** @typedef {string | Record<string, string>} Text One for each language, or one for both. */
/** @typedef {{ link: string, sample?: string, own?: boolean, pick?: Target, spot?: string, from?: number }} Setup */
/** @typedef {Partial<Setup> & { say: Text, choices: { text: Text, wrong?: Text }[] }} Question */
/** @typedef {Setup & { say: Text, ask?: Question }} Stop */
/** @typedef {Stop & { kind: "tell" | "ask" | "end" }} Beat One press: a question takes two, and the end takes one. */

const RUN_SECONDS = { least: 2, most: 7, aStep: 0.35 };
const PICTURE_KEYS = { x: true, top: true, digit: true, original: true };
// These may change without the scene ceasing to be the stop's own.
const FREE_KEYS = ["code", "skip", "phase"];

/** @type {Map<string, Beat[]>} */
const beatsOf = new Map();
/** The latest stop asked for, which may still be loading. */
let wanted = { lesson: "", stop: 1 };
/** @type {Patch} */
let applied = {};
/** The user's own picture, kept while a lesson shows others. @type {Partial<State>} */
let own = {};
/** @type {{ stop: number, choice: number } | undefined} */
let answered;

const loadWords = () => Promise.all(["en", "ja"].map((lang) => loadText(lang, "lessons")));

/** @param {string} lesson */
async function loadBeats(lesson) {
  /** @type {[{ stops: Stop[] }, unknown]} */
  const [{ stops }] = await Promise.all([dataFile(`lessons/${lesson}.json`), loadWords()]);
  /** @type {Beat[]} */
  const beats = [];
  for (const stop of stops) {
    // A question is asked on the stop's own scene with its result hidden, unless it names another.
    if (stop.ask) beats.push({ ...stop, link: `${stop.link}&asking=1`, from: undefined, ...stop.ask, kind: "ask" });
    beats.push({ ...stop, kind: "tell" });
  }
  beats.push({ ...stops[stops.length - 1], ask: undefined, spot: undefined, from: undefined, kind: "end" });
  beatsOf.set(lesson, beats);
  return beats;
}

/** @param {Beat} beat @returns {Promise<Patch>} */
async function sceneOf(beat) {
  const link = `#${beat.link}`;
  await loadView(viewOfLink(link), store.state.lang);
  const linked = Object.entries(readLink(link)).filter(([key]) => !(key in PAGE_FIELDS));
  const scene = /** @type {State} */ ({ digit: null, ...Object.fromEntries(linked), pick: beat.pick ?? null });
  const picture = beat.own ? own : beat.sample ? await sample(beat.sample) : {};
  return { ...scene, ...picture, ...layerFor(scene, { ...scene, ...picture }.x) };
}

/** @param {string} lesson @param {number} stop @param {Patch} [page] */
async function show(lesson, stop, isForward = false, page = {}) {
  const turn = { lesson, stop };
  wanted = turn;
  const beats = await loadBeats(lesson);
  turn.stop = clamp(stop, 1, beats.length);
  const beat = beats[turn.stop - 1];
  const scene = await sceneOf(beat);
  if (wanted !== turn) return;
  const from = isForward && !prefersStillness() ? beat.from : undefined;
  applied = scene;
  await go({ ...scene, step: from ?? scene.step, ...page, ...turn, away: false }, true);
  if (isPhone()) document.querySelector(".spotlit")?.scrollIntoView({ block: "nearest" });
  if (from === undefined || wanted !== turn) return;
  const last = scene.step ?? from;
  play(last, clamp((last - from) * RUN_SECONDS.aStep, RUN_SECONDS.least, RUN_SECONDS.most));
}

/** A picture that no stop put there is the user's own. @param {string} lesson @param {number} stop */
function turnTo(lesson, stop, isForward = false) {
  if (applied.x !== store.state.x) own = only(store.state, PICTURE_KEYS);
  attempt(() => show(lesson, stop, isForward));
}

/** @param {string} lesson */
export function startLesson(lesson) {
  leaveInHistory();
  store.edit({}); // Undo brings back the scene from before the lesson
  turnTo(lesson, 1, true);
}

/** @param {Partial<State>} linked The values of a link that names a lesson. */
export async function openLesson(linked) {
  const [lesson, stop] = [linked.lesson ?? LESSONS[0], linked.stop ?? 1];
  own = only(linked, PICTURE_KEYS);
  if (!linked.away) return show(lesson, stop, false, only(linked, PAGE_FIELDS));
  wanted = { lesson, stop };
  await loadBeats(lesson);
  return go(linked, true);
}

export async function lessonMenu() {
  await loadWords();
  return LESSONS.map((lesson, index) => {
    const name = `${index + 1}. ${t(`lesson.${lesson}`)}`;
    const chosen = (/** @type {State} */ state) => state.lesson === lesson;
    return menuItem({ name, about: t(`lesson.${lesson}.about`), chosen }, () => startLesson(lesson));
  });
}

const lengthOf = (/** @type {string} */ lesson) => beatsOf.get(lesson)?.length ?? Infinity;
const neighbour = (/** @type {number} */ offset) => LESSONS[LESSONS.indexOf(wanted.lesson) + offset];

/** Past either end of a lesson lies its neighbour, so that two keys carry a whole lecture. @param {1 | -1} by */
function move(by) {
  const { lesson, stop } = wanted;
  if (stop + by >= 1 && stop + by <= lengthOf(lesson)) turnTo(lesson, stop + by, by > 0);
  else if (neighbour(by)) turnTo(neighbour(by), by > 0 ? 1 : Infinity, by > 0);
}

/** @type {import("../core/player.js").Transport} */
const guide = {
  next() {
    const isRunning = store.state.playing && beatsOf.get(wanted.lesson)?.[wanted.stop - 1].from !== undefined;
    if (isRunning) store.set({ playing: false, step: applied.step });
    else move(1);
  },
  back: () => move(-1),
  seek: (stop) => turnTo(wanted.lesson, stop),
  position: () => ({ at: store.state.stop, count: lengthOf(store.state.lesson ?? ""), unit: "lesson.unit" }),
};

/** Once the user changes the scene, the stop's words may no longer be true of it.
 * @param {State & Patch} state @param {Beat} beat */
function isAsWritten(state, beat) {
  const isFree = (/** @type {string} */ key) =>
    FREE_KEYS.includes(key) ||
    (key === "step" && (applied.step === null || (beat.from !== undefined && state.playing))) ||
    (beat.own && (key in PICTURE_KEYS || key === "w"));
  return Object.entries(applied).every(([key, value]) => isFree(key) || same(value, state[key]));
}

const leave = () => store.set({ lesson: null, stop: 1, away: false, asking: false });

/** A picture that the user brought comes back. */
function finish() {
  leave();
  if (own.x && !same(own.x, SCENE_FIELDS.x.initial))
    store.edit({ ...own, ...layerFor(store.state, own.x), step: null, code: false });
}

/** @param {State} state @param {Beat} beat @param {Facts} facts @returns {Narration} */
function narration({ lang, stop }, beat, facts) {
  const words = (/** @type {Text} */ text) => fillIn(typeof text === "string" ? text : text[lang], facts);
  const choices = beat.ask?.choices ?? [];
  const hooked = (/** @type {string} */ name, /** @type {Node[]} */ ...parts) => [
    el("div", { "data-testid": name }, ...parts),
  ];
  if (beat.kind === "end") {
    const following = neighbour(1);
    const caption = t("lesson.end", { name: t(`lesson.${wanted.lesson}`) });
    const onward = following ? t("lesson.onward", { name: t(`lesson.${following}`) }) : t("lesson.last");
    const make = () => hooked("lesson-end", button(t("lesson.leave"), finish, { class: "primary" }));
    return { caption: sentences(caption, onward), replies: { key: "end", make } };
  }
  if (beat.kind === "ask") {
    const answer = (/** @type {number} */ choice) => {
      answered = { stop: stop + 1, choice };
      move(1);
    };
    const make = () =>
      hooked(
        "question",
        ...choices.map(({ text }, choice) => button(words(text), () => answer(choice), { class: "answer" })),
      );
    return { caption: words(beat.say), replies: { key: `${wanted.lesson} ${stop}`, make } };
  }
  if (answered?.stop !== stop) answered = undefined;
  const wrong = answered && choices[answered.choice]?.wrong;
  const verdict = answered && (wrong ? sentences(t("lesson.wrong"), words(wrong)) : t("lesson.right"));
  const make = () => [button(t("lesson.try"), () => store.set({ away: true, playing: false }), { class: "quiet" })];
  return { caption: sentences(verdict, words(beat.say)), replies: { key: "try", make } };
}

const comeBack = () => [
  div(
    "offer",
    button(t("lesson.return"), () => turnTo(wanted.lesson, wanted.stop)),
    button("×", leave, { "aria-label": t("lesson.leave") }),
  ),
];

setTeacher((state, frame) => {
  const beat = beatsOf.get(state.lesson ?? "")?.[state.stop - 1];
  const speaks = beat && !state.away && isAsWritten(state, beat);
  player.handTo(beat && !state.away ? guide : null);
  for (const element of document.querySelectorAll("[data-part]")) {
    element.classList.toggle("spotlit", Boolean(speaks) && element.getAttribute("data-part") === beat?.spot);
  }
  if (speaks) return narration(state, beat, frame.facts);
  // While a free question is open, its answer box stays.
  return beat && !(state.quiz && state.asking) ? { replies: { key: "return", make: comeBack } } : undefined;
});
