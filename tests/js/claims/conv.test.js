import assert from "node:assert/strict";
import { test } from "node:test";
import { sum } from "../../../static/js/core/arrays.js";
import { stateOf } from "../scenes.js";
import { assertClose, checkClaims } from "./checking.js";
import { cellOf, randomLayer, windowsOf } from "./oracle.js";

const termsOf = ({ state, at }) => windowsOf(state).windows[at.index];
const cellIn = (shown) => cellOf(shown.state, termsOf(shown));
const signOf = (value) => (Math.abs(value) < 1e-9 ? 0 : Math.sign(value));
const readersIn = ({ state, at: { pick } }) =>
  windowsOf(state).windows.flatMap((terms) =>
    terms.filter(({ channel, cell }) => channel === pick.plane && cell === pick.cell),
  );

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
  "pixel.feeds"({ value, count }, shown) {
    const readers = readersIn(shown);
    assert.deepEqual([count, value], [readers.length, readers[0].pixel]);
  },
  "pixel.padding": (_, shown) => assert.ok(readersIn(shown).every(({ isPadding }) => isPadding)),
  "pixel.unread": (_, shown) => assert.equal(readersIn(shown).length, 0),
  "weight.meets"({ value, count }, { state, at: { pick } }) {
    assert.deepEqual([value, count], [state.w.flat()[pick.plane].flat()[pick.cell], windowsOf(state).windows.length]);
  },
};

test("all that Convolution says is true", () =>
  checkClaims({
    randomState: (random) => stateOf("view=conv", randomLayer(random)),
    claims,
    always: (shown) => assertClose(shown.frame.facts.dot, cellIn(shown).dot),
    rounds: 150,
  }));
