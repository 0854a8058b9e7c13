// Finding the largest setting that fits, in few trials, because each one costs the browser a layout.

import { clamp } from "./arrays.js";

// An aim that has missed this often is no guide, as when things wrap or stop growing.
const MOST_AIMED = 4;

/**
 * The largest whole number that fits, or `least`. Leaves things as `fits` set them for that number.
 * @param {number} least
 * @param {number} most
 * @param {(trial: number) => boolean} fits
 * @param {number} guess The first trial.
 * @param {(trial: number) => number} [aim] Where the limit seems to be, judging by the trial just made.
 */
export function largest(least, most, fits, guess = most, aim = () => Number.NaN) {
  let [low, high, trial, tried] = [least - 1, most + 1, clamp(guess, least, most), least];
  for (let count = 0, stride = 1; high - low > 1; count++) {
    tried = trial;
    const doesFit = fits(trial);
    [low, high] = doesFit ? [trial, high] : [low, trial];
    const limit = count < MOST_AIMED ? aim(trial) : Number.NaN;
    if (Number.isNaN(limit)) {
      const middle = (low + high) >> 1;
      trial = doesFit ? Math.min(trial + stride, middle) : Math.max(trial - stride, middle);
      stride *= 3;
    } else {
      // Just past the limit first, so that the last trial is the one to keep.
      trial = clamp(Math.floor(limit) + 1, low + 1, high - 1);
    }
  }
  const best = Math.max(low, least);
  if (tried !== best) fits(best);
  return best;
}

/**
 * Steps down from `most` to the first number that fits, or to `least`.
 * @param {number} least
 * @param {number} most
 * @param {(trial: number) => number} excess By how many steps, at least, the trial is too large. 0 if it fits.
 */
export function firstToFit(least, most, excess) {
  for (let trial = most; ; ) {
    const steps = Math.ceil(excess(trial));
    if (steps <= 0 || trial <= least) return trial;
    trial = Math.max(trial - steps, least);
  }
}
