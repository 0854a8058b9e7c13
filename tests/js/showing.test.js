import assert from "node:assert/strict";
import { test } from "node:test";
import { views } from "../../static/js/core/scenes.js";
import { INITIAL } from "../../static/js/core/state.js";
import { Store } from "../../static/js/core/store.js";
import { grid, group } from "../../static/js/model/figures.js";
import { asShown, needsOf, settled, showingOf } from "../../static/js/model/showing.js";

/** Its trace is its number of steps, and only its first step has a question. */
const scene = {
  fields: {},
  needs: ({ top }) => [top],
  timeline: (_, count) => ({ count, start: 2 }),
  describe: ({ top }, count, { index }) => ({
    board: group("", grid({ on: "pixel", values: [[1, 2]] })),
    caption: `top ${top}, step ${index + 1} of ${count}`,
    question: index ? undefined : { ask: "?", answer: 1 },
  }),
};
views.set("conv", { sweep: scene });

const reply = (store, trace) => store.set({ loaded: { scene, needs: needsOf(store.state), trace } });

function openStore() {
  const store = Object.assign(new Store({ ...INITIAL, scene: "sweep" }), { settle: settled });
  reply(store, 9);
  return store;
}

test("new settings wait for their trace, while the old ones can still be stepped through", () => {
  const store = openStore();
  store.edit({ top: 1 });
  store.edit({ top: 2, step: 7 });
  assert.equal(showingOf(store.state).frame.caption, "top 16, step 7 of 9");
  reply(store, 4);
  assert.deepEqual([showingOf(store.state).frame.caption, store.state.step], ["top 2, step 4 of 4", 4]);
});

test("a trace whose needs changed while it was loading is never shown", () => {
  const store = openStore();
  store.edit({ top: 1 });
  store.set({ loaded: { scene, needs: [scene, "before the model was reopened"], trace: 4 } });
  assert.equal(showingOf(store.state).frame.caption, "top 16, step 2 of 9");
});

test("another stop's step is not applied to the stop on the screen", () => {
  const store = openStore();
  store.set({ top: 1, stop: 2, step: 7 });
  assert.equal(showingOf(store.state).frame.caption, "top 16, step 2 of 9");
});

test("a filter that is gone cannot be selected", () => {
  const store = openStore();
  store.set({ w: INITIAL.w.slice(1), filter: 1 });
  assert.equal(store.state.filter, 0);
});

test("a scene only hears of a pick that its board has", () => {
  const picked = (pick) => showingOf({ ...openStore().state, pick }).at.pick;
  const pick = { on: "pixel", plane: 0, cell: 1 };
  assert.equal(picked(pick), pick);
  for (const change of [{ cell: 2 }, { plane: 1 }, { on: "weight" }])
    assert.equal(picked({ ...pick, ...change }), null);
});

test("a step with nothing to ask hides nothing, and costs no press", () => {
  for (const step of [1, 2]) {
    const state = { ...openStore().state, asking: true, step };
    assert.deepEqual([showingOf(state).at.asking, asShown(state).asking], [step === 1, step === 1]);
  }
});
