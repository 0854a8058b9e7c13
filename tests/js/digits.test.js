import assert from "node:assert/strict";
import { test } from "node:test";
import { asWritten, boxRoundAll, digitAt, partToRead } from "../../static/js/model/digits.js";
import { sample } from "../../static/js/model/samples.js";
import { show, stateOf } from "./scenes.js";

const boxes = [
  [0.1, 0.1, 0.2, 0.3],
  [0.22, 0.1, 0.4, 0.3],
  [0.1, 0.7, 0.2, 1],
];

test("a new line of writing is a new number", () => assert.equal(asWritten({ boxes }, [0, 8, 9]), "08 9"));

test("a number that is read only in part says so", () => assert.equal(asWritten({ boxes }, [0, 8]), "08…"));

test("the user's crop comes before the chosen digit, and a whole picture stays whole", () => {
  const original = { several: { boxes }, chosen: 1 };
  assert.equal(partToRead(original, "digit"), boxes[1]);
  assert.equal(partToRead(original, "colour"), undefined);
  assert.equal(partToRead({ ...original, crop: boxes[2] }, "digit"), boxes[2]);
});

test("a tap finds the nearest digit within reach", () => {
  const tapped = [0.19, 0.215, 0.43, 0.5].map((x) => digitAt(boxes, [x, 0.2], 0.04));
  assert.deepEqual(tapped, [0, 1, 1, undefined]);
});

test("the photo is cut round every digit, and within the picture", () => {
  const [left, top, right, bottom] = boxRoundAll(boxes, 2);
  assert.ok(left > 0 && left < 0.1 && right > 0.4 && right < 0.5);
  assert.deepEqual([top, bottom], [0, 1]);
});

test("the Network view reads every digit as it would read it alone", async () => {
  const digits = await Promise.all([1, 8, 9].map(async (digit) => (await sample(`large/${digit}`)).picture));
  const original = { several: { boxes, digits }, chosen: 0 };
  for (const [n, digit] of digits.entries()) {
    const { frame } = await show(stateOf("view=network", { mode: "digit", digit, original }));
    assert.deepEqual([frame.readings, frame.facts.winner], [[1, 8, 9], [1, 8, 9][n]]);
  }
  const { frame } = await show(stateOf("view=network", { mode: "digit", original, numbers: digits[0] }));
  assert.equal(frame.readings, undefined);
});
