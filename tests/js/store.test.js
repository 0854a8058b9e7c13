import assert from "node:assert/strict";
import { test } from "node:test";
import { Store } from "../../static/js/core/store.js";
import { seeded } from "./random.js";
import { START } from "./stand-ins.js";

/** The values of `top` that Undo goes through. */
function undoAll(store) {
  const tops = [store.state.top];
  while (store.canUndo) {
    store.undo();
    tops.push(store.state.top);
  }
  return tops;
}

test("listeners hear of a change once it has settled", () => {
  const [store, heard] = [new Store(START), []];
  store.settle = (next, before) => ({ ...next, step: next.top + before.top });
  store.subscribe(() => heard.push(store.state.step));
  store.set({ top: 1 });
  store.edit({ top: 2 });
  assert.deepEqual(heard, [17, 3]);
});

test("an edit drops what belonged to the old numbers, and Undo leaves the page's own settings be", () => {
  const pick = { on: "pixel", plane: 0, cell: 1 };
  const store = new Store({ ...START, pick, guess: 3, notice: "old" });
  store.edit({ top: 1 });
  assert.deepEqual([store.state.pick, store.state.guess, store.state.notice], [null, null, null]);
  const page = { lang: "ja", present: true, speed: 4, loaded: { trace: [] } };
  store.set({ ...page, playing: true });
  store.undo();
  assert.deepEqual(store.state, { ...START, pick, guess: 3, notice: "old", ...page });
  assert.equal(store.remembered[0].loaded, null);
});

test("Undo reaches back 200 edits", () => {
  const store = new Store(START);
  for (let top = 1; top <= 250; top++) store.edit({ top });
  assert.equal(undoAll(store).at(-1), 50);
});

test("any run of edits, Undo, Redo and roll-backs acts like a list with a bookmark", () => {
  const { below, choice } = seeded(1);
  for (let round = 0; round < 100; round++) {
    const store = new Store(START);
    let [tops, at] = [[START.top], 0];
    const marks = [];
    const actions = [
      (top) => {
        store.edit({ top });
        [tops, at] = [[...tops.slice(0, at + 1), top], at + 1];
      },
      (step) => store.set({ step }),
      () => {
        store.undo();
        at = Math.max(at - 1, 0);
      },
      () => {
        store.redo();
        at = Math.min(at + 1, tops.length - 1);
      },
      () => {
        const mark = choice(marks);
        store.rollBack(mark.state);
        ({ tops, at } = mark);
      },
    ];
    store.set({});
    for (let turn = 100; turn < 130; turn++) {
      marks.push({ state: store.state, tops, at });
      actions[below(2) && below(actions.length)](turn);
      assert.deepEqual([store.state.top, store.canRedo], [tops[at], at < tops.length - 1]);
    }
    assert.deepEqual(undoAll(store), tops.slice(0, at + 1).toReversed());
  }
});
