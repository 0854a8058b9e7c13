import assert from "node:assert/strict";
import { test } from "node:test";
import { range, sum, times } from "../../../static/js/core/arrays.js";
import { spell } from "../../../static/js/core/i18n.js";
import { store } from "../../../static/js/core/store.js";
import { everyFigure } from "../../../static/js/model/figures.js";
import { placed } from "../../../static/js/views/stack/placing.js";
import { pickedPlace } from "../../../static/js/views/stack/sight.js";
import { show, stateOf, traceOf } from "../scenes.js";
import { assertClose, checkClaims, describesOnly } from "./checking.js";

const product = (values) => values.reduce((a, b) => a * b, 1);
const numbersIn = (text) =>
  String(text)
    .split("×")
    .map((part) => Number(part.replaceAll(",", "")));
const lookOf = ({ frame }, name) => everyFigure(frame.board).find(({ painter }) => painter === name).look;
const spanOf = (layer, axis) => (layer.size[axis] - 1) * (layer.dilation?.[axis] ?? 1) + 1;

/** Slides a window one place at a time, and lists the cells under it. Some are padding. */
function slid(layer, pixels, axis) {
  const [span, stride, [before, after]] = [spanOf(layer, axis), layer.stride[axis], layer.pad[axis]];
  const fits = (start) => start + span <= pixels + after;
  const windows = [];
  for (let at = -before; layer.ceil ? at + span - stride < pixels + after && at < pixels : fits(at); at += stride) {
    windows.push(times(layer.size[axis], (tap) => at + tap * (layer.dilation?.[axis] ?? 1)));
  }
  return windows;
}

function shapeAfter(layer, shape) {
  const [channels, ...sides] = shape;
  const stamped = (side, axis) =>
    (side - 1) * layer.stride[axis] + spanOf(layer, axis) - 2 * layer.pad[axis] + layer.output_pad[axis];
  const slides = () => [layer.filters ?? channels, ...sides.map((side, axis) => slid(layer, side, axis).length)];
  const rules = {
    conv: slides,
    pool: slides,
    transposed: () => [layer.filters, ...sides.map(stamped)],
    whole_pool: () => [channels, ...layer.to],
    upsample: () => [channels, ...(layer.to ?? sides.map((side, axis) => side * layer.scale[axis]))],
    shuffle: () => [channels / layer.factor ** 2, ...sides.map((side) => side * layer.factor)],
    flatten: () => [product(shape)],
    reshape: () => layer.to,
    affine: () => [layer.outputs],
  };
  return rules[layer.kind]?.() ?? shape;
}

const averaged = ({ over = "channels" }, given) =>
  given.filter(
    (_, n) => ({ all: true, channels: n === 0, map: n >= given.length - 2, row: n === given.length - 1 })[over],
  );

function parametersOf(layer, given) {
  if (layer.kind === "prelu") return { layer: 1, channel: given[0], cell: product(given) }[layer.per];
  if ("learns" in layer) return layer.learns ? 2 * product(averaged(layer, given)) : 0;
  if (layer.kind === "affine") return layer.outputs * (given[0] + layer.bias);
  return layer.filters ? layer.filters * ((given[0] / layer.groups) * product(layer.size) + layer.bias) : 0;
}

/** The layer at a step, worked out from the link alone. */
function worked({ state, at }, index = at.index) {
  const shapes = [state.input];
  for (const layer of state.layers.slice(0, index + 1)) shapes.push(shapeAfter(layer, shapes.at(-1)));
  const [layer, given, shape] = [state.layers[index], shapes[index], shapes[index + 1]];
  const first = layer.tie ? state.layers.findIndex(({ tie }) => tie === layer.tie) : index;
  return { layer, given, shape, shapes, first, parameters: first < index ? 0 : parametersOf(layer, given) };
}

/** The pixels under one cell, were there no edges. */
function pixelsUnder(shown, axis, cell, index = shown.at.index) {
  const { shapes } = worked(shown);
  let cells = [cell];
  for (const n of range(index + 1).reverse()) {
    const layer = shown.state.layers[n];
    const share = layer.to && shapes[n][axis + 1] / layer.to[axis];
    const [size, stride, gap] = share
      ? [share, share, 1]
      : [layer.size, layer.stride, layer.dilation].map((v) => v?.[axis] ?? 1);
    cells = [...new Set(cells.flatMap((at) => times(size, (tap) => at * stride + tap * gap)))];
  }
  return cells;
}

const fieldOf = (shown, index) => [0, 1].map((axis) => Math.max(...pixelsUnder(shown, axis, 0, index)) + 1);

/** The pixels that really reach the picked cell, where only sliding windows lie between. */
function pixelsRead(shown, axis) {
  const { shapes, shape } = worked(shown);
  let cells = [pickedPlace(shape, shown.at.pick.cell)[axis]];
  for (const n of range(shown.at.index + 1).reverse()) {
    const [layer, pixels] = [shown.state.layers[n], shapes[n][axis + 1]];
    if (!["conv", "pool", "norm", "dropout"].includes(layer.kind) || !pixels) return undefined;
    if (layer.size) cells = cells.flatMap((at) => slid(layer, pixels, axis)[at]).filter((at) => at >= 0 && at < pixels);
    cells = [...new Set(cells)];
  }
  return cells;
}

function checkMaps({ from, to }, shown) {
  const { given, shape } = worked(shown);
  assert.deepEqual([numbersIn(from), numbersIn(to)], [given.slice(1), shape.slice(1)]);
}

function checkShapes({ from, to }, shown) {
  const { given, shape } = worked(shown);
  assert.deepEqual([numbersIn(from), numbersIn(to)], [given, shape]);
  assert.equal(product(given), product(shape));
}

const checkWeights =
  (biases) =>
  ({ count, parameters }, shown) => {
    const expected = worked(shown);
    assert.deepEqual(
      [...numbersIn(parameters), expected.shape[0] * (count + biases)],
      times(2, () => expected.parameters),
    );
  };

const checkParameters = ({ parameters }, shown) => assert.equal(numbersIn(parameters)[0], worked(shown).parameters);

const asks =
  (answerOf) =>
  ({ given }, shown) => {
    assert.equal(shown.frame.question.answer, answerOf(worked(shown), shown));
    if (given) assert.deepEqual(numbersIn(given), worked(shown).given);
  };

function misfits(check) {
  return (facts, shown) => {
    const { layer, given } = worked(shown);
    check(facts, layer, given);
  };
}

const takesTooFew = ({ given, needed, shape }, layer, arriving) =>
  assert.deepEqual([given, needed, product(numbersIn(shape))], [layer.takes, arriving[0], arriving[0]]);

const claims = {
  "stack.empty": (_, { state }) => assert.equal(state.layers.length, 0),
  "stack.size.places"(facts, shown) {
    checkMaps(facts, shown);
    assert.deepEqual(numbersIn(facts.window), worked(shown).layer.size);
  },
  "stack.size.padded"(facts, shown) {
    checkMaps(facts, shown);
    assert.ok(facts.from === facts.to && sum(worked(shown).layer.pad.flat()) > 0);
  },
  "stack.size.strided"(facts, shown) {
    checkMaps(facts, shown);
    assert.deepEqual(numbersIn(facts.stride), [...new Set(worked(shown).layer.stride)]);
  },
  "stack.size.transposed": checkMaps,
  "stack.size.upsample": checkMaps,
  "stack.size.whole_pool": checkMaps,
  "stack.size.filters": ({ count }, shown) => assert.equal(count, worked(shown).layer.filters),
  "stack.size.channels": ({ count }, shown) => assert.equal(count, worked(shown).given[0]),
  "stack.size.affine": ({ count }, shown) => assert.equal(count, worked(shown).layer.outputs),
  "stack.size.flatten": checkShapes,
  "stack.size.reshape": checkShapes,
  "stack.size.kept"(facts, shown) {
    checkShapes(facts, shown);
    assert.equal(facts.from, facts.to);
  },
  "stack.parameters.none": (_, shown) => assert.equal(worked(shown).parameters, 0),
  "stack.parameters.filters": checkWeights(1),
  "stack.parameters.filters.noBias": checkWeights(0),
  "stack.parameters.affine": checkWeights(1),
  "stack.parameters.affine.noBias": checkWeights(0),
  "stack.parameters.norm": checkParameters,
  "stack.parameters.channels": checkParameters,
  "stack.parameters.layer_norm": checkParameters,
  "stack.parameters.prelu": checkParameters,
  "stack.parameters.repeated": ({ layer }, shown) =>
    assert.deepEqual([layer, 0], [worked(shown).first + 1, worked(shown).parameters]),
  "stack.size.shuffle"(facts, shown) {
    checkShapes(facts, shown);
    assert.equal(facts.count * worked(shown).shape[0], worked(shown).given[0]);
  },
  "stack.parameters.share"({ share }, shown) {
    const total = sum(shown.state.layers.map((_, index) => worked(shown, index).parameters));
    assert.ok(Math.abs(Number.parseFloat(share) - (100 * worked(shown).parameters) / total) < 0.051);
  },
  "stack.field.sees": ({ field }, shown) => assert.deepEqual(numbersIn(field), fieldOf(shown)),
  "stack.field.kept": (_, shown) => assert.deepEqual(fieldOf(shown), fieldOf(shown, shown.at.index - 1)),
  "stack.field.outgrown": (_, shown) => assert.ok(fieldOf(shown).some((side, n) => side > shown.state.input[n + 1])),
  "stack.field.jump"({ jump }, shown) {
    const apart = [0, 1].map((axis) => Math.min(...pixelsUnder(shown, axis, 1, shown.at.index - 1)));
    assert.deepEqual(numbersIn(jump), [...new Set(apart)]);
  },
  "stack.pick.within"({ sides }, shown) {
    for (const [axis, [first, last]] of lookOf(shown, "blocks").regions[0].entries()) {
      assert.equal(numbersIn(sides)[axis], last - first + 1);
      assert.ok((pixelsRead(shown, axis) ?? []).every((pixel) => pixel >= first && pixel <= last));
    }
  },
  "stack.pick.cut"({ field }, shown) {
    assert.deepEqual(numbersIn(field), fieldOf(shown));
    assert.ok(shown.state.layers.some(({ pad = [], ceil }) => ceil || sum(pad.flat())));
  },
  "stack.pick.nothing": (_, shown) => assert.ok([0, 1].some((axis) => !pixelsRead(shown, axis)?.length)),
  "stack.pick.copies": describesOnly,
  "stack.pick.averages": describesOnly,
  "stack.misfit.lengths": misfits(({ told, covered }, layer, arriving) =>
    assert.deepEqual([told, covered].map(numbersIn), [layer.lengths, averaged(layer, arriving)]),
  ),
  "stack.misfit.channel_groups": misfits(({ given, channels }, { groups }, arriving) =>
    assert.deepEqual([given, channels, channels % given > 0], [groups, arriving[0], true]),
  ),
  "stack.misfit.shuffle": misfits(({ given, channels }, { factor }, arriving) =>
    assert.deepEqual([given, channels, channels % given > 0], [factor ** 2, arriving[0], true]),
  ),
  "stack.ask.height": asks(({ shape }) => shape[1]),
  "stack.ask.count": asks(({ shape }) => product(shape)),
  "stack.ask.parameters": asks(({ parameters }) => parameters),
  "stack.ask.field": asks((_, shown) => fieldOf(shown)[0]),
  "stack.ask.inputs": asks(({ given }) => product(given)),
  "stack.ask.channels": asks(({ given }) => given[0]),
  "stack.ask.lengths": asks(({ layer, given }) => product(averaged(layer, given))),
  "stack.asMended": describesOnly,
  "stack.stuck": ({ layer }, { at, trace }) => assert.ok(layer <= at.index && trace.layers.length <= at.index),
  "stack.misfit.inputs": misfits(takesTooFew),
  "stack.misfit.flat": misfits(takesTooFew),
  "stack.misfit.channels": misfits(({ given, needed }, { takes }, [channels]) =>
    assert.deepEqual([given, needed], [takes, channels]),
  ),
  "stack.misfit.groups": misfits(({ given, channels, filters }, layer, arriving) => {
    assert.deepEqual([given, channels, filters], [layer.groups, arriving[0], layer.filters]);
    assert.ok(channels % given || filters % given);
  }),
  "stack.misfit.window": misfits(({ given, needed }, layer, arriving) => {
    const axis = [0, 1].find((n) => !slid(layer, arriving[n + 1], n).length);
    assert.deepEqual([given, needed], [spanOf(layer, axis), arriving[axis + 1] + sum(layer.pad[axis])]);
  }),
  "stack.misfit.cropped": misfits(({ given, needed }, layer, arriving) => {
    const leaves = (pad) => shapeAfter({ ...layer, pad: [pad, 0] }, arriving)[1] > 0;
    assert.deepEqual([given, leaves(given), leaves(needed), leaves(needed + 1)], [layer.pad[0], false, true, false]);
  }),
  "stack.misfit.reshape": misfits(({ given, needed }, { to }, arriving) =>
    assert.deepEqual([given, needed], [product(to), product(arriving)]),
  ),
  "stack.misfit.needs_flat": misfits(({ needed, shape }, _, arriving) =>
    assert.deepEqual([needed, numbersIn(shape)], [product(arriving), arriving]),
  ),
  "stack.misfit.needs_maps": misfits(({ shape }, _, arriving) =>
    assert.deepEqual(numbersIn(shape), [product(arriving)]),
  ),
};

const ODD = [
  "layers=",
  "input=1x28x28&layers=conv20-k5_pool_flatten_dropout_affine50-in400",
  "layers=flatten_affine9_affine5-in7",
  "layers=conv4-k3-in3",
  "input=6x8x8&layers=conv4-k3-g4_pool",
  "input=1x9x4&layers=conv2-k3-d2_pool",
  "input=1x2x2&layers=transposed2-k3-p5x0",
  "layers=reshape-to3x5x5",
  "layers=pool_affine10",
  "layers=flatten_pool",
  "layers=layernorm-for1x28x28",
  "input=6x8x8&layers=groupnorm-g4",
  "input=6x8x8&layers=shuffle",
  "input=8x4x4&layers=shuffle_upsample-to9x5&topic=size",
  "input=4x9x9&layers=conv4-k3-tie1~2&topic=parameters",
  "input=4x9x9&layers=groupnorm-g2_layernorm-map_prelu-cell&topic=parameters",
  "input=1x4x4&layers=flatten_reshape-to4x2x2_upsample-by2x3_flatten_softmax",
  "input=1x2x2&layers=conv1-k1-p4",
  "layers=conv2-k3-p1&topic=size",
  "input=1x5x5&layers=conv2-k3-p1_conv2-k3-p1-reflect_conv2-k3-p1",
  "input=1x5x5&layers=pool-p1-ceil_pool-k3-p1-s1",
];

function randomLink({ below, choice }) {
  const pair = (least, most) => choice([1, 1, 2].map((n) => times(n, () => least + below(most - least + 1)))).join("x");
  const perhaps = (setting) => (below(3) ? "" : `-${setting}`);
  const filtering = () =>
    `${choice([2, 4, 6])}-k${pair(1, 3)}${perhaps(`s${pair(1, 2)}`)}${perhaps(`d${pair(1, 2)}`)}${perhaps("g2")}${perhaps("nobias")}`;
  const conv = () => `conv${filtering()}${perhaps(`p${choice([1, "0x1x2x0"])}`)}`;
  const pool = () => `pool-k${pair(2, 3)}${perhaps("p1")}${perhaps("d2")}${perhaps("ceil")}`;
  const others = [
    () => `transposed${filtering()}${perhaps("p1")}${perhaps("o1")}`,
    () => choice([`norm${perhaps("fixed")}`, "instancenorm-learnt", "groupnorm-g2", "layernorm", "prelu-channel"]),
  ];
  const maps = times(1 + below(3), () => choice([conv, conv, conv, pool, pool, ...others])());
  const end = choice(["", `_wholepool-to${pair(1, 2)}`, `_flatten_affine7${perhaps("nobias")}_norm_affine3-nobias`]);
  return `input=2x${choice(["40x40", "45x52"])}&layers=${maps.join("_")}${end}`;
}

function calculated(working) {
  const code = working.replace(/[,=]/g, "").replace(/[×·]/g, "*").replaceAll("−", "-");
  return Function(`return ${code.replace("⌊", "Math.floor(").replace("⌈", "Math.ceil(").replace(/[⌋⌉]/, ")")}`)();
}

function always(shown) {
  const { at, frame, trace } = shown;
  const sums = frame.sheet?.lines({ columns: 0, length: 20 }).filter(({ kind }) => kind.includes("worked")) ?? [];
  for (const [, working, result] of sums.map(({ cells }) => cells.map(({ text }) => text))) {
    if (!working.endsWith("=")) continue;
    if (String(result).endsWith("%")) assertClose(100 * calculated(working), Number.parseFloat(result));
    else assert.equal(calculated(working), numbersIn(result)[0], working);
  }
  const { rows, total, misfit } = lookOf(shown, "table");
  for (const lang of ["ja", "en"]) {
    store.set({ lang });
    for (const words of [misfit?.fault, misfit?.mend, ...rows.flatMap(({ name, settings }) => [name, ...settings])]) {
      assert.doesNotMatch(spell(words), /NaN|undefined/);
    }
  }
  if (!at.asking) {
    if (trace.layers[at.index]) assert.deepEqual(numbersIn(rows[at.index].size), worked(shown).shape);
    return;
  }
  const told = rows.slice(at.index).flatMap(({ size, parameters, field, bar = "" }) => [size, parameters, field, bar]);
  assert.doesNotMatch([...told, total, ...sums.map(({ cells }) => cells[1].text)].join(), /\d/);
  assert.deepEqual([lookOf(shown, "blocks").known, lookOf(shown, "blocks").regions], [at.index + 1, []]);
  assert.ok(!misfit || misfit.layer < at.index);
}

test("all that the Stack view says is true, and every printed sum comes out", () => {
  const waiting = [...ODD];
  const randomState = (random) => {
    const link = waiting.pop() ?? randomLink(random);
    const { input, layers, topic: given } = stateOf(`view=stack&${link}`);
    const topic = given ?? random.choice([null, "size", "parameters", "field"]);
    const pick = { on: "block", plane: 0, cell: random.below(2500) };
    return stateOf("view=stack", { input, layers, topic, ...(waiting.length || random.below(4) ? {} : { pick }) });
  };
  return checkClaims({ randomState, claims, always, rounds: 110, moments: 20 });
});

test("the button of every mismatch mends its layer", async () => {
  for (const link of ODD.slice(1, 13)) {
    const shown = await show(stateOf(`view=stack&${link}`));
    const { layer, mended } = lookOf(shown, "table").misfit;
    assert.equal(shown.at.index, layer);
    assert.equal((await traceOf({ ...shown.state, layers: mended })).mismatch, null, link);
  }
});

test("a cell of LeNet-5 is followed back through each layer, and through flattening", async () => {
  const regionsAt = async (keys) => lookOf(await show(stateOf(`view=stack&${keys}`)), "blocks").regions.map(String);
  assert.deepEqual(await regionsAt("step=3&pick=block.0.19"), ["2,15,18,31", "2,11,18,27", "1,5,9,13", "1,1,9,9"]);
  assert.deepEqual((await regionsAt("step=5&pick=block.0.32")).slice(-2), ["1,1,2,2", "32,32,0,0"]);
  assert.equal((await regionsAt("step=6"))[0], "0,31,0,31");
});

test("blocks keep to their room and to one scale, and always include the input and the current one", () => {
  const shapes = [[3, 224, 448], ...times(299, (n) => [64 + n, 112, 112]), [1000]];
  for (const [count, width, height] of [2, 9, 25, 301].flatMap((n) => [
    [n, 24, 5],
    [n, 56, 20],
  ])) {
    for (const current of [1, count >> 1, count - 1]) {
      const { blocks } = placed(shapes.slice(0, count), current, width, height);
      assert.ok([0, current].every((index) => blocks.some((block) => block.index === index)));
      assert.ok(blocks.every((b) => b.x >= 0 && b.x + b.width + b.depth <= width && b.y >= b.depth));
      if (blocks[1].index < 300) assert.ok(Math.abs(blocks[0].width / blocks[1].width - 4) < 1e-9);
    }
  }
});
