import assert from "node:assert/strict";
import { test } from "node:test";
import { everyFigure } from "../../static/js/model/figures.js";
import { ledger } from "../../static/js/model/sheets/ledger.js";

const slope = { entries: [{ a: 4, b: 0.5, after: 2 }] };

function briefWith(entry, { asking = false, aside } = {}) {
  const entries = [
    { before: 1, a: 0, b: 2, after: 1 },
    { before: 5, a: -3, b: 2, after: -1, isResult: true, ...entry },
  ];
  const sheet = ledger(
    { title: "slope", sections: [slope, { title: "weights", entries }], aside },
    { asking, term: null },
  );
  const { figures, working } = sheet.brief();
  return [...everyFigure(figures).flatMap(({ words }) => words ?? []), working.join(" ")];
}

test("a ledger's brief is the result's equation, under its own heading", () => {
  assert.deepEqual(briefWith({}), ["weights", "5 + −3 × 2 ="]);
  assert.deepEqual(briefWith({ label: "[1, 2]", b: undefined, after: 2 }), ["weights", "[1, 2]", "5 + −3 ="]);
  assert.deepEqual(briefWith({}, { aside: slope }), ["slope", "4 × 0.5 = 2", "weights", "5 + −3 × 2 ="]);
});

test("it hides what the ledger hides", () => {
  assert.equal(briefWith({ isLater: true }).at(-1), "… + −3 × 2 =");
  assert.equal(briefWith({}, { aside: slope, asking: true })[1], "4 × 0.5 = ?");
});
