// A network as the page sees it: a chain of layers, from the input to softmax, all described by the server.

import { argmax, flat, place, range } from "../../core/arrays.js";

/** @import { LayerOutput, LayerStructure, Reading, Stack, Structure } from "../../core/wire.js" */

/**
 * @typedef {object} Link What never changes about a layer.
 * @property {string} kind
 * @property {number} number Among those of its kind, from 1.
 * @property {string} name Its part in lessons, such as `conv2`.
 * @property {number[]} shape Maps, rows and columns. A flat output is one map of one row.
 * @property {boolean} isFlat
 * @property {"scores" | "shares"} [role] The closing softmax, and an Affine layer that feeds it.
 * @property {number} [parameters]
 * @property {Stack["layers"][number]} [settings]
 */

/** @typedef {Link & Partial<LayerStructure>} Plan */
/** @typedef {Plan & Omit<LayerOutput, "u" | "curve"> & Partial<LayerOutput>} Layer */
/** @typedef {{ layer: number, map: number, cell: number }} Spot */

/** So many of a layer's maps are shown at once. */
export const PAGE = 16;

/** @param {Plan} layer */
export const mapSize = ({ shape }) => shape[1] * shape[2];

/** @param {Plan} layer */
export const groupsOf = ({ settings }) => (settings?.kind === "conv" ? settings.groups : 1);

/** @param {Plan} layer */
export const isLogSoftmax = ({ settings }) => settings?.kind === "softmax" && settings.log;

/** @param {number[]} shape */
const shaped = (shape) => (shape.length > 1 ? { shape, isFlat: false } : { shape: [1, 1, ...shape], isFlat: true });

/**
 * @param {Structure} structure
 * @returns {Plan[]}
 */
export function plansOf({ network, rows, layers, ending, softmax }) {
  /** @type {Omit<Plan, "number" | "name">[]} */
  const parts = [
    { kind: "input", ...shaped(network.input) },
    ...layers.map((layer, index) => {
      const { shape, parameters } = rows[index];
      return { ...layer, ...shaped(shape), parameters, settings: network.layers[index] };
    }),
  ];
  const scores = parts[parts.length - 1].shape.reduce((count, side) => count * side);
  if (ending === "added") parts.push({ kind: "softmax", ...shaped([scores]), source: softmax });
  const closing = parts.findLastIndex(({ kind }) => kind === "softmax");
  return parts.map((part, index) => {
    const { kind } = part;
    const alike = parts.filter((other) => other.kind === kind);
    const number = alike.indexOf(part) + 1;
    const role = index === closing ? "shares" : index === closing - 1 && kind === "affine" ? "scores" : undefined;
    return { ...part, number, name: alike.length > 1 ? `${kind}${number}` : kind, role };
  });
}

/**
 * @param {Plan[]} plans
 * @param {Pick<Reading, "layers" | "probabilities">} reading
 * @returns {Layer[]}
 */
export function layersOf(plans, { layers, probabilities }) {
  const added = { maps: [[probabilities]], first: 0, reach: 1 };
  return plans.map((plan, index) => ({ ...plan, ...(layers[index] ?? added) }));
}

/**
 * The cell that a link names, if this network has it.
 * @param {Plan[]} plans
 * @param {number[] | null} chosen
 * @returns {Spot | undefined}
 */
export function chosenSpot(plans, chosen) {
  const [layer, map, cell] = chosen ?? [];
  const plan = plans[layer];
  const isBelow = (/** @type {number} */ at, /** @type {number} */ end) => Number.isInteger(at) && at >= 0 && at < end;
  return plan && isBelow(map, plan.shape[0]) && isBelow(cell, mapSize(plan)) ? { layer, map, cell } : undefined;
}

/**
 * Which page of its maps each layer shows. Layers with as many maps as the chosen cell's turn their pages together.
 * @param {Plan[]} plans
 * @param {number[] | null} chosen
 */
export function pagesOf(plans, chosen) {
  const { layer, map, cell } = chosenSpot(plans, chosen) ?? { layer: 0, map: 0, cell: 0 };
  const isUnrolled = plans[layer].kind === "flatten";
  const from = plans[isUnrolled ? layer - 1 : layer];
  const page = Math.floor((isUnrolled ? cell / mapSize(from) : map) / PAGE);
  return plans.map(({ shape }) => (shape[0] === from.shape[0] ? page : 0));
}

/**
 * @param {Plan} layer
 * @param {number} page
 */
export const mapsOnPage = ({ shape }, page) => range(Math.min(PAGE, shape[0] - page * PAGE), page * PAGE);

/**
 * The cell that the user chose in this layer, or else the strongest on its page.
 * @param {Layer[]} layers
 * @param {number[] | null} chosen
 * @param {number} layer
 * @returns {Spot}
 */
export function spotIn(layers, chosen, layer) {
  const spot = chosenSpot(layers, chosen);
  if (spot?.layer === layer) return spot;
  const { maps, first } = layers[layer];
  const shown = mapsOnPage(layers[layer], pagesOf(layers, chosen)[layer]);
  const [map, cell] = place(argmax(flat(shown.map((own) => maps[own - first]))), mapSize(layers[layer]));
  return { layer, map: shown[map], cell };
}

/**
 * The first and last of the maps before that some maps of a convolution read.
 * @param {Plan} layer
 * @param {Plan} before
 * @param {number[]} maps The first and the last.
 */
export function channelsRead(layer, before, [first, last]) {
  const [filters, channels] = [layer, before].map(({ shape }) => shape[0] / groupsOf(layer));
  return [Math.floor(first / filters) * channels, (Math.floor(last / filters) + 1) * channels - 1];
}
