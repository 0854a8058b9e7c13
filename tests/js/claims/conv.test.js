import assert from "node:assert/strict";
import { test } from "node:test";
import { range, sum } from "../../../static/js/core/arrays.js";
import { operand } from "../../../static/js/core/numbers.js";
import { exampleLink, exampleScenes } from "../../../static/js/model/examples.js";
import { gridsOf, isNamed } from "../../../static/js/model/figures.js";
import { inputOf } from "../../../static/js/model/layer.js";
import { readLink } from "../../../static/js/model/link.js";
import { show, stateOf } from "../scenes.js";
import { assertClose, checkClaims } from "./checking.js";
import { cellOf, randomLayer, windowsOf } from "./oracle.js";

const termsOf = ({ state, at }) => windowsOf(state).windows[at.index];
const cellIn = (shown) => cellOf(shown.state, termsOf(shown));
const signOf = (value) => (Math.abs(value) < 1e-9 ? 0 : Math.sign(value));
const ownChannels = ({ w, groups, filter }) =>
  range(w[0].length, Math.floor(filter / (w.length / groups)) * w[0].length);
const gridOn = ({ frame }, on, plane = 0) => gridsOf(frame.board).find((figure) => isNamed(figure, { on, plane }));

/** The cells that hold the same pixel as a target, and the windows that read any of them. */
function reachOfPixel(state, { cell }) {
  const { windows, sources } = windowsOf(state);
  const cells = range(sources.length).filter(
    (other) => other === cell || (sources[cell] >= 0 && sources[other] === sources[cell]),
  );
  return { cells, fed: range(windows.length).filter((n) => windows[n].some((term) => cells.includes(term.cell))) };
}

const feeds =
  (isCopied) =>
  ({ value, count }, shown) => {
    const {
      state,
      at: { pick },
    } = shown;
    const { cells, fed } = reachOfPixel(state, pick);
    assert.deepEqual(
      [count, value],
      [fed.length, inputOf(state)[pick.plane].flat()[windowsOf(state).sources[pick.cell]]],
    );
    assert.deepEqual([cells.length > 1, ownChannels(state).includes(pick.plane)], [isCopied, true]);
    assert.deepEqual(
      gridOn(shown, "output").lit.toSorted((a, b) => a - b),
      fed,
    );
    assert.deepEqual(
      gridOn(shown, "pixel", pick.plane).lit,
      cells.filter((cell) => cell !== pick.cell),
    );
  };

function copy({ value, where, how }, shown) {
  const {
    state,
    at: { pick },
  } = shown;
  const [{ down, across, sources }, x] = [windowsOf(state), inputOf(state)[pick.plane]];
  const [row, column] = [where.facts.row - 1, where.facts.column - 1];
  const original = (down.before + row) * across.padded + across.before + column;
  assert.deepEqual([value, row * x[0].length + column], [x[row][column], sources[pick.cell]]);
  assert.deepEqual([gridOn(shown, "pixel", pick.plane).lit, how.key], [[original], `padMode.${state.pad_mode}.how`]);
  assert.notEqual(original, pick.cell);
}

function namesGroup({ number, channels }, { state }) {
  const own = ownChannels(state);
  const name = own.length > 1 ? `x[${own[0]}:${own.at(-1) + 1}]` : `x[${own[0]}]`;
  const colour = `channel.${["red", "green", "blue"][own[0]]}`;
  assert.deepEqual([number, channels.key ?? channels], [state.filter + 1, state.numbers ? name : colour]);
}

/** Each weight in the panel is the one on the shelf that it points to, and the zeros round W's blocks point nowhere. */
function checkWeights({ state, frame }) {
  const cells = frame.sheet.lines({ columns: 32, length: 99 }).flatMap((line) => line.cells);
  const weights = cells.filter(({ target, kind }) => target && kind.includes("weight"));
  assert.equal(new Set(weights.map(({ target }) => `${target.plane} ${target.cell}`)).size, state.w.flat(3).length);
  assert.equal(weights.length, state.w.flat(3).length);
  for (const { target, text } of weights)
    assert.equal(text, operand(state.w.flat()[target.plane].flat()[target.cell]).text);
}

/** The ink in one half of the window. */
function inkAt({ key }, shown) {
  const [axis, side] = {
    "side.top": ["i", -1],
    "side.bottom": ["i", 1],
    "side.left": ["j", -1],
    "side.right": ["j", 1],
  }[key];
  const terms = termsOf(shown);
  return sum(terms.filter((term) => Math.sign(term[axis] - terms.at(-1)[axis] / 2) === side).map(({ pixel }) => pixel));
}

const edge = (sign) => (facts, shown) => {
  assert.equal(shown.state.numbers, null, "only a picture has ink");
  assert.equal(signOf(inkAt(facts.liked, shown) - inkAt(facts.other, shown)), sign);
  assert.equal(signOf(cellIn(shown).dot), sign);
};

const mixed = (sign) => (facts, shown) => {
  const { products, dot } = cellIn(shown);
  assertClose(facts.gains, sum(products.filter((product) => product > 0)));
  assertClose(facts.losses, sum(products.filter((product) => product < 0)));
  assert.equal(signOf(dot), sign);
};

const plain = (sign) => (_, shown) =>
  assert.ok(cellIn(shown).products.every((product) => [0, sign].includes(signOf(product))));
const quotes = (name) => (facts, shown) => assertClose(facts[name], cellIn(shown)[name]);
const countsTerms = (facts, shown) => assert.equal(facts.terms, termsOf(shown).length);

const claims = {
  "quiz.cell": (_, shown) => assertClose(shown.frame.question.answer, cellIn(shown).y),
  "conv.blank": (_, shown) => assert.ok(termsOf(shown).every(({ pixel }) => !pixel)),
  ...Object.fromEntries(
    Object.entries({ edge, mixed, plain }).flatMap(([kind, check]) =>
      Object.entries({ positive: 1, negative: -1, zero: 0 }).map(([name, sign]) => [
        `conv.${kind}.${name}`,
        check(sign),
      ]),
    ),
  ),
  "conv.bias": quotes("u"),
  "conv.phase.cut out": countsTerms,
  "conv.phase.flatten": countsTerms,
  "conv.phase.multiply": quotes("dot"),
  "conv.phase.add the bias": quotes("u"),
  "conv.phase.place": quotes("u"),
  "activation.keeps": (_, shown) => assertClose(cellIn(shown).y, cellIn(shown).u),
  "activation.turns": quotes("y"),
  "pixel.feeds": feeds(false),
  "conv.copied": feeds(true),
  "pixel.copy": copy,
  "pixel.padding": (_, { state, at }) => assert.equal(windowsOf(state).sources[at.pick.cell], -1),
  "pixel.unread": (_, { state, at }) => assert.deepEqual(reachOfPixel(state, at.pick).fed, []),
  "conv.group": namesGroup,
  "conv.otherGroup"(facts, shown) {
    namesGroup(facts, shown);
    assert.ok(!ownChannels(shown.state).includes(shown.at.pick.plane) && !gridOn(shown, "output").lit);
  },
  "weight.meets"({ value, count }, { state, at: { pick } }) {
    assert.deepEqual([value, count], [state.w.flat()[pick.plane].flat()[pick.cell], windowsOf(state).windows.length]);
  },
};

test("all that Convolution says is true", () =>
  checkClaims({
    randomState: (random) => stateOf("view=conv", randomLayer(random)),
    claims,
    always(shown) {
      assertClose(shown.frame.facts.dot, cellIn(shown).dot);
      checkWeights(shown);
    },
    rounds: 220,
  }));

test("every example shows its own numbers, and leaves the user's picture and language be", async () => {
  const before = stateOf("view=conv&lang=ja&picture=1x2x2~1_2_3_4&stride=2");
  for (const [name, scene] of Object.entries(await exampleScenes())) {
    const state = { ...before, ...readLink(exampleLink(before, scene)).values };
    const { frame } = await show(state);
    assert.deepEqual([state.picture, state.lang, state.stride], [before.picture, "ja", [1, 1]], name);
    assert.deepEqual(frame.layer().request.x, state.numbers, name);
  }
});
