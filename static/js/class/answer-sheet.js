// What a student who follows the projector can say back, and what they are told about it.

import { t } from "../core/i18n.js";
import { say } from "../core/words.js";
import { wordsOf } from "../lessons/words.js";
import { parseNumber } from "../model/parse.js";
import { attemptNow } from "../ui/alert.js";
import { button, live, pressedWhen } from "../ui/controls/controls.js";
import { div, el, setAttribute, setText } from "../ui/dom.js";
import { askingBeat } from "./questions.js";
import { answerTo, isAsked } from "./seat.js";

/** @import { State } from "../core/state.js" */
/** @import { Words } from "../core/words.js" */
/** @import { Showing } from "../model/showing.js" */

/** @typedef {(value: number) => void} Give */

/** @param {State} state */
const answerIn = ({ seat }) => seat && answerTo(seat, seat.shown);

/** @param {boolean} isTyped */
function receipt(isTyped) {
  const line = el("p", { class: "receipt", role: "status", "data-testid": "receipt" });
  return live(line, (state) => {
    const answer = answerIn(state);
    const [hint, sent] = isTyped ? ["seat.type", "seat.sent.number"] : ["seat.choose", "seat.sent"];
    setText(line, answer ? t(answer.isPending ? "seat.sending" : sent, { value: answer.value }) : t(hint));
    setAttribute(line, "data-received", answer?.isPending === false);
  });
}

/**
 * @param {string[]} texts
 * @param {Give} give
 */
function choiceButtons(texts, give) {
  const choice = (/** @type {string} */ text, /** @type {number} */ place) =>
    pressedWhen(
      button(text, () => give(place), { class: "answer" }),
      (state) => answerIn(state)?.value === place,
    );
  return el("div", { "data-testid": "question" }, ...texts.map(choice));
}

/**
 * @param {State} state
 * @param {Give} give
 */
function numberForm(state, give) {
  // No `inputmode`, because an iPhone's number pads have no minus sign.
  const field = el("input", { type: "text", size: 8, enterkeyhint: "send", autocomplete: "off", placeholder: "?" });
  field.ariaLabel = t("quiz.yours");
  field.value = String(answerIn(state)?.value ?? "");
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (field.value.trim() && attemptNow(() => give(parseNumber(field.value)))) field.blur();
  };
  return el("form", { "data-testid": "question", onsubmit }, field, el("button", { class: "primary" }, t("seat.send")));
}

/**
 * @param {Showing} showing
 * @param {Give} give
 */
export function answerSheet(showing, give) {
  const { state, frame } = showing;
  const question = state.seat?.shown;
  if (!question || !isAsked(state.seat)) return undefined;
  const texts = askingBeat(showing)?.choices.map(({ text }) => wordsOf(text, state, frame.facts)) ?? [];
  const make = () =>
    div(
      "answer-sheet",
      question.choices ? choiceButtons(texts, give) : numberForm(state, give),
      receipt(!question.choices),
    );
  return { key: JSON.stringify([question.id, texts]), make };
}

/**
 * The caption, with a word first for a student whose answer was not counted.
 * @param {State} state
 * @param {Words} words
 * @returns {Words}
 */
export function classCaption(state, words) {
  // Next does not lead to the answer here.
  const said = [words]
    .flat()
    .map((part) => (part && Reflect.get(Object(part), "key") === "quiz.cell" ? say("seat.cell") : part));
  if (!state.seat?.shown?.revealed) return said;
  const answer = answerIn(state);
  if (!answer) return [say("seat.none"), ...said];
  if (!answer.isPending) return said;
  return answer.counted === null ? [say("seat.late"), ...said] : [...said, say("seat.late.change")];
}
