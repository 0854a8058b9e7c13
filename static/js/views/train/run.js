// A training run, fetched a stretch at a time. The server keeps nothing, so each request carries the state.

import { post } from "../../core/api.js";
import { LIMITS } from "../../core/limits.js";

/** @import { Matrix } from "../../types.js" */

export const STRETCH = 40;

/** @typedef {{ accuracy: number, wrong: number[], guesses: number[] }} Exam */
/** @typedef {{ w: Matrix[], b: number[], exam: Exam | null }} Snapshot */
/** @typedef {{ losses: number[], seconds: number[], state?: object }} Lane One layer's progress. */

export class Run {
  /** @type {Snapshot[]} */
  snapshots = [];
  diverged = false;
  #queue = Promise.resolve();

  /** @param {object} settings Those of /api/train. @param {string[]} layers The first is the one watched. */
  constructor(settings, layers) {
    this.settings = settings;
    /** @type {Record<string, Lane>} */
    this.lanes = Object.fromEntries(layers.map((layer) => [layer, { losses: [], seconds: [] }]));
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
    const replies = [];
    for (const [layer, { state }] of Object.entries(this.lanes)) {
      replies.push(await post("train", { ...this.settings, layer, state, steps: STRETCH, watch: !replies.length }));
    }
    for (const [n, lane] of Object.values(this.lanes).entries()) {
      lane.losses.push(...replies[n].losses);
      lane.seconds.push(replies[n].seconds);
      lane.state = replies[n].state;
    }
    this.snapshots.push(...replies[0].snapshots);
    this.diverged = replies.some((reply) => reply.diverged);
  }
}
