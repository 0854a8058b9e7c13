import assert from "node:assert/strict";
import { test } from "node:test";
import { flat, matrix, times } from "../../static/js/core/arrays.js";
import { Problem } from "../../static/js/core/problem.js";
import { INITIAL, NOTHING_OWN } from "../../static/js/core/state.js";
import { inputOf, isPossible } from "../../static/js/model/layer.js";
import { readLink, writeLink } from "../../static/js/model/link.js";
import { seeded } from "./random.js";
import "./stand-ins.js";

const read = (link) => readLink(link).values;

function randomOwn({ below, choice }) {
  const [channels, filters] = [choice([1, 3]), 1 + below(3)];
  const value = choice([() => below(256), () => choice([0, 0, 0, 0, 16]), () => 0, () => below(999) / 7 - 50]);
  const [height, width] = [2 + below(30), 2 + below(30)];
  const grids = () => times(channels, () => matrix(height, width, value));
  const weights = () => times(filters, () => times(channels, () => matrix(2, 1, () => choice([-1, 1 / 9, 1e-7, 1e6]))));
  return {
    picture: grids(),
    numbers: choice([null, grids()]),
    top: choice([16, 255]),
    mode: choice(["grey", "digit", "colour"]),
    digit: choice([null, [matrix(28, 28, () => choice([0, 0, below(256)]))]]),
    w: weights(),
    spare: choice([null, weights()]),
    b: times(filters, () => choice([0, below(5) - 2])),
    stride: [1 + below(2), 1 + below(2)],
    pad: choice(["same", [0, 3]]),
  };
}

function randomScene(random) {
  const { below, choice } = random;
  return {
    ...read(""),
    ...randomOwn(random),
    step: 1 + below(50),
    pick: choice([null, { on: "pixel", plane: below(3), cell: below(99) }]),
    lang: choice(["en", "ja"]),
    ...choice([{}, { scene: "other", shared: below(10) }]),
    ...(!below(3) && { lesson: "shapes", stop: 1 + below(9), kept: { ...NOTHING_OWN, ...randomOwn(random) } }),
  };
}

test("the default scene has a short link, and a link without a version is version 1", () => {
  assert.equal(writeLink(read("")), "#v=2&view=conv");
  assert.deepEqual(readLink("#step=7"), readLink("#v=1&step=7&from=a-newer-release"));
});

test("any scene comes back whole", () => {
  const random = seeded(2);
  for (let round = 0; round < 200; round++) {
    const scene = randomScene(random);
    const link = writeLink(scene);
    assert.match(link, /^#[\w.~=&-]+$/);
    assert.deepEqual(read(link), scene);
  }
});

test("a damaged link gives a possible scene or a message", () => {
  const random = seeded(3);
  const links = times(100, () => writeLink(randomScene(random)));
  for (let round = 0; round < 1500; round++) {
    const link = random.damage(random.choice(links), [..."09x~_-.&=%ze"]);
    try {
      const scene = read(link);
      for (const own of [scene, scene.kept ?? scene]) {
        assert.ok(isPossible(own) && [inputOf(own), own.w, own.b].flatMap(flat).every(Number.isFinite), link);
      }
    } catch (error) {
      assert.ok(error instanceof Problem, `${link}: ${error}`);
    }
  }
});

for (const link of [
  "#nonsense",
  "#view=x",
  "#step=0",
  "#x=1x2x2~1_2_3",
  "#v=2&numbers=2x2x2~1_2_3_4_5_6_7_8&w=1x1x1x1~1",
  "#v=2&digit=1x2x2~1_2_3_4",
  "#v=2&pick=pixel.0",
  "#v=2&lesson=window&my.filter=2",
  "#w=1x1x9x9~zAFA",
  "#b=3~1_2_3",
  "#filter=2",
]) {
  test(`${link} is damaged`, () => assert.throws(() => readLink(link), { code: "damaged_link" }));
}

test("a link from a later format says so", () => assert.throws(() => readLink("#v=3"), { code: "newer_link" }));

const square = (channels, side, value) =>
  `${channels}x${side}x${side}~${times(channels * side * side, () => value).join("_")}`;
const COLOUR_FILTER = "w=1x3x1x1~1_2_3";

for (const [keys, kind] of [
  [`x=${square(1, 8, 16)}`, "grey"],
  [`x=${square(1, 14, 200)}&top=255`, "grey"],
  [`x=${square(1, 14, 3)}&digit=${square(1, 28, 9)}`, "digit"],
  [`x=${square(3, 8, 3)}&${COLOUR_FILTER}`, "colour"],
  [`x=${square(1, 3, 1)}&top=9`, "numbers"],
  [`x=${square(1, 8, 17)}`, "numbers"],
  [`x=${square(1, 8, -1)}`, "numbers"],
  [`x=${square(1, 8, 0.5)}`, "numbers"],
  [`x=${square(2, 8, 1)}&w=1x2x1x1~1_2`, "numbers"],
]) {
  test(`version 1's ${keys.slice(0, 14)}… is ${kind}`, () => {
    const scene = read(`#v=1&${keys}`);
    assert.equal(scene.numbers ? "numbers" : scene.mode, kind);
    assert.equal(inputOf(scene)[0][0][0], Number(keys.split(/[~_]/)[1]));
    if (scene.numbers) assert.deepEqual([scene.picture, scene.top], [INITIAL.picture, INITIAL.top]);
  });
}

test("a lesson's link of version 1 opens its stop, and keeps the picture for the user", () => {
  const link = `#v=1&view=conv&lesson=window&stop=3&stride=2&x=${square(1, 8, 5)}`;
  const { values, namesScene } = readLink(link);
  assert.deepEqual([namesScene, values.kept.picture[0][0][0], values.kept.stride], [false, 5, [2, 2]]);
  assert.equal(readLink(`${link}&away=1`).namesScene, true);
});
