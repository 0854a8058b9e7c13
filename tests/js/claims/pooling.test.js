import assert from "node:assert/strict";
import { test } from "node:test";
import { matrix, range, sum, times } from "../../../static/js/core/arrays.js";
import { spell } from "../../../static/js/core/i18n.js";
import { sceneOf } from "../../../static/js/core/scenes.js";
import { withBlock } from "../../../static/js/model/editing.js";
import { gridsOf } from "../../../static/js/model/figures.js";
import { show, stateOf } from "../scenes.js";
import { assertClose, checkClaims, describesOnly } from "./checking.js";
import { randomValues } from "./oracle.js";

const gridOn = ({ frame }, on, plane = 0) =>
  gridsOf(frame.board).find((grid) => grid.on === on && grid.plane === plane);
const inputOf = (state) => (sceneOf(state).example ? state.px : (state.numbers ?? state.picture));
const channelOf = ({ state }) => Math.min(state.channel, inputOf(state).length - 1);

/** For each window, its cells: where each is on the padded map and on the map, its value and its share. */
function windowsOf({ state, frame }, channel) {
  const { size, stride, pad } = frame.layer().request;
  const map = inputOf(state)[channel];
  const [height, width] = [map.length + 2 * pad[0], map[0].length + 2 * pad[1]];
  const [tops, lefts] = [height, width].map((side, n) =>
    range(side - size[n] + 1).filter((at) => at % stride[n] === 0),
  );
  const cellAt = (row, column) => {
    const value = map[row - pad[0]]?.[column - pad[1]];
    const pixel = value === undefined ? null : (row - pad[0]) * map[0].length + column - pad[1];
    return { cell: row * width + column, pixel, value: value ?? (state.keep === "max" ? -Infinity : 0) };
  };
  return tops.flatMap((top) =>
    lefts.map((left) => {
      const cells = matrix(...size, (i, j) => cellAt(top + i, left + j)).flat();
      const winner = cells.find(({ value }) => cells.every((other) => other.value <= value));
      return cells.map((cell) => ({
        ...cell,
        share: state.keep === "max" ? Number(cell === winner) : 1 / cells.length,
      }));
    }),
  );
}

const here = (shown) => windowsOf(shown, channelOf(shown))[shown.at.index];
const pixelsOf = (cells) => cells.filter(({ pixel }) => pixel !== null);
const givers = (cells) => cells.filter(({ share }) => share > 0);
const resultOf = (cells) => sum(givers(cells).map(({ value, share }) => value * share));
const gradsOf = (shown, channel = channelOf(shown)) => gridOn(shown, "grad", channel).values.flat();
const doneOf = ({ at }) => at.index + Number(!at.asking && at.phase === 2);

/** What the first few windows send to one pixel. */
const sentTo = (shown, channel, pixel, count) =>
  windowsOf(shown, channel)
    .slice(0, count)
    .flatMap((cells, window) =>
      givers(cells)
        .filter((cell) => cell.pixel === pixel)
        .map(({ share }) => share * gradsOf(shown, channel)[window]),
    );

const checkResult = ({ y }, shown) => assertClose(y, resultOf(here(shown)));
const checkGrad = ({ grad }, shown) => assert.equal(grad, gradsOf(shown)[shown.at.index]);
const isPadded = (_, shown) => assert.ok(pixelsOf(here(shown)).length < here(shown).length);

function checkAverage(facts, shown) {
  checkResult(facts, shown);
  assert.equal(facts.count, here(shown).length);
  assertClose(facts.sum, sum(here(shown).map(({ value }) => value)));
}

function checkWinner({ largest }, shown) {
  assert.equal(largest, resultOf(here(shown)));
}

function checkShare(facts, shown) {
  checkGrad(facts, shown);
  assert.equal(facts.count, here(shown).length);
  assertClose(facts.part, facts.grad / facts.count);
}

function checkFeeds({ value, count }, shown) {
  const { plane, cell } = shown.at.pick;
  const windows = windowsOf(shown, plane);
  const fed = range(windows.length).filter((window) => givers(windows[window]).some((giver) => giver.cell === cell));
  assert.equal(value, windows.flat().find((term) => term.cell === cell).value);
  assert.equal(count, fed.length);
  const { lit } = gridOn(shown, "output", plane) ?? gridOn(shown, "grad", plane);
  if (shown.at.pointed === shown.at.pick) assert.deepEqual(lit, fed);
}

function checkPadding(_, { state, at, frame }) {
  const [{ pad }, [map]] = [frame.layer().request, inputOf(state)];
  const width = map[0].length + 2 * pad[1];
  assert.equal(map[Math.floor(at.pick.cell / width) - pad[0]]?.[(at.pick.cell % width) - pad[1]], undefined);
}

function checkReceived({ count, value }, shown) {
  const { plane, cell } = shown.at.pick;
  const sent = sentTo(shown, plane, cell, doneOf(shown));
  assert.equal(count, sent.length);
  assertClose(value, sum(sent));
}

function checkAnswer(_, shown) {
  const [{ pixel }] = pixelsOf(givers(here(shown)));
  assertClose(shown.frame.question.answer, sum(sentTo(shown, channelOf(shown), pixel, shown.at.index + 1)));
}

const picks = {
  "pooling.pixel.max": checkFeeds,
  "pooling.pixel.average": checkFeeds,
  "pooling.pixel.loses": checkFeeds,
  "pooling.pixel.padding.max": checkPadding,
  "pooling.pixel.padding.average": checkPadding,
  "pixel.unread": (_, shown) =>
    assert.ok(windowsOf(shown, 0).every((cells) => cells.every(({ cell }) => cell !== shown.at.pick.cell))),
};

const forward = {
  ...picks,
  "quiz.cell": (_, shown) => checkResult({ y: shown.frame.question.answer }, shown),
  "pooling.max"(facts, shown) {
    checkResult(facts, shown);
    assert.equal(facts.count, pixelsOf(here(shown)).length);
  },
  "pooling.average": checkAverage,
  "pooling.max.padding": isPadded,
  "pooling.average.padding": ({ count }, shown) =>
    assert.equal(count, here(shown).length - pixelsOf(here(shown)).length),
  "pooling.alone": (_, { state }) => assert.ok(inputOf(state).length > 1),
  "pooling.phase.cut out": describesOnly,
  "pooling.phase.flatten": describesOnly,
  "pooling.phase.largest": checkResult,
  "pooling.phase.average": checkAverage,
  "pooling.phase.place": checkResult,
};

const backward = {
  ...picks,
  "pooling.back.ask.max": checkAnswer,
  "pooling.back.ask.average": checkAnswer,
  "pooling.back.max"(facts, shown) {
    checkGrad(facts, shown);
    checkWinner(facts, shown);
  },
  "pooling.back.average": checkShare,
  "pooling.back.tie": (_, shown) =>
    assert.ok(here(shown).filter(({ value }) => value === resultOf(here(shown))).length > 1),
  "pooling.back.padding": isPadded,
  "pooling.back.adds": (_, shown) =>
    assert.ok(
      pixelsOf(givers(here(shown))).some(({ pixel }) => sentTo(shown, channelOf(shown), pixel, shown.at.index).length),
    ),
  "pooling.back.received": checkReceived,
  "pooling.back.nothing": checkReceived,
  "pooling.phase.take": checkGrad,
  "pooling.phase.winner": checkWinner,
  "pooling.phase.share": checkShare,
  "pooling.phase.add": describesOnly,
};

const randomStateOf = (scenes) => (random) => {
  const { below, choice } = random;
  const [scene, isPicture] = [choice(scenes), !below(3)];
  const [sides, value] = [times(2, () => 1 + below(7)), isPicture ? () => below(17) : randomValues(random)];
  const x = times(choice([1, 1, 3]), () => matrix(...sides, value));
  const input = scene.startsWith("picture") ? { [isPicture ? "picture" : "numbers"]: x } : { px: x };
  return stateOf(`view=pooling&scene=${scene}`, {
    ...input,
    keep: choice(["max", "average"]),
    window: times(2, () => 1 + below(3)),
    hop: choice([null, [1, 1], times(2, () => 1 + below(3))]),
    border: choice([[0, 0], times(2, () => below(3))]),
    whole: !below(8),
    channel: below(3),
    grad: below(2) ? null : [matrix(3, 3, randomValues(random))],
  });
};

const numberIn = ({ text }) => Number(text.replace(/≈\s/, "").replaceAll("−", "-"));

function checkMapsAndSheet(shown) {
  for (const [channel, map] of shown.frame.output.maps.entries()) {
    const expected = windowsOf(shown, channel).map(resultOf);
    assert.equal(map.flat().length, expected.length);
    for (const [window, y] of map.flat().entries()) assertClose(y, expected[window]);
  }
  for (const length of [2, 9]) {
    const lines = shown.frame.sheet.lines({ columns: 0, length });
    const column = lines.map(({ cells }) => numberIn(cells[1]));
    const [terms, last] = [column.slice(0, -1), column.at(-1)];
    assertClose(last, shown.state.keep === "max" ? Math.max(...terms) : sum(terms));
    assertClose(numberIn(lines.at(-1).cells.find(({ result }) => result)), resultOf(here(shown)), 1e-3);
  }
}

function checkGradients(shown) {
  const channel = channelOf(shown);
  const finished = shown.frame.output.maps[channel].flat();
  for (const [pixel, drawn] of gridOn(shown, "back", channel).values.flat().entries()) {
    assertClose(drawn, sum(sentTo(shown, channel, pixel, doneOf(shown))));
    assertClose(finished[pixel], sum(sentTo(shown, channel, pixel)));
  }
}

test("all that pooling says is true", () =>
  checkClaims({
    randomState: randomStateOf(["example", "picture"]),
    claims: forward,
    always: checkMapsAndSheet,
    rounds: 60,
  }));

test("all that its backward pass says is true", () =>
  checkClaims({
    randomState: randomStateOf(["backward", "picture-backward"]),
    claims: backward,
    always: checkGradients,
    rounds: 60,
    moments: 15,
  }));

test("the settings reach the layer, and give way with a word only where they cannot fit", async () => {
  const layerOf = async (link) => {
    const { frame } = await show(stateOf(`view=pooling&${link}`));
    const { size, stride, pad } = frame.layer().request;
    return [[size, stride, pad].join(" "), Boolean(spell(frame.notice))];
  };
  assert.deepEqual(await layerOf("window=3x2&hop=1x2&border=2x1"), ["3,2 1,2 2,1", false]);
  assert.deepEqual(await layerOf("window=3"), ["3,3 3,3 0,0", false]);
  assert.deepEqual(await layerOf("whole=1&border=1&hop=1"), ["4,4 4,4 0,0", false]);
  assert.deepEqual(await layerOf("px=1x1x5~1_2_3_4_5&window=3&hop=2&border=1"), ["1,3 1,2 0,1", false]);
  assert.deepEqual(await layerOf("window=9x2&border=0x5"), ["4,2 4,2 0,1", true]);
});

test("a typed gradient goes back to the winner", async () => {
  const shown = await show(stateOf("view=pooling&scene=backward"));
  const patch = withBlock(shown.state, gridOn(shown, "grad").slot, [0, 1], [[0.5]]);
  const { frame } = await show({ ...shown.state, ...patch });
  assert.deepEqual(frame.output.maps[0][0], [0, 0, 0.5, 0]);
});
