import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { post } from "../../static/js/core/api.js";
import { shapeOf, times } from "../../static/js/core/arrays.js";
import { spell } from "../../static/js/core/i18n.js";
import { readLink, writeLink } from "../../static/js/model/link.js";
import { goneTo } from "../../static/js/model/navigation.js";
import { scannable } from "../../static/js/take-home/scannable.js";
import { duplicated, freshLayer, moved, removed, withSetting } from "../../static/js/views/stack/changes.js";
import { comparison, EXAMPLES } from "../../static/js/views/stack/examples.js";
import { KINDS, kindName, nameOf } from "../../static/js/views/stack/kinds/index.js";
import { openSmall } from "../../static/js/views/stack/leaving.js";
import { readLayers, writeLayers } from "../../static/js/views/stack/notation.js";
import { readInput } from "../../static/js/views/stack/paste.js";
import { show, stateOf } from "./scenes.js";

const PLAIN = Object.fromEntries(Object.entries(KINDS).map(([kind, { plain }]) => [kind, plain]));

let seed = 14;
const whole = (least, most) => {
  seed = (seed * 48271) % 2147483647;
  return least + (seed % (most - least + 1));
};
const oneOf = (...choices) => choices[whole(0, choices.length - 1)];
const two = (least, most) => oneOf(Array(2).fill(whole(least, most)), [whole(least, most), whole(least, most)]);

function randomLayer(kind, most) {
  const groups = oneOf(1, 1, 2, 6);
  const settings = {
    filters: groups * whole(1, 9),
    outputs: whole(1, 5000),
    size: two(1, 2 * most),
    stride: two(1, most),
    dilation: oneOf([1, 1], two(1, most)),
    groups,
    pad: oneOf("same", kind === "transposed" ? two(0, most) : [two(0, 2 * most), two(0, most)], PLAIN[kind].pad),
    pad_mode: oneOf("zeros", "reflect", "circular"),
    output_pad: two(0, 1),
    ...Object.fromEntries(Object.entries(KINDS[kind].choices ?? {}).map(([key, words]) => [key, oneOf(...words)])),
    factor: whole(1, 4),
    lengths: oneOf(null, [7], [2, 3, 4]),
    tie: oneOf(null, 2),
    to: kind === "reshape" ? [whole(1, 9), ...two(1, 9)] : two(1, 7),
    scale: two(1, 4),
    rate: oneOf(0, 0.25, 1e-7, 1),
    activation: oneOf(PLAIN[kind].activation, "relu6", "leaky_relu", "hard_swish"),
    alpha: oneOf(null, -0.2, 1e21, -3e-9),
    takes: oneOf(null, 12),
    ...Object.fromEntries(["bias", "ceil", "counts_pad", "learns", "log"].map((key) => [key, oneOf(true, false)])),
  };
  if (settings.mode === "average") settings.dilation = [1, 1];
  return Object.fromEntries(Object.keys(PLAIN[kind]).map((key) => [key, key === "kind" ? kind : settings[key]]));
}

test("any layers come back from a link, in characters that need no escaping", () => {
  for (let round = 0; round < 200; round++) {
    const layers = times(whole(0, 9), () =>
      Array(whole(1, 3)).fill(randomLayer(oneOf(...Object.keys(PLAIN)), 4)),
    ).flat();
    const link = writeLink(stateOf("view=stack", { layers }));
    assert.match(link, /^#[\w=&.~-]+$/);
    assert.deepEqual(readLink(link).values.layers, layers);
  }
});

test("what a link leaves out is what the server would fill in", async () => {
  const needed = ["kind", "filters", "outputs"];
  const isNeeded = (kind, key) =>
    needed.includes(key) || (kind === "reshape" && key === "to") || (key === "size" && kind !== "pool");
  const bare = Object.values(PLAIN).map((layer) =>
    Object.fromEntries(Object.entries(layer).filter(([key]) => isNeeded(layer.kind, key))),
  );
  assert.deepEqual((await post("stack", { layers: bare })).network.layers, Object.values(PLAIN));
  const fresh = Object.keys(KINDS).map(freshLayer);
  assert.deepEqual(readLayers(writeLayers(fresh)), fresh);
});

test("every kind has a name in the menu and in the table", () => {
  for (const kind of Object.keys(KINDS)) {
    assert.ok(kindName(kind), kind);
    assert.ok(spell(nameOf(freshLayer(kind))), kind);
  }
});

test("damaged layers are refused", () => {
  const damaged = `conv conv0 conv6-k conv6-k0 conv6-k3-k3 conv6-k3x3x3 conv6-k4097 conv6- conv6_ conv6-relu-tanh conv6-ceil
    pool2 pool-p1x2x3 pool~0 pool~ pool~2~2 pool~301 pool~300_pool dropout-rate2 reshape-to4x4 constructor affine1.5`;
  for (const text of damaged.split(/\s+/)) assert.throws(() => readLink(`#v=2&view=stack&layers=${text}`), text);
  for (const text of ["", "3x4", "0x4x4", "1x4x4x4"]) assert.throws(() => readLink(`#v=2&view=stack&input=${text}`));
});

test("frozen links are written back as they are", () => {
  const files = ["stack", "stack-kinds"].map((name) => readFileSync(`../browser/links-v2-${name}.json`));
  for (const { link } of files.flatMap((file) => JSON.parse(file))) {
    assert.equal(writeLink(stateOf(link.replace("v=2&", ""))), `#${link}`);
  }
});

test("the examples have their published sizes, and fit a QR code", async () => {
  const sizes = {
    lenet: 61_706,
    alexnet: 62_378_344,
    vgg: 138_357_544,
    threes: 3 * 64 * (64 * 9 + 1),
    seven: 64 * (64 * 49 + 1),
    depthwise: 32 * 10 + 64 * 33,
    ordinary: 64 * (32 * 9 + 1),
    affine: 48_120,
    covering: 48_120,
    empty: 0,
  };
  for (const [name, example] of Object.entries(EXAMPLES)) {
    const { parameters, mismatch } = await post("stack", example);
    assert.deepEqual([parameters, mismatch], [sizes[name], null], name);
    const state = stateOf("view=stack", { ...example, step: 10 });
    assert.deepEqual(scannable("http://192.168.100.100:5000/", state).omitted, []);
  }
  const long = stateOf("view=stack", { layers: times(50, () => randomLayer("conv", 4)) });
  assert.deepEqual(scannable("http://a/", long).omitted, ["network"]);
  assert.match(spell(await comparison("seven", "threes")), /7×7: 200,768 .* 7 × 7\. Three 3×3: 110,784 .* 7 × 7/);
});

test("an edit changes one layer, and the player follows it", () => {
  const state = stateOf("view=stack&layers=conv4-k3-leakyrelu-alpha0.2-in1_pool_pool-k3");
  const after = ({ layers, step }) => `${writeLayers(layers)} ${step}`.replace("conv4-k3-leakyrelu-alpha0.2", "C");
  assert.equal(after(moved(state, 0, 1)), "pool_C-in1_pool-k3 2");
  assert.equal(after(removed(state, 2)), "C-in1_pool 2");
  assert.match(after(duplicated(state, 0)), /^C-in1_conv4-k3-leakyrelu-alpha0.2_pool_pool-k3 2$/);
  assert.equal(after(withSetting(state, 1, "size", [4, 4])), "C-in1_pool-k4-s4_pool-k3 2");
  assert.equal(after(withSetting(state, 2, "size", [4, 4])), "C-in1_pool_pool-k4 3");
  assert.equal(after(withSetting(state, 0, "activation", "elu")), "conv4-k3-elu-in1_pool_pool-k3 1");
});

test("layers that share weights are edited together, and a copy has its own", () => {
  const state = stateOf("view=stack&layers=conv4-k3-tie1_conv4-k3_conv4-k3-tie1_pool-d2");
  const after = ({ layers }) => writeLayers(layers);
  assert.equal(after(withSetting(state, 2, "size", [5, 5])), "conv4-k5-tie1_conv4-k3_conv4-k5-tie1_pool-d2");
  assert.match(after(withSetting(state, 0, "activation", "relu")), /^conv4-k3-relu-tie1_conv4-k3_conv4-k3-tie1/);
  assert.match(after(duplicated(state, 0)), /^conv4-k3-tie1_conv4-k3~2_/);
  assert.match(after(withSetting(state, 3, "mode", "average")), /_pool-average$/);
});

test("an input's shape may be typed in any usual way", () => {
  for (const text of ["3x32x20", "３×３２×２０", " (3, 32, 20) ", "[1, 3, 32, 20]", "3 32 20", "3 * 32 * 20"]) {
    assert.deepEqual(readInput(text), [3, 32, 20], text);
  }
  assert.equal(readInput(" "), undefined);
  for (const text of ["32x32", "3x-2x2", "3x2.5x2", "3x9999x2"]) assert.throws(() => readInput(text), /stack_input/);
});

test("a layer made small opens, survives its link, and has the shape that its settings give", async () => {
  let compared = 0;
  for (let round = 0; round < 150; round++) {
    const kind = oneOf("conv", "conv", "transposed", "pool", "whole_pool", "affine", "flatten");
    const layer = { ...randomLayer(kind, oneOf(2, 2, 3, 12)), ...("takes" in PLAIN[kind] && { takes: null }) };
    const layers = kind === "affine" ? [PLAIN.flatten, layer] : [layer];
    const state = stateOf("view=stack", { input: [12, ...two(1, oneOf(9, 300))], layers });
    const [table, index] = [await post("stack", { input: state.input, layers }), layers.length - 1];
    const patch = openSmall(table, index);
    const about = `${state.input} ${writeLayers(layers)}`;
    assert.equal(!patch, Boolean(table.mismatch), about);
    if (!patch) continue;
    const link = writeLink({ ...state, ...goneTo(state, patch.view, patch.scene), ...patch });
    const { frame, trace } = await show(stateOf(link.replace("#v=2&", ""))).catch((error) =>
      assert.fail(`${about} ${error}`),
    );
    assert.match(spell(patch.notice), /^Layer \d/);
    const { given, kept } = KINDS[kind].small(layer, table.layers[index]);
    if (kind === "flatten") {
      assert.deepEqual(trace.cols, [patch.numbers.flat(2)], about);
      continue;
    }
    if (given.length < 3 || layer.ceil || Object.entries(kept).some(([key, is]) => !is && key !== "activation"))
      continue;
    if (kind === "pool" && layer.pad === "same") continue; // its padding is kept as numbers
    const [{ shape }] = (await post("stack", { input: given, layers })).layers;
    assert.deepEqual(shapeOf(frame.output.maps[0]), shape.slice(1), about);
    compared++;
  }
  assert.ok(compared > 25, compared);
});
