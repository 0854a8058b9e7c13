// The questions that a class has been asked, and how it answered. Words are kept unspelt, so either language can show them.

import { marked, textToEdit } from "../core/numbers.js";
import { say } from "../core/words.js";
import { files } from "../lessons/listing.js";
import { plainText, richText, textIn, verbatim } from "../lessons/text.js";
import { diagnosisOf } from "../model/mistakes.js";
import { isRight } from "../model/quiz.js";
import { askingBeat, stepQuestion } from "./questions.js";

/** @import { ClassTally, Mistakes } from "../core/wire.js" */
/** @import { Facts, Words } from "../core/words.js" */
/** @import { Choice } from "../lessons/format.js" */
/** @import { Text } from "../lessons/text.js" */
/** @import { Showing } from "../model/showing.js" */

/** @typedef {{ title: Text, stop: number, say: Text, choices: Choice[], facts: Facts }} FromLesson */
/** @typedef {{ view: string, step: number, ask: Words, answer: number }} FromStep */

/**
 * @typedef {object} Asked
 * @property {string} id
 * @property {FromLesson | FromStep} question
 * @property {Pick<ClassTally, "answered" | "counts" | "numbers">} tally
 * @property {Record<number, Mistakes>} mistakes Behind the commonest wrong numbers.
 */

/**
 * One choice, or one typed number.
 * @typedef {object} Answer
 * @property {string} text
 * @property {number} count
 * @property {boolean} isRight
 * @property {number} [number]
 * @property {Words} why
 */

const MOST_WRONG_NUMBERS = 3;

/**
 * @param {Showing} showing
 * @returns {Asked["question"]}
 */
function questionOn(showing) {
  const [{ state, at, frame }, beat] = [showing, askingBeat(showing)];
  if (!beat) return { view: state.view, step: at.index + 1, ask: [], answer: 0, ...stepQuestion(showing) };
  const title = files.get(state.lesson ?? "")?.title ?? "";
  return { title, stop: beat.number, say: beat.say, choices: beat.choices, facts: frame.facts };
}

/**
 * @param {string} id
 * @param {Showing} showing While the question is open.
 * @returns {Asked}
 */
export const newlyAsked = (id, showing) => ({
  id,
  question: questionOn(showing),
  tally: { answered: 0, counts: [], numbers: [] },
  mistakes: {},
});

/**
 * A server never loses an answer, except by forgetting the whole question. Phones then send theirs again if it is still
 * open, so adding the two tallies would count them twice. The fuller one stands.
 * @param {Asked} asked
 * @param {ClassTally} tally
 */
export function takeTally(asked, { answered, counts, numbers }) {
  if (answered >= asked.tally.answered) asked.tally = { answered, counts, numbers };
}

/**
 * Choices in their order. Numbers with the commonest first, and all that are right as one.
 * @param {Asked} asked
 * @param {string} lang
 * @returns {Answer[]}
 */
export function answersTo({ question, tally, mistakes }, lang) {
  if ("choices" in question) {
    return question.choices.map(({ text, wrong }, choice) => ({
      text: plainText(textIn(text, lang), question.facts),
      count: tally.counts[choice] ?? 0,
      isRight: !wrong,
      why: [],
    }));
  }
  const wrong = tally.numbers
    .filter(({ number }) => !isRight(number, question.answer))
    .map(({ number, count }) => ({
      text: textToEdit(number),
      count,
      isRight: false,
      number,
      why: diagnosisOf(mistakes[number], "guess"),
    }));
  const right = { text: marked(question.answer), count: tally.answered - countOf(wrong), isRight: true, why: [] };
  return [right, ...wrong].sort((a, b) => b.count - a.count);
}

/** @param {Answer[]} answers */
export const countOf = (answers) => answers.reduce((sum, { count }) => sum + count, 0);

/**
 * What the projector has room for: every choice, or the right number and the commonest wrong ones.
 * @param {Answer[]} answers
 */
export function commonest(answers) {
  const rare = answers.filter(({ number }) => number !== undefined).slice(MOST_WRONG_NUMBERS);
  return answers.filter((answer) => !rare.includes(answer));
}

/**
 * Where it was asked, and its words.
 * @param {Asked} asked
 * @param {string} lang
 * @returns {Words[]}
 */
export function headingOf({ question }, lang) {
  if ("ask" in question) {
    return [say("hosting.csv.step", { view: say(`view.${question.view}`), step: question.step }), question.ask];
  }
  const place = say("hosting.csv.stop", { title: verbatim(textIn(question.title, lang)), stop: question.stop });
  return [place, richText(textIn(question.say, lang), question.facts)];
}
