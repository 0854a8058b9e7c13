import assert from "node:assert/strict";
import { test } from "node:test";
import { flat, matrix, times } from "../../static/js/core/arrays.js";
import { whole } from "../../static/js/core/fields.js";
import { isPossible } from "../../static/js/core/layer.js";
import { readLink, writeLink } from "../../static/js/core/link.js";
import { Problem } from "../../static/js/core/problem.js";
import { views } from "../../static/js/core/scenes.js";
import { seeded } from "./random.js";

views.set("conv", { sweep: { fields: {} }, other: { fields: { own: whole(3, 0, 9) } } });

function randomScene({ below, choice }) {
  const [channels, filters] = [1 + below(3), 1 + below(3)];
  const pixel = choice([() => below(256), () => choice([0, 0, 0, 0, 16]), () => 0, () => below(999) / 7 - 50]);
  const [height, width] = [2 + below(30), 2 + below(30)];
  return {
    ...readLink(""),
    x: times(channels, () => matrix(height, width, pixel)),
    w: times(filters, () => times(channels, () => matrix(2, 1, () => choice([-1, 1 / 9, 1e-7, 1e6])))),
    b: times(filters, () => below(5) - 2),
    stride: [1 + below(2), 1 + below(2)],
    pad: choice(["same", [0, 3]]),
    step: 1 + below(50),
    lang: choice(["en", "ja"]),
    ...choice([{}, { scene: "other", own: below(10) }]),
  };
}

test("the default scene has a short link, and a link without a version is version 1", () => {
  assert.equal(writeLink(readLink("")), "#v=1&view=conv");
  assert.deepEqual(readLink("#step=7"), readLink("#v=1&step=7&from=a-newer-release"));
});

test("any scene comes back whole", () => {
  const random = seeded(2);
  for (let round = 0; round < 200; round++) {
    const scene = randomScene(random);
    const link = writeLink(scene);
    assert.match(link, /^#[\w.~=&-]+$/);
    assert.deepEqual(readLink(link), scene);
  }
});

test("a damaged link gives a possible scene or a message", () => {
  const random = seeded(3);
  for (let round = 0; round < 2000; round++) {
    const link = random.damage(writeLink(randomScene(random)), [..."09x~_-.&=%ze"]);
    try {
      const scene = readLink(link);
      assert.ok(isPossible(scene) && [scene.x, scene.w, scene.b].flatMap(flat).every(Number.isFinite), link);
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
  "#w=1x1x9x9~zAFA",
  "#b=3~1_2_3",
  "#filter=2",
]) {
  test(`${link} is damaged`, () => assert.throws(() => readLink(link), { code: "damaged_link" }));
}

test("a link from a later format says so", () => assert.throws(() => readLink("#v=2"), { code: "newer_link" }));
