import assert from "node:assert/strict";
import { test } from "node:test";
import { range } from "../../static/js/core/arrays.js";
import {
  backward,
  forward,
  hasFinished,
  momentOf,
  quizToggled,
  showing,
  sought,
} from "../../static/js/model/stepping.js";
import { seeded } from "./random.js";
import { START } from "./stand-ins.js";
import { after } from "./states.js";

const TIMELINE = { count: 4, phases: 3 };

function placeOf(state, timeline = TIMELINE) {
  const { index, phase, asking } = momentOf(state, timeline);
  return `${index + 1}${asking ? "?" : `.${phase}`}`;
}

/** Every place that one key leads to. */
function walk(from, press, timeline = TIMELINE) {
  const next = after(from, press(from, timeline));
  const here = placeOf(from, timeline);
  return placeOf(next, timeline) === here ? here : `${here} ${walk(next, press, timeline)}`;
}

test("a press is one step, or in slow motion one phase, and stops at either end", () => {
  assert.equal(walk(START, forward), "1.2 2.2 3.2 4.2");
  assert.equal(walk({ ...START, step: 3, slow: true }, forward), "3.0 3.1 3.2 4.0 4.1 4.2");
  assert.equal(walk({ ...START, step: 2, slow: true, phase: 1 }, backward), "2.1 2.0 1.2 1.1 1.0");
});

test("Ask starts at the next step, and slow motion follows each answer", () => {
  const asked = (state) => after(state, quizToggled(state, TIMELINE));
  assert.equal(walk(asked({ ...START, step: 2 }), forward), "3? 3.2 4? 4.2");
  assert.equal(walk(asked({ ...START, step: 2, slow: true }), forward), "3? 3.0 3.1 3.2 4? 4.0 4.1 4.2");
  assert.equal(placeOf(asked(asked(START))), "2.2");
});

test("going back asks nothing, and a guess stays with its own step", () => {
  const guessed = { ...START, quiz: true, asking: true, step: 3, guess: 5 };
  assert.equal(walk(guessed, backward), "3? 2.2 1.2");
  const answered = after(guessed, forward(guessed, TIMELINE));
  assert.equal(answered.guess, 5);
  for (const press of [forward, backward]) assert.equal(after(answered, press(answered, TIMELINE)).guess, null);
});

test("a step chosen by hand shows its whole sum, unless results are to be asked for", () => {
  const slow = { ...START, slow: true };
  assert.equal(placeOf(after(slow, showing(slow, 2))), "3.2");
  assert.equal(placeOf(after(slow, sought(slow, TIMELINE, Infinity))), "4.2");
  assert.equal(placeOf(after(slow, { quiz: true }, (state) => showing(state, 2))), "3?");
});

test("skipping passes over blank steps, but never the last", () => {
  const timeline = { count: 6, blank: (step) => step !== 3 };
  const skip = (state) => forward(state, timeline, 1, true);
  assert.equal(walk(START, skip, timeline), "1.0 3.0 6.0");
});

test("from anywhere, many presses at once equal as many one by one, and Back undoes Next", () => {
  const { below } = seeded(1);
  for (let round = 0; round < 500; round++) {
    const timeline = { count: 1 + below(6), phases: 1 + below(5), start: 1 + below(3) };
    const state = { ...START, step: below(9) || null, phase: below(10), slow: !below(2) };
    const [presses, next] = [1 + below(12), (now) => forward(now, timeline)];
    const oneByOne = after(state, ...range(presses).map(() => next));
    assert.equal(placeOf(after(state, forward(state, timeline, presses)), timeline), placeOf(oneByOne, timeline));
    const again = after(state, next, (now) => (hasFinished(state, timeline) ? {} : backward(now, timeline)));
    assert.equal(placeOf(again, timeline), placeOf(state, timeline));
  }
});
