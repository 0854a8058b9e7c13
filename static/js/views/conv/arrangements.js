// The ways to lay out input, filters and output. Each is a list of words, which views/conv.css acts on.

import { flat, range } from "../../core/arrays.js";
import { isOneRow } from "../../model/geometry.js";
import { fitNumbers } from "../../ui/grid/numbers.js";

/** @import { Matrix } from "../../types.js" */
/** @import { Trace } from "./index.js" */

// No screen has room for the numbers of a longer side.
const LONGEST_LEGIBLE_SIDE = 20;
const REM = 14;

const ONE_CHANNEL = [
  "line",
  "line filters-folded",
  "line filters-across maps-across",
  "beside filters-across",
  "below filters-across",
];
const CHANNELS = [
  "line inputs-down filters-across weights-down",
  "stacked maps-across notes-tucked",
  "stacked",
  "stacked maps-across",
  "stacked filters-across maps-across",
  "line filters-across weights-down",
  "line maps-across",
];

const MANY_CHANNELS = [
  "line inputs-folded",
  "stacked inputs-wide maps-across",
  "beside inputs-folded",
  "line inputs-wide maps-across",
];

/**
 * The least width at which cells print these numbers, in rem. The longest lie at either end of their range.
 * @param {Matrix[]} maps
 */
export function narrowestCell(maps) {
  const sorted = [...new Set(flat(maps))].sort((a, b) => a - b);
  const longest = [...sorted.slice(0, 20), ...sorted.slice(-20)];
  const pixels = range(5 * REM, REM + 3).find((width) => fitNumbers(longest, width, width, REM)) ?? 0;
  return (pixels + 0.1) / REM;
}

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
  const onPhone = hasChannels
    ? [input.x.length > 3 ? "stacked inputs-wide" : "stacked", "below inputs-folded", "below"]
    : ["below", "stacked"];
  return {
    arrangements: ranked(input.x.length > 3 ? MANY_CHANNELS : hasChannels ? CHANNELS : ONE_CHANNEL),
    onPhone: ranked(onPhone.map((way) => `phone ${way} filters-across maps-across`)),
  };
}
