import assert from "node:assert/strict";
import { test } from "node:test";
import { flat, matrix, range, shapeOf, times } from "../../static/js/core/arrays.js";
import { sceneOf } from "../../static/js/core/scenes.js";
import { filterSlot, withBlock } from "../../static/js/model/editing.js";
import { isPossible } from "../../static/js/model/layer.js";
import { fitted, layerArrays, nested } from "../../static/js/model/own-arrays.js";
import { Draft } from "../../static/js/ui/numbers/draft.js";
import { Cells } from "../../static/js/ui/numbers/entry.js";
import { show, stateOf } from "./scenes.js";
import { after, noticesOf } from "./states.js";

const START = stateOf("view=conv");
const layer = layerArrays();
const { x: X, w: W, b: B } = layer.read(START);
const counting = (...shape) => ({ shape, values: range(shape.reduce((a, b) => a * b, 1)) });
const array = (...shape) => nested(counting(...shape));
const written = (changed, state = START) => after(state, layer.write(state, changed));

test("missing axes are added, and a batch of one is dropped", () => {
  for (const [own, shape, wanted, channels] of [
    [X, [], [1, 1, 1]],
    [X, [5], [1, 1, 5]],
    [X, [1, 2, 3, 4], [2, 3, 4]],
    [W, [3], [1, 1, 1, 3]],
    [W, [3, 2, 2], [3, 1, 2, 2], 1],
    [W, [3, 2, 2], [1, 3, 2, 2], 3],
    [B, [1, 3, 1, 1], [3]],
    [{ ...X, axes: ["rows", "columns"], stands: true }, [4], [4, 1]],
  ]) {
    const values = fitted(own, counting(...shape), { channels });
    assert.deepEqual([shapeOf(values), flat(values)], [wanted, counting(...shape).values]);
  }
});

test("channels last moves every number, and only when asked", () => {
  const [picture, keras] = [array(4, 5, 3), array(2, 3, 4, 5)];
  const x = times(3, (channel) => matrix(4, 5, (row, column) => picture[row][column][channel]));
  const w = times(5, (m) => times(4, (channel) => matrix(2, 3, (row, column) => keras[row][column][channel][m])));
  assert.deepEqual(fitted(X, counting(4, 5, 3)), picture);
  assert.deepEqual(fitted(X, counting(4, 5, 3), { channelsLast: true }), x);
  assert.deepEqual(fitted(X, counting(1, 4, 5, 3), { channelsLast: true }), x);
  assert.deepEqual(fitted(W, counting(2, 3, 4, 5), { channelsLast: true }), w);
});

test("what a scene cannot hold is refused", () => {
  assert.throws(() => fitted(X, counting(2, 1, 3, 3)), { code: "several_inputs" });
  assert.throws(() => fitted(X, counting(65)), { code: "axis_range" });
  assert.throws(() => fitted(B, counting(2, 2)), { code: "axes.1" });
  assert.throws(() => fitted(X, { shape: [1], values: [2e6] }), { code: "range" });
});

test("filters with fewer channels make groups, and other mismatches are refused", () => {
  const x = array(4, 3, 3);
  const grouped = written({ x, w: array(2, 2, 2, 2) });
  assert.deepEqual([grouped.groups, grouped.w, isPossible(grouped)], [2, array(2, 2, 2, 2), true]);
  assert.equal(written({ w: array(1, 4, 2, 2) }, grouped).groups, 1);
  assert.throws(() => written({ x, w: array(1, 3, 2, 2) }), { code: "filter_channels" });
  assert.throws(() => written({ x, w: array(3, 2, 2, 2) }), { code: "filter_groups" });
  assert.throws(() => written({ x, w: array(1, 4, 4, 2) }), { code: "filter_too_large" });
  assert.throws(() => written({ b: [1, 2, 3] }), { code: "biases" });
});

test("a block of another size, on a depthwise filter, says that every channel has it", () => {
  const state = written({ x: array(2, 4, 4), w: array(2, 1, 2, 2) });
  const pasted = after(state, withBlock(state, filterSlot(1, 0), [0, 0], array(3, 3)));
  assert.ok(isPossible(pasted) && noticesOf(pasted).includes("notice.everyChannel"));
});

test("an input alone keeps the filters, and new filters take no padding that the old ones needed", () => {
  const x = array(1, 5, 1);
  assert.deepEqual([written({ x }).w, noticesOf(written({ x }))], [START.w, ["notice.padded"]]);
  assert.deepEqual(written({ x, w: array(1, 1, 2, 1) }).pad, [0, 0]);
});

test("biases outlast an edit of the filters, but not other filters", () => {
  const state = { ...START, b: [3, 4] };
  assert.deepEqual(written({ w: array(2, 1, 2, 2) }, state).b, [3, 4]);
  assert.deepEqual(written({ w: array(2, 1, 3, 3) }, state).b, [0, 0]);
});

test("typed cells come back after a smaller size, and a bad one is its array's fault", () => {
  const [draft, cells] = [new Draft(), new Cells([[[1 / 7, 2]]])];
  draft.entries.x.typeInto(cells);
  cells.type([0, 0, 1], "x");
  assert.equal(draft.outcome(layer, START).faults.x.code, "not_a_number");
  cells.type([0, 0, 1], "1/4");
  cells.shape = [2, 2, 2];
  const { patch, arrays } = draft.outcome(layer, START);
  assert.deepEqual(flat(patch.numbers), [1 / 7, 0.25, 0, 0, 0, 0, 0, 0]);
  assert.deepEqual(shapeOf(arrays.w.values), [2, 2, 2, 2]);
});

test("a text that could mean two things can be read the other way, until it changes", () => {
  const draft = new Draft();
  for (const [doubt, otherwise] of [
    [
      "no_heading",
      [
        [
          [2, 3],
          [4, 5],
        ],
      ],
    ],
    ["no_wrapping", [[range(6)]]],
  ]) {
    const entry = draft.entries.x;
    entry.give("text");
    entry.reply = { ...counting(3, 2), skipped: [doubt] };
    assert.deepEqual(entry.valuesFor(X, 1), array(1, 3, 2));
    entry.isReadOtherwise = true;
    assert.deepEqual([entry.valuesFor(X, 1), entry.numbers.skipped], [otherwise, []]);
  }
});

async function outputAfter(link, changed) {
  const state = stateOf(link);
  return (await show({ ...state, ...sceneOf(state).arrays.write(state, changed) })).frame.output.maps;
}

test("Affine takes its matrices as each notation writes them", async () => {
  const w = array(2, 3);
  assert.deepEqual(await outputAfter("v=2&view=affine", { x: [[1, 2]], w, b: [1, 0, 0] }), [[[7, 9, 12]]]);
  assert.deepEqual(await outputAfter("v=2&view=affine&columns=1", { x: array(3, 1), w }), [[[5], [14]]]);
  await assert.rejects(outputAfter("v=2&view=affine", { x: [[1, 2, 3]], w }), { code: "no_product.rows" });
});

test("Transposed takes an example, unless padding would crop it all", async () => {
  const example = { x: [[[1, 2]]], w: [[[[1, 10]]]], b: [1] };
  assert.deepEqual(await outputAfter("v=2&view=transposed&tstride=1", example), [[[2, 13, 21]]]);
  assert.deepEqual(await outputAfter("v=2&view=transposed&tpad=1", example), [[[11, 3]]]);
  await assert.rejects(outputAfter("v=2&view=transposed&tpad=2", example), { code: "nothing_left" });
});

test("Transposed takes channels and filters in PyTorch's order, and three axes by the input's channels", async () => {
  const example = { x: nested({ shape: [2, 1, 1], values: [1, 10] }), w: array(2, 3, 1, 1), b: [0, 0, 100] };
  assert.deepEqual(await outputAfter("v=2&view=transposed", example), [[[30]], [[41]], [[152]]]);
  await assert.rejects(outputAfter("v=2&view=transposed", { x: example.x }), { code: "stamp_channels" });
  await assert.rejects(outputAfter("v=2&view=transposed", { ...example, b: [1] }), { code: "biases" });
  const state = stateOf("view=transposed");
  const { w } = sceneOf(state).arrays.read(state);
  assert.deepEqual(shapeOf(fitted(w, counting(3, 2, 2))), [1, 3, 2, 2]);
  assert.deepEqual(shapeOf(fitted(w, counting(3, 2, 2), { channels: 3 })), [3, 1, 2, 2]);
});

test("pooling's gradient comes with its input, and must have the output's shape", async () => {
  for (const scene of ["backward", "picture-backward"]) {
    const state = stateOf(`view=pooling&scene=${scene}&keep=average`);
    const { arrays } = sceneOf(state);
    const x = array(1, 2, 4);
    const { frame } = await show(after(state, arrays.write(state, { x, w: [[[8, -4]]] })));
    assert.deepEqual(flat(frame.output.maps), [2, 2, -1, -1, 2, 2, -1, -1]);
    assert.throws(() => arrays.write(state, { x, w: array(1, 2, 2) }), { code: "wrong_shape" });
  }
});
