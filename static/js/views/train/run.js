// A training run, fetched a stretch at a time. The server keeps nothing, so each request carries the state.

import { post } from "../../core/api.js";
import { LIMITS } from "../../core/limits.js";

/** @import { Matrix } from "../../types.js" */

const STRETCH = 40;

/** The last step of the stretch that holds a step. The first step comes alone, so that a new run shows at once.
 * @param {number} step */
export const stretchEnd = (step) => (step > 1 ? Math.ceil(step / STRETCH) * STRETCH : 1);

/** @typedef {{ accuracy: number, wrong: number[], guesses: number[] }} Exam */
/** @typedef {{ w: Matrix[], b: number[], exam: Exam | null }} Snapshot */
/** @typedef {{ losses: number[], seconds: Record<number, number>, state?: object }} Lane One layer's progress. Its
 *   `seconds` are the time taken up to the end of each stretch. */

export class Run {
  /** @type {Snapshot[]} */
  snapshots = [];
  diverged = false;
  #queue = Promise.resolve();
  #requests = new AbortController();

  /** @param {object} settings Those of /api/train. @param {string[]} layers The first is the one watched. */
  constructor(settings, layers) {
    this.settings = settings;
    /** @type {Record<string, Lane>} */
    this.lanes = Object.fromEntries(layers.map((layer) => [layer, { losses: [], seconds: { 0: 0 } }]));
  }

  cancel() {
    this.#requests.abort();
  }

  get length() {
    return this.diverged ? this.snapshots.length : LIMITS.TRAINING_STEPS;
  }

  /** Resolves once the run has got as far as `step`. @param {number} step */
  reach(step) {
    if (this.snapshots.length >= Math.min(step, this.length)) return Promise.resolve();
    const extend = async () => {
      while (this.snapshots.length < Math.min(step, this.length)) await this.#addStretch();
    };
    this.#queue = this.#queue.then(extend, extend);
    return this.#queue;
  }

  /** The layers take turns, so that neither slows the other's clock. Nothing is kept unless all of them answer. */
  async #addStretch() {
    const done = this.snapshots.length;
    const [end, replies] = [stretchEnd(done + 1), /** @type {any[]} */ ([])];
    for (const [layer, { state }] of Object.entries(this.lanes)) {
      replies.push(
        await post(
          "train",
          { ...this.settings, layer, state, steps: end - done, watch: !replies.length },
          this.#requests.signal,
        ),
      );
    }
    for (const [n, lane] of Object.values(this.lanes).entries()) {
      lane.losses.push(...replies[n].losses);
      lane.seconds[end] = lane.seconds[done] + replies[n].seconds;
      lane.state = replies[n].state;
    }
    this.snapshots.push(...replies[0].snapshots);
    this.diverged = replies.some((reply) => reply.diverged);
  }
}
