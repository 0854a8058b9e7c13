import assert from "node:assert/strict";
import { test } from "node:test";
import { matrix, range, sum, times } from "../../../static/js/core/arrays.js";
import { spell } from "../../../static/js/core/i18n.js";
import { sceneOf } from "../../../static/js/core/scenes.js";
import { ACTIVATIONS, INITIAL } from "../../../static/js/core/state.js";
import { withBlock } from "../../../static/js/model/editing.js";
import { gridsOf } from "../../../static/js/model/figures.js";
import { readLink, writeLink } from "../../../static/js/model/link.js";
import { sample } from "../../../static/js/model/samples.js";
import { described } from "../../../static/js/model/showing.js";
import { show, stateOf } from "../scenes.js";
import { assertClose, checkClaims, describesOnly } from "./checking.js";
import { ACTIVATE, randomValues } from "./oracle.js";

const [SIDE, MARGIN] = [12, 2];
const STILL = [0, 0];

const gridOf = ({ frame }, part) => gridsOf(frame.board).find((grid) => grid.part === part);
const shiftOf = ({ trace, at }) => trace.shifts[at.index];
const weightsOf = ({ w, filter }) => w[filter][0];
const sidesOf = (state) => [weightsOf(state).length, weightsOf(state)[0].length];
const startsOf = (state) => sidesOf(state).map((side) => range(SIDE - side + 1).filter((at) => at % state.jump === 0));
const after = (shown, patch) => {
  const state = { ...shown.state, ...patch };
  return { state, trace: shown.trace, ...described(sceneOf(state), state, shown.trace) };
};

const pixelAt = ({ numbers, picture }, [down, right], row, column) =>
  (numbers ?? picture)[0][row - MARGIN - down]?.[column - MARGIN - right] ?? 0;

function resultAt(state, shift, [top, left]) {
  const products = weightsOf(state).flatMap((line, i) =>
    line.map((w, j) => w * pixelAt(state, shift, top + i, left + j)),
  );
  return ACTIVATE[state.activation](sum(products) + state.b[state.filter]);
}

function mapOf(state, shift) {
  const [tops, lefts] = startsOf(state);
  return tops.map((top) => lefts.map((left) => resultAt(state, shift, [top, left])));
}

function pooledOf(map) {
  const [height, width] = [Math.min(2, map.length), Math.min(2, map[0].length)];
  return matrix(Math.floor(map.length / height), Math.floor(map[0].length / width), (row, column) =>
    Math.max(...matrix(height, width, (i, j) => map[row * height + i][column * width + j]).flat()),
  );
}

function changeOf(before, now) {
  const pairs = before.flat().map((value, cell) => [value, now.flat()[cell]]);
  return (100 * sum(pairs.map(([a, b]) => Math.abs(a - b)))) / (sum(pairs.flat().map(Math.abs)) || 1);
}

/** The patch's corner after a shift. Unless one is picked, it is under the box of the unmoved picture. */
function cornerOf(shown, shift = shiftOf(shown)) {
  const { row, column } = gridOf(after(shown, { step: 1 }), "input").box;
  return (shown.state.patch ?? [row, column]).map((at, axis) => at + shift[axis]);
}

function whereIs(shown, shift = shiftOf(shown)) {
  const [corner, starts] = [cornerOf(shown, shift), startsOf(shown.state)];
  if (corner.every((at, axis) => starts[axis].includes(at))) return "on";
  return corner.every((at, axis) => at >= 0 && at <= starts[axis].at(-1)) ? "between" : "beyond";
}

function boxedResult(shown) {
  const { row, column } = gridOf(shown, "input").box;
  return resultAt(shown.state, shiftOf(shown), [row, column]);
}

function checkReads(digit, { state, trace }, shift) {
  const row = matrix(SIDE, SIDE, (i, j) => pixelAt(state, shift, i, j)).flat();
  const scores = trace.affine_b.map((b, column) => b + sum(row.map((value, n) => value * trace.affine_w[n][column])));
  assertClose(scores[digit], Math.max(...scores));
}

function checkNearest({ y }, shown) {
  const [corner, { row, column }] = [cornerOf(shown), gridOf(shown, "input").box];
  for (const [axis, starts] of startsOf(shown.state).entries()) {
    const distance = (start) => Math.abs(start - corner[axis]);
    assert.equal(distance([row, column][axis]), Math.min(...starts.map(distance)));
  }
  assertClose(y, boxedResult(shown));
}

function checkOnWindow({ y }, shown) {
  const { row, column } = gridOf(shown, "input").box;
  assert.deepEqual([row, column], cornerOf(shown));
  assertClose(y, boxedResult(shown));
}

function checkGaveBefore(value, shown) {
  assert.equal(whereIs(shown, STILL), "on");
  assertClose(value, resultAt(shown.state, STILL, cornerOf(shown, STILL)));
}

const claims = {
  "quiz.cell": (_, shown) => assertClose(shown.frame.question.answer, boxedResult(shown)),
  "shift.still"({ winner }, shown) {
    assert.deepEqual(shiftOf(shown), STILL);
    checkReads(winner, shown, STILL);
  },
  "shift.invite": describesOnly,
  "shift.follows"(facts, shown) {
    checkOnWindow(facts, shown);
    checkGaveBefore(facts.y, shown);
  },
  "shift.arrives": checkOnWindow,
  "shift.between"({ stride }, shown) {
    assert.deepEqual([whereIs(shown), stride], ["between", shown.state.jump]);
    const [[top, left], sides] = [cornerOf(shown), sidesOf(shown.state)];
    assert.deepEqual(
      gridOf(after(shown, { hover: null }), "input").lit,
      matrix(...sides, (i, j) => (top + i) * SIDE + left + j).flat(),
    );
  },
  "shift.beyond": (_, shown) => assert.equal(whereIs(shown), "beyond"),
  "shift.nearest": checkNearest,
  "shift.instead"(facts, shown) {
    checkNearest(facts, shown);
    checkGaveBefore(facts.before, shown);
  },
  "shift.unmoved.between": (_, shown) => assert.equal(whereIs(shown, STILL), "between"),
  "shift.unmoved.beyond": (_, shown) => assert.equal(whereIs(shown, STILL), "beyond"),
  "shift.pools"({ mapChange, poolChange }, shown) {
    const maps = [STILL, shiftOf(shown)].map((shift) => mapOf(shown.state, shift));
    assert.ok(Math.abs(Number.parseFloat(mapChange) - changeOf(...maps)) < 0.051);
    assert.ok(Math.abs(Number.parseFloat(poolChange) - changeOf(...maps.map(pooledOf))) < 0.051);
  },
  "shift.holds"({ winner }, shown) {
    for (const shift of [STILL, shiftOf(shown)]) checkReads(winner, shown, shift);
  },
  "shift.flips"({ winner, first }, shown) {
    checkReads(first, shown, STILL);
    checkReads(winner, shown, shiftOf(shown));
    assert.notEqual(first, winner);
  },
};

function randomState(random) {
  const { below, choice } = random;
  const [sides, weight] = [times(2, () => choice([1, 2, 2, 3, 3, 4, 7])), randomValues(random)];
  const ink = () => choice([0, below(17), 16]);
  const input = below(2) ? { picture: [matrix(8, 8, ink)] } : { numbers: [matrix(8, 8, randomValues(random))] };
  return stateOf("view=shift", {
    ...input,
    w: times(2, () => [matrix(...sides, weight)]),
    b: times(2, () => choice([0, below(9) - 4])),
    filter: below(2),
    // Where a sum is 0, rounding noise would decide the step function.
    activation: choice(["identity", choice(ACTIVATIONS.filter((name) => name !== "step"))]),
    jump: 1 + below(2),
    pool: !below(3),
    block: !below(2),
    patch: below(3) ? times(2, () => below(14) - MARGIN) : null,
    score: below(4) ? null : below(10),
  });
}

function checkPooled(shown) {
  const { row, column } = gridOf(shown, "pooled").box;
  const cells = shown.frame.sheet.lines({ columns: 0, length: 9 }).flatMap((line) => line.cells);
  const printed = Number(
    cells
      .find(({ result }) => result)
      .text.replace(/≈\s/, "")
      .replaceAll("−", "-"),
  );
  assertClose(printed, pooledOf(mapOf(shown.state, shiftOf(shown)))[row][column], 1e-3);
}

function always(shown) {
  const { state, at, frame } = shown;
  const [down, right] = shiftOf(shown);
  const ways = [
    right && `${Math.abs(right)} ${right > 0 ? "right" : "left"}`,
    down && `${Math.abs(down)} ${down > 0 ? "down" : "up"}`,
  ];
  if (at.index) assert.equal(spell(frame.facts.moved), ways.filter(Boolean).join(" and "));
  const { route, filter, request } = frame.layer();
  const source = gridOf(shown, route === "pool" ? "output" : "input");
  assert.deepEqual(request.x.flat(2), source.values.flat());
  const marked = gridsOf(frame.board).filter(({ outputMap }) => outputMap !== undefined);
  assert.deepEqual(
    marked.map(({ values }) => values),
    route === "affine" ? [] : frame.output.maps,
  );
  if (route === "pool") return checkPooled(shown);
  if (route === "affine") assert.equal(filter, state.score);
  else assert.deepEqual([request.w, request.stride], [[[weightsOf(state)]], [state.jump, state.jump]]);
}

test("all that Move the digit says is true", () => checkClaims({ randomState, claims, always, rounds: 80 }));

test("every cell of the map is picked as itself, at every stride and shift, and its link keeps it", async () => {
  for (const link of ["jump=1", "jump=2", "jump=2&w=1x1x3x2~1_2_3_4_5_6"]) {
    const opened = await show(stateOf(`view=shift&${link}`));
    for (const index of range(opened.timeline.count)) {
      const moved = after(opened, { step: index + 1 });
      const { values, press } = gridOf(moved, "output");
      for (const cell of range(values.flat().length)) {
        const picked = after(moved, press(cell));
        const { row, column } = gridOf(picked, "output").box;
        assert.equal(row * values[0].length + column, cell);
        assert.doesNotMatch(spell(picked.frame.caption), /skips|no cell|nearest/);
      }
      const { state } = after(moved, press(0));
      assert.deepEqual(readLink(writeLink(state)).values.patch, state.patch);
    }
  }
});

test("a drag moves the digit from where it was, as far as the margin", async () => {
  const shown = await show(stateOf("view=shift&step=2"));
  const dragged = (...cells) => shiftOf(after(shown, gridOf(shown, "input").drag(...cells)));
  assert.deepEqual(
    [dragged(1, -2), dragged(-7, 7)],
    [
      [1, -1],
      [-2, 2],
    ],
  );
});

test("numbers that are not 8 × 8 are named, and the picture is shown", async () => {
  const [usual, counting] = [stateOf("view=shift"), stateOf("view=shift", await sample("other/counting"))];
  const shown = await show(counting);
  assert.match(spell(shown.frame.notice), /Your numbers are 3 × 3/);
  assert.deepEqual(gridOf(shown, "input").values, gridOf(await show(usual), "input").values);
});

test("a number typed on the moved digit goes to its own pixel", async () => {
  const shown = await show(stateOf("view=shift&step=3"));
  const { slot, sources } = gridOf(shown, "input");
  assert.equal(sources[3 * SIDE + 3], 0);
  const { picture } = withBlock(shown.state, slot, [0, 0], [[9]]);
  assert.deepEqual(picture.flat(2), INITIAL.picture.flat(2).with(0, 9));
});

const quotesShares =
  (name) =>
  (facts, { trace }) => {
    const printed = [facts.still, facts.one, facts.two].map(Number.parseFloat);
    assert.ok(printed.every((share, pixels) => Math.abs(share - 100 * trace[name][pixels]) < 0.051));
  };

test("all that Accuracy says is true", () =>
  checkClaims({
    randomState: () => stateOf("view=shift&scene=accuracy"),
    claims: {
      ...Object.fromEntries(["affine", "conv", "pooled"].map((name) => [`shift.result.${name}`, quotesShares(name)])),
      "shift.question"({ model }, { trace, frame }) {
        assert.ok(Math.abs(frame.question.answer - 100 * trace[model.key.split(".").at(-1)][1]) <= 0.5);
      },
    },
    always: ({ at, frame }) =>
      assert.equal(frame.board.children[0].children[0].lines.length, at.index + (at.asking ? 0 : 1)),
    rounds: 2,
  }));
