// Receptive fields: which cells of every other layer a cell is made from, or goes into.

import { place, range } from "../../core/arrays.js";
import { channelsRead, mapSize } from "./chain.js";

/** @import { Layout } from "../../core/wire.js" */
/** @import { Plan, Spot } from "./chain.js" */

/** @typedef {{ maps: number[], cells: number[] }} Region The same cells of each map, from a first map to a last. */

/** @param {Plan} layer */
const everyMap = ({ shape }) => [0, shape[0] - 1];

/** @param {Plan} layer */
const rearranges = ({ kind }) => kind === "flatten" || kind === "reshape";

/** @param {Plan} layer */
const readsAll = ({ kind }) => kind === "affine" || kind === "softmax";

/**
 * @param {Layout} layout
 * @param {number[]} windows
 */
function pixelsUnder({ corners, offsets, sources }, windows) {
  const pixels = new Set();
  for (const window of windows) for (const offset of offsets) pixels.add(sources[corners[window] + offset]);
  pixels.delete(-1);
  return [...pixels];
}

/**
 * @param {Layout} layout
 * @param {number[]} pixels
 */
function windowsOver({ corners, offsets, sources }, pixels) {
  const read = new Set(pixels);
  return range(corners.length).filter((window) =>
    offsets.some((offset) => read.has(sources[corners[window] + offset])),
  );
}

/**
 * The same numbers, as another layer lays them out.
 * @param {Region} region
 * @param {Plan} from
 * @param {Plan} to
 * @returns {Region}
 */
function relaid({ maps: [first, last], cells }, from, to) {
  const [size, other, found] = [mapSize(from), mapSize(to), new Set()];
  const maps = [Infinity, 0];
  for (let map = first; map <= last; map++) {
    for (const cell of cells) {
      const [own, within] = place(map * size + cell, other);
      [maps[0], maps[1]] = [Math.min(maps[0], own), Math.max(maps[1], own)];
      found.add(within);
    }
  }
  return { maps, cells: [...found] };
}

/**
 * The region of the layer before.
 * @param {Plan} layer
 * @param {Plan} before
 * @param {Region} region
 * @returns {Region}
 */
function sourceOf(layer, before, region) {
  if (rearranges(layer)) return relaid(region, layer, before);
  if (readsAll(layer)) return { maps: everyMap(before), cells: range(mapSize(before)) };
  const { kind, layout } = layer;
  const cells = layout ? pixelsUnder(layout, region.cells) : region.cells;
  return { maps: kind === "conv" ? channelsRead(layer, before, region.maps) : region.maps, cells };
}

/**
 * A region for each layer. From the input it runs forwards, as long as cells keep their places; otherwise backwards.
 * @param {Plan[]} layers
 * @param {Spot} spot
 * @returns {(Region | undefined)[]}
 */
export function regionsOf(layers, { layer, map, cell }) {
  const regions = [{ maps: [map, map], cells: [cell] }];
  for (let at = layer; at > 0; at--) regions.unshift(sourceOf(layers[at], layers[at - 1], regions[0]));
  for (const next of layer === 0 ? layers.slice(1) : []) {
    if (!keepsPlaces(next)) break;
    const { cells } = regions[regions.length - 1];
    regions.push({ maps: everyMap(next), cells: next.layout ? windowsOver(next.layout, cells) : cells });
  }
  return regions;
}

/** @param {Plan} layer */
export const keepsPlaces = (layer) => !rearranges(layer) && !readsAll(layer);

/**
 * @param {Region | undefined} region
 * @param {number} map
 */
export const cellsOn = (region, map) => (region && map >= region.maps[0] && map <= region.maps[1] ? region.cells : []);

/**
 * The smallest rectangle that holds these cells, if there are any.
 * @param {number[]} cells
 * @param {number} width
 */
export function boxRound(cells, width) {
  let [row, column, bottom, right] = [Infinity, Infinity, 0, 0];
  for (const cell of cells) {
    [row, bottom] = [Math.min(row, Math.floor(cell / width)), Math.max(bottom, Math.floor(cell / width))];
    [column, right] = [Math.min(column, cell % width), Math.max(right, cell % width)];
  }
  return cells.length ? { row, column, rows: bottom - row + 1, columns: right - column + 1 } : null;
}
