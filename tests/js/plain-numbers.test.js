import assert from "node:assert/strict";
import { test } from "node:test";
import { post } from "../../static/js/core/api.js";
import { plainNumbers } from "../../static/js/take-home/plain-numbers.js";

const ANSWERS = [
  "7",
  "1 2\n3 4",
  "1\t-2.5\r\n3\t4\r\n",
  "1, 2; 3, 4",
  "1,2,3\n4,5,6",
  "0,5 1,5\n2 3",
  "１　２\n３　−４",
  "1 2\n3 4\n\n5 6\n7 8",
  "[1, 2, 3]",
  "[[19. 25.]\n [37. 43.]]",
  "[[[1 2]\n  [3 4]]\n\n [[5 6]\n  [7 8]]]",
  "array([[1, 2],\n       [3, 4]], dtype=float32)",
  "tensor([[[[1e-3, 2.],\n [3., 4.]]]], grad_fn=<ConvolutionBackward0>)",
];

test("a saved page reads an answer as the server does", async () => {
  const essence = ({ shape, values }) => [shape.filter((side) => side > 1), values];
  for (const text of ANSWERS)
    assert.deepEqual(essence(plainNumbers(text)), essence(await post("numbers", { text })), text);
});

test("what it cannot read is refused", () => {
  for (const text of ["1 2\n3", "[]", "1 2\n\n3 4\n5 6"])
    assert.throws(() => plainNumbers(text), { code: "uneven_answer" });
  assert.throws(() => plainNumbers("1 two"), { code: "not_a_number" });
});
