import assert from "node:assert/strict";
import { test } from "node:test";
import { matrix, shapeOf, sum, times, transpose } from "../../../static/js/core/arrays.js";
import { spell } from "../../../static/js/core/i18n.js";
import { ACTIVATIONS } from "../../../static/js/core/state.js";
import { withBlock } from "../../../static/js/model/editing.js";
import { everyFigure, gridsOf } from "../../../static/js/model/figures.js";
import { sample } from "../../../static/js/model/samples.js";
import { matrixArrays } from "../../../static/js/views/affine/arrays.js";
import { phrasesOf, show, stateOf } from "../scenes.js";
import { assertClose, checkClaims } from "./checking.js";
import { ACTIVATE, cellOf, randomLayer, randomValues, windowsOf } from "./oracle.js";

const sceneState = (scene, changes) => stateOf(`view=affine&scene=${scene}`, changes);
const gridsIn = ({ frame }, part) =>
  everyFigure(frame.board)
    .filter((figure) => figure.part === part)
    .flatMap(gridsOf);
const gridOf = (shown, part) => gridsIn(shown, part)[0];
const named = ({ frame }, title) => gridsOf(frame.board).find((grid) => grid.title === title);
const keysOf = (words) => phrasesOf(words).map(({ key }) => key);
const dotOf = (left, right) => sum(left.map((value, term) => value * right[term]));
const columnOf = (values, column) => values.map((line) => line[column]);

function pickedValue({ frame, at: { pick } }) {
  const grid = gridsOf(frame.board).find(({ on, plane = 0 }) => on === pick.on && plane === pick.plane);
  return grid.values.flat()[pick.cell];
}

/** The two factors, in the order in which they are written. */
const factorsOf = (shown) => (shown.state.columns ? ["W", "i"] : ["x", "W"]).map((name) => named(shown, name));

/** The boxed cell of the result, worked out from what the board shows, as a reader would. */
function boxedCell(shown) {
  const [left, right] = factorsOf(shown);
  const { row, column } = gridOf(shown, "y").box;
  const dot = dotOf(left.values[row], columnOf(right.values, column));
  const bias = gridOf(shown, "b").values.flat()[shown.state.columns ? row : column];
  assert.deepEqual([left.box.row, right.box.column], [row, column]);
  return {
    row: row + 1,
    column: column + 1,
    dot,
    bias,
    u: dot + bias,
    y: ACTIVATE[shown.state.act ?? "identity"](dot + bias),
  };
}

/** Checks of the texts that every kind of cell may get. */
function cellClaims(cellIn) {
  const quotes =
    (...names) =>
    (facts, shown) => {
      for (const name of names) assertClose(facts[name], cellIn(shown)[name]);
    };
  const activated = {
    "affine.bias": quotes("bias", "u"),
    "activation.keeps": (_, shown) => assertClose(cellIn(shown).y, cellIn(shown).u),
    "activation.turns": quotes("y"),
  };
  return { quotes, activated, "quiz.cell": (_, shown) => assertClose(shown.frame.question.answer, cellIn(shown).y) };
}

const boxed = cellClaims(boxedCell);

const productClaims = {
  "quiz.cell": boxed["quiz.cell"],
  "affine.phase.multiply": boxed.quotes("dot"),
  "affine.phase.add the bias": boxed.quotes("bias", "u"),
  "affine.placed"(facts, shown) {
    boxed.quotes("row", "column")(facts, shown);
    const { pending, values } = gridOf(shown, "y");
    assert.equal(pending((facts.row - 1) * values[0].length + facts.column - 1), shown.at.asking);
  },
  "affine.inputFeeds"({ value, count }, shown) {
    assert.deepEqual([value, count], [pickedValue(shown), shown.state.aw[0].length]);
    assert.equal(gridOf(shown, "y").lit.length, count);
  },
  "affine.weightFeeds": ({ value }, shown) => assert.equal(value, pickedValue(shown)),
  "affine.biasFeeds": ({ value }, shown) => assert.equal(value, pickedValue(shown)),
};

const printedResult = ({ sheet }) =>
  sheet.activation?.y ??
  Number(sheet.lines({ columns: 0, length: 99 }).at(-1).cells.at(-1).text.replace("−", "-").replace("≈", ""));

/** The lit outputs are those whose sums hold the picked number. */
function checkLitOutputs(shown) {
  const { pick } = shown.at;
  if (!["x", "w", "b"].includes(pick?.on)) return;
  const sums = (nudged) => {
    const [left, right, bias] = [...factorsOf(shown), gridOf(shown, "b")].map(({ on, values }) =>
      matrix(...shapeOf(values), (row, at) =>
        nudged && on === pick.on && row * values[0].length + at === pick.cell ? 2 : 1,
      ),
    );
    const biasAt = (row, column) => bias.flat()[shown.state.columns ? row : column];
    return matrix(
      left.length,
      right[0].length,
      (row, at) => dotOf(left[row], columnOf(right, at)) + biasAt(row, at),
    ).flat();
  };
  const [before, after] = [sums(false), sums(true)];
  assert.deepEqual(
    gridOf(shown, "y").lit,
    [...before.keys()].filter((cell) => before[cell] !== after[cell]),
  );
}

function checkProduct(shown) {
  const { frame, state, at } = shown;
  const result = gridOf(shown, "y");
  if (!result) return assert.notEqual(state.ax[0].length, state.aw.length);
  const { row, column, y } = boxedCell(shown);
  assertClose(result.values[row - 1][column - 1], y);
  assertClose(printedResult(frame), y, 1e-3);
  assert.equal(result.press((row - 1) * result.values[0].length + column - 1).step, at.index + 1);
  assert.equal(Boolean(frame.layer().columns), Boolean(state.columns));
  for (const { target, text } of frame.sheet.lines({ columns: 3, length: 99 }).flatMap(({ cells }) => cells)) {
    if (target) assertClose(pickedValue({ frame, at: { pick: target } }), Number(text.replace("−", "-")));
  }
  checkLitOutputs(shown);
}

function randomMatrices(random) {
  const { below, choice } = random;
  const [rows, inner, outputs] = [1 + below(4), 1 + below(10), 1 + below(4)];
  return sceneState(choice(["product", "shapes"]), {
    ax: matrix(rows, inner, randomValues(random)),
    aw: matrix(below(5) ? inner : 1 + below(10), outputs, randomValues(random)),
    ab: times(choice([1, outputs, outputs, 6]), randomValues(random)),
    act: choice(["identity", "relu", choice(ACTIVATIONS)]),
    columns: !below(2),
  });
}

test("all that Row × column and Shapes say is true", () =>
  checkClaims({
    randomState: randomMatrices,
    claims: {
      ...productClaims,
      ...boxed.activated,
      "affine.cell": boxed.quotes("row", "column", "dot"),
      "affine.phase.turn": boxed.quotes("row", "column"),
      "affine.mismatch"({ first, second, a, left, right, d }, shown) {
        const [one, other] = factorsOf(shown);
        assert.deepEqual([first, a, left], [one.title, ...shapeOf(one.values)]);
        assert.deepEqual([second, right, d], [other.title, ...shapeOf(other.values)]);
        assert.notEqual(left, right);
        const unpaired = gridsIn(shown, "turn").map(({ lit }) => lit.length);
        assert.deepEqual(unpaired, [Math.max(right - left, 0), Math.max(left - right, 0)]);
      },
    },
    always: checkProduct,
    rounds: 80,
  }));

test("slow motion names the activation between the sum and the result", async () => {
  const state = sceneState("product", { ax: [[-1, -2]], act: "relu", slow: true });
  const [summed, activated] = await Promise.all([2, 3].map((phase) => show({ ...state, phase })));
  assert.equal(spell(summed.frame.caption), "*Add the bias*, 0, to get *−19*.");
  assert.equal(spell(activated.frame.caption), "ReLU turns it into *0*. It goes in row 1, column 1.");
  assert.deepEqual([summed.frame.sheet.activation.veiled, activated.frame.code.lit], [true, ["activate"]]);
});

/** The state after a block is pasted into one of its grids. */
async function pasted(state, part, block, corner = [0, 0]) {
  const patch = withBlock(state, gridOf(await show(state), part).slot, corner, block);
  return { ...state, notice: null, ...patch };
}

for (const columns of [false, true]) {
  test(`pasted blocks land as they are drawn, in ${columns ? "o = Wi + b" : "x · W + b"}`, async () => {
    const drawn = (values) => (columns ? transpose(values) : values);
    const [x, w] = [matrix(1, 3, (_, at) => at + 1), matrix(3, 4, (row, at) => row - at)];
    let state = await pasted(sceneState("product", { columns, ab: [10, 20] }), "x", drawn(x));
    assert.deepEqual(keysOf((await show(state)).frame.caption), ["affine.mismatch"]);
    state = await pasted(state, "w", drawn(w));
    assert.deepEqual([state.ax, state.aw, state.ab, state.notice], [x, w, [10, 20, 0, 0], null]);
    state = await pasted(state, "b", [[1, 2, 3, 4]]);
    state = await pasted(state, "w", drawn([[7, 8]]), columns ? [2, 1] : [1, 2]);
    assert.deepEqual(gridOf(await show(state), "y").values, drawn([[9, 4, 15, 14]]));
    await assert.rejects(pasted(state, "b", [[1, 2, 3]]), { code: "bias_count" });
    state = await pasted(state, "w", drawn([[1], [1], [1]]));
    assert.deepEqual([state.ab, keysOf(state.notice)], [[1], ["affine.fewerBiases"]]);
  });
}

/** Every number of these scenes is a whole number of millionths, so that sums of them can be exact. */
const millionths = (value) => BigInt(Math.round(value * 1e6));

function exactGap({ state: { ax, aw }, at }) {
  const terms = aw.map((line, n) => (millionths(ax[0][n]) - millionths(ax[1][n])) * millionths(line[at.index % 3]));
  return Math.abs(Number(terms.reduce((a, b) => a + b))) / 1e12;
}

function randomPictures(random) {
  const { below, choice } = random;
  const first = times(6, choice([randomValues(random), () => below(9) / 10, () => below(1e6) / 10]));
  const moved = [...first.slice(2), ...first.slice(0, 2)];
  const nearly = first.with(0, first[0] + 1e-6);
  const level = choice([0, 0.1, 0.3, 1, 7777.7]);
  return sceneState("flatten", {
    ax: [first, choice([first, moved, moved, moved, nearly, times(6, randomValues(random))])],
    aw: matrix(6, 3, below(2) ? () => level : randomValues(random)),
    ab: times(3, randomValues(random)),
  });
}

function unrolls(facts, shown) {
  const { row, column } = boxedCell(shown);
  assert.equal(facts.column, column);
  assert.deepEqual(named(shown, facts.name).values.flat(), shown.state.ax[row - 1]);
}

test("all that Flatten says is true", () =>
  checkClaims({
    randomState: randomPictures,
    claims: {
      ...productClaims,
      "affine.phase.unroll": unrolls,
      "affine.unrolled"(facts, shown) {
        unrolls(facts, shown);
        boxed.quotes("y")(facts, shown);
      },
      "affine.twins": (_, { state }) => assert.deepEqual(state.ax[0], state.ax[1]),
      "affine.alike": (_, shown) => assert.equal(exactGap(shown), 0),
      "affine.level"({ row }, shown) {
        const { ax, aw } = shown.state;
        assert.deepEqual([exactGap(shown), new Set(columnOf(aw, shown.at.index % 3)).size], [0, 1]);
        assert.notEqual(ax[0][row - 1], ax[1][row - 1], "changing that weight would tell them apart");
      },
      "affine.apart"({ first }, shown) {
        const { ax, aw, ab } = shown.state;
        const column = shown.at.index % 3;
        assertClose(first, dotOf(ax[0], columnOf(aw, column)) + ab[column]);
        assert.ok(exactGap(shown) > 0);
      },
      "affine.barely"({ gap }, shown) {
        assertClose(Number(gap.replace("−", "-")) / exactGap(shown), 1, 0.05);
        assert.ok(exactGap(shown) < 0.1);
      },
    },
    always: checkProduct,
    rounds: 80,
  }));

test("Flatten takes 0.1 + 0.2 for 0.3, and speaks of no 255", async () => {
  const ax = [
    [0.1, 0.2, 0, 0, 0, 0],
    [0, 0, 0, 0.3, 0, 0],
  ];
  const { frame } = await show(sceneState("flatten", { ax, aw: matrix(6, 3, () => 1), step: 4 }));
  assert.match(spell(frame.caption), /gives it \*0\.3\*\. A got the same[^2]*$/);
});

function scoresOf(shown) {
  const [pixels, { values: w }] = [gridOf(shown, "input").values.flat(), gridOf(shown, "w")];
  return shown.trace.trained.b.map((bias, digit) => dotOf(pixels, columnOf(w, digit)) + bias);
}

const isBest = (shown, digit) => assertClose(scoresOf(shown)[digit], Math.max(...scoresOf(shown)));

async function randomDigit(random) {
  const { below, choice } = random;
  const input = await sample(choice([`small/${below(10)}`, `large/${below(10)}`, "other/house", "other/counting"]));
  const numbers = below(4) ? {} : { numbers: [matrix(8, 8, randomValues(random))] };
  const state = sceneState("classifier", { ...input, ...numbers });
  if (below(3)) return state;
  // The first pixel's weights cancel the biases, so that scores tie.
  const { b } = (await show(state)).trace.trained;
  const aw = matrix(64, 10, (pixel, digit) => (pixel ? 0 : below(2) - b[digit]));
  return { ...state, aw, numbers: [matrix(8, 8, (row, column) => Number(row + column === 0))] };
}

test("all that Classifier says is true", () =>
  checkClaims({
    randomState: randomDigit,
    claims: {
      "affine.question": (_, shown) => isBest(shown, shown.frame.question.answer),
      "affine.score": ({ digit, y }, shown) => assertClose(y, scoresOf(shown)[digit]),
      "affine.wins": ({ winner }, shown) => [isBest(shown, winner), assert.equal(winner, shown.at.index)],
      "affine.ties": ({ winner }, shown) => [isBest(shown, winner), isBest(shown, shown.at.index)],
      "affine.loses"({ winner, best }, shown) {
        isBest(shown, winner);
        assertClose(best, scoresOf(shown)[winner]);
        assert.ok(scoresOf(shown)[shown.at.index] < best - 1e-6);
      },
      "affine.pixel"({ value, weight }, shown) {
        const atPick = (part) => gridOf(shown, part).values.flat()[shown.at.pick.cell];
        assert.deepEqual([value, weight, value * weight], ["input", "template", "products"].map(atPick));
      },
    },
    always(shown) {
      const { numbers } = shown.state;
      const fits = numbers?.[0].length === 8;
      assert.deepEqual(gridOf(shown, "template").values.flat(), columnOf(gridOf(shown, "w").values, shown.at.index));
      assert.deepEqual(keysOf(shown.frame.notice), numbers && !fits ? ["notice.needsSide"] : []);
      if (fits) assert.deepEqual(gridOf(shown, "input").values, numbers[0]);
      else assert.ok(gridOf(shown, "input").values.flat().some(Boolean), "the picture is not blanked");
    },
  }));

test("an edited template changes only its own column of W", async () => {
  const before = await show(sceneState("classifier", { step: 4 }));
  const { aw } = await pasted(before.state, "template", [[9]], [1, 2]);
  const trained = gridOf(before, "w").values;
  assert.deepEqual(aw, trained.with(10, trained[10].with(3, 9)));
});

/** The convolution that the sparse matrix stands for, which is also what the scene exports. */
function convolutionOf({ frame, state }) {
  const { request } = frame.layer();
  assert.deepEqual([request.w, request.b], [[[state.w[state.filter][0]]], [state.b[state.filter]]]);
  return { ...request, filter: 0, windows: windowsOf(request, request.x).windows };
}

const windowIn = (shown) => convolutionOf(shown).windows[shown.at.index];
const convolved = cellClaims((shown) => ({
  ...cellOf(convolutionOf(shown), windowIn(shown)),
  bias: convolutionOf(shown).b[0],
}));
const isPickedPixel = (shown) => {
  const { request } = shown.frame.layer();
  const picked = windowsOf(request, request.x).sources[shown.at.pick.cell];
  return ({ cell, source }) => (picked < 0 ? cell === shown.at.pick.cell : source === picked);
};
const readersIn = (shown) => convolutionOf(shown).windows.flat().filter(isPickedPixel(shown));
const fedIn = (shown) => convolutionOf(shown).windows.filter((terms) => terms.some(isPickedPixel(shown)));

function meetingsOfWeight(shown) {
  const { windows, flip } = convolutionOf(shown);
  return windows.filter((terms) => terms.at(flip ? -1 - shown.at.pick.cell : shown.at.pick.cell).source >= 0).length;
}

/** Each pixel's row holds the sum of the weights that meet it or its copies. Returns the terms over padding. */
function holdsFilter(facts, shown) {
  const terms = windowIn(shown);
  for (const [pixel, entry] of columnOf(gridOf(shown, "w").values, facts.column - 1).entries()) {
    assertClose(entry, sum(terms.filter(({ source }) => source === pixel).map(({ weights }) => weights[0])));
  }
  convolved.quotes("dot")(facts, shown);
  return terms.filter(({ isPadding }) => isPadding);
}

test("the sparse matrix of a 3 × 3 input and a 2 × 2 filter is 9 × 4", async () => {
  const shapeFor = async (x) => shapeOf(gridOf(await show(sceneState("sparse", { numbers: [x] })), "w").values);
  assert.deepEqual(await shapeFor(matrix(3, 3, () => 1)), [9, 4]);
  assert.deepEqual(await shapeFor(matrix(2, 12, () => 1)), [24, 11]);
});

test("all that the sparse matrix says is true", () =>
  checkClaims({
    randomState: (random) => sceneState("sparse", randomLayer(random, { longest: 10 })),
    claims: {
      ...convolved.activated,
      "quiz.cell": convolved["quiz.cell"],
      "affine.sparseColumn": (facts, shown) => assert.deepEqual(holdsFilter(facts, shown), []),
      "affine.paddedColumn"(facts, shown) {
        const zeros = holdsFilter(facts, shown).filter(({ source }) => source < 0).length;
        assert.ok(zeros > 0);
        assert.deepEqual(
          [facts.weights + zeros, facts.size],
          times(2, () => windowIn(shown).length),
        );
      },
      "affine.copiedColumn": (facts, shown) => assert.ok(holdsFilter(facts, shown).some(({ source }) => source >= 0)),
      "affine.sharedBias": ({ count }, shown) => assert.equal(count, convolutionOf(shown).windows.length),
      "affine.sharedWeight"({ count }, shown) {
        assert.equal(count, meetingsOfWeight(shown));
        assert.ok(gridOf(shown, "w").lit.every((entry) => gridOf(shown, "w").tints.flat()[entry]));
      },
      "affine.unusedWeight": (_, shown) => assert.equal(meetingsOfWeight(shown), 0),
      "pixel.feeds"({ value, count }, shown) {
        assert.deepEqual([value, count], [readersIn(shown)[0].pixel, fedIn(shown).length]);
        assert.equal(gridOf(shown, "output").lit.length, count);
      },
      "pixel.copy": ({ value }, shown) => assert.ok(readersIn(shown).every(({ pixel }) => pixel === value)),
      "pixel.padding": (_, shown) => assert.ok(readersIn(shown).every(({ isPadding }) => isPadding)),
      "pixel.unread": (_, shown) => assert.equal(readersIn(shown).length, 0),
    },
    always(shown) {
      const [{ x, windows }, { numbers }] = [convolutionOf(shown), shown.state];
      const { shared, dense } = everyFigure(shown.frame.board).find(({ part }) => part === "parameters").words.facts;
      assert.deepEqual([shared, dense], [windows[0].length + 1, (x[0].flat().length + 1) * windows.length]);
      if (numbers && !keysOf(shown.frame.notice).includes("notice.needsSides")) assert.deepEqual(x, numbers);
    },
    rounds: 80,
  }));

test("a first layer takes a picture, keeps the outputs that fit, and folds its row back", async () => {
  const x = matrix(28, 28, (row, column) => (row * column) % 7);
  const w = matrix(784, 128, (row, column) => ((row + column) % 5) - 2);
  const before = await sceneState("product");
  const patch = matrixArrays(false).write(before, { x, w, b: times(128, (n) => n) });
  assert.deepEqual([shapeOf(patch.ax), shapeOf(patch.aw), patch.ab.length], [[1, 784], [784, 64], 64]);
  assert.match(spell(patch.notice), /128 outputs.*first 64/);
  const shown = await show({ ...before, ...patch, step: 4 });
  const [row, , products] = gridsIn(shown, "turn");
  assert.deepEqual(row.values, x);
  const dot = dotOf(x.flat(), columnOf(w, 3));
  assert.deepEqual([sum(products.values.flat()), shown.frame.facts.y], [dot, dot + 3]);
});
