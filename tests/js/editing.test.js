import assert from "node:assert/strict";
import { test } from "node:test";
import { matrix, shapeOf, times } from "../../static/js/core/arrays.js";
import { Problem } from "../../static/js/core/problem.js";
import { biasSlot, filterSlot, inputSlot, matrixSlot, planeSlot, withBlock } from "../../static/js/model/editing.js";
import { inputOf, isPossible } from "../../static/js/model/layer.js";
import { SMALL_DIGIT, withNumbers, withPicture } from "../../static/js/model/picture.js";
import { seeded } from "./random.js";
import { START } from "./stand-ins.js";
import { after, noticesOf } from "./states.js";

const block = (rows, columns = rows) => matrix(rows, columns, (row, column) => (row * columns + column) % 17);
const put = (state, slot, corner, values) => after(state, withBlock(state, slot, corner, values));
const picture = times(3, (channel) => matrix(8, 8, () => channel));
const COLOUR = after(START, withPicture(START, { picture, top: 16, mode: "colour", digit: null }));

test("a block at the first cell replaces the input, and leaves the picture behind it", () => {
  const pasted = put(START, inputSlot(0), [0, 0], block(5));
  assert.deepEqual([pasted.numbers, pasted.picture], [[block(5)], START.picture]);
});

test("a block elsewhere, and one number anywhere, fill in place", () => {
  const [x] = put(START, inputSlot(0), [6, 5], block(2, 3)).picture;
  assert.deepEqual([x[5], x[6], x[7]], [START.picture[0][5], [0, 2, 14, 5, 10, 0, 1, 2], [0, 0, 6, 13, 10, 3, 4, 5]]);
  assert.deepEqual(put(START, inputSlot(0), [0, 0], [[0.5]]).picture[0][0], [0.5, 0, 5, 13, 9, 1, 0, 0]);
});

test("a value that no picture has turns it into numbers", () => {
  for (const value of [-1, 17]) {
    const typed = put(START, inputSlot(0), [1, 1], [[value]]);
    assert.deepEqual([typed.numbers[0][1], typed.picture], [START.picture[0][1].with(1, value), START.picture]);
  }
});

test("no channel or filter goes without a word", () => {
  assert.deepEqual(put(COLOUR, inputSlot(1), [0, 0], block(8)).picture, picture.with(1, block(8)));
  assert.deepEqual(put(COLOUR, inputSlot(0), [0, 0], block(8)).picture, picture.with(0, block(8)));
  assert.deepEqual(noticesOf(put(COLOUR, inputSlot(0), [0, 0], block(4, 1))), ["notice.oneChannel", "notice.padded"]);
  assert.deepEqual(put(START, filterSlot(1, 0), [0, 0], block(2)).w, [START.w[0], [block(2)]]);
  const alone = put({ ...COLOUR, b: [1, 2] }, filterSlot(1, 0), [0, 0], block(9));
  assert.deepEqual([alone.w, alone.b], [[times(3, () => block(9))], [2]]);
  assert.deepEqual(noticesOf(alone), ["notice.oneFilter", "notice.everyChannel", "notice.padded"]);
});

for (const [code, state, slot, corner, values] of [
  ["fixed_shape", COLOUR, inputSlot(1), [0, 0], block(12)],
  ["fixed_shape", { m: block(2) }, matrixSlot("m"), [0, 0], block(1, 2)],
  ["fixed_shape", START, biasSlot(0), [0, 0], block(1, 2)],
  ["block_too_large", START, inputSlot(0), [7, 0], block(2)],
  ["too_wide", START, inputSlot(0), [0, 0], block(2, 65)],
  ["too_wide", START, filterSlot(0, 0), [0, 0], block(12)],
  ["too_wide", { m: block(2) }, matrixSlot("m", 4), [0, 0], block(5, 1)],
  ["needs_side", START, planeSlot(SMALL_DIGIT), [0, 0], block(3)],
  ["range", START, biasSlot(0), [0, 0], [[-1e7]]],
  ["grid_gone", START, filterSlot(2, 0), [0, 0], [[1]]],
  ["grid_gone", START, inputSlot(0), [8, 0], [[1]]],
]) {
  test(`${code}: ${shapeOf(values)} at ${corner}`, () =>
    assert.throws(() => put(state, slot, corner, values), { code }));
}

test("editing a redrawn picture makes it the picture, and spares numbers that the scene could not use", () => {
  const large = after(START, withPicture(START, { picture: [block(14)], top: 255, mode: "grey", digit: null }));
  const drawn = { values: block(8), top: 16, isResampled: true };
  const numbered = after(large, withNumbers(large, [block(3)]));
  const twice = [0, 1].reduce((state, row) => put(state, planeSlot(SMALL_DIGIT, drawn), [row, 1], [[7]]), numbered);
  assert.deepEqual([twice.picture[0][0][1], twice.picture[0][1][1], twice.top, twice.numbers], [7, 7, 16, [block(3)]]);
});

test("after any run of edits the layer is possible, and holds the last block where it was aimed", () => {
  const { below, choice } = seeded(1);
  let taken = 0;
  for (let round = 0; round < 100; round++) {
    let state = choice([START, COLOUR, { ...START, dilation: [3, 2] }]);
    for (let edit = 0; edit < 20; edit++) {
      const [filter, channel] = [below(state.w.length), below(inputOf(state).length)];
      const slotOf = choice([() => inputSlot(channel), (n) => filterSlot(n, channel), biasSlot]);
      const [top, left] = below(2) ? [0, 0] : [below(4), below(4)];
      const values = matrix(choice([1, 1 + below(12)]), choice([1, 1 + below(12)]), () => below(40) / 2 - 2);
      try {
        state = put(state, slotOf(filter), [top, left], values);
      } catch (error) {
        assert.ok(error instanceof Problem, error);
        continue;
      }
      const held = slotOf(state.filter).read(state);
      assert.deepEqual(
        matrix(...shapeOf(values), (row, column) => held[top + row][left + column]),
        values,
      );
      assert.ok(isPossible(state));
      taken++;
    }
  }
  assert.ok(taken > 500);
});
