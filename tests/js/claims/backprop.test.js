import assert from "node:assert/strict";
import { test } from "node:test";
import { matrix, range, sum, times } from "../../../static/js/core/arrays.js";
import { format } from "../../../static/js/core/numbers.js";
import { sceneOf } from "../../../static/js/core/scenes.js";
import { ACTIVATIONS } from "../../../static/js/core/state.js";
import { withBlock } from "../../../static/js/model/editing.js";
import { gridsOf } from "../../../static/js/model/figures.js";
import { readLink } from "../../../static/js/model/link.js";
import { goneTo } from "../../../static/js/model/navigation.js";
import { withNumbers } from "../../../static/js/model/picture.js";
import { backward } from "../../../static/js/model/stepping.js";
import { descended, nudgeToggled, reset } from "../../../static/js/views/backprop/presses.js";
import { phrasesOf, show, stateOf } from "../scenes.js";
import { assertClose, checkClaims } from "./checking.js";
import { ACTIVATE, randomLayer, randomValues, windowsOf } from "./oracle.js";

const SLOPE = {
  identity: () => 1,
  relu: (u) => Number(u > 0),
  leaky_relu: (u) => (u > 0 ? 1 : 0.01),
  sigmoid: (u) => ACTIVATE.sigmoid(u) * ACTIVATE.sigmoid(-u),
  tanh: (u) => 1 - Math.tanh(u) ** 2,
  step: () => 0,
};

const hasCopies = (state) =>
  state.scene === "picture" &&
  state.pad_mode !== "zeros" &&
  windowsOf(state).sources.length > (state.numbers ?? state.picture)[0].flat().length;

/** For each output: its `bias`, and for each term the input's `cell` and value, and the `weight`'s cell. */
function wiringOf({ state, trace }) {
  if (state.scene === "affine") {
    const width = state.bb.length;
    return state.bx.flatMap((row, n) =>
      times(width, (bias) => ({
        bias,
        terms: row.map((pixel, k) => ({ pixel, cell: n * row.length + k, weight: k * width + bias })),
      })),
    );
  }
  const plain = { w: [[state.bw]], stride: [1, 1], pad: [0, 0], dilation: [1, 1] };
  const x = state.scene !== "picture" ? [state.bx] : (state.numbers ?? state.picture);
  const { windows } = windowsOf(state.scene === "picture" ? state : plain, x.length === 1 ? x : [trace.plane.values]);
  const wired = (term, n, { length }) => ({
    ...term,
    weight: state.scene === "picture" && state.flip ? length - 1 - n : n,
    cell: hasCopies(state) ? term.source : term.cell,
  });
  return windows.map((terms) => ({ bias: 0, terms: terms.map(wired) }));
}

const activationOf = ({ state }) => (state.scene === "picture" ? state.activation : state.act);

/** A forward and a backward pass, by default with the weights and biases on the board. */
function passOf(shown, w = shown.trace.w.flat(), b = shown.trace.b) {
  const [activation, targets] = [activationOf(shown), (shown.state.target ?? shown.trace.target).flat()];
  const outputs = wiringOf(shown).map(({ bias, terms }, n) => {
    const u = sum(terms.map(({ pixel, weight }) => pixel * w[weight])) + b[bias];
    // Which side of a bend a sum of about 0 lies on is a matter of rounding.
    const sided = Math.abs(u) < 1e-9 && Math.abs(shown.trace.u[n]) < 1e-9 ? shown.trace.u[n] : u;
    const [y, slope, target] = [ACTIVATE[activation](sided), SLOPE[activation](sided), targets[n]];
    return { bias, terms, u, y, slope, target, error: y - target, grad: (y - target) * slope };
  });
  const addends = (name, cell, steps = outputs.length) =>
    outputs.slice(0, steps).flatMap(({ bias, terms, grad }) => {
      if (name === "grad_b") return bias === cell ? [grad] : [];
      if (name === "grad_w") return terms.filter(({ weight }) => weight === cell).map(({ pixel }) => pixel * grad);
      return terms.filter((term) => term.cell === cell).map(({ weight }) => w[weight] * grad);
    });
  return { outputs, addends, loss: sum(outputs.map(({ error }) => error ** 2)) / 2 };
}

const near = (actual, expected) => assertClose(actual, expected, 1e-6);
const gridOf = ({ frame }, name) => gridsOf(frame.board).find(({ on }) => on === name);
const outputOf = (shown) => passOf(shown).outputs[shown.at.index];
const stepsOf = (name, { index, phase, asking }) =>
  index + Number(!asking && phase > ["grad_w", "grad_b", "grad_x"].indexOf(name));
const addendsOf = (name, shown, cell = shown.at.pick.cell) =>
  passOf(shown).addends(name, cell, stepsOf(name, shown.at));

const quotesOutput = (also) => (facts, shown) => {
  const output = outputOf(shown);
  for (const name of ["y", "target", "error", "slope", "grad"]) near(facts[name], output[name]);
  assert.ok(also?.(output) ?? true);
};

const addsUp = (name) => (facts, shown) => {
  const passed = passOf(shown).outputs.slice(0, stepsOf(name, shown.at));
  const fed = passed.filter(({ terms }) => terms.some(({ cell }) => cell === shown.at.pick.cell));
  assert.equal(facts.count, name === "grad_x" ? fed.length : addendsOf(name, shown).length);
  near(facts.value, sum(addendsOf(name, shown)));
};

const pickedCell = ({ state, at: { pick } }) =>
  pick.on === "x" && hasCopies(state) ? windowsOf(state).sources[pick.cell] : pick.cell;

const lightsOutputs = (isFed) => (_, shown) => {
  const { outputs } = passOf(shown);
  const fed = range(outputs.length).filter((n) => isFed(outputs[n], pickedCell(shown)));
  assert.ok(fed.length);
  assert.deepEqual(gridOf(shown, "y").lit, fed);
};

/** The passes with the marked weight a little lower and higher. */
function nudgeOf(facts, shown) {
  const [weight, w] = [gridOf(shown, "w").picked, shown.trace.w.flat()];
  const [lower, higher] = [-1, 1].map((side) => passOf(shown, w.with(weight, w[weight] + side * facts.size)));
  const noise = (1e-14 * higher.loss) / facts.size;
  assertClose(facts.measured, (higher.loss - lower.loss) / (2 * facts.size), 1e-6 + noise);
  near(facts.gradient, sum(passOf(shown).addends("grad_w", weight)));
  const printed = shown.frame.sheet.lines({})[0].cells[0].text;
  assert.equal(Number(printed.replace("w + ", "").replace("−", "-")), facts.size);
  const crosses = lower.outputs.some(({ u }, n) => u * higher.outputs[n].u <= 1e-12 && u !== higher.outputs[n].u);
  return { isSame: format(facts.measured) === format(facts.gradient), crosses };
}

/** The pass before the latest step downhill, which must have moved everything by its gradient times the rate. */
function beforeStep(shown, rate = 0) {
  const { w, b, descent } = shown.trace;
  const count = w.flat().length;
  const earlier = { ...shown, trace: { ...shown.trace, u: rate ? [] : shown.trace.u } };
  const pass = passOf(earlier, descent.before.slice(0, count), descent.before.slice(count));
  const gradients = descent.before.map((_, n) =>
    n >= count && shown.state.hold_bias
      ? 0
      : sum(pass.addends(n < count ? "grad_w" : "grad_b", n < count ? n : n - count)),
  );
  const isOnBend = rate && pass.outputs.some(({ u }) => u && Math.abs(u) < 1e-9);
  for (const [n, after] of isOnBend ? [] : [...w.flat(), ...b].entries())
    near(after, descent.before[n] - rate * gradients[n]);
  return { was: pass.loss, gradients };
}

const movesLoss =
  (direction, isSet) =>
  ({ was, loss, rate }, shown) => {
    const printed = (value) => Number(format(value).replace("−", "-"));
    near(was, beforeStep(shown, rate).was);
    near(loss, passOf(shown).loss);
    assert.equal(Math.sign(printed(loss) - printed(was)), direction);
    assert.equal(shown.state.rate, isSet ? rate : null);
  };

const claims = {
  "backprop.question"(_, shown) {
    const lines = shown.frame.sheet.lines({ columns: 1, length: 3 });
    const { answer } = shown.frame.question;
    const { terms } = outputOf(shown);
    const { weight } = terms.find(({ pixel }) => pixel) ?? terms[0];
    near(answer, sum(passOf(shown).addends("grad_w", weight, shown.at.index + 1)));
    const marked = lines.flatMap(({ cells }) => cells).find(({ result }) => result);
    if (shown.at.asking) assert.equal(marked.text, format(answer));
  },
  "backprop.positive": quotesOutput(({ y, target }) => y > target),
  "backprop.negative": quotesOutput(({ y, target }) => y < target),
  "backprop.zero": quotesOutput(({ error }) => Math.abs(error) < 1e-8),
  "backprop.blocked": quotesOutput(({ error, slope }) => error && slope < 1e-8),
  "backprop.flows": quotesOutput(({ error, grad }) => Math.abs(error - grad) < 1e-9),
  "backprop.scaled": quotesOutput(),
  ...Object.fromEntries(range(4).map((phase) => [`backprop.phase.${phase}`, quotesOutput()])),
  "backprop.forward"({ y, target }, shown) {
    const output = passOf(shown).outputs[shown.at.pick.cell];
    near(y, output.y);
    near(target, output.target);
  },
  "backprop.grad_w.sum": addsUp("grad_w"),
  "backprop.grad_b.sum": addsUp("grad_b"),
  "backprop.grad_x.sum": addsUp("grad_x"),
  "backprop.untouched": (_, shown) => assert.deepEqual(addendsOf(shown.at.pick.on, shown), []),
  "backprop.w.feeds": lightsOutputs(({ terms }, cell) => terms.some(({ weight }) => weight === cell)),
  "backprop.x.feeds": lightsOutputs(({ terms }, cell) => terms.some((term) => term.cell === cell)),
  "backprop.b.feeds": lightsOutputs(({ bias }, cell) => bias === cell),
  "pixel.padding"(_, shown) {
    const terms = wiringOf(shown).flatMap((output) => output.terms);
    assert.ok(terms.every(({ cell, isPadding }) => isPadding || cell !== shown.at.pick.cell));
  },
  "pixel.unread": (_, shown) => assert.deepEqual(passOf(shown).addends("grad_x", pickedCell(shown)), []),
  "pixel.copy": ({ value }, shown) => assert.equal(value, shown.trace.plane.values.flat()[pickedCell(shown)]),
  "backprop.toCopied"(facts, shown) {
    quotesOutput(({ terms }) => terms.some(({ isPadding, source }) => isPadding && source >= 0))(facts, shown);
    assert.deepEqual(
      gridOf(shown, "grad_x").lit,
      outputOf(shown).terms.map(({ source }) => source),
    );
  },
  "backprop.squares": ({ loss }, shown) => near(loss, passOf(shown).loss),
  "backprop.agrees": (facts, shown) => assert.ok(nudgeOf(facts, shown).isSame),
  "backprop.estimate": (facts, shown) => assert.ok(!nudgeOf(facts, shown).isSame),
  "backprop.kink"(facts, shown) {
    assert.deepEqual(nudgeOf(facts, shown), { isSame: false, crosses: true });
    assert.ok(["relu", "leaky_relu", "step"].includes(activationOf(shown)));
  },
  "backprop.fell": movesLoss(-1, false),
  "backprop.fell.set": movesLoss(-1, true),
  "backprop.rose": movesLoss(1, true),
  "backprop.level"({ loss, rate }, shown) {
    const { was } = beforeStep(shown, rate);
    assert.ok(format(was) === format(loss) && passOf(shown).loss >= was * (1 - 1e-9));
  },
  "backprop.escaped"({ rate, most }, shown) {
    const { gradients } = beforeStep(shown);
    assert.ok(shown.trace.descent.before.some((value, n) => Math.abs(value - rate * gradients[n]) > most));
  },
  "backprop.flat.held"(_, shown) {
    assert.ok(shown.state.hold_bias && beforeStep(shown).gradients.every((gradient) => Math.abs(gradient) < 1e-9));
  },
  "backprop.crept"({ drop, loss, rate }, shown) {
    const [{ was }, fall] = [beforeStep(shown, rate), Number(drop.replace("−", "-"))];
    assert.ok(fall > 0 && Math.abs(was - passOf(shown).loss - fall) <= 0.05 * fall + 1e-12 * was);
    assert.equal(format(loss), format(was));
  },
  "backprop.arrived": (_, shown) => assert.ok(passOf(shown).loss <= 1e-9),
  "backprop.flat": (_, shown) => assert.ok(beforeStep(shown).gradients.every((gradient) => Math.abs(gradient) < 1e-9)),
  "backprop.stuck": ({ loss }, shown) => near(loss, beforeStep(shown).was),
  "backprop.lastStep": ({ count }, { state }) => assert.deepEqual([count, state.descents], [30, 30]),
};

function randomState(random) {
  const { below, choice } = random;
  const scene = choice(["example", "picture", "affine"]);
  const [value, weight] = [randomValues(random), choice([randomValues(random), () => (below(21) - 10) / 1000])];
  const [height, width, size] = [2 + below(4), 2 + below(4), 1 + below(2)];
  const numbers = {
    example: () => ({
      bx: matrix(height, width, value),
      bw: matrix(size, 2, weight),
      bb: [below(3) - 1],
      target: matrix(height - size + 1, width - 1, randomValues(random)),
    }),
    affine: () => ({ bx: matrix(2, 3, value), bw: matrix(3, 2, weight), bb: [0, below(3)] }),
    picture: () => randomLayer(random, { channels: 1, longest: 6 }),
  }[scene]();
  const descents = choice([0, 0, 0, 1, 3, 30]);
  const looking = choice([{}, {}, { nudged: below(6) }, { pick: { on: "loss", plane: 0, cell: 0 } }]);
  const learning = { descents, rate: choice([null, null, 0.001, 0.1, 3]), hold_bias: !below(3) };
  return stateOf(`view=backprop&scene=${scene}`, { ...numbers, act: choice(ACTIVATIONS), ...learning, ...looking });
}

function checkBoard(shown) {
  const { state, trace } = shown;
  near(shown.frame.facts.loss, passOf(shown).loss);
  for (const name of ["grad_w", "grad_b", "grad_x"]) {
    const [{ addends }, steps] = [passOf(shown), stepsOf(name, shown.at)];
    for (const [cell, value] of gridOf(shown, name).values.flat().entries())
      near(value, sum(addends(name, cell, steps)));
  }
  if (!state.descents) assert.deepEqual(trace.w, state.scene === "picture" ? state.w[state.filter][0] : state.bw);
  const { maps, current } = shown.frame.output;
  for (const [cell, value] of maps[0].flat().entries()) near(value, sum(passOf(shown).addends("grad_w", cell)));
  if (current) assert.equal(maps[0].flat()[current[1]], shown.frame.question.answer);
  const { request } = shown.frame.layer();
  assert.deepEqual([request.w.flat(3), request.grad_y.flat(2)], [trace.w.flat(), trace.grad_y.flat()]);
}

// A sigmoid so far out that no step changes the loss.
const SATURATED = "view=backprop&bx=1x1~100&bw=1x1~1&target=1x1~0&act=sigmoid&descents=1&pick=loss.0.0";
// So large an error that a nudge feels the curve.
const CURVED = "view=backprop&bx=1x1~5&bw=1x1~0.2&target=1x1~100000&act=tanh&nudged=0";
const PICKED = ["stride=3&pick=x.0.2", "pad=1&pick=x.0.0", "pad=1&pad_mode=circular&pick=x.0.0"].map(
  (keys) => `view=backprop&scene=picture&numbers=1x2x3~1_2_3_4_5_6&${keys}`,
);

test("all that Backprop says is true", () => {
  const stepped = (keys) => `view=backprop&scene=edge&descents=1&pick=loss.0.0&${keys}`;
  const rare = ["rate=0.5", "rate=1e-9", "rate=1000000", "act=step", "rate=2&bx=1x1~1&bw=1x1~1&target=1x1~0"];
  const known = [SATURATED, CURVED, ...PICKED, ...rare.map(stepped)].map((link) => stateOf(link));
  return checkClaims({
    randomState: (random) => known.pop() ?? randomState(random),
    claims,
    always: checkBoard,
    rounds: 110,
    moments: 12,
  });
});

const keysOf = ({ frame }) => phrasesOf(frame.caption).map(({ key }) => key);
const after = (shown, press) => show({ ...shown.state, ...press(shown.state, shown.timeline) });
const typed = (shown, name, corner, block) =>
  after(shown, (state) => withBlock(state, gridOf(shown, name).slot, corner, block));

test("neither example starts on ReLU's bend, but old links keep their numbers", async () => {
  for (const scene of ["example", "affine"]) {
    const { trace } = await show(stateOf(`view=backprop&scene=${scene}&act=relu`));
    assert.ok(trace.u.every(Boolean) && !trace.nudges.crosses.includes(true));
  }
  const { bx, target } = readLink("#v=1&view=backprop").values;
  assert.deepEqual([bx[3][3], target[2][2]], [1, 2]);
});

test("the edge example learns 1 −1 in six presses, and its bias stays", async () => {
  const { trace } = await show(stateOf("view=backprop&scene=edge&descents=6"));
  assert.ok(Math.hypot(trace.w[0][0] - 1, trace.w[0][1] + 1) < 5e-4);
  assert.deepEqual(trace.b, [0]);
});

test("the numbers box keeps the Affine example's shapes together", async () => {
  const state = stateOf("view=backprop&scene=affine&descents=2");
  const { write } = sceneOf(state).arrays;
  const { trace } = await show({ ...state, ...write(state, { w: matrix(4, 3, () => 1) }) });
  assert.deepEqual(
    [trace.y, trace.descent],
    [
      [
        [3, 3, 3],
        [6, 6, 6],
      ],
      null,
    ],
  );
  assert.throws(() => write(state, { x: [[1, 2]], w: [[1]] }), { code: "wrong_shape" });
});

test("Nudge toggles, also after Back", async () => {
  const nudged = await after(await show(stateOf("view=backprop")), nudgeToggled);
  const earlier = await after(nudged, backward);
  const again = await after(earlier, nudgeToggled);
  const isNudging = (shown) => keysOf(shown).includes("backprop.agrees");
  assert.deepEqual([nudged, earlier, again, await after(again, nudgeToggled)].map(isNudging), [
    true,
    false,
    true,
    false,
  ]);
});

for (const scene of ["example", "picture", "affine"]) {
  test(`after a step in the ${scene} scene, an edit changes only its own cell`, async () => {
    const stepped = await after(await show(stateOf(`view=backprop&scene=${scene}`)), descended);
    const names = ["x", "w", "b", "target"];
    for (const edited of names) {
      const shown = await typed(stepped, edited, [0, 0], [[7]]);
      for (const name of names) {
        const old = gridOf(stepped, name).values.flat();
        assert.deepEqual(gridOf(shown, name).values.flat(), name === edited ? old.with(0, 7) : old);
      }
    }
  });
}

test("Reset takes back the steps first, and then the edits", async () => {
  const first = await show(stateOf("view=backprop"));
  const edited = await typed(first, "x", [1, 1], [[9]]);
  const unstepped = await after(await after(edited, descended), reset);
  const fresh = await after(unstepped, reset);
  assert.deepEqual([unstepped.trace, fresh.trace, reset(fresh.state)], [edited.trace, first.trace, null]);
});

test("a new input drops the last one's target and steps, from any view", () => {
  const here = stateOf("view=backprop&scene=picture&descents=3&nudged=1&target=1x1~5");
  const bring = (state) => ({ ...state, ...withNumbers(state, [matrix(3, 3, () => 1)]) });
  const away = bring({ ...here, ...goneTo(here, "conv") });
  for (const { descents, nudged, target } of [bring(here), goneTo(away, "backprop")]) {
    assert.deepEqual([descents, nudged, target], [0, null, null]);
  }
});
