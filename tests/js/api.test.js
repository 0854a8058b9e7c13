import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { post } from "../../static/js/core/api.js";
import { watchTraffic } from "../../static/js/core/traffic.js";
import { runReaching } from "../../static/js/views/train/run.js";

const settled = () => new Promise(setImmediate);
let [sent, shown] = [[], undefined];
watchTraffic((delay) => (shown = delay));

/** The test plays the server. */
globalThis.XMLHttpRequest = class {
  upload = {};
  open() {}
  setRequestHeader() {}
  send = () => sent.push(this);

  abort() {
    this.isAborted = true;
    this.onabort();
  }

  answer(status, body, headers = {}) {
    const response = { text: async () => JSON.stringify(body) };
    Object.assign(this, { status, response, getResponseHeader: (name) => headers[name] ?? null }).onload();
    return settled();
  }
};

const refuse = () => sent.at(-1).answer(429, { error: { code: "busy" } }, { "Retry-After": "3" });

function pass(ms) {
  mock.timers.tick(ms);
  return settled();
}

beforeEach(() => {
  sent = [];
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
});
afterEach(() => mock.reset());

test("a busy server is asked again, no sooner than it says, until it answers", async () => {
  const reply = post("qr", {});
  for (let tries = 1; tries <= 30; tries++) {
    await refuse();
    await pass(2999);
    assert.deepEqual([sent.length, shown], [tries, { kind: "waiting" }]);
    await pass(3001);
  }
  await sent.at(-1).answer(200, 7);
  assert.deepEqual([await reply, shown], [7, undefined]);
});

test("a request that is no longer wanted stops waiting", async () => {
  const wanted = new AbortController();
  const reply = post("qr", {}, wanted.signal);
  await refuse();
  wanted.abort();
  await assert.rejects(reply, { name: "AbortError" });
  await pass(10_000);
  assert.deepEqual([sent.length, shown], [1, undefined]);
});

for (const [kind, sideOf] of [
  ["sending", (request) => request.upload],
  ["receiving", (request) => request],
]) {
  test(`${kind} goes on for as long as anything moves`, async () => {
    const stalled = assert.rejects(post("qr", {}), { code: "stalled" });
    for (let loaded = 1; loaded < 10; loaded++) {
      await pass(59_000);
      sideOf(sent[0]).onprogress({ loaded, total: 10 });
      assert.deepEqual([shown, sent[0].isAborted], [{ kind, share: loaded / 10 }, undefined]);
    }
    await pass(60_000);
    await stalled;
    assert.equal(shown, undefined);
  });
}

test("training goes on for another step of the run, and stops when the user leaves", async () => {
  const [first, second] = [new AbortController(), new AbortController()];
  const runs = [runReaching({ seed: 1 }, false, 40, first.signal)];
  first.abort();
  runs.push(runReaching({ seed: 1 }, false, 80, second.signal));
  await settled();
  assert.deepEqual([sent.length, sent[0].isAborted], [1, undefined]);
  second.abort();
  await Promise.all(runs.map((run) => assert.rejects(run, { name: "AbortError" })));
  assert.deepEqual([sent.length, sent[0].isAborted], [1, true]);
});
