// A training run, fetched a stretch at a time. The server keeps nothing, so each request carries the state.

import { post } from "../../core/api.js";
import { LIMITS } from "../../core/limits.js";

/** @import { SavedRun, Snapshot, TrainRequest } from "../../core/wire.js" */

/** @typedef {Pick<TrainRequest, "rate" | "optimiser" | "filters" | "seed">} Settings */

/**
 * One layer's progress.
 * @typedef {object} Lane
 * @property {number[]} losses
 * @property {Snapshot[]} snapshots Only the im2col layer is watched.
 * @property {number} seconds
 * @property {SavedRun | null} state
 * @property {boolean} diverged
 */

/** @typedef {{ im2col: Lane, loop: Lane | null }} Run Up to the end of a stretch. It never changes. */

const STRETCH = 40;
/** The curves have taken shape by the end of the first stretch, which is quick to fetch. */
export const OPENING_STEP = STRETCH;
// Someone who is still changing settings should not wait behind a run that they have left.
const SETTLING_MS = 500;

/** @type {Lane} */
const UNTRAINED = { losses: [], snapshots: [], seconds: 0, state: null, diverged: false };

/**
 * The last step of the stretch that holds a step. The first step comes alone, so that a new run shows at once.
 * @param {number} step
 */
export const stretchEnd = (step) =>
  step > 1 ? Math.min(Math.ceil(step / STRETCH) * STRETCH, LIMITS.TRAINING_STEPS) : 1;

/** The replies for one set of settings. */
class Stretches {
  /** @type {Map<number, Promise<Run>>} */
  #byEnd = new Map();
  #requests = new AbortController();

  /**
   * @param {Settings} settings
   * @param {boolean} isRace
   */
  constructor(settings, isRace) {
    this.settings = settings;
    this.start = { im2col: UNTRAINED, loop: isRace ? UNTRAINED : null };
  }

  /**
   * A failure is forgotten, so that Retry asks again.
   * @param {number} end
   * @returns {Promise<Run>}
   */
  upTo(end) {
    const run = this.#byEnd.get(end) ?? this.#fetch(end);
    this.#byEnd.set(end, run);
    run.catch(() => this.#byEnd.delete(end));
    return run;
  }

  /** Gives up what is on its way, and keeps what has come. */
  stop() {
    this.#requests.abort();
    this.#requests = new AbortController();
  }

  /**
   * The layers take turns, so that neither slows the other's clock.
   * @param {number} end
   * @returns {Promise<Run>}
   */
  async #fetch(end) {
    const before = end === 1 ? this.start : await this.upTo(stretchEnd(end - STRETCH));
    if (before.im2col.diverged) return before;
    const im2col = await this.#extended(before.im2col, "im2col", end);
    return { im2col, loop: before.loop && (await this.#extended(before.loop, "loop", end)) };
  }

  /**
   * @param {Lane} lane
   * @param {TrainRequest["layer"]} layer
   * @param {number} end
   * @returns {Promise<Lane>}
   */
  async #extended(lane, layer, end) {
    if (lane.diverged) return lane;
    const more = { layer, state: lane.state, steps: end - lane.losses.length, watch: layer === "im2col" };
    const reply = await post("train", { ...this.settings, ...more }, this.#requests.signal);
    return {
      losses: [...lane.losses, ...reply.losses],
      snapshots: [...lane.snapshots, ...reply.snapshots],
      seconds: lane.seconds + reply.seconds,
      state: reply.state,
      diverged: reply.diverged,
    };
  }
}

/** @type {{ key: string, stretches: Stretches, signal: AbortSignal } | undefined} */
let latest;

/**
 * The run as far as the stretch that holds a step. Only the latest settings' replies are kept.
 * @param {Settings} settings
 * @param {boolean} isRace
 * @param {number} step
 * @param {AbortSignal} signal
 */
export async function runReaching(settings, isRace, step, signal) {
  const key = JSON.stringify([settings, isRace]);
  if (latest?.key !== key) latest?.stretches.stop();
  const stretches = latest?.key === key ? latest.stretches : new Stretches(settings, isRace);
  latest = { key, stretches, signal };
  // Another step of the same run takes over at once, and still wants what is on its way.
  signal.addEventListener("abort", () => queueMicrotask(() => latest?.signal === signal && stretches.stop()));
  const end = stretchEnd(step);
  const run = await stretches.upTo(end);
  // Fetch ahead so that Play never waits. If that fails, the step that needs it will ask again and say so.
  setTimeout(() => latest?.signal === signal && !signal.aborted && stretches.upTo(stretchEnd(end + 1)), SETTLING_MS);
  return run;
}
