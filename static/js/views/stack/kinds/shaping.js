// The kinds that set their output's shape outright.

import { say } from "../../../core/words.js";
import * as small from "../small.js";
import { channelsCaption, countText, mapFacts, pairText, shapeFacts, sidesText, weightsCaption } from "../words.js";
import { becoming, byRule, enlarging, giving, weighing, written } from "../working.js";

/** @import { Of } from "./index.js" */

/** @param {number[]} sides */
const toSetting = (sides) => say("stack.setting.to", { value: sidesText(sides, "×") });

/** @type {Of<"whole_pool">} */
export const whole_pool = {
  plain: { kind: "whole_pool", mode: "average", to: [1, 1] },
  menu: 31,
  choices: { mode: ["max", "average"] },
  name: ({ mode }) => say(`stack.name.whole_pool.${mode}`),
  settings: ({ to }) => [toSetting(to)],
  size: (_, row) => becoming("set", row),
  sizeCaption: (_, row) => [say("stack.size.whole_pool", mapFacts(row)), channelsCaption(row)],
  small: small.wholePooling,
};

/** @type {Of<"upsample">} */
export const upsample = {
  plain: { kind: "upsample", scale: [2, 2], to: null, method: "nearest" },
  menu: 32,
  choices: { method: ["nearest", "bilinear", "bicubic"] },
  settings: ({ scale, to, method }) => [
    to ? toSetting(to) : say("stack.setting.scale", { value: pairText(scale) }),
    method !== "nearest" && say(`stack.setting.${method}`),
  ],
  size: ({ scale, to }, row) => (to ? becoming("set", row) : enlarging("upsample", row, scale)),
  sizeCaption: (_, row) => [say("stack.size.upsample", mapFacts(row)), channelsCaption(row)],
};

/** @type {Of<"shuffle">} */
export const shuffle = {
  plain: { kind: "shuffle", factor: 2 },
  menu: 33,
  settings: ({ factor }) => [say("stack.setting.scale", { value: factor })],
  size: ({ factor }, row) => enlarging("upsample", row, [factor, factor]),
  sizeCaption: ({ factor }, row) => say("stack.size.shuffle", { ...shapeFacts(row), count: factor ** 2 }),
};

/** @type {Of<"flatten">} */
export const flatten = {
  plain: { kind: "flatten", takes: null },
  menu: 12,
  size: (_, row) =>
    row.given.length === 1
      ? becoming("kept", row)
      : byRule("flatten", giving(sidesText(row.given, " × "), row.shape[0])),
  sizeCaption: (_, row) => say(row.given.length === 1 ? "stack.size.kept" : "stack.size.flatten", shapeFacts(row)),
  small: small.flattening,
};

/** @type {Of<"reshape">} */
export const reshape = {
  plain: { kind: "reshape", to: [1, 1, 1] },
  menu: 34,
  settings: ({ to }) => [toSetting(to)],
  size: (_, row) => becoming("reshape", row),
  sizeCaption: (_, row) => say("stack.size.reshape", shapeFacts(row)),
};

/** @type {Of<"affine">} */
export const affine = {
  plain: { kind: "affine", outputs: 1, bias: true, takes: null, tie: null, activation: null, alpha: null },
  menu: 13,
  fresh: { outputs: 10 },
  settings: ({ outputs }) => [say("stack.setting.outputs", { count: outputs })],
  size: (_, row) => becoming("affine", row),
  sizeCaption: ({ outputs }) => say("stack.size.affine", { count: outputs }),
  parameters: (_, row) => weighing("dense", row, countText(row.given[0])),
  parameterCaption: (_, row) => weightsCaption("affine", row),
  work: ({ given, shape }) => ["denseWork", written`${given[0]} × ${shape[0]}`],
  small: small.affine,
};
