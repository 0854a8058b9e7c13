// Run by test_own_models.py, which writes the files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { post, swapTransport } from "../../../static/js/core/api.js";
import { range, sum } from "../../../static/js/core/arrays.js";
import { spell } from "../../../static/js/core/i18n.js";
import { everyFigure, gridsOf } from "../../../static/js/model/figures.js";
import { readLink, writeLink } from "../../../static/js/model/link.js";
import { sample } from "../../../static/js/model/samples.js";
import { needsOf } from "../../../static/js/model/showing.js";
import { modelAt, openModel } from "../../../static/js/ui/model-file.js";
import { asStack } from "../../../static/js/views/network/leaving.js";
import { seeded } from "../random.js";
import { phrasesOf, show, stateOf } from "../scenes.js";
import { assertClose, checkClaims } from "./checking.js";

const open = (name) => openModel([new File([readFileSync(`${process.env.MODELS}/${name}`)], name)]);
const MODELS = [await open("varied.onnx"), await open("flat.onnx"), await open("deep.onnx")];

const numberOf = ({ text }) =>
  text
    .replaceAll("−", "-")
    .replace(/[≈\s]/g, "")
    .split("/")
    .map(Number)
    .reduce((above, below) => above / below);
const linesOf = ({ frame }) => frame.sheet.lines({ columns: 0, length: 12 });
const settingsOf = ({ state, at }) => modelAt(state.model).network.layers[at.index - 1];
const rowOf = ({ state, at }) => modelAt(state.model).layers[at.index - 1];
const scalingOf = ({ state }) => modelAt(state.model).scalings.find(({ name }) => name === state.scaling);
const inputOf = ({ frame }) => gridsOf(frame.board).find(({ on }) => on === "input");
const OPERATIONS = { "+": (a, b) => a + b, "−": (a, b) => a - b, "×": (a, b) => a * b, "÷": (a, b) => a / b };

/** A claim about the arithmetic, which a question hides. */
const worked = (check) => (facts, shown) => shown.at.asking || check(facts, shown, linesOf(shown));

function productsAddUp(_facts, _shown, lines) {
  const parts = lines.slice(0, -1).filter(({ kind }) => !/group$/.test(kind));
  for (const { cells } of parts.filter(({ cells }) => cells[1].text === "×")) {
    const [a, , b, , product] = cells.map((cell, n) => (n % 2 ? 0 : numberOf(cell)));
    assert.ok(Math.abs(a * b - product) <= 6e-4 * (1 + Math.abs(a) + Math.abs(b)) + 1e-4 * Math.abs(product));
  }
  const terms = parts.map(({ cells }) => numberOf(cells.at(-1)));
  const gap = sum(terms) - numberOf(lines.at(-1).cells.at(-1));
  assert.ok(Math.abs(gap) <= 0.01 + 1e-4 * sum(terms.map(Math.abs)), `${gap} is missing`);
}

function stepsFollow(_facts, _shown, lines) {
  for (const [n, { cells }] of lines.filter(({ cells }) => cells.length === 6).entries()) {
    const [a, b, result] = [1, 3, 5].map((at) => numberOf(cells[at]));
    assertClose(OPERATIONS[cells[2].text](a, b), result, 1e-3);
    if (n) assert.equal(a, numberOf(lines[n - 1].cells[5]));
  }
}

/** The input's box is what the layers' own settings reach, cut off at each edge. */
function seesField({ seen, cell }, shown) {
  const rows = modelAt(shown.state.model).layers.slice(0, shown.at.index);
  if (rows.some(({ sources }) => !sources)) return assert.equal(seen, "28 × 28");
  const width = rows.at(-1).shape[2];
  const sides = [Math.floor(cell / width), cell % width].map((start, direction) => {
    const read = rows.reduceRight(
      (cells, { axes }) => {
        if (!axes) return cells;
        const { size, stride, dilation, before, pixels } = axes[direction];
        const under = cells.flatMap((at) => range(size).map((n) => at * stride + n * dilation - before));
        return [...new Set(under)].filter((at) => at >= 0 && at < pixels);
      },
      [start],
    );
    return Math.max(...read) - Math.min(...read) + 1;
  });
  assert.equal(seen, sides.join(" × "));
  assert.deepEqual([inputOf(shown).box.rows, inputOf(shown).box.columns], sides);
}

const convolves = (check) =>
  worked((facts, shown, lines) => {
    productsAddUp(facts, shown, lines);
    seesField(facts, shown);
    assert.equal(facts.window, settingsOf(shown).size.join(" × "));
    check(facts, settingsOf(shown), rowOf(shown));
  });

const pools = (mode, isWhole) =>
  worked((facts, shown) => {
    const [values] = shown.frame.sheet.strip.values;
    assert.equal(settingsOf(shown).mode, mode);
    assertClose(facts.value, mode === "max" ? Math.max(...values) : sum(values) / values.length, 1e-4);
    if (isWhole) assert.equal(values.length, rowOf(shown).given[1] * rowOf(shown).given[2]);
    else seesField(facts, shown);
  });

/** The cell that is boxed in the layer before holds the same number, at the same place in reading order. */
const moves = worked(({ value, place }, shown) => {
  const name = shown.trace.layers[shown.at.index - 1].name;
  const boxed = gridsOf(shown.frame.board).filter(({ on, box }) => box && on === (name === "input" ? "scaled" : name));
  for (const { values, box, plane } of boxed) {
    const [rows, columns] = [values.length, values[0].length];
    assert.deepEqual([values[box.row][box.column], (plane * rows + box.row) * columns + box.column], [value, place]);
  }
});

const sharesOut = (isLog) =>
  worked(({ value, cell }, shown, lines) => {
    const [[scores]] = shown.trace.layers[shown.at.index - 1].maps;
    const share = 1 / sum(scores.map((score) => Math.exp(score - scores[cell])));
    assertClose(value, isLog ? Math.log(share) : share, 1e-4);
    const powers = lines.slice(0, -1).map(({ cells }) => numberOf(cells.at(-1)));
    assertClose(sum(powers.slice(0, -1)) / powers.at(-1), 1, 2e-3);
  });

function namesLargest(winner, { trace }) {
  const [[scores]] = trace.layers.at(-2).maps;
  assert.equal(scores[winner], Math.max(...scores));
}

const scalesInk = worked((facts, shown, lines) => {
  const { inverted, top, mean, deviation } = scalingOf(shown);
  const pixel = inputOf(shown).values.flat()[facts.cell];
  assertClose(
    facts.value,
    ((inverted ? 255 - pixel : pixel) / top - mean[facts.map - 1]) / deviation[facts.map - 1],
    1e-4,
  );
  stepsFollow(facts, shown, lines);
});

const claims = {
  "network.question.output": (_, shown) => namesLargest(shown.frame.question.answer, shown),
  "network.input.framed": scalesInk,
  "network.input.resized": (facts, shown) => [assert.ok(!scalingOf(shown).padded), scalesInk(facts, shown)],
  "network.input.padded": (facts, shown) => [assert.ok(scalingOf(shown).padded), scalesInk(facts, shown)],
  "network.input.copied": (_, { trace }) => assert.deepEqual(trace.pixels[2], trace.pixels[0]),
  "network.input.reach": worked((_, shown) => assert.ok(shown.trace.layers[1].shape[1] > 1)),
  "network.conv.first": convolves((facts, { filters }) => assert.equal(facts.filters, filters)),
  "network.conv.later": convolves((facts, { groups }, { given }) =>
    assert.deepEqual([facts.channels, groups], [given[0], 1]),
  ),
  "network.conv.grouped": convolves((facts, { groups }, { given }) => assert.equal(facts.count, given[0] / groups)),
  "network.conv.plain": convolves((facts, { filters }) => assert.ok(facts.map <= filters)),
  "network.pool.first": pools("max"),
  "network.pool.later": pools("max"),
  "network.pool.average": pools("average"),
  "network.pool.whole.max": pools("max", true),
  "network.pool.whole.average": pools("average", true),
  "network.norm.about": worked(stepsFollow),
  "network.rescale.about": worked(stepsFollow),
  "network.activation.about": worked(({ value }, { frame }) => {
    const { u } = frame.sheet.activation;
    assertClose(value, u > 0 ? u : Math.expm1(u), 1e-5);
  }),
  "network.flatten.about": moves,
  "network.reshape.about": moves,
  "network.affine.plain": worked((facts, shown, lines) => {
    assert.deepEqual([facts.count], rowOf(shown).given);
    productsAddUp(facts, shown, lines);
  }),
  "network.softmax.added": (_, shown) => assert.equal(settingsOf(shown), undefined),
  "network.softmax.inner": sharesOut(false),
  "network.softmax.outputs": (facts, shown) => [namesLargest(facts.winner, shown), sharesOut(false)(facts, shown)],
  "network.softmax.log": (facts, shown) => [namesLargest(facts.winner, shown), sharesOut(true)(facts, shown)],
};

/** The result in the panel is the cell that is boxed on the board. */
function showsItsCell(shown) {
  const { frame, at, trace } = shown;
  if (at.asking) return;
  const { name, role } = trace.layers[at.index];
  const result = linesOf(shown).flatMap(({ cells }) => cells.filter((cell) => cell.result));
  assertClose(frame.sheet.activation?.y ?? numberOf(result[0]), frame.facts.value, 1e-3);
  const { curve, u, y } = frame.sheet.activation ?? {};
  if (curve?.name === "prelu") {
    const slope = numberOf({ text: frame.sheet.note.replace(/\(α =|\)/g, "") });
    assertClose(y, u > 0 ? u : slope * u, 1e-4);
    assertClose(curve.y[0], slope * curve.u[0], 1e-3);
  }
  if (role === "shares") return;
  const { values, box } = gridsOf(frame.board).find(({ on, box }) => box && on === (at.index ? name : "scaled"));
  assertClose(values[box.row][box.column], frame.facts.value, 1e-5);
}

let round = 0;

async function randomState({ below, choice }) {
  const model = MODELS[round++ % MODELS.length];
  const scaling = choice(modelAt(model).scalings).name;
  return stateOf("view=network", { ...(await sample(`small/${below(10)}`)), model, scaling });
}

test("all that is said about a model is true", () =>
  checkClaims({ randomState, claims, always: showsItsCell, rounds: 18, moments: 25 }));

test("every layer that offers a script gives the cell's value again", async () => {
  const [{ below }, routes] = [seeded(2), new Set()];
  for (const model of MODELS) {
    for (const [index, { shape }] of modelAt(model).layers.entries()) {
      const cell = shape.length > 1 ? [below(shape[0]), below(shape[1] * shape[2])] : [0, below(shape[0])];
      const shown = await show(stateOf("view=network", { model, step: index + 2, cell: [index + 1, ...cell] }));
      const { layer, opens, facts } = shown.frame;
      const { route, request, filter } = layer?.() ?? {};
      if (route !== rowOf(shown).kind) continue;
      const { y } = await post(route, request);
      assertClose(
        route === "affine" ? y[0][y[0].length > 1 ? facts.cell : 0] : y[filter].flat()[facts.cell],
        facts.value,
        1e-3,
      );
      routes.add(route);
      if (!opens) continue;
      const link = writeLink({ ...shown.state, ...opens(), view: "conv", scene: "sweep" });
      assertClose((await show({ ...stateOf("view=conv"), ...readLink(link).values })).frame.facts.y, facts.value, 1e-3);
    }
  }
  assert.equal(routes.size, 3);
});

test("paging reaches every map of a wide layer, and comes round again", async () => {
  let shown = await show(stateOf("view=network", { model: MODELS[2], step: 5 }));
  const maps = [];
  for (const _ of range(4)) {
    maps.push(...gridsOf(shown.frame.board).flatMap(({ on, plane }) => (on === "conv3" ? [plane] : [])));
    const { press } = everyFigure(shown.frame.board).find(({ words }) => words === "›");
    shown = await show({ ...shown.state, ...press });
  }
  assert.deepEqual(maps, [...range(40), ...range(16)]);
});

test("a large model takes one request a layer, and none for a layer that has just been seen", async () => {
  const paths = [];
  const server = swapTransport((path, asking) => paths.push(path) && server(path, asking));
  const state = stateOf("view=network", { ...(await sample("small/3")), model: MODELS[2], scaling: "bytes" });
  for (const step of [3, 4, 5, 4, 3]) await show({ ...state, step });
  swapTransport(server);
  assert.equal(paths.filter((path) => /network$|unit/.test(path)).length, 3);
});

test("a link names its model, and says so when the file is not here", async () => {
  const model = "01234567~my net & 数字.onnx";
  const state = { ...stateOf("view=network"), ...readLink(writeLink(stateOf("view=network", { model }))).values };
  assert.match(spell(phrasesOf((await show(state)).frame.notice)), /my net & 数字.onnx is missing/);
  // Coming from the built-in network must load again, since the browser may have kept the file.
  assert.notDeepEqual(needsOf(state), needsOf({ ...state, model: null }));
});

test("Stack counts the same parameters as the model has", async () => {
  const kinds = [];
  for (const { id, parameters } of MODELS.map(modelAt)) {
    const stack = asStack(await post("network/structure", { model: id }));
    assert.equal((await post("stack", stack)).parameters, parameters);
    kinds.push(...stack.layers.map(({ kind }) => kind));
  }
  assert.ok(kinds.includes("prelu"));
});
