// Random layers, and their arithmetic worked out apart from the server and the page.

import { matrix, times } from "../../../static/js/core/arrays.js";
import { ACTIVATIONS } from "../../../static/js/core/state.js";
import { windowFits } from "../../../static/js/model/layer.js";
import { PRESETS, presetFilters } from "../../../static/js/model/presets.js";

export const ACTIVATE = {
  identity: (u) => u,
  relu: (u) => Math.max(u, 0),
  leaky_relu: (u) => Math.max(u, 0.01 * u),
  sigmoid: (u) => 1 / (1 + Math.exp(-u)),
  tanh: Math.tanh,
  step: (u) => Number(u > 0),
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

/** The shared layer's keys, on a picture or on numbers. */
export function randomLayer(random, { channels = random.choice([1, 1, 1, 2, 3]), longest = 9 } = {}) {
  const { below, choice } = random;
  const isPicture = channels !== 2 && below(2);
  const ink = () => choice([0, 0, below(17), 16]);
  const [height, width, value] = [1 + below(longest), 1 + below(longest), isPicture ? ink : randomValues(random)];
  const x = times(channels, () => matrix(height, width, value));
  const [size, weight] = [[1 + below(3), 1 + below(3)], randomValues(random)];
  const own = times(1 + below(3), () => times(channels, () => matrix(...size, weight)));
  const w = below(2) ? own : presetFilters(choice(["edges", ...Object.keys(PRESETS)]), channels, size);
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
    pad: choice([[0, 0], [0, 0], "same", [below(3), below(3)]]),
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

function axisOf({ w, stride, pad, dilation }, pixels, axis) {
  const span = ((axis ? w[0][0][0] : w[0][0]).length - 1) * dilation[axis] + 1;
  const needed = (Math.ceil(pixels / stride[axis]) - 1) * stride[axis] + span;
  const total = pad === "same" ? Math.max(needed - pixels, 0) : 2 * pad[axis];
  return {
    before: Math.floor(total / 2),
    padded: pixels + total,
    count: Math.floor((pixels + total - span) / stride[axis]) + 1,
  };
}

/**
 * For each window, its terms: the `channel`, the padded picture's `cell`, the `pixel` there and each filter's weight.
 */
export function windowsOf(layer, x = layer.numbers ?? layer.picture) {
  const { w, stride, dilation, flip } = layer;
  const [down, across] = [axisOf(layer, x[0].length, 0), axisOf(layer, x[0][0].length, 1)];
  const [height, width] = [w[0][0].length, w[0][0][0].length];
  const windows = times(down.count * across.count, (window) =>
    times(x.length * height * width, (term) => {
      const [channel, i, j] = [Math.floor(term / (height * width)), Math.floor(term / width) % height, term % width];
      const row = Math.floor(window / across.count) * stride[0] + i * dilation[0];
      const column = (window % across.count) * stride[1] + j * dilation[1];
      const pixel = x[channel][row - down.before]?.[column - across.before];
      const weights = w.map((filter) => filter[channel].at(flip ? -1 - i : i).at(flip ? -1 - j : j));
      return {
        channel,
        i,
        j,
        cell: row * across.padded + column,
        pixel: pixel ?? 0,
        isPadding: pixel === undefined,
        weights,
      };
    }),
  );
  return { windows, down, across };
}

/** One output cell. */
export function cellOf(layer, terms, filter = layer.filter) {
  const products = terms.map(({ pixel, weights }) => pixel * weights[filter]);
  const dot = products.reduce((a, b) => a + b);
  return { products, dot, u: dot + layer.b[filter], y: ACTIVATE[layer.activation](dot + layer.b[filter]) };
}
