import assert from "node:assert/strict";
import { test } from "node:test";
import { Problem } from "../../static/js/core/problem.js";
import { parseMatrix, parseNumber } from "../../static/js/model/parse.js";
import { seeded } from "./random.js";

const NUMBERS = [
  ["−3", -3],
  ["１２", 12],
  ["－１．５", -1.5],
  ["ー２", -2],
  [".5", 0.5],
  ["5.", 5],
  [" + 4 ", 4],
  ["1/9", 1 / 9],
  ["-1 / 3", -1 / 3],
  ["½", 0.5],
  ["0,25", 0.25],
  ["0,125", 0.125],
  ["1e-3", 0.001],
  ["1.5E+02", 150],
  ["50%", 0.5],
  ["1,234.5", 1234.5],
  ["1.234,5", 1234.5],
  ["1\u202f234", 1234],
  ["1'000", 1000],
  ["1,000,000", 1e6],
  ["-0", 0],
];
for (const [text, value] of NUMBERS) test(`typed ${text}`, () => assert.equal(parseNumber(text), value));

for (const text of [
  "",
  "seven",
  "1/0",
  "1/2/3",
  "NaN",
  "Infinity",
  "0x10",
  "1 2",
  "1..2",
  "2²",
  "1½",
  "1e999",
  "--1",
]) {
  test(`"${text}" is no number`, () => assert.throws(() => parseNumber(text), { code: "not_a_number" }));
}

const MATRIX = [
  [1, -2, 0.5],
  [40, 5, 6],
];
const COPIES = {
  spreadsheet: "1\t-2\t0.5\r\n40\t5\t6\r\n",
  "spreadsheet with a margin": "\t\t\t\t\n\t1\t-2\t0.5\t\n\t\t\t\t\n\t40\t5\t6\t\n",
  "German spreadsheet": "1\t-2\t0,5\n40\t5\t6",
  "title and headings": "My filter 2\n\nA\tB\tC\n1\t-2\t0.5\n40\t5\t6",
  csv: "\ufeff1,-2,0.5\n40,5,6\n",
  "quoted csv": '"1","-2","0,5"\r"40","5","6"',
  "csv with spaces": "1, -2, 0.5,\n40, 5, 6,",
  semicolons: "sep=;\n1;-2;0,5\n40;5;6",
  spaces: "  1  -2  0.5\n\n 40   5  6",
  "spaces and decimal commas": "1 -2 0,5\n40 5 6",
  "NumPy print": "[[ 1.  -2.   0.5]\n [40.   5.   6. ]]",
  "NumPy repr": "array([[ 1. , -2. ,  0.5],\n       [40. ,  5. ,  6. ]], dtype=float32)",
  "wrapped NumPy rows": "[[ 1.0e+00 -2.0e+00\n   5.0e-01]\n [ 4.0e+01  5.0e+00\n   6.0e+00]]",
  PyTorch: "tensor([[[[ 1.0000, -2.0000,  0.5000],\n [40.0000,  5.0000,  6.0000]]]], grad_fn=<AddBackward0>)",
  JSON: "[[1,-2,0.5],[40,5,6]]",
  tuples: "((1, -2, 0.5), (40, 5, 6))",
  MATLAB: "[1 -2 1/2; 40 5 6]",
  "MATLAB on two lines": "[1 -2 0.5\n 40 5 6]",
  "one line": "1 -2 0.5 / 40 5 6",
  Markdown: "| a | b | c |\n|---|---|---|\n| 1 | −2 | .5 |\n| 40 | 5 | 6 |",
  "full-width": "１　－２　０．５\n４０　５　６",
  "Japanese commas": "１、ー２、０．５\n４０、５、６",
};
for (const [name, text] of Object.entries(COPIES)) test(name, () => assert.deepEqual(parseMatrix(text, 3), MATRIX));

test("one comma to a line is read by the width of the matrix being filled", () => {
  assert.deepEqual(parseMatrix("-1,1\n-1,1", 2).flat(), [-1, 1, -1, 1]);
  assert.deepEqual(parseMatrix("0,5\n1,5", 1), [[0.5], [1.5]]);
});

test("other cells settle a thousands separator", () => {
  for (const text of ["1.200;0,5;(2)", "1,200\t0.5\t-2"]) assert.deepEqual(parseMatrix(text, 3), [[1200, 0.5, -2]]);
});

const REFUSED = [
  ["1,2\n3,4", "comma_columns"],
  ["1,234\t2", "comma_thousands"],
  ["1 2 3\n4 5", "ragged"],
  ["1\t\t3\n4\t5\t6", "empty_cell"],
  ["[[1 2 ... 9]]", "shortened"],
  ["1 2\n3 four", "not_a_number"],
  ["[[nan 1]\n [2 3]]", "not_a_number"],
  ["nan nan\n2 3", "not_a_number"],
  [" \n", "not_a_number"],
];
for (const [text, code] of REFUSED) test(`${code}: ${text}`, () => assert.throws(() => parseMatrix(text, 3), { code }));

test("a damaged paste gives a finite rectangle or a message", () => {
  const { choice, damage } = seeded(1);
  for (let round = 0; round < 5000; round++) {
    const text = damage(choice(Object.values(COPIES)), [...'0.,;-e/ \t\n[]()|"x']);
    try {
      const rows = parseMatrix(text, 3);
      assert.ok(rows.length && rows.every((row) => row.length === rows[0].length && row.every(Number.isFinite)), text);
    } catch (error) {
      assert.ok(error instanceof Problem, `${JSON.stringify(text)}: ${error}`);
    }
  }
});
