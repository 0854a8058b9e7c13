import assert from "node:assert/strict";
import { test } from "node:test";
import { guessVerdict, isRight, sceneCaption } from "../../static/js/model/quiz.js";

for (const [guess, answer, verdict] of [
  [18, 18, true],
  [-18, 18, false],
  [0.3, 0.1 + 0.2, true],
  [2, 2.4, false],
  [0.06, 0.0625, false],
  [1 / 3, 1 / 3, true],
  [0.33, 1 / 3, true],
  [0.34, 1 / 3, false],
  [0.667, 2 / 3, true],
  [1, 2 / 3, false],
  [1, 0.99999, true],
]) {
  test(`${guess} for ${answer} is ${verdict ? "right" : "wrong"}`, () => assert.equal(isRight(guess, answer), verdict));
}

test("the caption asks, then judges the guess if there was one", () => {
  const frame = { caption: "why", question: { ask: "what?", answer: 7 } };
  const said = (asking, guess) => [sceneCaption({ state: { guess }, at: { asking }, frame })].flat();
  assert.deepEqual(said(true, 7), ["what?"]);
  assert.deepEqual(said(false, null), ["why"]);
  assert.deepEqual(said(false, 7), [{ key: "quiz.right", facts: { guess: 7, answer: 7 } }, "why"]);
  assert.deepEqual(said(false, 0), [{ key: "quiz.wrong", facts: { guess: 0, answer: 7 } }, "why"]);
});

test("only an answered guess gets a verdict", () => {
  const verdict = (asking, guess) =>
    guessVerdict({ state: { guess }, at: { asking }, frame: { question: { answer: 7 } } });
  assert.deepEqual(
    [verdict(true, 7), verdict(false, null), verdict(false, 7), verdict(false, 0)],
    [undefined, undefined, "right", "wrong"],
  );
});
