import assert from "node:assert/strict";
import { test } from "node:test";
import { constant, post } from "../../../static/js/core/api.js";
import { range } from "../../../static/js/core/arrays.js";
import { sceneOf } from "../../../static/js/core/scenes.js";
import { everyFigure } from "../../../static/js/model/figures.js";
import { described } from "../../../static/js/model/showing.js";
import { phrasesOf, show, stateOf, traceOf } from "../scenes.js";
import { assertClose, checkClaims } from "./checking.js";
import { cellOf, windowsOf } from "./oracle.js";

const { x: digits } = await constant("train/digits");
const runs = new Map();

/** The same run in one request, with nothing carried from stretch to stretch. */
function plainRun({ rate, optimiser, filters, seed }, steps = 400) {
  const request = { rate, optimiser, filters, seed, steps };
  const key = JSON.stringify(request);
  if (!runs.has(key)) runs.set(key, post("train", request));
  return runs.get(key);
}

const stepOf = ({ at }) => at.index + 1;
const testedAt = (step) => (step <= 20 ? step : step - (step % 10));
const snapshotAt = ({ trace }, step) => trace.run.im2col.snapshots[step - 1];
const examOf = (shown) => snapshotAt(shown, testedAt(stepOf(shown))).exam;
const lossesOf = (shown) => shown.trace.run.im2col.losses.slice(0, stepOf(shown));
const numberIn = (text) => Number.parseFloat(text.replace("−", "-"));
const figureOf = ({ frame }, name) => everyFigure(frame.board).find(({ part }) => part === name);

const silences = new WeakMap();
let patches;

/** How many filters give no positive sum on any unseen digit, but for the rounding of their weights. */
function silentIn(snapshot) {
  const layer = { w: snapshot.w.map((weights) => [weights]), b: snapshot.b, activation: "relu" };
  const geometry = { ...layer, stride: [1, 1], pad: [1, 1], dilation: [1, 1] };
  patches ??= digits.flatMap((digit) =>
    windowsOf(geometry, [digit]).windows.map((terms) => terms.map(({ pixel }) => pixel / 16)),
  );
  const highest = (weights, bias) =>
    patches.reduce(
      (most, row) =>
        Math.max(
          most,
          row.reduce((u, pixel, k) => u + pixel * weights[k], bias),
        ),
      -Infinity,
    );
  if (!silences.has(snapshot)) {
    const sums = snapshot.w.map((weights, n) => highest(weights.flat(), snapshot.b[n]));
    silences.set(
      snapshot,
      [-1e-3, 1e-3].map((slack) => sums.filter((u) => u <= slack).length),
    );
  }
  return silences.get(snapshot);
}

function assertSilent(count, snapshot) {
  const [least, most] = silentIn(snapshot);
  assert.ok(least <= count && count <= most, `${count} filters are not silent`);
}

function quotesExam({ tested, accuracy, right, count }, shown) {
  assert.deepEqual([tested, count, right], [testedAt(stepOf(shown)), 360, 360 - examOf(shown).wrong.length]);
  assertClose(numberIn(accuracy), right / 3.6, 0.051 / (1 + right / 3.6));
}

function soared({ loss, first }, shown) {
  const losses = lossesOf(shown);
  assert.deepEqual([first, loss], [losses[0], losses.at(-1)]);
  assert.ok(loss > 1.5 * first);
  return losses;
}

const onlyGuesses = (facts, shown) => {
  quotesExam(facts, shown);
  assert.ok(facts.right < 0.25 * 360);
};

/** These are said at only a few steps. */
const early = {
  "train.overshoots": (facts, shown) => assert.ok(facts.loss > soared(facts, shown).at(-2)),
  "train.high": (facts, shown) => assert.ok(facts.loss < Math.max(...soared(facts, shown))),
};

const claims = {
  "train.question"(facts, shown) {
    quotesExam(facts, shown);
    assert.equal(shown.frame.question.answer, facts.right);
    if (shown.at.asking)
      assert.deepEqual([figureOf(shown, "accuracy").note, figureOf(shown, "mistakes").note], ["?", "?"]);
  },
  "train.untrained": onlyGuesses,
  "train.learning": quotesExam,
  "train.struggles": (facts) => assert.ok(facts.right < 0.7 * 360),
  "train.finished": (facts, shown) => assert.deepEqual([facts.step, facts.tested, stepOf(shown)], [400, 400, 400]),
  "train.recovers"({ peak, peakStep, loss }, shown) {
    const losses = lossesOf(shown);
    assert.deepEqual([peak, loss], [losses[peakStep - 1], losses.at(-1)]);
    assert.ok(peak > 1.5 * losses[0] && loss < peak);
  },
  "train.silent": ({ count }, shown) => assertSilent(count, snapshotAt(shown, testedAt(stepOf(shown)))),
  "train.dead"(facts, shown) {
    onlyGuesses(facts, shown);
    assertSilent(shown.state.filters, snapshotAt(shown, facts.tested));
  },
  "train.neverAlive": (_, shown) => assertSilent(shown.state.filters, snapshotAt(shown, 1)),
  "train.crawls"(facts, shown) {
    const [start, now] = [1, facts.step].map((step) => snapshotAt(shown, step).w.flat(2));
    assert.ok(now.every((weight, n) => Math.abs(weight - start[n]) < 0.1));
  },
  "train.racing"({ gap }, shown) {
    const gaps = lossesOf(shown).map((loss, n) => Math.abs(loss - shown.trace.run.loop.losses[n]));
    assert.ok(Math.abs(Math.max(...gaps) - numberIn(gap)) <= 0.05 * numberIn(gap));
  },
  "train.diverged": ({ step }, shown) => assert.equal(step, shown.timeline.count),
};

/** What the captions advise, and what one request for the whole run says. */
async function checkAgainstServer(shown) {
  const { state, frame } = shown;
  const [{ key }, plain] = [phrasesOf(frame.caption)[0], await plainRun(state)];
  assertClose(frame.facts.loss, plain.losses[shown.at.index], 1e-6);
  assert.equal(key === "train.diverged", plain.diverged && plain.losses.length === stepOf(shown));
  const factor = { "train.crawls": 3, "train.dead": 0.1, "train.diverged": 0.1 }[key];
  if (!factor) return;
  const advised = await plainRun({ ...state, rate: state.rate * factor });
  assert.ok(advised.accuracy > plain.accuracy - 0.07, "the advice does no harm");
}

/** Guessing must not look like a loss of 0, and no loss may leave the top of the chart. */
function checkChart(shown) {
  const { ticks, isLogarithmic } = figureOf(shown, "loss").y;
  const [bottom, guessing, top] = [ticks[0], Math.log(10), ticks.at(-1)].map(isLogarithmic ? Math.log : Number);
  assert.ok((guessing - bottom) / (top - bottom) > 0.08);
  assert.ok(lossesOf(shown).every((loss) => loss <= ticks.at(-1)));
  for (const part of ["loss", "exams"]) {
    const end = figureOf(shown, part).x.ticks.at(-1);
    assert.ok(stepOf(shown) <= end && end <= Math.max(50, 2 * stepOf(shown)), "the curve fills its chart");
  }
}

// Random settings seldom meet the rarer verdicts.
const KNOWN = [
  "filters=4&rate=0.1&optimiser=sgd",
  "filters=16&rate=0.1",
  "filters=4&rate=10&optimiser=sgd",
  "filters=2&rate=0.0001",
  "filters=16&rate=1000&optimiser=sgd",
  "filters=2&seed=1&optimiser=sgd",
  "filters=1&seed=62",
  "filters=2&race=1",
];

test("all that Train says is true", () => {
  const known = KNOWN.values();
  const randomLink = ({ below, choice }) =>
    `filters=${1 + below(4)}&seed=${below(1000)}&rate=${choice([0.001, 0.01, 0.03, 0.3, 1, 100])}&optimiser=${choice(["adam", "sgd"])}`;
  return checkClaims({
    randomState: (random) =>
      stateOf(`view=train&step=400&chosen=${random.below(5)}&${known.next().value ?? randomLink(random)}`),
    claims,
    async always(shown) {
      checkChart(shown);
      assert.equal(shown.frame.layer().filter, Math.min(shown.state.chosen, shown.state.filters - 1));
      await checkAgainstServer(shown);
    },
    rounds: 12,
    moments: 30,
  });
});

test("the first steps of a run that overshoots, one by one", async () => {
  const said = new Set();
  for (const step of range(12, 1)) {
    const shown = await show(stateOf(`view=train&rate=1000&step=${step}`));
    const [{ key, facts }] = phrasesOf(shown.frame.caption);
    ({ ...claims, ...early })[key](facts, shown);
    checkChart(shown);
    said.add(key);
  }
  assert.deepEqual([...said], ["train.untrained", "train.overshoots", "train.high"]);
});

test("a player that is ahead of the run shows the last step that has come", async () => {
  const state = stateOf("view=train&filters=2&step=1");
  assert.equal(described(sceneOf(state), { ...state, step: 400 }, await traceOf(state)).frame.facts.step, 1);
});

test("the learnt filters open on the picture, and give its sums at the picture's scale", async () => {
  const shown = await show(stateOf("view=train&filters=2&chosen=1&step=40&numbers=1x2x2~1_2_3_4"));
  const opened = { ...shown.state, ...shown.frame.opens() };
  assert.deepEqual([opened.numbers, opened.filter, shown.frame.layer().request.x], [null, 1, opened.picture]);
  const { w, b } = snapshotAt(shown, 40);
  const terms = windowsOf(opened).windows[27];
  const learnt = terms.reduce((u, { pixel }, k) => u + (pixel / 16) * w[1].flat()[k], b[1]);
  assert.ok(Math.abs(cellOf(opened, terms).u / 16 - learnt) < 0.03);
});
