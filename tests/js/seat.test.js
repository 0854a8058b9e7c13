import assert from "node:assert/strict";
import { test } from "node:test";
import { afterEditing, onLeaving, putAside } from "../../static/js/class/belongings.js";
import { answered, codeOf, heard, judged, seated } from "../../static/js/class/seat.js";
import { stateOf } from "./scenes.js";
import { after } from "./states.js";

const OPEN = { id: "q", choices: 3, revealed: false };
const REVEALED = { ...OPEN, revealed: true };
const SEAT = { code: "A", who: "me", isFollowing: true, trouble: null, question: OPEN, shown: OPEN, answer: null };

const gives = (value) => (seat) => answered(seat, value);
const hears = (question, counted) => (seat) => ({ ...heard(seat, question, counted), shown: question });
const seatAfter = (...events) => after(SEAT, ...events);
const standing = ({ answer }) => answer && [answer.value, answer.isPending];

test("a code may be typed in any case and width, with spaces and dashes", () => {
  for (const typed of ["ac3 47x", "ＡＣ３　４７ｘ", " ac3-47X\n", "AC3ー47X"]) assert.equal(codeOf(typed), "AC347X");
});

test("an answer is pending until the server has counted the last one given", () => {
  assert.deepEqual(standing(seatAfter(gives(0), hears(OPEN, 0))), [0, false]);
  assert.deepEqual(standing(seatAfter(gives(0), gives(2), hears(OPEN, 0))), [2, true]);
  assert.deepEqual(standing(seatAfter(gives(0), hears(OPEN, 0), gives(1), gives(0), hears(OPEN, 1))), [0, true]);
});

test("a restarted server is told again, and another tab's answer is taken over", () => {
  assert.deepEqual(standing(seatAfter(gives(0), hears(OPEN, 0), hears(OPEN, null))), [0, true]);
  assert.deepEqual(standing(seatAfter(gives(0), hears(OPEN, 0), hears(OPEN, 2))), [2, false]);
  assert.equal(standing(seatAfter(gives(0), hears({ ...OPEN, id: "next" }, null))), null);
});

test("only the answer that was counted is judged, and only at the reveal", () => {
  assert.equal(judged(seatAfter(gives(1), hears(OPEN, 1))).choice, null);
  assert.equal(judged(seatAfter(gives(1), hears(OPEN, 1), gives(2), hears(REVEALED, 1))).choice, 1);
  assert.equal(judged(seatAfter(gives(1), hears(REVEALED, null))).choice, null);
  assert.equal(judged(seatAfter(gives(1), hears(REVEALED, 1), hears(REVEALED, null))).choice, 1);
  assert.deepEqual(judged(seatAfter(hears({ ...REVEALED, choices: 0 }, -3))), { choice: null, guess: -3 });
});

test("any change to the scene wanders off, but the language and the like do not", () => {
  const before = stateOf("view=conv&step=3", { seat: { ...SEAT, shown: null } });
  const follows = (patch) => seated({ ...before, ...patch }, before).seat.isFollowing;
  for (const patch of [{ step: 4 }, { b: [1, 0] }, { playing: true }, { away: true }]) assert.ok(!follows(patch));
  for (const patch of [{ lang: "ja" }, { unfolded: true }, { term: 7 }, { b: [0, 0] }]) assert.ok(follows(patch));
});

test("at an open question, stepping and pointing do nothing", () => {
  const before = stateOf("view=conv&step=3&asking=1", { seat: SEAT });
  const pick = { on: "output", plane: 0, cell: 2 };
  for (const patch of [{ asking: false }, { step: 4 }, { pick }, { playing: true }, { stop: 2, b: [1, 1] }])
    assert.deepEqual(seated({ ...before, ...patch }, before), before);
  assert.equal(seated({ ...before, b: [1, 1] }, before).seat.isFollowing, false);
});

test("the open question's numbers, and the stop that answers it, lead back to the question", () => {
  const asked = stateOf("view=conv&step=3&asking=1", { lesson: "window", stop: 8 });
  const before = { ...asked, stride: [2, 2], asking: false, seat: { ...SEAT, isFollowing: false } };
  const tried = (patch, question) => seated({ ...before, ...patch }, before, question);
  for (const patch of [{ stride: [1, 1] }, { stop: 9 }]) {
    assert.deepEqual(tried(patch, asked), { ...before, seat: { ...before.seat, isCalledBack: true } });
    assert.deepEqual(tried(patch, undefined), { ...before, ...patch });
  }
  for (const patch of [{ step: 4 }, { stride: [3, 3] }, { stop: 7 }])
    assert.deepEqual(tried(patch, asked), { ...before, ...patch });
  const following = { ...asked, seat: SEAT };
  assert.deepEqual(seated({ ...following, attempt: { values: [[[1]]] } }, following, asked), following);
});

const PROJECTED = stateOf("view=conv&stride=2");
const DRAWN = { ...PROJECTED, original: { copy: "data:," }, picture: [[[1, 2, 3]]] };
const TYPED = { ...PROJECTED, b: [7, 8] };
const leftAfter = (link, ...edits) => onLeaving(edits.reduce(afterEditing, putAside(stateOf(link))), PROJECTED);

test("leaving brings back the student's filters, with a picture that they brought meanwhile", () => {
  const { w, picture, stride } = leftAfter("view=conv&w=1x1x1x2~4_5", DRAWN, TYPED);
  assert.deepEqual([w, picture, stride], [[[[[4, 5]]]], DRAWN.picture, [1, 1]]);
});

test("a student who came with nothing keeps what they tried out, or else the class's scene", () => {
  assert.deepEqual(leftAfter("view=conv", TYPED).b, [7, 8]);
  assert.deepEqual(leftAfter("view=conv", DRAWN, TYPED).picture, DRAWN.picture);
  assert.deepEqual(leftAfter("view=conv"), PROJECTED);
});
