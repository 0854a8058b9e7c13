// Asking the network about a digit. A small one comes whole, and a large one round the layer in hand.

import { flat, reachOf } from "../../core/arrays.js";
import { askNetwork, structureOf } from "./asking.js";
import { channelsRead, layersOf, mapSize, PAGE, pagesOf, plansOf, spotIn } from "./chain.js";

/** @import { Reading, Structure, Unit } from "../../core/wire.js" */
/** @import { Plane } from "../../model/picture.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { Own } from "./asking.js" */
/** @import { Layer, Spot } from "./chain.js" */

/** The server takes ink up to this. */
export const FULL_INK = 255;

/** @typedef {{ probabilities: number[], isBlank: boolean, own?: Own }} Verdict */

/**
 * `top` is the plane's full ink. Only a large model has a `focus`: the one cell whose arithmetic has come.
 * @typedef {Omit<Reading, "layers"> & Verdict
 *   & { plane: Plane, top: number, layers: Layer[], focus?: { spot: Spot, unit: Unit } }} Trace
 */

/** @param {Matrix} values */
const isBlank = (values) => !flat(values).some(Boolean);

/**
 * @param {Own | undefined} own
 * @param {Matrix} digit
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict>}
 */
export async function verdictOn(own, digit, signal) {
  const { probabilities } = await askNetwork(own, "network", { x: [digit] }, signal);
  return { probabilities, isBlank: isBlank(digit), own };
}

/**
 * The layer in hand and the one that feeds it bring a page of maps each, and the others one map.
 * @param {Structure} structure
 * @param {{ index: number, cell: number[] | null }} wanted
 */
function pagingFor(structure, { index, cell }) {
  const plans = plansOf(structure);
  const inHand = Math.min(index, plans.length - 1);
  const isNear = (/** @type {number} */ layer) => layer === inHand || layer === inHand - 1;
  return {
    pages: pagesOf(plans, cell).map((page, layer) => (isNear(layer) ? page : 0)),
    sizes: plans.map((_, layer) => (isNear(layer) ? PAGE : 1)),
  };
}

/**
 * Numbers that stay within 1 are ink from 0 to 1, as the input is when it comes back from the Convolution view.
 * @param {Own | undefined} own
 * @param {Plane} plane
 * @param {{ index: number, cell: number[] | null }} wanted The layer in hand, and the user's chosen cell.
 * @param {AbortSignal} signal
 * @returns {Promise<Trace>}
 */
export async function traceOf(own, plane, wanted, signal) {
  const top = plane.top ?? (reachOf(plane.values) > 1 ? FULL_INK : 1);
  const x = [plane.values.map((row) => row.map((value) => value * (FULL_INK / top)))];
  const described = structureOf(own, signal);
  const paging = own && !(await described).small && pagingFor(await described, wanted);
  const [structure, reading] = await Promise.all([
    described,
    askNetwork(own, "network", { x, layers: true, ...paging }, signal),
  ]);
  const layers = layersOf(plansOf(structure), reading);
  const trace = { ...reading, own, plane, top, layers, isBlank: isBlank(plane.values) };
  if (!paging) return trace;
  const spot = spotIn(layers, wanted.cell, Math.min(wanted.index, layers.length - 1));
  const { settings, isFlat } = layers[spot.layer];
  const request = { x, layer: spot.layer - 1, map: isFlat ? spot.cell : spot.map };
  const unit = settings ? await askNetwork(own, "network/unit", request, signal) : unitOf(trace, spot);
  return { ...trace, focus: { spot, unit } };
}

/**
 * The numbers behind a cell. Unless they were asked for, they are cut from the whole layers.
 * @param {Trace} trace
 * @param {Spot} spot
 * @returns {Unit}
 */
export function unitOf({ layers, focus }, { layer: index, map, cell }) {
  if (focus) return focus.unit;
  const [layer, before = layer] = [layers[index], layers[index - 1]];
  const { kind, maps, u, matrix, b, layout, isFlat } = layer;
  const [first, last] = kind === "conv" ? channelsRead(layer, before, [map, map]) : [0, before.shape[0] - 1];
  const [output, terms] = [isFlat ? cell : map, layout?.offsets.length ?? mapSize(before)];
  return {
    inputs: before.maps.slice(first, last + 1),
    first,
    column: matrix?.slice(first * terms, (last + 1) * terms).map((weights) => weights[output]) ?? null,
    bias: b?.[output] ?? null,
    u: (u ?? maps)[map],
    y: maps[map],
  };
}
