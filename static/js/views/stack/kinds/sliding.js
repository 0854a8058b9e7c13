// The kinds that slide a window over maps.

import { same } from "../../../core/arrays.js";
import { say } from "../../../core/words.js";
import * as small from "../small.js";
import { channelsCaption, mapFacts, pairText, sidesText, weightsCaption } from "../words.js";
import { eachWay, enlarging, giving, spanOf, weighing, windowWord, written } from "../working.js";

/** @import { Convolution, Pooling, StackAxis, StackRow, Transposed } from "../../../core/wire.js" */
/** @import { Working } from "../working.js" */
/** @import { Of } from "./index.js" */

const [NONE, ONES, TWOS, THREES] = [0, 1, 2, 3].map((side) => [side, side]);
const FILTERING = {
  filters: 1,
  size: ONES,
  stride: ONES,
  dilation: ONES,
  groups: 1,
  bias: true,
  takes: null,
  tie: null,
  activation: null,
  alpha: null,
};

/**
 * @param {string} name
 * @param {number[]} pair
 * @param {number} usual
 */
const unusual = (name, pair, usual) =>
  !same(pair, [usual, usual]) && say(`stack.setting.${name}`, { value: pairText(pair) });

/** @param {number[] | number[][] | "same"} pad */
function padSetting(pad) {
  if (pad === "same") return say("stack.setting.pad", { value: pad });
  const ends = pad.map((axis) => [axis].flat());
  const axes = ends.map(([before, after = before]) => (before === after ? String(before) : `(${before}, ${after})`));
  const value = [...new Set(axes)].join("×");
  return value !== "0" && say("stack.setting.pad", { value });
}

/** @param {Convolution | Transposed} layer */
const filterSettings = (layer) => [
  say("stack.setting.filters", { filters: layer.filters, size: sidesText(layer.size, "×") }),
  unusual("stride", layer.stride, 1),
  padSetting(layer.pad),
  "output_pad" in layer && unusual("outputPad", layer.output_pad, 0),
  unusual("dilation", layer.dilation, 1),
  layer.groups > 1 && say("stack.setting.groups", { value: layer.groups }),
];

/**
 * @param {Convolution | Transposed} layer
 * @param {StackRow} row
 */
function filterParameters({ size, groups }, row) {
  const depth = groups === 1 ? written`${row.given[0]}` : written`(${row.given[0]}/${groups})`;
  return weighing(groups === 1 ? "filters" : "groups", row, `${depth}·${sidesText(size, "·")}`);
}

/** @param {StackRow} row */
const axesOf = ({ axes }) => /** @type {StackAxis[]} */ (axes);

/** @param {number[]} ends */
const paddingText = ([before, after]) => (before === after ? written`2·${before}` : written`${before} + ${after}`);

/**
 * @param {Convolution | Pooling} layer
 * @param {StackRow} row
 * @returns {Working}
 */
function slidingSize(layer, row) {
  const axes = axesOf(row);
  const ceilPad = "ceil" in layer && layer.ceil && layer.pad !== "same" && layer.pad;
  const ends = ceilPad || axes.map(({ before, after }) => [before, after]);
  const [open, close] = ceilPad ? "⌈⌉" : "⌊⌋";
  const dropsLast = axes.map((axis, n) => {
    return (
      ceilPad && Math.ceil((axis.pixels + ends[n][0] + ends[n][1] - spanOf(axis)) / axis.stride) + 1 > axis.outputs
    );
  });
  const sums = eachWay((n) => {
    const { pixels, stride, outputs } = axes[n];
    const moves = written`${open}(${pixels} + ${paddingText(ends[n])} − ${spanOf(axes[n])}) / ${stride}${close}`;
    return giving(`${moves} + 1${dropsLast[n] ? " − 1" : ""}`, outputs);
  });
  const pad = say(ends.every(([before, after]) => before === after) ? "stack.word.pad" : "stack.word.pads");
  const rule = say("stack.rule.sliding", { open, close, pad, ...windowWord(row) });
  return { rule: [rule, dropsLast.some(Boolean) && say("stack.rule.dropped")], sums };
}

/**
 * @param {Convolution | Pooling} layer
 * @param {StackRow} row
 */
function slidingCaption({ size, stride }, row) {
  const maps = mapFacts(row);
  if (!same(stride, ONES)) return say("stack.size.strided", { ...maps, stride: pairText(stride) });
  const isMadeUp = maps.from === maps.to && axesOf(row).some(({ before, after }) => before + after);
  return say(isMadeUp ? "stack.size.padded" : "stack.size.places", { ...maps, window: sidesText(size) });
}

/** @param {StackRow} row */
const filtersCaption = ({ shape }) => say("stack.size.filters", { count: shape[0] });

/** @type {Of<"conv">} */
export const conv = {
  plain: { kind: "conv", ...FILTERING, pad: [NONE, NONE], pad_mode: "zeros" },
  menu: 10,
  fresh: { filters: 16, size: THREES, activation: "relu" },
  settings: filterSettings,
  size: slidingSize,
  sizeCaption: (layer, row) => [slidingCaption(layer, row), filtersCaption(row)],
  parameters: filterParameters,
  parameterCaption: (_, row) => weightsCaption("filters", row),
  work: ({ weights, shape }) => ["convWork", written`${weights} × ${sidesText(shape.slice(1), "·")}`],
  turns: ["size", "parameters", "field"],
  strays: ({ pad_mode }) => pad_mode !== "zeros" && "stack.pick.copies",
  small: small.convolution,
};

/** @type {Of<"transposed">} */
export const transposed = {
  plain: { kind: "transposed", ...FILTERING, pad: NONE, output_pad: NONE },
  menu: 30,
  fresh: { filters: 16, size: TWOS, stride: TWOS },
  settings: filterSettings,
  size({ pad, output_pad: extra, stride }, row) {
    if (pad === "same") return enlarging("strided", row, stride);
    const hasExtra = extra.some(Boolean);
    const sums = eachWay((n) => {
      const axis = axesOf(row)[n]; // it lies on the output
      const working = written`(${axis.outputs} − 1) × ${stride[n]} + ${spanOf(axis)} − 2·${pad[n]}`;
      return giving(hasExtra ? written`${working} + ${extra[n]}` : working, axis.pixels);
    });
    return { rule: [say("stack.rule.stamped", windowWord(row)), hasExtra && say("stack.rule.outputPad")], sums };
  },
  sizeCaption: (_, row) => [say("stack.size.transposed", mapFacts(row)), filtersCaption(row)],
  parameters: filterParameters,
  parameterCaption: (_, row) => weightsCaption("filters", row),
  work: ({ weights, given }) => ["transposedWork", written`${weights} × ${sidesText(given.slice(1), "·")}`],
  turns: ["size", "parameters"],
  warning: ({ output_pad, stride, dilation }) =>
    output_pad.some((cells, n) => cells >= Math.max(stride[n], dilation[n])) && "stack.edit.wideOutputPad",
  small: small.transposed,
};

/** @type {Of<"pool">} */
export const pool = {
  plain: {
    kind: "pool",
    mode: "max",
    size: TWOS,
    stride: TWOS,
    dilation: ONES,
    pad: [NONE, NONE],
    ceil: false,
    counts_pad: true,
  },
  menu: 11,
  choices: { mode: ["max", "average"] },
  name: ({ mode }) => say(`stack.name.pool.${mode}`),
  settings: ({ size, stride, pad, dilation, ceil }) => [
    sidesText(size, "×"),
    unusual("stride", stride, 0),
    padSetting(pad),
    unusual("dilation", dilation, 1),
    ceil && say("stack.setting.ceil"),
  ],
  size: slidingSize,
  sizeCaption: (layer, row) => [slidingCaption(layer, row), channelsCaption(row)],
  turns: ["size", "field"],
  // Windows that lie side by side stay so, and an average has no dilation.
  following: ({ size, mode }, before) => ({
    ...(same(before.size, before.stride) && !same(size, before.size) && { stride: size }),
    ...(mode === "average" && { dilation: ONES }),
  }),
  warning: ({ pad, size }) =>
    pad !== "same" && pad.some((sides, n) => 2 * Math.min(...sides) > size[n]) && "stack.edit.widePad",
  small: small.pooling,
};
