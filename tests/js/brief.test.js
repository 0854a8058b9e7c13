import assert from "node:assert/strict";
import { test } from "node:test";
import { VIEWS } from "../../static/js/core/contents.js";
import { spell } from "../../static/js/core/i18n.js";
import { sceneOf } from "../../static/js/core/scenes.js";
import { everyFigure, gridsOf } from "../../static/js/model/figures.js";
import { briefOf } from "../../static/js/model/sheets/brief.js";
import { described } from "../../static/js/model/showing.js";
import { seeded } from "./random.js";
import { show, stateOf } from "./scenes.js";

const textsOf = (figure) => everyFigure(figure).filter(({ type }) => type === "text");
const printed = (figure) =>
  textsOf(figure)
    .map(({ words }) => spell(words))
    .join(" ")
    .replace(/ +/g, " ");
const sumOf = ({ frame }) => printed(everyFigure(briefOf(frame.sheet)).find(({ part }) => part === "sum"));
const resultOf = (brief) => textsOf(brief).find(({ hook }) => hook === "result")?.words;
const numbersIn = (text) =>
  [...text.replaceAll("− ", "−").matchAll(/(−?[\d.]+(?:e−?\d+)?)(?:\/(\d+))?/g)].map(
    ([, above, below = 1]) => above.replaceAll("−", "-") / below,
  );

test("a convolution's brief sum adds up as printed, and says = only if it does so exactly", async () => {
  const { below, choice } = seeded(1);
  const signs = new Set();
  for (let round = 0; round < 60; round++) {
    const [channels, size, unit] = [choice([1, 1, 3, 5]), choice([1, 2, 3, 4]), choice([1, 1, 2, 7])];
    const fill = (length, make) => Array.from({ length }, make);
    const planes = (side, make) => fill(channels, () => fill(side, () => fill(side, make)));
    const numbers = planes(5, () => below(20) - 4);
    const layer = { numbers, w: [planes(size, () => (below(9) - 4) / unit)], b: [(below(9) - 4) / choice([1, 3])] };
    const shown = await show(stateOf("view=conv", { ...layer, step: 1 + below(4) }));
    const [, terms, sign, result] = sumOf(shown).match(/^([^=≈]+)([=≈])([^=≈]+)$/);
    const gap = Math.abs(numbersIn(terms).reduce((a, b) => a + b) - numbersIn(result)[0]);
    assert.ok(gap < (sign === "=" ? 1e-9 : 0.005), sumOf(shown));
    assert.ok(Math.abs(numbersIn(result)[0] - shown.frame.facts.y) < 0.001);
    signs.add(sign);
  }
  assert.equal(signs.size, 2);
});

test("the opening screen's and pooling's brief sums read as sums", async () => {
  assert.equal(sumOf(await show(stateOf("view=conv&step=9"))), "0 + 13 − 3 + 15 + bias 0 = 25");
  assert.equal(sumOf(await show(stateOf("view=pooling"))), "The largest of 1, 3, 2, 6 = 6");
  assert.equal(sumOf(await show(stateOf("view=pooling&keep=average"))), "(1 + 3 + 2 + 6) ÷ 4 = 3");
  assert.match(sumOf(await show(stateOf("view=pooling&keep=average&window=3x3"))), /÷ 9 ≈ 3\.889$/);
});

test("an activation that only nears 1 is marked as rounded", async () => {
  const { frame } = await show(stateOf("view=conv&step=9&activation=tanh"));
  assert.match(resultOf(briefOf(frame.sheet)), /^≈\s1$/);
});

test("products and results wait for their phase, and for a question to be answered", async () => {
  const visible = async (link) => {
    const brief = briefOf((await show(stateOf(`view=conv&step=9&b=2~100_0&${link}`))).frame.sheet);
    return [...numbersIn(printed(brief)), ...gridsOf(brief).flatMap(({ values }) => values.flat())];
  };
  for (const [link, hasProducts, hasResult] of [
    ["quiz=1&asking=1", false, false],
    ["slow=1&phase=1", false, false],
    ["slow=1&phase=2", true, false],
    ["slow=1&phase=3", true, true],
  ]) {
    const numbers = await visible(link);
    assert.deepEqual([numbers.includes(-3), numbers.includes(125)], [hasProducts, hasResult], link);
  }
});

test("every scene's brief sum shows the panel's result, with one sign, and hides it from a question", async () => {
  for (const view of VIEWS) {
    for (const scene of Object.keys((await import(`../../static/js/views/${view}/index.js`)).default)) {
      const { state, trace, timeline } = await show(stateOf(`view=${view}&scene=${scene}`));
      for (const step of [1, Math.ceil(timeline.count / 2), timeline.count]) {
        for (const asking of [false, true]) {
          const { at, frame } = described(sceneOf(state), { ...state, step, asking }, trace);
          if (!frame.sheet) continue;
          const brief = briefOf(frame.sheet);
          const where = `${view} ${scene} ${step}: ${printed(brief)}`;
          assert.doesNotMatch(printed(brief), /[=≈]\s*[=≈]|NaN|undefined/, where);
          const cells = frame.sheet.lines({ columns: 1, length: 99 }).flatMap((line) => line.cells);
          const result = cells.find((cell) => cell.result);
          if (at.asking) assert.match(resultOf(brief) ?? "?", /^[?\s]$/, where);
          else if (result && result.veil === undefined) assert.ok(result.text.endsWith(resultOf(brief)), where);
        }
      }
    }
  }
});

test("a sheet with nothing in it offers no whole working", () => {
  assert.equal(printed(briefOf({ title: "Nothing yet", lines: () => [] })), "Nothing yet");
});
