import assert from "node:assert/strict";
import { test } from "node:test";
import { matrix } from "../../static/js/core/arrays.js";
import { NOTHING_OWN } from "../../static/js/core/state.js";
import { bringing, goneTo } from "../../static/js/model/navigation.js";
import {
  LARGE_DIGIT,
  planeAsItIs,
  SMALL_DIGIT,
  unusedNumbers,
  withNumbers,
  withPicture,
  withReading,
} from "../../static/js/model/picture.js";
import { START } from "./stand-ins.js";
import { after } from "./states.js";

const filled = (side, value) => [matrix(side, side, () => value)];
const UPLOAD = { picture: filled(8, 4), top: 16, mode: "digit", digit: filled(28, 99), original: { copy: "photo" } };
const uploading = (state) => withPicture(state, UPLOAD);
const pasting = (numbers) => (state) => withNumbers(state, numbers);
const visiting = (view, scene) => (state) => goneTo(state, view, scene);

test("numbers stand in front of the picture until they are put away, or another picture comes", () => {
  const both = after(START, uploading, pasting(filled(3, -1)));
  assert.deepEqual([both.picture, both.original], [UPLOAD.picture, UPLOAD.original]);
  assert.deepEqual(after(both, pasting(null)), after(START, uploading));
  assert.equal(after(both, uploading).numbers, null);
});

test("a scene takes numbers only as they are, and otherwise says that it shows the picture", () => {
  const [fitting, small] = [8, 3].map((side) => after(START, pasting(filled(side, 300))));
  assert.deepEqual(planeAsItIs(fitting, SMALL_DIGIT), { values: fitting.numbers[0], top: null, isResampled: false });
  assert.equal(unusedNumbers(fitting, SMALL_DIGIT), undefined);
  assert.equal(planeAsItIs(small, SMALL_DIGIT).values, START.picture[0]);
  assert.deepEqual(unusedNumbers(small, SMALL_DIGIT).facts, { shape: "3 × 3", least: 8, most: 8 });
});

test("an upload is framed again for the small classifiers, even at 8 × 8, and the network gets its detail", () => {
  const uploaded = after(START, uploading);
  assert.equal(planeAsItIs(uploaded, SMALL_DIGIT), null);
  assert.equal(planeAsItIs(uploaded, LARGE_DIGIT).values, UPLOAD.digit[0]);
  assert.deepEqual(planeAsItIs({ ...START, picture: filled(8, 255), top: 255 }, SMALL_DIGIT).values, filled(8, 16)[0]);
});

test("each scene is found as it was left, but for what belonged to an older input", () => {
  const away = after(START, visiting("affine", "example"), { shared: 7, step: 5 }, visiting("affine", "mine"));
  const left = after(away, { target: 2 }, visiting("conv"));
  assert.equal(after(left, visiting("affine")).target, 2);
  assert.equal(after(left, visiting("conv", "other")).shared, 7);
  assert.equal(after(left, uploading, visiting("affine")).target, null);
  assert.equal(after(away, { target: 2 }, uploading).target, null);
  const { shared, step } = after(left, uploading, visiting("affine", "example"));
  assert.deepEqual([shared, step], [7, 5]);
});

test("the user's input leads to a scene that shows it", () => {
  assert.equal(after(START, visiting("affine")).scene, "example");
  assert.equal(after(START, uploading, visiting("affine")).scene, "mine");
  assert.equal(after(START, visiting("affine"), (state) => bringing(state, uploading)).scene, "mine");
});

test("during a lesson, what the user brings is theirs, and what the lesson lent is not", () => {
  const kept = { ...NOTHING_OWN, numbers: filled(3, 5) };
  const inLesson = { ...START, lesson: "window", kept };
  const larger = (state) => withReading(state, { ...UPLOAD, picture: filled(14, 4) });
  assert.equal(after(inLesson, larger).kept, kept);
  assert.equal(after(inLesson, { numbers: filled(2, 1) }, pasting(null)).kept, kept);
  assert.deepEqual(after(inLesson, uploading, larger).kept.picture, filled(14, 4));
  assert.deepEqual(after(inLesson, pasting(filled(4, 1))).kept.numbers, filled(4, 1));
});
