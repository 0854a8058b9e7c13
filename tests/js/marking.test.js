import assert from "node:assert/strict";
import { test } from "node:test";
import { post } from "../../static/js/core/api.js";
import { flat, shapeOf } from "../../static/js/core/arrays.js";
import { copyablesOf, FORMATS } from "../../static/js/model/copying.js";
import { everyFigure } from "../../static/js/model/figures.js";
import { PADDING } from "../../static/js/model/geometry.js";
import { fits, marginsOf, markedBoard, markingOf, marksOf, summaryOf } from "../../static/js/model/marking.js";
import { show, stateOf } from "./scenes.js";

async function attemptFrom(text, map = 0) {
  const { shape, values } = await post("numbers", { text });
  return { text, shape, values, margins: marginsOf(text, values), map };
}

for (const [text, right, wrong] of [
  ["0.33 0.7 0.06", [1 / 3, 2 / 3, 0.0625], []],
  ["0.34 0.6 0.13", [1 / 3, 2 / 3, 0.125], [0, 1]],
  ["0.50 0.3", [0.54, 0.34], [0]],
  ["2 1 −18", [2.4, 0.99999, 18], [0, 2]],
  ["1/3 1/3 1/2", [1 / 3, 0.334, 0.52], [1, 2]],
  ["[0.33333333 0.5 1. ]", [1 / 3, 0.52, 1.004], [1, 2]],
  ["[1.2346e+03 1.2346e-01]", [1234.56, 0.123456], []],
  ["[1.2346e+03 1.2346e-01]", [1234.7, 0.124], [0, 1]],
  ["[123.456795 0.10000001]", [123.456789, 0.1], []],
  ["1000001 0.25", [1000000, 0.25], [0]],
]) {
  test(`${text} for ${right} is wrong at [${wrong}]`, async () => {
    const marks = marksOf(await attemptFrom(text), [[right]]);
    assert.deepEqual(
      marks.filter(({ isWrong }) => isWrong).map(({ cell }) => cell),
      wrong,
    );
  });
}

test("an answer may be flat, stacked or batched, but not turned", () => {
  for (const shape of [[2, 3, 4], [1, 2, 3, 4], [6, 4], [24], [24, 1]]) assert.ok(fits(shape, [2, 3, 4]), `${shape}`);
  for (const shape of [[2, 4, 3], [3, 4, 2], [3, 2, 4], [8, 3], [23], []])
    assert.ok(!fits(shape, [2, 3, 4]), `${shape}`);
});

test("the summary counts all the maps or the one shown, or tells of the shape", async () => {
  const maps = [[[1, 2]], [[3, 4]]];
  const said = async (text, map) => {
    const attempt = await attemptFrom(text, map);
    const words = summaryOf({ attempt, output: { maps }, marks: marksOf(attempt, maps) });
    return [words]
      .flat()
      .filter(Boolean)
      .map(({ key, facts }) => [key, ...Object.values(facts)].join(" "));
  };
  assert.deepEqual(await said("1 2\n3 5", 0), ["check.someRight 4 3", "check.wrongMaps 1 2"]);
  assert.deepEqual(await said("3 4", 1), ["check.allRight 2 2", "check.oneMap 2 2"]);
  assert.deepEqual(await said("1 2 3", 0), ["check.shapeOfMaps 3 1 × 2 2"]);
});

for (const link of ["view=affine&scene=classifier", "view=shift&score=3"]) {
  test(`a wrong score has its bar marked, which opens it: ${link}`, async () => {
    const { state, frame } = await show(stateOf(link));
    const scores = flat(frame.output.maps);
    const checked = { ...state, attempt: await attemptFrom(scores.with(7, scores[7] + 1).join(" ")) };
    const board = markedBoard(checked, frame.board, markingOf(checked, frame));
    const { wrong, press } = everyFigure(board).find(({ type }) => type === "bars");
    assert.deepEqual([wrong, press(7).attempt.opened.cell], [[7], 7]);
  });
}

const ODD = [
  [1 / 3, -1e-7, 0.1 + 0.2],
  [123456.789, -0, -2.5e-17],
];
const WIDE = [Array.from({ length: 12 }, (_, index) => index - 3)];
const ARRAYS = {
  ODD,
  WIDE,
  lone: [[7]],
  list: [1.5, -2],
  column: [[0], [1], [2]],
  maps: [ODD, ODD],
  filters: [
    [ODD, ODD],
    [ODD, ODD],
  ],
};

for (const [format, write] of Object.entries(FORMATS)) {
  for (const [name, array] of Object.entries(ARRAYS)) {
    test(`${name} pastes back from ${format}`, async () => {
      if (format === "latex" && shapeOf(array).length > 2) return assert.equal(write(array), undefined);
      const { shape, values, skipped } = await post("numbers", { text: write(array) });
      const doubts = name === "column" && format === "spreadsheet" ? ["no_heading"] : [];
      assert.deepEqual([values, skipped], [flat(array).map((value) => value || 0), doubts]);
      assert.ok(fits(shape, shapeOf(array)), `${shape}`);
    });
  }
}

test("a grid is copied without its padding first, and never with a hidden answer", () => {
  const showing = (asking, quiz) => ({ state: { quiz }, at: { asking } });
  const padded = {
    values: [
      [0, 0, 0],
      [0, 5, 6],
    ],
    patterns: [PADDING, PADDING, PADDING, PADDING, 0, 0],
  };
  assert.deepEqual(
    copyablesOf(padded, showing(true, true)).map(({ values }) => values),
    [[[5, 6]], padded.values],
  );
  const isHidden = (look, ...mode) => copyablesOf({ values: [[1, 2]], ...look }, showing(...mode))[0].isHidden;
  const pending = (cell) => cell > 0;
  assert.deepEqual(
    [isHidden({ pending }, true, false), isHidden({ pending }, false, true), isHidden({ pending }, false, false)],
    [true, true, false],
  );
  assert.deepEqual([isHidden({ secret: true }, true, true), isHidden({ secret: true }, false, true)], [true, false]);
});
