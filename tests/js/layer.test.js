import assert from "node:assert/strict";
import { test } from "node:test";
import { matrix, times } from "../../static/js/core/arrays.js";
import {
  inputOf,
  isPossible,
  isSignal,
  layerFor,
  oneFilter,
  paddingOf,
  parameterCount,
} from "../../static/js/model/layer.js";
import { withNumbers } from "../../static/js/model/picture.js";
import { presetOf, resizedFilters } from "../../static/js/model/presets.js";
import { groupCounts, withFiltersInGroup, withGroups, withSize } from "../../static/js/model/reshaping.js";
import { randomLayer, windowsOf } from "./claims/oracle.js";
import { seeded } from "./random.js";
import { START } from "./stand-ins.js";
import { after, noticesOf } from "./states.js";

const input = (channels, side = 8) => times(channels, () => matrix(side, side, () => 1));
const on = (numbers) => (state) => ({ numbers, ...layerFor(state, numbers) });
const COLOUR = { ...START, numbers: input(3), w: [[[[1, 2]], [[3, 4]], [[5, 6]]]], b: [7] };

test("weights that lose their channel are put aside with a word, and come back with it", () => {
  const grey = after(COLOUR, on(input(1)));
  assert.deepEqual([grey.w, noticesOf(grey)], [[[[[1, 2]]]], ["notice.putAside"]]);
  assert.deepEqual(after(grey, on(input(3))), COLOUR);
  assert.deepEqual(after(grey, { w: [[[[9, 9]]]] }, on(input(3))).w.flat(3), [9, 9, 3, 4, 5, 6]);
  const wider = after(grey, { w: resizedFilters(grey, [1, 3]) }, on(input(3)));
  assert.deepEqual(wider.w.flat(3), [1, 2, 0, 3, 4, 0, 5, 6, 0]);
});

test("filters that are alike on every channel have nothing to put aside", () => {
  const again = after(START, on(input(3)), on(input(1)));
  assert.deepEqual([again.w, again.spare, again.notice], [START.w, null, null]);
});

test("a filter that outgrows its input gets padding, with a word", () => {
  const tiny = after(START, on(input(1, 1)));
  assert.deepEqual([tiny.pad, noticesOf(tiny)], ["same", ["notice.padded"]]);
});

test("any layer runs on any input, and has its own weights again on the first", () => {
  const random = seeded(1);
  for (let round = 0; round < 300; round++) {
    const first = { ...START, ...randomLayer(random) };
    let state = first;
    for (let turn = 0; turn < 4; turn++) {
      state = after(state, on(input(1 + random.below(5), 1 + random.below(6))));
      assert.ok(isPossible(state));
    }
    assert.deepEqual(after(state, on(input(first.w[0].length))).w, first.w);
  }
});

test("one filter is the selected one, with its own bias", () => {
  const { w, b } = oneFilter({ ...START, b: [3, 4], filter: 1 }, START.picture[0]);
  assert.deepEqual([w, b], [[START.w[1]], [4]]);
  assert.deepEqual([parameterCount(START), parameterCount(COLOUR)], [10, 7]);
});

test("groups put other channels' weights aside with a word, and give them back", () => {
  const depthwise = after(COLOUR, (state) => withGroups(state, 3));
  assert.deepEqual([depthwise.w[0], depthwise.b], [[[[1, 2]]], [7, 0, 0]]);
  assert.deepEqual(noticesOf(depthwise), ["notice.filterCount", "notice.outsideGroups"]);
  assert.deepEqual(withGroups(depthwise, 1).w[0], COLOUR.w[0]);
  const grey = after(depthwise, on(input(1)));
  assert.ok(noticesOf(grey).includes("notice.ungrouped"));
  assert.deepEqual(after(grey, on(input(3))).w[0], COLOUR.w[0]);
});

test("no change of groups or filters reaches an impossible layer, and steppers know each side's padding", () => {
  const random = seeded(2);
  for (let round = 0; round < 300; round++) {
    let state = { ...START, ...randomLayer(random) };
    const { down, across } = windowsOf(state);
    assert.deepEqual(
      paddingOf(state),
      [down, across].map(({ before, after }) => [before, after]),
    );
    const changes = [
      (now) => withGroups(now, random.choice(groupCounts(now))),
      (now) => withFiltersInGroup(now, 1 + random.below(32)) ?? {},
      (now) => withNumbers(now, input(1 + random.below(6), inputOf(now)[0].length)),
    ];
    for (let turn = 0; turn < 6; turn++) {
      state = after(state, random.choice(changes));
      assert.ok(isPossible(state) && state.w.length <= 32 && state.w.flat(3).every(Number.isFinite));
    }
  }
});

test("cropping the user's weights or dropping a filter is said", () => {
  const said = (change) => noticesOf(after(COLOUR, ...change));
  assert.deepEqual(said([(state) => withSize(state, [1, 1])]), ["notice.cropped"]);
  assert.equal(withSize(COLOUR, [2, 2]).notice, null);
  assert.deepEqual(said([2, 1].map((count) => (state) => withFiltersInGroup(state, count))), ["notice.fewerFilters"]);
});

test("a preset and its padding follow the input into one direction", () => {
  const signal = after({ ...START, pad: [1, 1] }, (state) => withNumbers(state, [[[1, 2, 3, 4]]]));
  assert.deepEqual([isSignal(signal), presetOf(signal), signal.pad], [true, "edges", [0, 1]]);
  assert.deepEqual(withNumbers(signal, null).w, START.w);
});
