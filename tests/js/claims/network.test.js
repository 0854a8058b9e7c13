import assert from "node:assert/strict";
import { test } from "node:test";
import { constant, post } from "../../../static/js/core/api.js";
import { matrix, range, sum, times } from "../../../static/js/core/arrays.js";
import { everyFigure, gridsOf } from "../../../static/js/model/figures.js";
import { readLink, writeLink } from "../../../static/js/model/link.js";
import { sample } from "../../../static/js/model/samples.js";
import { seeded } from "../random.js";
import { phrasesOf, show, stateOf } from "../scenes.js";
import { assertClose, checkClaims, describesOnly } from "./checking.js";

const { layers: structure } = await constant("network/structure");
const NAMES = ["input", "conv1", "pool1", "conv2", "pool2", "flatten", "affine", "softmax"];
/** For each layer of maps: how many pixels a cell sees along one side, and how far apart its cells' fields start. */
const FIELDS = [
  [1, 1],
  [5, 1],
  [6, 2],
  [14, 2],
  [16, 4],
];

function convolve(maps, { matrix: W, b }) {
  const side = maps[0].length - 4;
  const cell = (filter) => (row, column) => {
    const window = maps.flatMap((map) => map.slice(row, row + 5).flatMap((line) => line.slice(column, column + 5)));
    return Math.max(0, sum(window.map((value, term) => value * W[term][filter])) + b[filter]);
  };
  return b.map((_, filter) => matrix(side, side, cell(filter)));
}

const pool = (maps) =>
  maps.map((map) =>
    matrix(map.length / 2, map.length / 2, (row, column) =>
      Math.max(...[0, 1].flatMap((down) => map[2 * row + down].slice(2 * column, 2 * column + 2))),
    ),
  );

const worked = new WeakMap();

/** Every layer's maps, from the published weights alone. */
function forward(values, top) {
  if (worked.has(values)) return worked.get(values);
  const outputs = [[values.map((row) => row.map((value) => value / top))]];
  for (const layer of structure.slice(0, 4)) outputs.push((layer.b ? convolve : pool)(outputs.at(-1), layer));
  const [ribbon, { matrix: W, b }] = [outputs.at(-1).flat(2), structure[5]];
  const scores = b.map((bias, digit) => bias + sum(ribbon.map((value, term) => value * W[term][digit])));
  const shares = scores.map((own) => 1 / sum(scores.map((score) => Math.exp(score - own))));
  worked.set(values, [...outputs, [[ribbon]], [[scores]], [[shares]]]);
  return worked.get(values);
}

const usesNumbers = ({ numbers }) => numbers?.length === 1 && numbers[0].length === 28 && numbers[0][0].length === 28;
const gridsNamed = ({ frame }, name) => gridsOf(frame.board).filter(({ on }) => on === name);
const inputIn = (shown) => gridsNamed(shown, shown.state.scene === "ink" ? "centre" : "input")[0].values;

function outputsIn(shown) {
  const values = inputIn(shown);
  const isScaled =
    shown.state.scene !== "ink" && usesNumbers(shown.state) && values.flat().every((value) => Math.abs(value) <= 1);
  return forward(values, isScaled ? 1 : 255);
}

const sharesIn = (shown) => outputsIn(shown).at(-1)[0][0];
const winnerIn = (shown) => sharesIn(shown).indexOf(Math.max(...sharesIn(shown)));
const valueIn = (shown, { map, cell } = shown.frame.facts) => outputsIn(shown)[shown.at.index][map - 1].flat()[cell];
const quotesValue = (facts, shown) => assertClose(facts.value, valueIn(shown));
const cellsIn = ({ frame }, length = 300) => frame.sheet.lines({ columns: 0, length }).map(({ cells }) => cells);
const numberOf = ({ text }) => Number(text.replaceAll("−", "-").replace(/[≈\s]/g, ""));

function seesField(facts, shown) {
  const [side, jump] = FIELDS[shown.at.index];
  const width = outputsIn(shown)[shown.at.index][0].length;
  const corner = { row: Math.floor(facts.cell / width) * jump, column: (facts.cell % width) * jump };
  quotesValue(facts, shown);
  assert.equal(facts.seen, `${side} × ${side}`);
  if (!shown.at.asking) assert.deepEqual(gridsNamed(shown, "input")[0].box, { ...corner, rows: side, columns: side });
}

function boxesReaders(_, shown) {
  const { cell } = shown.frame.facts;
  for (const [layer, [side, jump]] of shown.at.asking ? [] : FIELDS.entries()) {
    const [rows, columns] = [Math.floor(cell / 28), cell % 28].map((pixel) =>
      range(outputsIn(shown)[layer][0].length).filter((at) => at * jump <= pixel && pixel < at * jump + side),
    );
    const expected = { row: rows[0], column: columns[0], rows: rows.length, columns: columns.length };
    for (const { box } of gridsNamed(shown, NAMES[layer])) assert.deepEqual(box, expected);
  }
}

function namesWinner({ winner, share }, shown) {
  assert.equal(winner, winnerIn(shown));
  assert.ok(Math.abs(Number(share.match(/\d+/)) - 100 * sharesIn(shown)[winner]) <= 0.5);
}

const verdictClaims = {
  "network.blank": (_, shown) => assert.ok(inputIn(shown).every((row) => row.every((value) => value === 0))),
  "network.question": (_, shown) => assert.equal(shown.frame.question.answer, winnerIn(shown)),
};

function checkPrediction(shown) {
  const printed = everyFigure(shown.frame.board).filter(({ hook }) => hook === "prediction");
  const isHidden = shown.at.asking || !inputIn(shown).flat().some(Boolean);
  assert.deepEqual(
    printed.map(({ words }) => words),
    isHidden ? [] : [String(winnerIn(shown))],
  );
  return isHidden;
}

/** The largest of a sum's terms are those that stay in view. */
function listsLargest(shown) {
  const products = cellsIn(shown, 6).flatMap((cells) => (cells[1].text === "×" ? [Math.abs(numberOf(cells[4]))] : []));
  const ribbon = outputsIn(shown)[5][0][0];
  const all = ribbon.map((value, term) => Math.abs(value * structure[5].matrix[term][shown.frame.facts.cell]));
  const largest = all.sort((a, b) => b - a);
  for (const [rank, product] of products.entries()) assertClose(product, largest[rank], 1e-3);
}

/** As printed, each power is exp of its score, and they add up to the fraction's lower half. */
function softmaxAddsUp(shown, length) {
  const lines = cellsIn(shown, length);
  const [terms, [, total], [fraction, , result]] = [lines.slice(0, -2), ...lines.slice(-2)];
  for (const cells of terms.filter(({ length }) => length === 5))
    assertClose(numberOf(cells[4]), Math.exp(numberOf(cells[2])), 1e-3);
  assertClose(sum(terms.map((cells) => numberOf(cells.at(-1)))) / numberOf(total), 1, 2e-3);
  const [above, below] = fraction.text.split("\n").map((text) => numberOf({ text }));
  assertClose(above / below, numberOf(result), 1e-3);
}

const layerClaims = {
  ...verdictClaims,
  "network.input.numbers": (_, shown) => assert.deepEqual([inputIn(shown)], shown.state.numbers),
  "network.input.whole"(_, shown) {
    const { picture, top } = shown.state;
    const pixels = picture[0].flat().map((value) => Math.round((255 * value) / top));
    assert.deepEqual(inputIn(shown).flat(), pixels);
  },
  "network.input.framed": (_, shown) => isFramed(inputIn(shown)),
  "network.input.reach": boxesReaders,
  "network.conv.first"(facts, shown) {
    assert.deepEqual([facts.filters, facts.window, shown.at.index], [8, "5 × 5", 1]);
    seesField(facts, shown);
  },
  "network.conv.later"(facts, shown) {
    assert.equal(facts.channels, outputsIn(shown)[shown.at.index - 1].length);
    seesField(facts, shown);
  },
  "network.pool.first"(facts, shown) {
    assert.deepEqual([facts.window, shown.at.index], ["2 × 2", 2]);
    seesField(facts, shown);
  },
  "network.pool.later": seesField,
  "network.flatten.about"({ cell, value }, shown) {
    const boxed = gridsNamed(shown, "pool2").filter(({ box }) => box);
    for (const { values, box, plane } of boxed) {
      assert.deepEqual([values[box.row][box.column], 16 * plane + 4 * box.row + box.column], [value, cell]);
    }
    assert.equal(boxed.length, shown.at.asking ? 0 : 1);
  },
  "network.affine.about"(facts, shown) {
    quotesValue(facts, shown);
    if (!shown.at.asking) listsLargest(shown);
  },
  "network.softmax.about"(facts, shown) {
    namesWinner(facts, shown);
    for (const length of shown.at.asking ? [] : [3, 10]) softmaxAddsUp(shown, length);
  },
};

/** The first and last row and column that hold ink. */
function boundsOf(values) {
  const inked = (lines) => range(28).filter((at) => lines(at).some((value) => value > 20));
  return [inked((at) => values[at]), inked((at) => values.map((row) => row[at]))].map((ats) => [ats[0], ats.at(-1)]);
}

function isCropped(values) {
  const longest = Math.max(...boundsOf(values).map(([first, last]) => last - first + 1));
  assert.ok(longest >= 19 && longest <= 22, `the digit is ${longest} long`);
}

function isCentred(values) {
  const pixels = values.flat();
  for (const along of [(cell) => Math.floor(cell / 28), (cell) => cell % 28]) {
    const middle = sum(pixels.map((value, cell) => value * along(cell))) / sum(pixels);
    assert.ok(Math.abs(middle - 13.5) < 1.5, `the centre of mass is at ${middle}`);
  }
}

const isFramed = (values) => [isCropped(values), isCentred(values)];

async function randomInput({ below, choice }) {
  const { picture: large } = await sample(`large/${below(10)}`);
  const scaled = (by) => [large[0].map((row) => row.map((value) => value * by))];
  return choice([
    () => sample(`small/${below(10)}`),
    () => sample(`large/${below(10)}`),
    () => sample(choice(["other/square", "other/counting"])),
    () => ({ picture: scaled(16 / 255).map((grid) => grid.map((row) => row.map(Math.round))) }),
    () => ({ picture: [matrix(8, 8, () => 0)] }),
    () => ({ numbers: scaled(choice([1, 1 / 255, 1000, -3])) }),
    () => ({ numbers: [matrix(28, 28, choice([() => below(511) - 255, () => below(11) / 10]))] }),
  ])();
}

async function checkLayer(shown) {
  const { state, at, frame } = shown;
  const isHidden = checkPrediction(shown);
  const notices = phrasesOf(frame.notice).map(({ key }) => key);
  const used = outputsIn(shown)[0][0].flat().join() === state.numbers?.flat(2).join() ? "plain" : "scaled";
  assert.deepEqual(
    notices,
    usesNumbers(state) ? [`network.numbers.${used}`] : state.numbers ? ["notice.needsSide"] : [],
  );
  if (state.cell?.[0] === at.index) assert.deepEqual([frame.facts.map - 1, frame.facts.cell], state.cell.slice(1));
  if (at.asking) assert.ok(gridsNamed(shown, "affine")[0].secret);
  for (const cell of isHidden ? [] : cellsIn(shown).flat()) {
    if (cell.result) assertClose(numberOf(cell), valueIn(shown), 1e-3);
  }
}

test("all that the Layers scene says is true", () =>
  checkClaims({
    randomState: async (random) => stateOf("view=network", await randomInput(random)),
    claims: layerClaims,
    always: checkLayer,
    rounds: 40,
  }));

const inkClaims = {
  ...verdictClaims,
  "network.reads": namesWinner,
  "network.original.on": describesOnly,
  "network.ink.on": (_, { state }) => assert.ok(state.ink),
  "network.ink.off": (_, { state }) => assert.ok(!state.ink),
  "network.crop.on": (_, shown) => isCropped(inputIn(shown)),
  "network.crop.off"(_, shown) {
    const [[top, bottom]] = boundsOf(inputIn(shown));
    assert.ok(bottom - top < 14, "a digit that fills a third of the page stays small");
  },
  "network.centre.on": (_, shown) => isCentred(inputIn(shown)),
  "network.centre.off": (_, shown) => assert.ok(boundsOf(inputIn(shown)).every(([first]) => first <= 1)),
  "network.centre.uncropped": (_, shown) => assert.ok(boundsOf(inputIn(shown)).every(([first]) => first >= 12)),
};

/** A digit in the bottom right quarter of a page, or else nothing. */
async function randomPage({ below }) {
  const [{ picture }, isBlank] = [await sample(`large/${below(10)}`), !below(8)];
  const page = matrix(64, 64, (row, column) => (isBlank ? 0 : (picture[0][row - 32]?.[column - 32] ?? 0)));
  const [ink, crop, centre] = times(3, () => Boolean(below(2)));
  return { picture: [page], top: 255, ink, crop, centre, numbers: below(4) ? null : picture };
}

test("all that the ink scene says is true", () =>
  checkClaims({
    randomState: async (random) => stateOf("view=network&scene=ink", await randomPage(random)),
    claims: inkClaims,
    always(shown) {
      checkPrediction(shown);
      assert.equal(phrasesOf(shown.frame.notice).length, Number(Boolean(shown.state.numbers)));
    },
    rounds: 30,
    moments: 8,
  }));

async function pickedIn(layer, { below }) {
  const { trace } = await show(stateOf("view=network", await sample("large/4")));
  const { maps } = trace.layers[layer];
  const cell = [layer, below(maps.length), below(maps[0].flat().length)];
  return show(stateOf("view=network", { ...(await sample("large/4")), step: layer + 1, cell }));
}

test("a script or a worksheet is of the picked filter", async () => {
  const random = seeded(3);
  for (const layer of [1, 2, 3, 4, 6]) {
    const shown = await pickedIn(layer, random);
    const { route, request, filter = 0 } = shown.frame.layer();
    const { y } = await post(route, request);
    const [map] = route === "affine" ? [y] : [y[filter]];
    const expected = outputsIn(shown)[layer][shown.state.cell[1]].flat();
    for (const [cell, value] of map.flat().entries()) assertClose(value, expected[cell], 1e-4);
  }
});

test("a convolution opens with the same cell, and the network still reads the picture after a reload", async () => {
  for (const layer of [1, 3]) {
    const shown = await pickedIn(layer, seeded(layer));
    const opened = { ...shown.state, ...shown.frame.opens(), view: "conv", scene: "sweep" };
    const reloaded = { ...stateOf("view=conv"), ...readLink(writeLink(opened)).values };
    assertClose((await show(reloaded)).frame.facts.y, valueIn(shown), 1e-4);
    assert.deepEqual([reloaded.picture, reloaded.digit], [shown.state.picture, shown.state.digit]);

    const { frame } = await show({ ...reloaded, view: "network", scene: "layers", step: 7, cell: null });
    assertClose(frame.facts.value, outputsIn(shown)[6][0][0][4], 1e-4);
    assert.equal(phrasesOf(frame.notice)[0].key, layer === 1 ? "network.numbers.plain" : "notice.needsSide");
  }
});
