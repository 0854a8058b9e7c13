// Where each digit hangs on the wall, and how large.

/** A tile's width over its height: a square digit, and its reading beside it. */
export const TILE_SHAPE = 1.42;
/** A pixel to a cell, and a line between tiles. */
export const LOWEST_TILE = 29;

/**
 * The fewest columns with which the tiles fit, or else the most that are still legible.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
export function columnsFor(count, width, height) {
  const most = Math.max(1, Math.floor(width / (TILE_SHAPE * LOWEST_TILE)));
  let columns = 1;
  while (columns < most && (Math.ceil(count / columns) * width) / (columns * TILE_SHAPE) > height) columns++;
  return columns;
}

/**
 * With some to spare, so that the next digits move nothing.
 * @param {number} count
 */
export const placesFor = (count) => count + Math.ceil(2 * Math.sqrt(count));

/**
 * A phone's new digit takes its old one's place. Any other takes the first gap, or the end.
 * @param {({ place: string } | null)[]} hung
 * @param {string} place
 */
export function indexFor(hung, place) {
  const own = hung.findIndex((digit) => digit?.place === place);
  return own >= 0 ? own : [...hung, null].indexOf(null);
}
