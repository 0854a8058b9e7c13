// The caption, and beside it whatever the user can say back: an answer, or "show me the lesson".

import { byId, div, el, setAttribute, setStyle } from "../core/dom.js";
import { say, sentences, t } from "../core/i18n.js";
import { isExact } from "../core/numbers.js";
import { store } from "../core/store.js";
import { attempt } from "../ui/alert.js";
import { button, typedNumber } from "../ui/controls.js";
import { largest, overflows } from "../ui/fit.js";
import { lessons } from "./navigation.js";

/** @import { Frame } from "../types.js" */
/** @import { State } from "../core/state.js" */

/**
 * @typedef {object} Narration
 * @property {string} caption
 * @property {{ key: string, make: () => Node[] }} [replies] Built again only when the key changes.
 */
/** @typedef {(state: State, frame: Frame) => Partial<Narration> | undefined} Narrator */

const SHRINK_STEPS = 6;

/** @type {Narrator} */
let teacher = () => undefined;
/** @type {{ step: number | null, value: number } | undefined} */
let guess;
let repliesKey = "";

/** Lets a lesson speak instead of the scene. @param {Narrator} narrator */
export function setTeacher(narrator) {
  teacher = narrator;
}

function answerForm() {
  const field = el("input", { type: "text", size: 6, "aria-label": t("quiz.yours"), placeholder: "?" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(async () => {
      guess = field.value.trim() ? { step: store.state.step, value: await typedNumber(field.value) } : undefined;
      store.set({ asking: false });
    });
  };
  return [
    el("form", { "data-testid": "question", onsubmit }, field, el("button", { class: "primary" }, t("quiz.show"))),
  ];
}

/** @type {Narrator} */
function quizmaster(state, { answer, question = "quiz.cell", caption, facts }) {
  if (answer === undefined) return undefined;
  if (state.asking) return { caption: t(question, facts), replies: { key: `quiz ${state.step}`, make: answerForm } };
  if (guess?.step !== state.step) guess = undefined;
  if (!guess) return undefined;
  // An answer that cannot be written in full is right to as many decimals as were typed.
  const decimals = isExact(answer) ? 6 : String(guess.value).split(".")[1]?.length || 2;
  const isRight = Math.abs(guess.value - answer) <= 0.5 / 10 ** decimals;
  return { caption: sentences(t(isRight ? "quiz.right" : "quiz.wrong", { guess: guess.value, answer }), caption) };
}

const OFFERED = "tanoji-lesson-offered";
let isNewcomer = false;
try {
  isNewcomer = !localStorage.getItem(OFFERED);
  localStorage.setItem(OFFERED, "1");
} catch {
  // Without storage there is no telling a first visit, so nothing is offered.
}

/** @type {Narrator} */
function host({ present, lesson }) {
  isNewcomer &&= !lesson;
  if (!isNewcomer || present) return undefined;
  const start = () => attempt(async () => (await lessons()).startLesson("window"));
  const dismiss = () => {
    isNewcomer = false;
    store.set({});
  };
  const make = () => [div("offer", button(t("offer"), start), button("×", dismiss, { "aria-label": t("close") }))];
  return { replies: { key: "offer", make } };
}

/** @param {State} state @param {Frame} frame */
export function narrate(state, frame) {
  const voices = [host, quizmaster, teacher].map((narrator) => narrator(state, frame));
  const { caption, replies } = /** @type {Narration} */ (Object.assign({ caption: frame.caption }, ...voices));
  const key = [replies?.key, state.lang].join();
  if (key !== repliesKey) byId("replies").replaceChildren(...(replies?.make() ?? []));
  repliesKey = key;
  const element = say(byId("caption"), caption);
  setAttribute(element, "aria-live", state.playing ? "off" : "polite");
}

/** A long caption gets smaller type rather than more room, so that the board above it stays still. */
export function fitCaption() {
  const element = byId("caption");
  largest(0, SHRINK_STEPS, (size) => {
    setStyle(element, { size: size / SHRINK_STEPS });
    return !overflows(element);
  });
}
