// The kinds that keep the shape.

import { say } from "../../../core/words.js";
import { countText, coveredBy, curveName, sidesText } from "../words.js";
import { byRule, giving, written } from "../working.js";

/** @import { StackRow } from "../../../core/wire.js" */
/** @import { Phrase } from "../../../core/words.js" */
/** @import { Of } from "./index.js" */

const NORMALISING = { learns: true, tie: null, activation: null, alpha: null };
const averagesFar = () => "stack.pick.averages";

/**
 * @param {string} name
 * @returns {(layer: unknown, row: StackRow) => Phrase}
 */
const learning =
  (name) =>
  (_, { parameters }) =>
    say(`stack.parameters.${name}`, { parameters: countText(parameters) });

/**
 * @param {unknown} _
 * @param {StackRow} row
 */
const twoForEachChannel = (_, { shape, parameters }) => byRule("norm", giving(written`2 × ${shape[0]}`, parameters));

/** @type {Of<"norm">} */
export const norm = {
  plain: { kind: "norm", ...NORMALISING, takes: null },
  menu: 40,
  parameters: twoForEachChannel,
  parameterCaption: learning("norm"),
};

/** @type {Of<"instance_norm">} */
export const instance_norm = {
  plain: { kind: "instance_norm", ...NORMALISING, learns: false, takes: null },
  menu: 43,
  parameters: twoForEachChannel,
  parameterCaption: learning("channels"),
  strays: averagesFar,
};

/** @type {Of<"group_norm">} */
export const group_norm = {
  plain: { kind: "group_norm", ...NORMALISING, groups: 1, takes: null },
  menu: 42,
  settings: ({ groups }) => [say("stack.setting.channelGroups", { count: groups })],
  parameters: twoForEachChannel,
  parameterCaption: learning("channels"),
  strays: averagesFar,
};

/** @type {Of<"layer_norm">} */
export const layer_norm = {
  plain: { kind: "layer_norm", ...NORMALISING, over: "all", lengths: null },
  menu: 41,
  choices: { over: ["all", "channels", "map", "row"] },
  settings: ({ over }) => [over !== "all" && say(`stack.setting.over.${over}`)],
  parameters: (layer, { given, parameters }) =>
    byRule("layer_norm", giving(`2 × ${sidesText(coveredBy(layer, given), "·")}`, parameters)),
  parameterCaption: learning("layer_norm"),
  strays: ({ over }) => over !== "channels" && averagesFar(),
  following: ({ over }, before) => (over === before.over ? {} : { lengths: null }),
};

/** @type {Of<"prelu">} */
export const prelu = {
  plain: { kind: "prelu", per: "layer", takes: null, tie: null },
  menu: 21,
  choices: { per: ["layer", "channel", "cell"] },
  settings: ({ per }) => [say(`stack.setting.per.${per}`)],
  parameters: ({ per }, { given, parameters }) =>
    byRule(
      `prelu.${per}`,
      per === "cell" && given.length > 1
        ? giving(sidesText(given, " × "), parameters)
        : { working: "", result: countText(parameters) },
    ),
  parameterCaption: learning("prelu"),
};

/** @type {Of<"rescale">} */
export const rescale = { plain: { kind: "rescale" }, menu: 35 };

/** @type {Of<"dropout">} */
export const dropout = { plain: { kind: "dropout", rate: 0.5 }, menu: 22, settings: ({ rate }) => [`p = ${rate}`] };

/** @type {Of<"activation">} */
export const activation = {
  plain: { kind: "activation", activation: "relu", alpha: null },
  menu: 20,
  name: (layer) => curveName(layer.activation),
};

/** @type {Of<"softmax">} */
export const softmax = {
  plain: { kind: "softmax", log: false },
  menu: 23,
  name: ({ log }) => say(log ? "stack.name.log_softmax" : "stack.name.softmax"),
};
