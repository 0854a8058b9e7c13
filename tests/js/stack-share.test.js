import assert from "node:assert/strict";
import { test } from "node:test";
import { formulasOf } from "../../static/js/views/stack/formulas.js";

const row = { given: [400], shape: [120], parameters: 48120, biases: 120, multiplications: 48000, field: null };
const shareOf = (total) => formulasOf({ layer: { kind: "affine" }, row }, total).find(({ name }) => name === "share");

test("an Affine layer's share of the parameters is marked when it is rounded, and needs a total", () => {
  assert.deepEqual(shareOf(61706).sums, [{ working: "48,120 / 61,706\u00a0≈", result: "0.78" }]);
  assert.deepEqual(shareOf(96240).sums, [{ working: "48,120 / 96,240\u00a0=", result: "0.5" }]);
  assert.equal(shareOf(undefined), undefined);
});
