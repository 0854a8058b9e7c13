// One layer's output as the next one's input.

import { reachOf, shapeOf } from "../core/arrays.js";
import { LIMITS } from "../core/limits.js";
import { shapeText } from "../core/numbers.js";
import { Problem } from "../core/problem.js";
import { say } from "../core/words.js";
import { ARRIVAL, goneTo, inputScene } from "./navigation.js";
import { withNumbers } from "./picture.js";

/** @import { Patch, State } from "../core/state.js" */
/** @import { Matrix } from "../types.js" */

const { CHANNELS, SIDE, VALUE } = LIMITS;

/**
 * @param {State} state
 * @param {Matrix[]} maps
 * @param {string} view It must be loaded.
 * @returns {Patch}
 */
export function chained(state, maps, view) {
  const [channels, ...sides] = shapeOf(maps);
  const shape = shapeText(channels, ...sides);
  if (channels > CHANNELS || Math.max(...sides) > SIDE) {
    throw new Problem("chain_too_large", { shape, most: shapeText(CHANNELS, SIDE, SIDE) });
  }
  if (reachOf(maps) > VALUE) throw new Problem("chain_out_of_range", { reach: reachOf(maps), most: VALUE });
  const arrival = { ...ARRIVAL, ...goneTo(state, view, inputScene(view)) };
  const input = withNumbers({ ...state, ...arrival }, maps);
  return { ...arrival, ...input, drawer: false, notice: [say("chain.done", { shape }), input.notice].flat() };
}
