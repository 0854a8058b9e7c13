// Work that a phone does over and over, one round at a time.

import { Problem } from "../core/problem.js";

const LONGEST_PATIENCE_MS = 60_000;

export class Errand {
  #request = new AbortController();
  #endRest = () => {};
  #isDue = false;
  #isOver = false;

  /**
   * @param {(signal: AbortSignal) => Promise<void>} round
   * @param {number} periodMs
   * @param {number} patienceMs It doubles after each round that outlasts it, so that a slow network still gets there.
   */
  constructor(round, periodMs, patienceMs) {
    this.round = round;
    this.periodMs = periodMs;
    this.patienceMs = patienceMs;
  }

  async run() {
    let patience = this.patienceMs;
    while (!this.#isOver) {
      const [request, start] = [new AbortController(), performance.now()];
      [this.#request, this.#isDue] = [request, false];
      const timer = setTimeout(() => request.abort(new Problem("stalled")), patience);
      await this.round(request.signal).catch(reportError);
      clearTimeout(timer);
      patience = request.signal.aborted ? Math.min(2 * patience, LONGEST_PATIENCE_MS) : this.patienceMs;
      if (!this.#isDue) await this.#rest(start + this.periodMs - performance.now());
    }
  }

  /** @param {number} ms */
  #rest(ms) {
    return new Promise((resolve) => {
      this.#endRest = () => resolve(undefined);
      setTimeout(resolve, ms);
    });
  }

  /** The next round begins as soon as this one is done. */
  hurry() {
    this.#isDue = true;
    this.#endRest();
  }

  /** After a sleep, a request that is under way may never be answered. */
  restart() {
    this.#request.abort();
    this.hurry();
  }

  stop() {
    this.#isOver = true;
    this.restart();
  }
}
