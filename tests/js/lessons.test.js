import assert from "node:assert/strict";
import { test } from "node:test";
import { matrix, times } from "../../static/js/core/arrays.js";
import { spell } from "../../static/js/core/i18n.js";
import { sceneOf } from "../../static/js/core/scenes.js";
import { INITIAL, NOTHING_OWN, only } from "../../static/js/core/state.js";
import { store } from "../../static/js/core/store.js";
import { loadLesson } from "../../static/js/lessons/loading.js";
import { opened, replacesWork } from "../../static/js/lessons/opening.js";
import { asTaught, partOf } from "../../static/js/lessons/parts.js";
import { listedLessons } from "../../static/js/lessons/shelf.js";
import {
  lessonLeft,
  lessons,
  linkOf,
  restingPick,
  speakingBeat,
  stopBeside,
  turnedTo,
} from "../../static/js/lessons/stops.js";
import { lessonCaption, narratedBeat, wordsOf } from "../../static/js/lessons/words.js";
import { everyFigure } from "../../static/js/model/figures.js";
import { readLink, scenePairs, writeLink } from "../../static/js/model/link.js";
import { goneTo } from "../../static/js/model/navigation.js";
import { withPicture } from "../../static/js/model/picture.js";
import { showingOf } from "../../static/js/model/showing.js";
import { show, stateOf } from "./scenes.js";
import { after } from "./states.js";

const LESSONS = listedLessons().map(({ id }) => id);
await Promise.all(LESSONS.map(loadLesson));

const START = stateOf("view=conv");
const UPLOAD = { picture: [matrix(14, 14, (_, column) => 16 * (column === 7))], top: 16, mode: "digit", digit: null };
const uploading = (state) => withPicture(state, { ...UPLOAD, original: { copy: "photo" } });
const at = (lesson, stop) => (state) => turnedTo(state, lesson, stop);
const reloaded = (state) => opened(INITIAL, readLink(linkOf(state)));

function partsOf({ state, frame: { board, sheet, code } }) {
  const onBoard = everyFigure(board).map(partOf);
  const inPanel = sheet
    ? [
        "panel",
        sheet.lines({ columns: 0, length: 2 }).length && "sum",
        sheet.strip && "row",
        sheet.activation && "activation",
      ]
    : [];
  return [...onBoard, ...inPanel, state.code && code && "code"];
}

function checkParts(shown, { show, hide = [], spot }) {
  const drawn = partsOf(asTaught(shown));
  assert.ok(!show || !spot || show.includes(spot) || show.includes("panel"), `"${spot}" is not among the parts`);
  for (const part of hide) assert.ok(!drawn.includes(part), `"${part}" is still drawn`);
  for (const part of [...(show ?? []), spot].filter(Boolean)) assert.ok(drawn.includes(part), `no "${part}" is drawn`);
}

function checkWords(state, beat, facts) {
  for (const lang of ["ja", "en"]) {
    store.set({ lang });
    const inLanguage = { ...state, lang };
    const choices = beat.kind === "ask" ? beat.choices.map(({ text }) => wordsOf(text, inLanguage, facts)) : [];
    const guesses = [null, ...(beat.kind === "tell" ? beat.choices.keys() : [])];
    const captions = guesses.map((choice) => spell(lessonCaption({ ...inLanguage, choice }, beat, facts)));
    for (const text of [...choices, ...captions]) assert.doesNotMatch(text, /^$|[{}]|NaN|undefined|\[object/);
    assert.equal(new Set(choices).size, choices.length, "no two choices are alike");
  }
}

for (const lesson of LESSONS) {
  test(`${lesson} has 10 to 25 presses, and at least two questions with one right answer`, () => {
    const [beats, questions] = [lessons.get(lesson), lessons.get(lesson).filter(({ kind }) => kind === "ask")];
    assert.ok(beats.length >= 10 && beats.length <= 25 && questions.length >= 2);
    for (const { choices } of questions) assert.equal(choices.filter(({ wrong }) => !wrong).length, 1);
  });

  for (const [index, beat] of lessons.get(lesson).entries()) {
    test(`${lesson}, stop ${index + 1}, can be said, shown and linked to`, async () => {
      const state = after(START, at(lesson, index + 1));
      const shown = await show(state);
      checkWords(state, beat, shown.frame.facts);
      checkParts(shown, beat);
      assert.ok((state.step ?? 1) <= shown.timeline.count, "the step exists");
      assert.deepEqual([shown.at.pick, shown.at.asking], [state.pick, state.asking]);
      assert.equal(
        speakingBeat({ ...state, pick: restingPick({ ...state, pick: null }) }),
        beat,
        "Esc keeps the words",
      );
      assert.match(linkOf(state), /^#v=2&lesson=\w+(&stop=\d+)?$/);
      for (const again of [reloaded(state), opened(INITIAL, readLink(writeLink(state)))]) {
        assert.deepEqual([speakingBeat(again), scenePairs(again)], [beat, scenePairs(state)]);
      }
    });
  }
}

test("a changed stop falls silent, and its link holds the change", () => {
  const changed = after(START, at("window", 10), { stride: [2, 2] });
  assert.equal(speakingBeat(changed), undefined);
  assert.deepEqual([reloaded(changed).stride, reloaded(changed).stop], [[2, 2], 10]);
  const withCode = after(START, at("window", 10), { code: true });
  assert.deepEqual([reloaded(withCode).code, speakingBeat(reloaded(withCode)).kind], [true, "tell"]);
});

test("a stop's parts stay while they are pointed at, and the rest returns with a change or Try it", async () => {
  const drawn = async (change) => partsOf(asTaught(await show(after(START, at("window", 1), change)))).filter(Boolean);
  const pixel = { on: "pixel", plane: 0, cell: 9 };
  for (const change of [{}, { hover: pixel }, { pick: pixel }, { step: 5 }])
    assert.deepEqual(await drawn(change), ["input"]);
  for (const change of [{ away: true }, { stride: [2, 2] }]) {
    const parts = await drawn(change);
    assert.ok(["input", "filters", "output", "sum"].every((part) => parts.includes(part)));
  }
});

test("a stop speaks on through a pick, unless that changes what it would say", async () => {
  const narratedAfter = async (lesson, stop, pick) => {
    const { state, trace } = await show(after(START, at(lesson, stop), { pick }));
    return narratedBeat(showingOf({ ...state, held: null, loaded: { scene: sceneOf(state), trace } }))?.kind;
  };
  assert.equal(await narratedAfter("window", 12, { on: "pixel", plane: 0, cell: 9 }), "ask");
  assert.equal(await narratedAfter("shapes", 6, { on: "pixel", plane: 0, cell: 9 }), undefined);
  assert.equal(await narratedAfter("learning", 9, { on: "w", plane: 0, cell: 3 }), undefined);
});

test("a verdict is for one visit to its stop, and a question for its own view", () => {
  assert.equal(after(START, at("window", 9), { choice: 0 }, at("window", 8), at("window", 9)).choice, null);
  assert.equal(after(START, at("window", 8), (state) => goneTo(state, "im2col")).asking, false);
});

test("two keys lead through every lesson, and nowhere outside them", () => {
  assert.deepEqual(stopBeside(after(START, at("window", Infinity)), 1), { lesson: "shapes", stop: 1 });
  assert.deepEqual(stopBeside({ lesson: "shapes", stop: 1 }, -1), { lesson: "window", stop: Infinity });
  assert.equal(stopBeside({ lesson: "window", stop: 1 }, -1), undefined);
  assert.equal(stopBeside(after(START, at(LESSONS.at(-1), Infinity)), 1), undefined);
  assert.equal(stopBeside(START, 1), undefined);
});

const BROUGHT = {
  "a picture": after(START, (state) => withPicture(state, UPLOAD)),
  "only filters": { ...START, w: [[[[7, 8]]]], b: [9] },
  "only numbers": { ...START, numbers: [matrix(3, 3, () => -2)] },
};
for (const [name, own] of Object.entries(BROUGHT)) {
  test(`a user who brought ${name} gets that back, after a reload at any stop`, () => {
    for (const [lesson, beats] of lessons) {
      for (const state of times(beats.length, (stop) => after(own, at(lesson, stop + 1)))) {
        assert.deepEqual(only(after(reloaded(state), lessonLeft), NOTHING_OWN), only(own, NOTHING_OWN), linkOf(state));
      }
    }
  });
}

test("a stop's sample never becomes the user's digit, in a link of either version", () => {
  const stop = 1 + lessons.get("shapes").findIndex(({ setup }) => setup.picture.length === 3);
  const house = after(START, at("shapes", stop));
  const oldLink = writeLink(house).replace("v=2", "v=1").replace("picture=", "x=");
  for (const state of [reloaded(house), opened(INITIAL, readLink(oldLink))]) {
    assert.deepEqual([state.picture, state.kept.picture], [house.picture, INITIAL.picture]);
  }
});

test("a scene's own numbers outlast a lesson that uses the same scene", () => {
  const typed = stateOf("view=affine&ax=1x2~8_9&aw=2x1~6_7&ab=1~5");
  const left = after(typed, at("affine", 2), (state) => goneTo(state, "conv"), at("affine", 3), lessonLeft);
  assert.deepEqual([left.ax, left.notice.key], [[[8, 9]], "notice.yoursIsBack"]);
});

test("Back finds the photo behind a picture, and counts as an edit only if it replaces work", () => {
  const uploaded = after(START, uploading);
  const link = readLink(linkOf(uploaded));
  assert.equal(opened(START, link).original, null);
  assert.equal(opened(START, link, [uploaded]).original.copy, "photo");
  assert.equal(opened(after(uploaded, at("window", 1)), link).original.copy, "photo");
  const elsewhere = after(uploaded, (state) => goneTo(state, "im2col"));
  assert.equal(replacesWork(elsewhere, opened(elsewhere, link)), false);
  assert.equal(replacesWork(START, opened(START, link)), true);
});
