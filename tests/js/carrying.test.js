// One problem, carried from view to view.

import assert from "node:assert/strict";
import { test } from "node:test";
import { range } from "../../static/js/core/arrays.js";
import { spell } from "../../static/js/core/i18n.js";
import { everyFigure, gridsOf } from "../../static/js/model/figures.js";
import { markedBoard, markingOf } from "../../static/js/model/marking.js";
import { show, stateOf } from "./scenes.js";

const ONE_CHANNEL = ["affine&scene=sparse", "backprop&scene=picture", "shift"];
const frameOf = async (link, changes) => (await show(stateOf(`view=${link}`, changes))).frame;
const noticeOf = async (link) => spell((await frameOf(link)).notice);

test("a scene says what it leaves out of the user's numbers, and otherwise nothing", async () => {
  const channels = "numbers=2x1x2~1_2_3_4&w=1x2x1x1~1_2";
  for (const scene of ONE_CHANNEL) {
    assert.match(await noticeOf(`${scene}&${channels}`), /2 × 1 × 2.*first channel/, scene);
  }
  assert.match(await noticeOf(`train&step=1&${channels}`), /not used/);
  for (const keys of ["flip=1", "dilation=1x2"]) assert.match(await noticeOf(`shift&${keys}`), /Flip and dilation/);
  for (const scene of [...ONE_CHANNEL, "train&step=1"]) assert.equal(await noticeOf(scene), "", scene);
});

test("a scene that draws one filter's map of several says which", async () => {
  for (const scene of [...ONE_CHANNEL, "conv", "im2col&scene=race"]) {
    const grids = gridsOf((await frameOf(`${scene}&filter=1`)).board);
    assert.match(grids.map(({ title, note }) => spell([title, note].flat())).join(), /(filter|Output) 2/, scene);
  }
});

test("a signal has no pixels", async () => {
  const scenes = ["conv", "im2col", "im2col&order=offset", "im2col&scene=col2im", "backprop&scene=picture"];
  const picks = ["", "&pick=pixel.0.0", "&pick=pixel.0.2"];
  for (const [scene, pick] of scenes.flatMap((name) => picks.map((keys) => [name, keys]))) {
    for (const step of range(3, 1)) {
      const link = `${scene}&numbers=1x1x4~1_2_3_4&w=1x1x1x2~1_2&pad=0x1&pad_mode=reflect&step=${step}${pick}`;
      const { caption, sheet } = await frameOf(link);
      assert.doesNotMatch(spell([caption, sheet.title].flat()), /pixel/, link);
    }
  }
});

test("Pooling prints its output's size, unless it is asking", async () => {
  const sizesOf = async (keys) =>
    everyFigure((await frameOf(`pooling&${keys}`)).board)
      .filter(({ part }) => part === "size")
      .map(({ words }) => spell(words));
  assert.deepEqual(await sizesOf("window=3x2&hop=2x1&border=1x0"), [
    "Output height = ⌊(4 + 2·1 − 3) / 2⌋ + 1 = 2",
    "Output width = ⌊(4 + 2·0 − 2) / 1⌋ + 1 = 3",
  ]);
  assert.deepEqual(await sizesOf("asking=1"), ["Output side = ⌊(4 + 2·0 − 2) / 2⌋ + 1 = ?"]);
});

test("Build cols shows the maps while an answer is checked, with its wrong cells", async () => {
  const attempt = { shape: [2, 2], values: [6, 6, 5, 6], margins: [0, 0, 0, 0], map: 1 };
  const { state, frame } = await show(stateOf("view=im2col&numbers=1x3x3~1_2_3_4_5_6_7_8_9", { attempt }));
  const board = markedBoard(state, frame.board, markingOf(state, frame));
  assert.deepEqual(gridsOf(board).find(({ outputMap }) => outputMap === 1).wrong, [2]);
});
