// Damage to the keys of real scenes, taken all the way to what the scene shows.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { spell } from "../../static/js/core/i18n.js";
import { Problem } from "../../static/js/core/problem.js";
import { writeLink } from "../../static/js/model/link.js";
import { seeded } from "./random.js";
import { show, stateOf } from "./scenes.js";

const ROUNDS = 200;
const [{ link: KINDS }] = JSON.parse(readFileSync("../browser/links-v2-stack-kinds.json"));
const CHANNELS = "tx=2x2x2~1_2_3_4_5_6_7_8&tw=2x2x1x2~1_0_2_1_0_3_1_1&tb=2~1_-1&tfilter=1&tpad=1&extra=1";

/** Most damage to single characters is refused at once, so this also changes whole numbers and drops whole parts. */
function damaged(keys, { below, choice, damage }) {
  const pattern = choice([null, /\d+/g, /\d+/g, /[-_&]\w[^-_&]*/g]);
  if (!pattern) return damage(keys, [..."019x~_-&"]);
  const { 0: part, index } = choice([...keys.matchAll(pattern)]);
  const replacement = /^\d/.test(part) ? choice([below(5), below(5), 4096, 999999]) : "";
  return keys.slice(0, index) + replacement + keys.slice(index + part.length);
}

for (const [scene, keys, refusal] of [
  ["view=stack", KINDS.slice(KINDS.indexOf("step=")), "stack_too_large"],
  ["view=transposed", CHANNELS, "channels_differ"],
  ["view=transposed&scene=product", CHANNELS, "channels_differ"],
]) {
  test(`a damaged link to ${scene} is refused with a message, or shows a scene that its own link gives again`, async () => {
    const [random, outcomes] = [seeded(5), new Set()];
    for (let round = 0; round < ROUNDS; round++) {
      const link = `${scene}&${damaged(keys, random)}`;
      try {
        const { state, frame } = await show(stateOf(link));
        assert.doesNotMatch(spell(frame.caption), /NaN|undefined|[{}]/);
        assert.deepEqual(stateOf(writeLink(state).replace("#v=2&", "")), state);
        outcomes.add("shown");
      } catch (error) {
        assert.ok(error instanceof Problem, `${link}: ${error.stack}`);
        outcomes.add(error.code);
      }
    }
    assert.deepEqual(outcomes, new Set(["shown", "damaged_link", refusal]));
  });
}
