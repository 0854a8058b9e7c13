import assert from "node:assert/strict";
import { test } from "node:test";
import { post, send } from "../../static/js/core/api.js";
import { matrix } from "../../static/js/core/arrays.js";
import { loadText } from "../../static/js/core/i18n.js";
import { store } from "../../static/js/core/store.js";
import { textOf } from "../../static/js/ui/alert.js";

await Promise.all(["en", "ja"].map(loadText));

const ones = (side) => matrix(side, side, () => 1);
const conv = (change) => () => post("conv", { x: [ones(3)], w: [[ones(2)]], ...change });

const REFUSALS = [
  [conv({ w: [[ones(12)]] }), /^That makes the weights 1×1×12×12/],
  [conv({ w: [[ones(4)]] }), /^A window that spans 4×4/],
  [conv({ w: [[ones(2), ones(2)]] }), /their channels differ/],
  [conv({ b: [1, 2] }), /^That makes the bias/],
  [conv({ stride: [0, 1] }), /past the limit, 1/],
  [conv({ x: [[[1e9]]] }), /the input/],
  [conv({ activation: "none" }), /cannot take a setting/],
  [() => post("affine", { x: ones(2), w: ones(3) }), /inner sizes/],
  [() => send("image", new FormData()), /could not do that \(no_file\)/],
  [() => send("gif", new FormData()), /^The animation/],
];

for (const [request, english] of REFUSALS) {
  test(`users read ${english}, and none of the server's own words`, async () => {
    const problem = await request().then(assert.fail, (refusal) => refusal);
    store.set({ lang: "en" });
    assert.match(textOf(problem), english);
    store.set({ lang: "ja" });
    assert.match(textOf(problem), /[ぁ-ん]/);
    assert.doesNotMatch(textOf(problem), /[a-z]{2} [a-z]{2}/i);
  });
}
