import assert from "node:assert/strict";
import { test } from "node:test";
import { columnsFor, indexFor, LOWEST_TILE, TILE_SHAPE } from "../../static/js/class/wall-plan.js";

test("any class fits a projector, with tiles as large as they can be", () => {
  for (const [width, height] of [
    [998, 664],
    [1254, 616],
  ]) {
    const tile = (columns) => width / columns / TILE_SHAPE;
    for (let count = 1; count <= 500; count++) {
      const fits = (columns) => Math.ceil(count / columns) * tile(columns) <= height;
      const columns = columnsFor(count, width, height);
      assert.ok(fits(columns) && tile(columns) >= LOWEST_TILE, `${count}`);
      assert.ok(columns === 1 || !fits(columns - 1), `${count}`);
    }
  }
});

test("a small screen scrolls rather than lose a digit's cells", () => assert.equal(columnsFor(500, 370, 500), 8));

test("a digit takes its phone's place, or else a gap, or else the end", () => {
  const [a, b] = [{ place: "a" }, { place: "b" }];
  assert.deepEqual([indexFor([a, null, b], "b"), indexFor([a, null, b], "c"), indexFor([a, b], "c")], [2, 1, 2]);
});
