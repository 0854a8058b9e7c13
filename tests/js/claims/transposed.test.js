import assert from "node:assert/strict";
import { test } from "node:test";
import { matrix, range, shapeOf, sum, times } from "../../../static/js/core/arrays.js";
import { spell } from "../../../static/js/core/i18n.js";
import { format } from "../../../static/js/core/numbers.js";
import { gridsOf } from "../../../static/js/model/figures.js";
import { numbersOf, storing } from "../../../static/js/views/transposed/numbers.js";
import { show, stateOf } from "../scenes.js";
import { assertClose, checkClaims } from "./checking.js";
import { cellOf, randomValues, windowsOf } from "./oracle.js";

const gridOf = ({ frame }, part) => gridsOf(frame.board).find((grid) => grid.part === part);
const pictureOf = ({ numbers, picture }) => (numbers ?? picture)[0];
const sidesIn = (text) => text.split(" × ").map(Number);

function convolutionOf({ tw, tstride, tpad, tdilation, ...state }) {
  const [stride, pad, dilation] = [tstride, tpad, tdilation].map((value) => [value, value]);
  const layer = { w: [[tw]], b: [0], filter: 0, activation: "identity", stride, pad, dilation };
  const { windows, down, across } = windowsOf(layer, [pictureOf(state)]);
  const result = (row, column) => cellOf(layer, windows[row * across.count + column]).dot;
  return { windows, map: matrix(down.count, across.count, result) };
}

const filterSides = ({ tw }) => shapeOf(tw).slice(-2);

/**
 * For one filter: every number of every stamp, with the `stamp` and the `weight` that it comes from, and the uncropped
 * output's `cell`.
 */
function stampingOf(state, filter = state.tfilter) {
  const { tstride, tpad, tdilation, extra } = state;
  const { x: given, w, b } = numbersOf(state);
  const x = state.scene === "roundtrip" ? [convolutionOf(state).map] : given;
  const [sides, size] = [shapeOf(x[0]), filterSides(state)];
  const full = sides.map((side, axis) => (side - 1) * tstride + (size[axis] - 1) * tdilation + 1 + extra[axis]);
  const terms = range(sides[0] * sides[1]).flatMap((stamp) =>
    times(size[0] * size[1], (weight) => {
      const row = Math.floor(stamp / sides[1]) * tstride + Math.floor(weight / size[1]) * tdilation;
      const column = (stamp % sides[1]) * tstride + (weight % size[1]) * tdilation;
      const product = sum(x.map((channel, c) => channel.flat()[stamp] * w[c][filter].flat()[weight]));
      return { stamp, weight, cell: row * full[1] + column, product };
    }),
  );
  const crop = [full[0] === 1 && state.scene !== "roundtrip" ? 0 : tpad, tpad];
  const shape = full.map((side, axis) => side - 2 * crop[axis]);
  const kept = matrix(...shape, (row, column) => (row + crop[0]) * full[1] + column + crop[1]);
  return { x, terms, shape, kept, bias: b[filter] };
}

const isDone = ({ at, timeline }) => at.index === timeline.count - 1;
const isKept = ({ state }, cell) => stampingOf(state).kept.flat().includes(cell);
const termsOn = ({ state }, cell) => stampingOf(state).terms.filter((term) => term.cell === cell);
const landedOn = (shown, cell) => termsOn(shown, cell).filter(({ stamp }) => stamp <= shown.at.index);
const stampOf = ({ state, at }) => stampingOf(state).terms.filter(({ stamp }) => stamp === at.index);
const coverOf = (shown) => stampingOf(shown.state).kept.map((row) => row.map((cell) => termsOn(shown, cell).length));

/** A number must be what the cell holds so far, and what the board shows there. */
function checkCell(value, shown, cell) {
  const bias = isDone(shown) && isKept(shown, cell) ? stampingOf(shown.state).bias : 0;
  assertClose(value, sum(landedOn(shown, cell).map(({ product }) => product)) + bias);
  assert.equal(gridOf(shown, "output").values.flat()[cell], value);
}

function checkAnswer(shown, cell) {
  checkCell(shown.frame.question.answer, shown, cell);
  if (shown.at.asking) assert.ok(gridOf(shown, "output").pending(cell), "the board hides the answer");
}

const lands =
  (overlaps) =>
  ({ value }, shown) => {
    assertClose(value, stampingOf(shown.state).x[0].flat()[shown.at.index]);
    assert.equal(
      stampOf(shown).some(({ cell }) => landedOn(shown, cell).length > 1),
      overlaps,
    );
  };

function checkPicked({ y, count, all }, shown) {
  const { cell } = shown.at.pick;
  assert.deepEqual([count, all], [landedOn(shown, cell).length, termsOn(shown, cell).length]);
  checkCell(y, shown, cell);
}

const picked = (hasBias, isReached) => (facts, shown) => {
  checkPicked(facts, shown);
  assert.deepEqual([isDone(shown) && isKept(shown, shown.at.pick.cell), facts.all > 0], [hasBias, isReached]);
};

const COMMON = {
  "quiz.cell": (_, shown) => checkAnswer(shown, gridOf(shown, "output").picked),
  "transposed.question": (_, shown) => checkAnswer(shown, stampOf(shown)[0].cell),
  "transposed.pickedQuestion": (_, shown) => checkAnswer(shown, shown.at.pick.cell),
  "transposed.cell": picked(true, true),
  "transposed.biasAlone": picked(true, false),
  "transposed.soFar": picked(false, true),
  "transposed.unreached": picked(false, false),
  "transposed.cropped": (_, shown) => assert.ok(!isKept(shown, shown.at.pick.cell)),
  "transposed.weight"(_, shown) {
    const terms = stampingOf(shown.state).terms.filter(({ weight }) => weight === shown.at.pick.cell);
    assert.deepEqual(
      gridOf(shown, "output").lit,
      terms.map(({ cell }) => cell),
    );
  },
};
const LANDING = { "transposed.lands": lands(false), "transposed.overlaps": lands(true) };
const CHANNELS = {
  "transposed.channels"(_, shown) {
    assert.ok(stampingOf(shown.state).x.length > 1);
    const stamp = gridOf(shown, "stamp")?.values.flat() ?? [];
    for (const [term, value] of stamp.entries()) assertClose(value, stampOf(shown)[term].product);
  },
};
const DONE = {
  "transposed.done"({ shape, bias }, shown) {
    assert.deepEqual(
      [isDone(shown), sidesIn(shape), bias],
      [true, stampingOf(shown.state).shape, stampingOf(shown.state).bias],
    );
  },
};

const ROW = {
  "transposed.row"({ number }, shown) {
    const { values, box, rowLabels } = gridsOf(shown.frame.board).find(({ on }) => on === "stamps");
    assert.deepEqual([number, rowLabels[box.row]], [shown.at.index + 1, String(shown.at.index + 1)]);
    if (stampOf(shown).length > values[0].length) return;
    for (const [term, { product }] of stampOf(shown).entries()) assertClose(values[box.row][term], product);
  },
};

/** How much longer the picture is than what came back, along each axis. */
function missingIn({ shape, wanted }, { state }) {
  assert.deepEqual([sidesIn(shape), sidesIn(wanted)], [stampingOf(state).shape, shapeOf(pictureOf(state))]);
  return sidesIn(wanted).map((side, axis) => side - sidesIn(shape)[axis]);
}

function checkMends(extra, { state }) {
  assert.deepEqual(stampingOf({ ...state, extra }).shape, shapeOf(pictureOf(state)));
  assert.ok(
    extra.every((cells) => cells >= 0 && cells < state.tstride),
    "the controls can reach it",
  );
}

const readersIn = ({ state, at }) =>
  convolutionOf(state).windows.flatMap((terms, window) =>
    terms.filter(({ cell }) => cell === at.pick.cell).map((term) => ({ ...term, window })),
  );

const ROUND_TRIP = {
  "transposed.restored": (facts, shown) => assert.deepEqual(missingIn(facts, shown), [0, 0]),
  "transposed.short"(facts, shown) {
    const missing = missingIn(facts, shown);
    assert.ok(Math.min(...missing) >= 0 && Math.max(...missing) > 0);
  },
  "transposed.long": (facts, shown) => assert.ok(missingIn(facts, shown).some(Boolean)),
  "transposed.mend": ({ down }, shown) => checkMends([down, down], shown),
  "transposed.mendApart": ({ down, across }, shown) => checkMends([down, across], shown),
  "transposed.pixel"({ value, count }, shown) {
    const readers = readersIn(shown);
    assert.deepEqual([value, count], [readers[0].pixel, readers.length]);
    assert.deepEqual(
      gridOf(shown, "input").lit,
      readers.map(({ window }) => window),
    );
  },
  "pixel.padding": (_, shown) => assert.ok(readersIn(shown).every(({ isPadding }) => isPadding)),
  "pixel.unread": (_, shown) => assert.deepEqual(readersIn(shown), []),
};

/**
 * Along these axes the stride does not divide the size, and some cell has fewer stamps than others on both its sides.
 */
const uneven =
  (...axes) =>
  ({ least, most, stride, size, sides }, shown) => {
    const [cover, { tstride }] = [coverOf(shown), shown.state];
    assert.deepEqual([least, most, stride], [Math.min(...cover.flat()), Math.max(...cover.flat()), tstride]);
    assert.deepEqual(
      axes.length > 1 ? sidesIn(sides) : [size],
      axes.map((axis) => filterSides(shown.state)[axis]),
    );
    const hasDip = (line) =>
      line.some((count, n) => count < Math.min(Math.max(...line.slice(0, n)), Math.max(...line.slice(n))));
    const lines = [range(cover[0].length).map((column) => cover.map((row) => row[column])), cover];
    assert.deepEqual(
      [0, 1].filter((axis) => lines[axis].some(hasDip)),
      axes,
    );
    assert.ok(axes.every((axis) => filterSides(shown.state)[axis] % tstride));
  };

const CHECKER = {
  "transposed.uneven": uneven(0, 1),
  "transposed.stripes.down": uneven(0),
  "transposed.stripes.across": uneven(1),
  "transposed.even"(_, shown) {
    const { tstride, extra } = shown.state;
    const [down, across] = filterSides(shown.state).map((size) => Math.max(size - tstride, 0));
    const inside = (lines, border, more) => lines.slice(border, Math.max(lines.length - border - more, 0));
    const counts = inside(coverOf(shown), down, extra[0]).flatMap((row) => inside(row, across, extra[1]));
    assert.ok(new Set(counts).size <= 1);
  },
};

/** A picture has sides of 5 or more, so that every filter here fits on it. */
function randomState(scene, random) {
  const { below, choice } = random;
  const [tstride, tdilation] = [choice([1, 2, 2, 3]), choice([1, 1, 1, 2])];
  const sides = (least, most) => times(2, () => least + below(most - least + 1));
  const input = below(2)
    ? { picture: [matrix(...sides(5, 8), () => below(17))] }
    : { numbers: [matrix(...sides(5, 8), randomValues(random))] };
  const [channels, filters] = times(2, () => (scene === "roundtrip" ? 1 : choice([1, 1, 2, 3])));
  const [shape, size] = [sides(1, 4), sides(1, tdilation > 1 ? 3 : 5)];
  const numbers = {
    x: times(channels, () => matrix(...shape, randomValues(random))),
    w: matrix(channels, filters, () => matrix(...size, randomValues(random))),
    b: times(filters, () => choice([0, 3.5, -2])),
  };
  const state = stateOf(`view=transposed&scene=${scene}`, {
    ...input,
    ...storing({}, numbers),
    tfilter: below(filters),
    tstride,
    tpad: choice([0, 0, 1, 2]),
    tdilation,
    extra: sides(0, Math.max(tstride, tdilation) - 1),
  });
  return Math.min(...stampingOf({ ...state, tpad: 0 }).shape) > 2 * state.tpad ? state : { ...state, tpad: 0 };
}

/** Every map of the output, and the panel's result for the stamp's corner. */
function checkResults({ state, frame, at }) {
  for (const [filter, map] of frame.output.maps.entries()) {
    const { terms, kept, bias } = stampingOf(state, filter);
    const totalOn = (cell) => sum(terms.filter((term) => term.cell === cell).map(({ product }) => product));
    for (const [n, cell] of kept.flat().entries()) assertClose(map.flat()[n], totalOn(cell) + bias);
  }
  const result = frame.sheet
    .lines({ columns: 1, length: 25 })
    .flatMap(({ cells }) => cells)
    .find((cell) => cell.result);
  if (at.pick?.on !== "weight") assert.equal(result.text.replace("≈\u00a0", ""), format(frame.question.answer));
}

function always(shown) {
  const { state, frame } = shown;
  const [{ x, shape }, { w, b }] = [stampingOf(state), numbersOf(state)];
  const { request, filter } = frame.layer();
  for (const [cell, value] of x.flat(2).entries()) assertClose(request.x.flat(2)[cell], value);
  assert.deepEqual([request.w, request.b, request.output_pad, filter], [w, b, state.extra, state.tfilter]);
  checkResults(shown);
  const formulas = frame.board.children[1].children.map(({ words }) => spell(words).split(" = ").slice(-2));
  for (const [axis, [working, side]] of [formulas[0], formulas.at(-1)].entries()) {
    if (axis === 0 && gridOf(shown, "output").values.length === 1) continue;
    const worked = new Function(`return ${working.replaceAll("−", "-").replaceAll("·", "*")}`)();
    assert.deepEqual([worked, Number(side)], [shape[axis], shape[axis]]);
  }
}

for (const [scene, own] of Object.entries({
  stamps: { ...LANDING, ...CHANNELS, ...DONE },
  product: { ...ROW, ...DONE },
  roundtrip: { ...LANDING, ...ROUND_TRIP },
  checker: { ...LANDING, ...CHANNELS, ...DONE, ...CHECKER },
})) {
  test(`all that the ${scene} scene says is true`, () =>
    checkClaims({
      randomState: (random) => randomState(scene, random),
      claims: { ...COMMON, ...own },
      always,
      rounds: 60,
      moments: 15,
    }));
}

const captionOf = async (link, changes) =>
  spell((await show(stateOf(`view=transposed&${link}`, changes))).frame.caption);

test("each axis gets its own output padding, and one number stands for both", async () => {
  const numbers = [matrix(9, 10, () => 1)];
  assert.match(await captionOf("scene=roundtrip", { numbers }), /9 × 10.*9 × 9.*0 down and 1 across/);
  assert.match(await captionOf("scene=roundtrip&extra=0x1", { numbers }), /is back, 9 × 10/);
  assert.match(await captionOf("scene=roundtrip&extra=1"), /is back, 8 × 8/);
});

test("a round trip opens even where the filter does not fit on the input, and says what it did", async () => {
  const small = await show(stateOf("view=transposed&scene=roundtrip&numbers=1x2x2~1_2_3_4&pad=same"));
  assert.match(spell(small.frame.notice), /Your numbers are 2 × 2/);
  const wide = await show(stateOf("view=transposed&scene=roundtrip&tdilation=4"));
  assert.equal(spell(gridOf(wide, "picture").note), "redrawn at 9 × 9");
});
