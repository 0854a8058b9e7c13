import assert from "node:assert/strict";
import { test } from "node:test";
import { matrix, same, times } from "../../static/js/core/arrays.js";
import { hasText } from "../../static/js/core/i18n.js";
import { INITIAL } from "../../static/js/core/state.js";
import { loadLesson } from "../../static/js/lessons/loading.js";
import { opened } from "../../static/js/lessons/opening.js";
import { lessons, linkOf, speakingBeat, turnedTo } from "../../static/js/lessons/stops.js";
import { readLink } from "../../static/js/model/link.js";
import { withNumbers, withPicture } from "../../static/js/model/picture.js";
import { scannable } from "../../static/js/take-home/scannable.js";
import { randomLayer } from "./claims/oracle.js";
import { seeded } from "./random.js";
import { stateOf } from "./scenes.js";
import { after } from "./states.js";

const ADDRESS = "http://192.0.2.1:8000/";
const START = stateOf("view=conv");
const { below, choice } = seeded(1);

const noise = (channels, side) => times(channels, () => matrix(side, side, () => 1 + below(16)));
const picture =
  (channels, side, digit = null) =>
  (state) =>
    withPicture(state, { picture: noise(channels, side), top: 16, mode: "grey", digit });
const filters = (side) => (state) => ({ w: [noise(state.w[0].length, side)], b: [0], pad: "same" });
const scanned = (link) => opened(INITIAL, readLink(link.slice(ADDRESS.length)));

test("a small scene is whole, but for the language and Present mode", () => {
  const state = after(START, picture(1, 8), { step: 5 });
  const code = scannable(ADDRESS, { ...state, lang: "ja", present: true });
  assert.deepEqual(code, { link: ADDRESS + linkOf(state), omitted: [] });
});

for (const [omitted, ...changes] of [
  [["detail"], picture(1, 8, noise(1, 28))],
  [["picture"], picture(1, 28)],
  [["input"], (state) => withNumbers(state, noise(1, 28))],
  [["filters"], { w: times(4, () => noise(1, 11)), b: [0, 0, 0, 0], pad: "same" }],
  [["picture", "filters"], picture(1, 28), { w: times(4, () => noise(1, 11)), b: [0, 0, 0, 0] }],
]) {
  test(`leaves out ${omitted}`, () => assert.deepEqual(scannable(ADDRESS, after(START, ...changes)).omitted, omitted));
}

test("any code is short, opens, and names every part that it lacks", () => {
  for (let round = 0; round < 60; round++) {
    const state = after(
      START,
      picture(choice([1, 3]), choice([8, 14]), choice([null, noise(1, 28)])),
      filters(choice([2, 5, 11])),
      (now) => (below(2) ? {} : withNumbers(now, noise(choice([1, 2]), choice([3, 20])))),
    );
    const { link, omitted } = scannable(ADDRESS, state);
    const phone = scanned(link);
    const distinctWeights = ({ spare, w }) => [...new Set((spare ?? w).flat().map(String))];
    const holds = (key, part) => same(phone[key], state[key]) || omitted.includes(part);
    assert.ok(link.length <= 321 && omitted.every((part) => hasText(`share.part.${part}`)));
    assert.ok(holds("picture", "picture") && holds("numbers", "input"), link);
    assert.ok(holds("digit", "detail") || omitted.includes("picture"), link);
    const hasWeights = same(distinctWeights(state), distinctWeights(phone));
    assert.ok(hasWeights || omitted.includes("filters") || omitted.includes("spare"), omitted.join());
  }
});

test("every kind of convolution still opens, whatever is left out", () => {
  const random = seeded(2);
  const digits = (nested) => nested.map((item) => (Array.isArray(item) ? digits(item) : item + random.below(99) / 7));
  for (let round = 0; round < 60; round++) {
    const layer = randomLayer(random, { longest: choice([3, 20]) });
    const state = { ...START, ...layer, w: below(2) ? digits(layer.w) : layer.w };
    const { link, omitted } = scannable(ADDRESS, state);
    const phone = scanned(link);
    assert.ok(link.length <= 321 && phone.pad_mode === state.pad_mode, link);
    assert.ok(omitted.length || (phone.groups === state.groups && same(phone.pad, state.pad)), link);
  }
});

test("a lesson's stop keeps its words, whatever must be left out", async () => {
  await loadLesson("learning");
  const ownStop = 1 + lessons.get("learning").findIndex(({ own }) => own);
  for (const [stop, side, expected] of [
    [1, 8, ["detail"]],
    [1, 28, ["kept"]],
    [ownStop, 8, ["detail"]],
    [ownStop, 28, ["picture"]],
  ]) {
    const state = after(START, picture(1, side, noise(1, 28)), (now) => turnedTo(now, "learning", stop));
    const { link, omitted } = scannable(ADDRESS, state);
    assert.deepEqual([omitted, speakingBeat(scanned(link))], [expected, speakingBeat(state)]);
  }
});
