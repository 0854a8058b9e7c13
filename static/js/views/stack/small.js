// One layer, small enough to step through in its own view. Its settings stay, as far as that view's limits allow.

import { clamp, matrix, same, sum, times } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { ACTIVATIONS } from "../../core/state.js";
import { say } from "../../core/words.js";
import { pixelsNeeded } from "../../model/geometry.js";
import { shortestPad } from "../../model/layer.js";

/** @import { Patch } from "../../core/state.js" */
/** @import { Convolution, Dense, Pooling, StackAxis, StackRow, Transposed, WholePooling } from "../../core/wire.js" */
/** @import { Phrase } from "../../core/words.js" */

/**
 * @typedef {object} Small
 * @property {Patch & { view: string, scene: string } & Record<string, unknown>} patch With that scene's own keys.
 * @property {number[]} given Its input's shape.
 * @property {number} [makes] Its filters or outputs.
 * @property {Record<string, boolean>} kept Whether each setting is as it was, by its catalogue key.
 * @property {Phrase} [remark]
 */

const { DILATION, FILTER_SIDE, PAD, SIDE, STRIDE } = LIMITS;
const [WINDOWS, FEW, LONGEST_ROW, LARGEST_POOL] = [3, 2, 4, 16];

/**
 * Whole numbers that look unplanned, and are the same every time.
 * @param {number[]} shape Rows and columns.
 * @param {number} seed
 */
const digits = ([rows, columns], seed, least = 0, count = 5) =>
  matrix(rows, columns, (row, column) => least + (((seed * 31 + row * 17 + column * 7 + 5) ** 2 % 101) % count));

/**
 * @param {number[]} shape
 * @param {number} seed
 */
const weights = (shape, seed) => digits(shape, seed, -2).map((row) => row.map((weight) => weight || 1));

/**
 * @param {{ bias: boolean }} layer
 * @param {number} count
 */
const biases = ({ bias }, count) => times(count, (n) => (bias ? (n % 2 ? -1 : 1) : 0));

/**
 * @param {number[]} values
 * @param {number} most
 */
const atMost = (values, most) => values.map((value) => Math.min(value, most));

/** @param {Convolution | Dense} layer */
const activationOf = ({ activation }) => (activation && ACTIVATIONS.includes(activation) ? activation : "identity");

/** @param {Convolution | Dense} layer */
const keepsActivation = (layer) => activationOf(layer) === (layer.activation ?? "identity") && layer.alpha === null;

/**
 * Enough pixels for a few windows, unless the layer had fewer, and always enough for one.
 * @param {number} pixels
 * @param {{ size: number, stride: number, dilation: number }} window
 * @param {number[]} pad Before and after.
 */
function sideFor(pixels, window, pad) {
  const few = Math.max(pixelsNeeded({ ...window, windows: WINDOWS }) - sum(pad), Math.max(...pad) + 1, LONGEST_ROW);
  return clamp(Math.min(pixels, few), pixelsNeeded(window) - sum(pad), SIDE);
}

/** @param {StackRow} row */
const paddingOf = ({ axes }) => /** @type {StackAxis[]} */ (axes).map(({ before, after }) => [before, after]);

/**
 * @param {Convolution} layer
 * @param {StackRow} row
 * @returns {Small}
 */
export function convolution(layer, row) {
  const [channels, ...pixels] = row.given;
  const size = atMost(layer.size, FILTER_SIDE);
  const [stride, dilation] = [atMost(layer.stride, STRIDE), atMost(layer.dilation, DILATION)];
  const edges = paddingOf(row).map((sides) => atMost(sides, PAD));
  const sides = pixels.map((count, n) =>
    sideFor(count, { size: size[n], stride: stride[n], dilation: dilation[n] }, edges[n]),
  );
  const groups = Math.min(layer.groups, LONGEST_ROW);
  const [depth, share] = atMost([channels / layer.groups, layer.filters / layer.groups], FEW);
  const numbers = times(groups * depth, (channel) => digits(sides, channel));
  const w = times(groups * share, (filter) => times(depth, (channel) => weights(size, FEW * filter + channel + 1)));
  const pad = layer.pad === "same" ? layer.pad : shortestPad(edges);
  const settings = { stride, dilation, groups, pad, pad_mode: layer.pad_mode, activation: activationOf(layer) };
  const filters = { w, b: biases(layer, w.length), filter: 0, flip: false, spare: null };
  return {
    patch: { view: "conv", scene: "sweep", numbers, ...filters, ...settings },
    given: [numbers.length, ...sides],
    makes: w.length,
    kept: {
      size: same(size, layer.size),
      stride: same(stride, layer.stride),
      pad: same(pad === "same" ? pad : edges, layer.pad),
      dilation: same(dilation, layer.dilation),
      groups: groups === layer.groups,
      activation: keepsActivation(layer),
    },
  };
}

/**
 * That view has one channel, one filter, and the same stride, padding and dilation both ways.
 * @param {Transposed} layer
 * @param {StackRow} row
 * @returns {Small}
 */
export function transposed(layer, row) {
  const [size, sides] = [atMost(layer.size, FILTER_SIDE), atMost(row.given.slice(1), WINDOWS)];
  const [stride, dilation] = [Math.min(...layer.stride, STRIDE), Math.min(...layer.dilation, DILATION)];
  const crops = paddingOf(row).map(([before]) => before);
  const stamped = sides.map((windows, n) => pixelsNeeded({ size: size[n], stride, dilation, windows }));
  const pad = clamp(Math.min(...crops, PAD), 0, Math.floor((Math.min(...stamped) - 1) / 2));
  const beyond = crops.map((crop, n) => {
    const window = { size: layer.size[n], stride: layer.stride[n], dilation: layer.dilation[n] };
    return row.shape[n + 1] + 2 * crop - pixelsNeeded({ ...window, windows: row.given[n + 1] });
  });
  const extra = beyond.map((cells) => clamp(cells, 0, Math.max(stride, dilation) - 1));
  const numbers = { tx: digits(sides, 0, 1, 4), tw: weights(size, 1), tb: biases(layer, 1)[0] };
  return {
    patch: { view: "transposed", scene: "stamps", ...numbers, tstride: stride, tpad: pad, tdilation: dilation, extra },
    given: [1, ...sides],
    makes: 1,
    kept: {
      size: same(size, layer.size),
      stride: same([stride, stride], layer.stride),
      pad: same([[pad, pad], extra], [crops, beyond]),
      dilation: same([dilation, dilation], layer.dilation),
      groups: layer.groups === 1,
      activation: !layer.activation,
    },
  };
}

/**
 * @param {Pooling | WholePooling} layer
 * @param {number[]} given
 * @param {{ window: number[], hop: number[] | null, border: number[], whole: boolean }} windows
 */
function poolingPatch({ mode }, [channels, ...sides], windows) {
  const px = times(channels, (channel) => digits(sides, channel, 0, 10));
  return { view: "pooling", scene: "example", px, keep: mode, channel: 0, ...windows };
}

/**
 * @param {Pooling} layer
 * @param {StackRow} row
 * @returns {Small}
 */
export function pooling(layer, row) {
  const [channels, ...pixels] = row.given;
  const [window, hop, edges] = [atMost(layer.size, LARGEST_POOL), atMost(layer.stride, LARGEST_POOL), paddingOf(row)];
  const border = edges.map(([before], n) => Math.min(before, window[n] - 1, PAD));
  const sides = pixels.map((count, n) =>
    sideFor(count, { size: window[n], stride: hop[n], dilation: 1 }, [border[n], border[n]]),
  );
  const given = [Math.min(channels, FEW), ...sides];
  const countsAlike = layer.mode === "max" || layer.counts_pad || !sum(border);
  return {
    patch: poolingPatch(layer, given, { window, hop: same(hop, window) ? null : hop, border, whole: false }),
    given,
    kept: {
      size: same(window, layer.size),
      stride: same(hop, layer.stride),
      dilation: same(layer.dilation, [1, 1]),
      pad: countsAlike && same(shortestPad(edges), border),
    },
  };
}

/**
 * @param {WholePooling} layer
 * @param {StackRow} row
 * @returns {Small}
 */
export function wholePooling(layer, { given: [channels, ...pixels] }) {
  const to = layer.to.map((cells, n) => Math.min(cells, pixels[n], LONGEST_ROW));
  const window = to.map((cells, n) => Math.min(Math.floor(pixels[n] / cells), cells > 1 ? FEW : LONGEST_ROW));
  const given = [Math.min(channels, FEW), ...to.map((cells, n) => cells * window[n])];
  const patch = poolingPatch(layer, given, { window, hop: null, border: [0, 0], whole: same(to, [1, 1]) });
  return { patch, given, kept: { size: same(to, layer.to) } };
}

/**
 * @param {Dense} layer
 * @param {StackRow} row
 * @returns {Small}
 */
export function affine(layer, row) {
  const [inputs, outputs] = [Math.min(row.given[0], LONGEST_ROW), Math.min(layer.outputs, WINDOWS)];
  const numbers = { ax: digits([1, inputs], 0, 1, 4), aw: weights([inputs, outputs], 1), ab: biases(layer, outputs) };
  return {
    patch: { view: "affine", scene: "product", ...numbers, act: activationOf(layer) },
    given: [inputs],
    makes: outputs,
    kept: { activation: keepsActivation(layer) },
  };
}

/**
 * It is im2col with one window, as large as the input.
 * @param {unknown} _
 * @param {StackRow} row
 * @returns {Small}
 */
export function flattening(_, row) {
  const [channels, ...sides] = row.given.length > 1 ? row.given : [1, 1, ...row.given];
  const given = [Math.min(channels, FEW), ...atMost(sides, channels > 1 ? FEW : WINDOWS)];
  const settings = { stride: [1, 1], dilation: [1, 1], groups: 1, pad: [0, 0], activation: "identity" };
  const numbers = times(given[0], (channel) => digits(given.slice(1), channel, 1, 9));
  const w = [times(given[0], (channel) => weights(given.slice(1), channel + 1))];
  const filters = { w, b: [0], filter: 0, flip: false, spare: null };
  return {
    patch: { view: "im2col", scene: "build", order: "window", batch: false, numbers, ...filters, ...settings },
    given,
    kept: {},
    remark: say("stack.small.flatten"),
  };
}
