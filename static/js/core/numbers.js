// Printing numbers so that a calculator agrees with them.

// Typed fractions are small, and a blur's are 1 over its size. Others, such as 71/85, read better as decimals.
const [SMALL_DENOMINATOR, LARGEST_DENOMINATOR] = [12, 121];

/**
 * @param {number} value
 * @param {number} decimals
 */
const round = (value, decimals) => Number(value.toFixed(decimals));

/**
 * Equal but for the noise of floating-point sums.
 * @param {number} a
 * @param {number} b
 */
export const close = (a, b) => Math.abs(a - b) <= 1e-9 + 1e-15 * Math.abs(a);

/**
 * The number that will be printed: short values whole, others to about three decimals.
 * @param {number} value
 */
function printable(value) {
  const size = Math.abs(value);
  if (size < 0.01 && Number(value.toPrecision(3)) === value) return value;
  if (close(value, round(value, 4))) return round(value, 4);
  if (size < 0.01) return Number(value.toPrecision(2));
  return round(value, size < 1000 ? 3 : 1);
}

/** @param {number} value */
const spell = (value) =>
  (value && Math.abs(value) < 1e-4 ? value.toExponential() : String(value)).replaceAll("-", "−").replace("e+", "e");

/**
 * @param {number} value
 * @param {number} [decimals]
 */
export const format = (value, decimals) => spell(decimals === undefined ? printable(value) : round(value, decimals));

/** @param {number} value */
export const isExact = (value) => close(value, printable(value));

/**
 * With ≈ if it had to be rounded.
 * @param {number} value
 */
export const marked = (value, exact = isExact(value)) => (exact ? format(value) : `≈\u00a0${format(value)}`);

/** @param {number} value */
function fraction(value) {
  for (let below = 3; below <= LARGEST_DENOMINATOR && Math.abs(value) < 10; below++) {
    const above = Math.round(value * below);
    const isPlain = below <= SMALL_DENOMINATOR || Math.abs(above) === 1;
    if (isPlain && Math.abs(value - above / below) < 1e-14) return `${spell(above)}/${below}`;
  }
  return null;
}

/**
 * A number to be multiplied. A blur's ninths stay ninths.
 * @param {number} value
 */
export function operand(value) {
  const exact = isExact(value) ? format(value) : fraction(value);
  return { text: exact ?? format(value), exact: exact !== null };
}

/**
 * With every digit, so that leaving it as it is changes nothing.
 * @param {number} value
 */
export function textToEdit(value) {
  const { text, exact } = operand(value);
  return exact ? text : String(value);
}

/** @param {number} share From 0 to 1. */
export const percent = (share) => `${format(100 * share, 1)}%`;

/**
 * A difference that is only rounding noise.
 * @param {number} gap
 */
export const tiny = (gap) => spell(Number(gap.toPrecision(2)));

/** @param {number} seconds */
export const duration = (seconds) =>
  seconds < 1 ? `${Number((1000 * seconds).toPrecision(2))} ms` : `${format(seconds, 1)} s`;

/** @param {number[]} sides */
export const shapeText = (...sides) => sides.join(" × ");

/**
 * The class that colours a number.
 * @param {number} value
 */
export const signOf = (value) => (close(value, 0) ? "zero" : value > 0 ? "positive" : "negative");
