import assert from "node:assert/strict";
import { test } from "node:test";
import { post } from "../../static/js/core/api.js";
import { flat, shapeOf } from "../../static/js/core/arrays.js";
import { dealt } from "../../static/js/take-home/dealing.js";
import { seeded } from "./random.js";
import { show, stateOf } from "./scenes.js";

const { below } = seeded(1);

for (const link of ["view=conv&pad=same&pad_mode=reflect", "view=im2col&batch=1", "view=backprop&scene=affine"]) {
  test(`a fresh deal for ${link} changes only the numbers, and has answers of its own`, async () => {
    const layer = (await show(stateOf(link))).frame.layer();
    const fresh = dealt(layer, () => below(1000) / 1000);
    for (const [key, old] of Object.entries(layer.request)) {
      const now = fresh.request[key];
      if (["x", "second", "w", "b", "grad_y"].includes(key)) {
        assert.deepEqual(shapeOf(now), shapeOf(old));
        assert.ok(flat(now).every((value) => Number.isInteger(value) && Math.abs(value) <= 5));
      } else assert.deepEqual(now, old);
    }
    const [before, after] = await Promise.all([layer, fresh].map((wanted) => post("worksheet", wanted)));
    assert.deepEqual(after.sizes, before.sizes);
    assert.notDeepEqual(after.results[0].values, before.results[0].values);
  });
}
