import assert from "node:assert/strict";
import { test } from "node:test";
import { matrix, times } from "../../static/js/core/arrays.js";
import { isPossible, layerFor, oneFilter, parameterCount } from "../../static/js/model/layer.js";
import { resizedFilters } from "../../static/js/model/presets.js";
import { randomLayer } from "./claims/oracle.js";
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
