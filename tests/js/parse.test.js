import assert from "node:assert/strict";
import { test } from "node:test";
import { post } from "../../static/js/core/api.js";
import { parseNumber } from "../../static/js/model/parse.js";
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

const codeOf = ({ code }) => (code === "shortened" ? "not_a_number" : code);

test("a typed cell and the server's reader agree, also on damaged numbers", async () => {
  const { choice, damage } = seeded(1);
  const typed = NUMBERS.map(([text]) => text);
  const damaged = Array.from({ length: 300 }, () => damage(choice(typed), [..."05.,-+e/%'−２"]));
  for (const text of [...typed, ...damaged]) {
    // In a spreadsheet's row nothing but a tab parts cells.
    const pasted = await post("numbers", { text: `7\t${text}\t7` }).then(({ values }) => values[1], codeOf);
    const inCell = await Promise.resolve(text).then(parseNumber).catch(codeOf);
    if (text.trim()) assert.equal(pasted, inCell, text);
  }
});
