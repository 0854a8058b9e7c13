import assert from "node:assert/strict";
import { test } from "node:test";
import { post } from "../../static/js/core/api.js";
import { range, valueAt } from "../../static/js/core/arrays.js";
import {
  boxOf,
  cellsOfWeight,
  cellsOfWindow,
  copiesOf,
  originalOf,
  PADDING,
  padded,
  patternsOf,
  readersOf,
  replay,
  UNREAD,
  unpadded,
  windowNear,
  windowsFedBy,
} from "../../static/js/model/geometry.js";
import { convRequest, inputOf, windowFits } from "../../static/js/model/layer.js";
import { randomLayer, windowsOf } from "./claims/oracle.js";
import { seeded } from "./random.js";
import { START } from "./stand-ins.js";

function checkWindow(layout, grid, terms, window) {
  assert.deepEqual(
    cellsOfWindow(layout, window),
    terms.map(({ cell }) => cell),
  );
  for (const [weight, { cell, pixel }] of terms.entries()) {
    assert.deepEqual([cellsOfWeight(layout, weight)[window], valueAt(grid, cell)], [cell, pixel]);
  }
  const { row, column, rows, columns } = boxOf(layout, window);
  const cellAt = (down, across) => (row + down) * grid[0].length + column + across;
  assert.deepEqual([cellAt(0, 0), cellAt(rows - 1, columns - 1)], [terms[0].cell, terms.at(-1).cell]);
  assert.equal(windowNear(layout, row + 0.4, column - 0.4), window);
}

test("every look-up in the server's layout agrees with windows counted by hand", async () => {
  const random = seeded(1);
  for (let round = 0; round < 60; round++) {
    const state = { ...START, ...randomLayer(random, { channels: 1 }) };
    const [[x], { windows, down, across, sources }] = [inputOf(state), windowsOf(state)];
    const { layout } = await post("conv", convRequest(state));
    const [grid, patterns] = [padded(layout, x), patternsOf(layout)];
    assert.deepEqual(unpadded(layout, grid), x);
    for (const [window, terms] of windows.entries()) checkWindow(layout, grid, terms, window);
    for (const cell of range(down.padded * across.padded)) {
      const readers = windows.flatMap((terms, window) =>
        terms.flatMap((term, weight) => (term.cell === cell ? [{ window, weight }] : [])),
      );
      const isPixel = x[Math.floor(cell / across.padded) - down.before]?.[(cell % across.padded) - across.before];
      assert.deepEqual(readersOf(layout, cell), readers);
      const isAlike = (other) => other === cell || (sources[cell] >= 0 && sources[other] === sources[cell]);
      const fed = range(windows.length).filter((window) => windows[window].some((term) => isAlike(term.cell)));
      assert.deepEqual(
        [copiesOf(layout, cell), windowsFedBy(layout, cell)],
        [range(sources.length).filter(isAlike), fed],
      );
      assert.equal(patterns[cell], isPixel === undefined ? PADDING : fed.length ? 0 : UNREAD);
      const original = originalOf(layout, cell);
      assert.ok(isAlike(original) && (sources[cell] < 0 || patterns[original] !== PADDING));
    }
  }
});

test("the page and the server agree on whether a window fits", async () => {
  const [random, seen] = [seeded(2), new Set()];
  for (let round = 0; round < 60; round++) {
    const state = { ...START, ...randomLayer(random, { longest: 4 }), pad: [random.below(2), random.below(2)] };
    const refusal = await post("conv", convRequest(state)).catch((problem) => problem);
    assert.equal(refusal.code, windowFits(state, inputOf(state)) ? undefined : "window_too_large");
    seen.add(refusal.code);
  }
  assert.equal(seen.size, 2);
});

test("a tally is replayed up to a step", () => {
  const tally = {
    cells: [
      [0, 1],
      [1, 2],
    ],
    totals: [
      [5, 6],
      [13, 8],
    ],
  };
  assert.deepEqual(
    range(3).map((steps) => replay(tally, steps, [1, 3])[0].join()),
    ["0,0,0", "5,6,0", "5,13,8"],
  );
});
