import assert from "node:assert/strict";
import { test } from "node:test";
import { format, isExact, marked, operand } from "../../static/js/core/numbers.js";
import { parseNumber } from "../../static/js/model/parse.js";
import { presetFilters, presetOf, resizedFilters } from "../../static/js/model/presets.js";
import { seeded } from "./random.js";

test("short numbers print in full, and others carry ≈", () => {
  const printed = [18, -0, -3, 0.1 + 0.2, 0.1 + 0.2 - 0.3, 1e12, 1e-7, 13 / 9, -1 / 3000].map((value) => marked(value));
  assert.deepEqual(printed, ["18", "0", "−3", "0.3", "0", "1000000000000", "1e−7", "≈\u00a01.444", "≈\u00a0−0.00033"]);
});

test("simple fractions stay fractions", () => {
  assert.deepEqual(
    [1 / 9, -2 / 3, 1 / 121, 71 / 85].map((value) => operand(value).text),
    ["1/9", "−2/3", "1/121", "0.835"],
  );
});

test("what is printed reads back as the value, exactly unless it is marked", () => {
  const { below } = seeded(4);
  for (let round = 0; round < 3000; round++) {
    const value = ((below(20001) - 10000) / (1 + below(40))) * 10 ** (below(9) - 5);
    const error = Math.abs(parseNumber(format(value)) - value);
    assert.ok(error <= (isExact(value) ? 1e-6 * Math.abs(value) + 1e-9 : 0.05 * Math.abs(value)), String(value));
  }
});

test("presets are the usual filters", () => {
  const first = (name) => presetFilters(name, 1, [3, 3])[0][0].flat();
  assert.deepEqual(first("sobel"), [-1, 0, 1, -2, 0, 2, -1, 0, 1]);
  assert.deepEqual(first("sharpen"), [0, -1, 0, -1, 5, -1, 0, -1, 0]);
  assert.deepEqual(first("outline"), [-1, -1, -1, -1, 8, -1, -1, -1, -1]);
  assert.deepEqual(first("emboss"), [-2, -1, 0, -1, 1, 1, 0, 1, 2]);
  assert.deepEqual(first("identity"), [0, 0, 0, 0, 1, 0, 0, 0, 0]);
});

test("resizing remakes a preset, but keeps the user's own weights", () => {
  const x = [[[0]]];
  assert.equal(presetOf({ w: resizedFilters({ x, w: presetFilters("blur", 1, [3, 3]) }, [5, 4]) }), "blur");
  assert.deepEqual(resizedFilters({ x, w: [[[[7, 8]]]] }, [2, 2]).flat(3), [7, 8, 0, 0]);
});
