// Random layers, and their arithmetic worked out apart from the server and the page.

import { matrix, range, times } from "../../../static/js/core/arrays.js";
import { ACTIVATIONS, NAMED_PADS, PAD_MODES } from "../../../static/js/core/state.js";
import { windowFits } from "../../../static/js/model/layer.js";
import { PRESETS, presetFilters } from "../../../static/js/model/presets.js";

export const ACTIVATE = {
  identity: (u) => u,
  relu: (u) => Math.max(u, 0),
  leaky_relu: (u) => Math.max(u, 0.01 * u),
  sigmoid: (u) => 1 / (1 + Math.exp(-u)),
  tanh: Math.tanh,
  step: (u) => Number(Number(u.toFixed(11)) > 0),
};

/** One of several kinds of number that people use. */
export const randomValues = ({ below, choice }) =>
  choice([
    () => below(7) - 3,
    () => below(2),
    () => (below(41) - 20) / 10,
    () => below(256),
    () => choice([0, 0, 0, 5]),
  ]);

function randomPad({ below, choice }, isSignal) {
  const down = () => (isSignal ? 0 : below(3));
  return choice([[0, 0], [0, 0], choice(NAMED_PADS), [down(), below(3)], [times(2, down), times(2, () => below(4))]]);
}

/** The shared layer's keys, of any kind of convolution, on a picture or on numbers. */
export function randomLayer(random, { channels = random.choice([1, 1, 1, 1, 2, 3, 4]), longest = 9 } = {}) {
  const { below, choice } = random;
  const isPicture = [1, 3].includes(channels) && below(2);
  const isSignal = !isPicture && !below(4);
  const groups = choice(range(channels, 1).filter((count) => channels % count === 0));
  const ink = () => choice([0, 0, below(17), 16]);
  const [height, width, value] = [
    isSignal ? 1 : 1 + below(longest),
    1 + below(longest),
    isPicture ? ink : randomValues(random),
  ];
  const x = times(channels, () => matrix(height, width, value));
  const [size, weight] = [[isSignal ? 1 : 1 + below(3), 1 + below(3)], randomValues(random)];
  const own = times(groups * (1 + below(groups > 1 ? 2 : 3)), () =>
    times(channels / groups, () => matrix(...size, weight)),
  );
  const w = below(2) ? own : presetFilters(choice(["edges", ...Object.keys(PRESETS)]), channels / groups, size, groups);
  const layer = {
    w,
    b: w.map(() => choice([0, 0, below(9) - 4])),
    filter: below(w.length),
    stride: choice([
      [1, 1],
      [1, 1],
      [2, 2],
      [1 + below(3), 1 + below(3)],
    ]),
    pad: randomPad(random, isSignal),
    pad_mode: choice(["zeros", "zeros", ...PAD_MODES]),
    groups,
    dilation: choice([
      [1, 1],
      [1, 1],
      [1 + below(2), 1 + below(2)],
    ]),
    flip: !below(5),
    activation: choice(["identity", choice(ACTIVATIONS)]),
  };
  return { ...layer, ...(isPicture ? { picture: x } : { numbers: x }), pad: windowFits(layer, x) ? layer.pad : "same" };
}

/** The pixel that a place holds, counting from the first pixel. It may be none. */
function sourceOf(mode, at, pixels) {
  if (at >= 0 && at < pixels) return at;
  if (mode === "zeros") return undefined;
  if (mode === "replicate" || pixels === 1) return at < 0 ? 0 : pixels - 1;
  if (mode === "circular") return sourceOf(mode, at - Math.sign(at) * pixels, pixels);
  return sourceOf(mode, at < 0 ? -at : 2 * (pixels - 1) - at, pixels);
}

function axisOf({ w, stride, pad, pad_mode = "zeros", dilation }, pixels, axis) {
  const span = ((axis ? w[0][0][0] : w[0][0]).length - 1) * dilation[axis] + 1;
  const missing = Math.max((Math.ceil(pixels / stride[axis]) - 1) * stride[axis] + span - pixels, 0);
  const named = {
    same: [Math.floor(missing / 2), Math.ceil(missing / 2)],
    full: [span - 1, span - 1],
    causal: [span - 1, 0],
  };
  const [before, after = before] = typeof pad === "string" ? named[pad] : [pad[axis]].flat();
  const padded = before + pixels + after;
  const sources = times(padded, (at) => sourceOf(pad_mode, at - before, pixels));
  return { before, after, padded, sources, count: Math.floor((padded - span) / stride[axis]) + 1 };
}

/**
 * For each window, its terms: the `channel`, the padded picture's `cell`, the `pixel` there and each filter's weight,
 * which is 0 outside the filter's group. `source` numbers the unpadded pixel that the cell holds or copies, and is -1
 * for a padded zero. `sources` has the same for every cell.
 */
export function windowsOf(layer, x = layer.numbers ?? layer.picture) {
  const { w, stride, dilation, flip, groups = 1 } = layer;
  const [down, across] = [axisOf(layer, x[0].length, 0), axisOf(layer, x[0][0].length, 1)];
  const [depth, height, width] = [w[0].length, w[0][0].length, w[0][0][0].length];
  const sources = down.sources.flatMap((row) =>
    across.sources.map((column) => (row === undefined || column === undefined ? -1 : row * x[0][0].length + column)),
  );
  const pixels = x.map((channel) => channel.flat());
  const windows = times(down.count * across.count, (window) =>
    times(x.length * height * width, (term) => {
      const [channel, i, j] = [Math.floor(term / (height * width)), Math.floor(term / width) % height, term % width];
      const row = Math.floor(window / across.count) * stride[0] + i * dilation[0];
      const column = (window % across.count) * stride[1] + j * dilation[1];
      const cell = row * across.padded + column;
      const weights = w.map((filter, m) => {
        const own = filter[channel - Math.floor((m * groups) / w.length) * depth];
        return own?.at(flip ? -1 - i : i).at(flip ? -1 - j : j) ?? 0;
      });
      const isPadding = x[channel][row - down.before]?.[column - across.before] === undefined;
      const source = sources[cell];
      return { channel, i, j, cell, source, pixel: pixels[channel][source] ?? 0, isPadding, weights };
    }),
  );
  return { windows, down, across, sources };
}

/** One output cell. */
export function cellOf(layer, terms, filter = layer.filter) {
  const products = terms.map(({ pixel, weights }) => pixel * weights[filter]);
  const dot = products.reduce((a, b) => a + b);
  return { products, dot, u: dot + layer.b[filter], y: ACTIVATE[layer.activation](dot + layer.b[filter]) };
}
