// Asking the network about a digit. A small one comes whole, and a large one round the layer in hand.

import { flat, reachOf } from "../../core/arrays.js";
import { askNetwork, structureOf } from "./asking.js";
import { channelsRead, chosenSpot, layersOf, mapSize, PAGE, pagesOf, plansOf, spotIn } from "./chain.js";

/** @import { Reading, Requests, Unit } from "../../core/wire.js" */
/** @import { Plane } from "../../model/picture.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { Own } from "./asking.js" */
/** @import { Layer, Spot } from "./chain.js" */

/** The server takes ink up to this. */
export const FULL_INK = 255;

/** @typedef {{ index: number, cell: number[] | null }} Place The layer in hand, and the user's chosen cell. */
/** @typedef {{ probabilities: number[], isBlank: boolean, own?: Own }} Verdict */

/**
 * `top` is the plane's full ink. Only a large model has a `focus`: the one cell whose arithmetic has come.
 * @typedef {Omit<Reading, "layers" | "unit"> & Verdict
 *   & { plane: Plane, top: number, layers: Layer[], focus?: { spot: Spot, unit: Unit } }} Trace
 */

export const FIRST_STEP = 2;

/**
 * @param {{ step: number | null, cell?: number[] | null }} state
 * @returns {Place}
 */
export const placeIn = ({ step, cell = null }) => ({ index: (step ?? FIRST_STEP) - 1, cell });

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
 * What to ask of a reading. Of a large model, the layer in hand and the one that feeds it bring a page of maps each,
 * and the others one map.
 * @param {Own | undefined} own
 * @param {Place} place
 * @param {AbortSignal} [signal]
 * @returns {Promise<Omit<Requests["network"], "x">>}
 */
export async function wantedOf(own, { index, cell }, signal) {
  if (!own || own.model.small) return { layers: true };
  const plans = plansOf(await structureOf(own, signal));
  const inHand = Math.min(index, plans.length - 1);
  const isNear = (/** @type {number} */ layer) => layer === inHand || layer === inHand - 1;
  const [{ settings, isFlat }, chosen] = [plans[inHand], chosenSpot(plans, cell)];
  const map = chosen?.layer === inHand ? chosen[isFlat ? "cell" : "map"] : null;
  return {
    layers: true,
    pages: pagesOf(plans, cell).map((page, layer) => (isNear(layer) ? page : 0)),
    sizes: plans.map((_, layer) => (isNear(layer) ? PAGE : 1)),
    unit: settings && { layer: inHand - 1, map },
  };
}

/**
 * Numbers that stay within 1 are ink from 0 to 1, as the input is when it comes back from the Convolution view.
 * @param {Own | undefined} own
 * @param {Plane} plane
 * @param {Place} place
 * @param {AbortSignal} [signal]
 * @returns {Promise<Trace>}
 */
export async function traceOf(own, plane, place, signal) {
  const top = plane.top ?? (reachOf(plane.values) > 1 ? FULL_INK : 1);
  const x = [plane.values.map((row) => row.map((value) => value * (FULL_INK / top)))];
  const wanted = await wantedOf(own, place, signal);
  const [structure, { unit, ...reading }] = await Promise.all([
    structureOf(own, signal),
    askNetwork(own, "network", { x, ...wanted }, signal),
  ]);
  const layers = layersOf(plansOf(structure), reading);
  const trace = { ...reading, own, plane, top, layers, isBlank: isBlank(plane.values) };
  if (structure.small) return trace;
  const spot = spotIn(layers, place.cell, Math.min(place.index, layers.length - 1));
  return { ...trace, focus: { spot, unit: unit ?? unitOf(trace, spot) } };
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
