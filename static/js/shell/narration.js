// The caption, and beside it whatever the user can say back: an answer, or "show me the lesson".

import { t } from "../core/i18n.js";
import { largest } from "../core/search.js";
import { browserStorage } from "../core/storage.js";
import { store } from "../core/store.js";
import { IS_EMBEDDED, IS_SAVED } from "../core/surroundings.js";
import { answer, guide, leaveLesson, startLesson } from "../lessons/guide.js";
import { areaOf, showsInPanel } from "../lessons/parts.js";
import { stagedBeat } from "../lessons/stops.js";
import { lessonCaption, lessonVerdict, narratedBeat, wordsOf } from "../lessons/words.js";
import { diagnosisOf } from "../model/mistakes.js";
import { parseNumber } from "../model/parse.js";
import { guessVerdict, sceneCaption } from "../model/quiz.js";
import { attemptNow } from "../ui/alert.js";
import { button } from "../ui/controls/controls.js";
import { byId, div, el, setAttribute, setStyle } from "../ui/dom.js";
import { overflows } from "../ui/fit.js";
import { setRichText } from "../ui/rich-text.js";
import { followedClass } from "./class-following.js";

/** @import { Mistakes } from "../core/wire.js" */
/** @import { Beat } from "../lessons/stops.js" */
/** @import { Showing } from "../model/showing.js" */

/** @typedef {{ key: string, make: () => Node }} Replies Built again only when the key changes. */

const SHRINK_STEPS = 6;
const DOUBLE_TAP_MS = 500;
const OFFERED = "tanoji-lesson-offered";

/** Whether the page has anywhere to go after a lesson. */
const CAN_LEAVE = !IS_SAVED && !IS_EMBEDDED;

let repliesKey = "";
let answeredAt = -Infinity;

/**
 * The second half of a double tap must not press whatever takes an answer's place.
 * @param {string} label
 * @param {() => unknown} press
 * @param {string} kind
 */
const lessonButton = (label, press, kind) =>
  button(label, (event) => event.timeStamp - answeredAt > DOUBLE_TAP_MS && press(), { class: kind });

function answerForm() {
  const field = el("input", { type: "text", size: 6, "aria-label": t("quiz.yours"), placeholder: "?" });
  const guess = () => (field.value.trim() ? parseNumber(field.value) : null);
  // Next shows the result too, and must find the guess there.
  field.onchange = () => store.state.asking && attemptNow(() => store.set({ guess: guess() }));
  // Enter presses the button too. A sandboxed frame would never submit the form.
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    attemptNow(() => store.set({ guess: guess(), asking: false }));
  };
  return el("form", { "data-testid": "question" }, field, el("button", { class: "primary", onclick }, t("quiz.show")));
}

/**
 * @param {string} label
 * @param {() => unknown} accept
 * @param {string} refusal
 * @param {() => unknown} refuse
 */
const offer = (label, accept, refusal, refuse) =>
  div("offer", button(label, accept), button("×", refuse, { "aria-label": refusal }));

/**
 * @param {Showing} showing
 * @param {Beat} beat
 */
function beatReplies({ state, frame }, beat) {
  const tryIt = () => store.set({ ...(store.state.lesson ? { away: true } : { rehearsed: null }), playing: false });
  if (beat.kind === "tell") return lessonButton(t("lesson.try"), tryIt, "quiet");
  if (beat.kind === "end") {
    const [label, press] = CAN_LEAVE ? ["lesson.leave", leaveLesson] : ["lesson.again", () => guide.seek(1)];
    return el("div", { "data-testid": "lesson-end" }, lessonButton(t(label), press, "primary"));
  }
  const choose = (/** @type {number} */ choice) => {
    if (store.state.stop !== state.stop) return; // it is answered, and the next stop is on its way
    answeredAt = performance.now();
    answer(choice);
  };
  const choices = beat.choices.map(({ text }, choice) =>
    lessonButton(wordsOf(text, state, frame.facts), () => choose(choice), "answer"),
  );
  return el("div", { "data-testid": "question" }, ...choices);
}

/**
 * @param {Showing} showing
 * @param {Beat | undefined} beat
 * @returns {Replies | undefined}
 */
function repliesTo(showing, beat) {
  const { lesson, stop, quiz, isNewcomer, present } = showing.state;
  const followed = followedClass();
  // The lecturer leads, so of the usual replies only Try it is left.
  if (followed && beat?.kind !== "tell") return followed.classReplies(showing);
  const question = JSON.stringify([lesson, stop, beat?.choices, beat?.kind === "ask" && showing.frame.facts]);
  if (beat) return { key: beat.kind === "ask" ? question : beat.kind, make: () => beatReplies(showing, beat) };
  if (showing.at.asking && (quiz || !lesson)) return { key: `quiz ${showing.at.index}`, make: answerForm };
  if (lesson) {
    const comeBack = () => guide.seek(store.state.stop);
    // It takes the room that Try it did, so that the board stays still under a finger.
    if (!CAN_LEAVE || stagedBeat(showing.state)?.kind === "tell")
      return { key: "quiet return", make: () => button(t("lesson.return"), comeBack, { class: "quiet" }) };
    return { key: "return", make: () => offer(t("lesson.return"), comeBack, t("lesson.leave"), leaveLesson) };
  }
  if (!isNewcomer || present) return undefined;
  const dismiss = () => store.set({ isNewcomer: false });
  return { key: "offer", make: () => offer(t("offer"), () => [dismiss(), startLesson("window")], t("close"), dismiss) };
}

/**
 * @param {Showing} showing
 * @param {Mistakes | undefined} found
 */
export function narrate(showing, found) {
  const { state, frame } = showing;
  const beat = narratedBeat(showing);
  const replies = repliesTo(showing, beat);
  const key = [replies?.key, state.lang].join();
  if (key !== repliesKey) byId("replies").replaceChildren(...(replies ? [replies.make()] : []));
  repliesKey = key;
  const words = beat ? lessonCaption(state, beat, frame.facts) : sceneCaption(showing, diagnosisOf(found, "guess"));
  setRichText(byId("caption"), followedClass()?.classCaption(state, words) ?? words);
  setAttribute(byId("caption"), "aria-live", state.playing ? "off" : "polite");
  setAttribute(byId("caption"), "data-verdict", beat ? lessonVerdict(state, beat) : guessVerdict(showing));
  const staged = stagedBeat(state);
  setAttribute(byId("desk"), "data-subject", staged && areaOf(staged));
  setAttribute(byId("desk"), "data-without-sum", staged && !showsInPanel(staged, "sum"));
  for (const part of document.querySelectorAll(beat ? "[data-part]" : ".spotlit")) {
    part.classList.toggle("spotlit", part.getAttribute("data-part") === beat?.spot);
  }
}

/** A long caption gets smaller type rather than more room, so that the board above it stays still. */
export function fitCaption() {
  const element = byId("caption");
  largest(0, SHRINK_STEPS, (size) => {
    setStyle(element, { size: size / SHRINK_STEPS });
    return !overflows(element);
  });
}

/** The first lesson is offered once. Without storage there is no telling a first visit, so it is not offered. */
export function isFirstVisit() {
  const isFirst = CAN_LEAVE && !browserStorage.text(OFFERED) && browserStorage.setText(OFFERED, "1");
  return isFirst && !location.hash.includes("lesson=");
}
