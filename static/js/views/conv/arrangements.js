// The ways to lay out input, filters and output. Each is a list of words, which views/conv.css acts on.

import { isOneRow } from "../../model/geometry.js";

/** @import { Trace } from "./index.js" */

// No screen has room for the numbers of a longer side.
const LONGEST_LEGIBLE_SIDE = 20;

const ONE_CHANNEL = ["line", "line filters-across maps-across", "below filters-across"];
const CHANNELS = [
  "line inputs-down filters-across weights-down",
  "stacked",
  "stacked filters-across maps-across",
  "line inputs-folded filters-across weights-down",
  "line filters-across weights-down",
  "line maps-across",
];

/**
 * Those that are "legible" keep every cell wide enough for its number, and are preferred.
 * @param {Trace} trace
 */
export function arrangementsOf({ layout, input }) {
  if (isOneRow(layout)) return { arrangements: ["signal filters-across"], onPhone: ["phone signal filters-across"] };
  const mayBeLegible = Math.max(...layout.padded) <= LONGEST_LEGIBLE_SIDE;
  const ranked = (/** @type {string[]} */ ways) => [
    ...(mayBeLegible ? ways.map((way) => `${way} legible`) : []),
    ...ways,
  ];
  const hasChannels = input.x.length > 1;
  const onPhone = hasChannels ? ["stacked", "below inputs-folded", "below"] : ["below", "stacked"];
  return {
    arrangements: ranked(hasChannels ? CHANNELS : ONE_CHANNEL),
    onPhone: ranked(onPhone.map((way) => `phone ${way} filters-across maps-across`)),
  };
}
