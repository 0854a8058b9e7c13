// Asking the network about a digit. Its layers' kinds, weights and windows all come from the server.

import { constant, post } from "../../core/api.js";
import { argmax, flat, place, reachOf } from "../../core/arrays.js";
import { inputFor } from "../../model/input-figures.js";

/** @import { Graph, LayerOutput, LayerStructure, Layout, Reading, Source } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Plane } from "../../model/picture.js" */
/** @import { Matrix } from "../../types.js" */

/** The server divides by this. */
export const FULL_INK = 255;

/**
 * One row of the board: the input, a layer of the network, or softmax.
 * @typedef {object} Layer
 * @property {LayerStructure["kind"] | "input" | "softmax"} kind
 * @property {number} number Among those of its kind, from 1.
 * @property {string} name Its part in lessons, such as `conv2`.
 * @property {Matrix[]} maps A flat output is one map of one row.
 * @property {number} reach
 * @property {number[]} strongest The map and the cell.
 * @property {Source} [source]
 * @property {Layout | null} [layout]
 * @property {Matrix | null} [matrix]
 * @property {number[] | null} [b]
 */

/** @typedef {Layer & { layout: Layout }} Windowed */
/** @typedef {Layer & { matrix: Matrix, b: number[] }} Weighted */
/** @typedef {Windowed & Weighted & { u: Matrix[], curve: Graph, input: Input }} Convolution */

/** @typedef {{ probabilities: number[], isBlank: boolean }} Verdict */

/**
 * `top` is what the plane's values are divided by.
 * @typedef {Omit<Reading, "layers"> & Verdict & { plane: Plane, top: number, layers: Layer[] }} Trace
 */

/** @typedef {{ layer: number, map: number, cell: number }} Spot */

/** @param {Layer} layer */
export const mapSize = ({ maps }) => maps[0].length * maps[0][0].length;

/** @param {Matrix} values */
const isBlank = (values) => !flat(values).some(Boolean);

/**
 * @param {Matrix} digit
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict>}
 */
export async function verdictOn(digit, signal) {
  const { probabilities } = await post("network", { x: [digit] }, signal);
  return { probabilities, isBlank: isBlank(digit) };
}

/**
 * @param {(Partial<Omit<LayerStructure & LayerOutput, "kind">> & Pick<Layer, "kind" | "maps">)[]} parts
 * @param {Plane} plane
 * @returns {Layer[]}
 */
const layersOf = (parts, plane) =>
  parts.map((part, index) => {
    const { kind, maps, layout } = part;
    const alike = parts.filter((other) => other.kind === kind);
    const number = alike.indexOf(part) + 1;
    const readsInk = index === 1 && plane.top !== null;
    return {
      ...part,
      number,
      name: alike.length > 1 ? `${kind}${number}` : kind,
      reach: reachOf(maps),
      strongest: place(argmax(flat(maps)), flat(maps[0]).length),
      input: layout && inputFor(parts[index - 1].maps, readsInk ? 1 : null, layout),
    };
  });

/**
 * Numbers that stay within 1 are already what the network takes, as its own input is when it comes back from the
 * Convolution view.
 * @param {Plane} plane
 * @param {AbortSignal} signal
 * @returns {Promise<Trace>}
 */
export async function traceOf(plane, signal) {
  const top = plane.top ?? (reachOf(plane.values) > 1 ? FULL_INK : 1);
  const x = [plane.values.map((row) => row.map((value) => value * (FULL_INK / top)))];
  const [structure, reading] = await Promise.all([
    constant("network/structure"),
    post("network", { x, layers: true }, signal),
  ]);
  const [input, ...outputs] = reading.layers;
  const layers = layersOf(
    [
      { kind: "input", ...input },
      ...structure.layers.map((layer, index) => ({ ...layer, ...outputs[index] })),
      { kind: "softmax", maps: [[reading.probabilities]], source: structure.softmax },
    ],
    plane,
  );
  return { ...reading, plane, top, layers, isBlank: isBlank(plane.values) };
}
