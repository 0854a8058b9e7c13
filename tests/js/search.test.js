import assert from "node:assert/strict";
import { test } from "node:test";
import { firstToFit, largest } from "../../static/js/core/search.js";
import { seeded } from "./random.js";

/** The answer and every trial made, when all up to `limit` fits. */
function searched(search, limit) {
  const trials = [];
  const best = search((trial) => trials.push(trial) && trial <= limit);
  return { best, trials };
}

test("the largest that fits is found and tried last, however wrong the aim", () => {
  const { below, choice } = seeded(3);
  for (let round = 0; round < 500; round++) {
    const [least, limit, guess] = [below(10), below(90) - 5, below(80)];
    const most = least + below(70);
    const aim = () => choice([Number.NaN, Infinity, -Infinity, below(200) - 50, limit + 0.5]);
    const { best, trials } = searched((fits) => largest(least, most, fits, guess, aim), limit);
    assert.equal(best, Math.max(least, Math.min(limit, most)));
    assert.equal(trials.at(-1), best);
    assert.ok(trials.length <= 16 && trials.every((trial) => trial >= least && trial <= most));
  }
});

test("a true aim takes two trials after the guess", () => {
  const { trials } = searched((fits) => largest(0, 75, fits, 55, () => 21.4), 21);
  assert.deepEqual(trials, [55, 22, 21]);
});

test("stepping down by an underestimate never passes what fits", () => {
  const { below } = seeded(4);
  for (let round = 0; round < 200; round++) {
    const [limit, caution] = [below(25) - 2, 1 + below(4)];
    const best = firstToFit(2, 20, (trial) => Math.max(trial - limit, 0) / caution);
    assert.equal(best, Math.max(2, Math.min(limit, 20)));
  }
});
