// The lecturer's line to the server. One request is under way at a time, and only the latest scene is ever sent.

import { LIMITS } from "../core/limits.js";
import { hasCode, Problem } from "../core/problem.js";
import { removals } from "./chair.js";
import { pause } from "./persisting.js";
import { takeTally } from "./register.js";
import { act, steer } from "./routes.js";

/** @import { ClassQuestion } from "./questions.js" */
/** @import { Chair } from "./chair.js" */

/** @typedef {{ link: string, lesson?: string, question: ClassQuestion | null }} Projection */

const POLL_MS = 1000;
/** Phones look once a second, so more scenes than this would never be seen. */
const LEAST_GAP_MS = 200;
const [TALLY_PATIENCE_MS, STEERING_PATIENCE_MS] = [3000, 10_000];

export class Helm {
  phones = 0;
  digits = 0;
  /**
   * Why the last exchange failed.
   * @type {Problem | undefined}
   */
  trouble;
  /** @type {Projection | undefined} */
  #wanted;
  /**
   * What the server is known to have.
   * @type {Projection | undefined}
   */
  #sent;
  #sitting = "";
  /**
   * Questions that may have answers which are not counted yet.
   * @type {Set<string>}
   */
  #uncounted;
  #wake = () => {};

  /** @param {Chair} chair */
  constructor(chair) {
    this.chair = chair;
    this.#uncounted = new Set(chair.asked.slice(-1).map(({ id }) => id));
  }

  /** @param {string} [id] */
  asked = (id) => this.chair.asked.find((asked) => asked.id === id);

  /**
   * Whether no answer can have come since its counts were read.
   * @param {string} id
   */
  isCounted = (id) => !this.#uncounted.has(id);

  /** @param {Projection} projection */
  project(projection) {
    const { link, lesson, question } = projection;
    const before = this.#wanted;
    const isSameQuestion = question?.id === before?.question?.id && question?.revealed === before?.question?.revealed;
    if (link === before?.link && lesson === before.lesson && isSameQuestion) return;
    if (question?.revealed && !before) this.#uncounted.add(question.id); // a reload may have come before its count
    this.#wanted = projection;
    this.#wake();
  }

  /**
   * @param {() => void} tell Called after every exchange.
   * @param {AbortSignal} signal
   */
  async run(tell, signal) {
    while (!signal.aborted) {
      await this.exchange();
      if (signal.aborted) return;
      tell();
      const gap = pause(this.trouble ? POLL_MS : LEAST_GAP_MS);
      if (this.#sent === this.#wanted) {
        await Promise.race([pause(POLL_MS), new Promise((done) => (this.#wake = () => done(null)))]);
      }
      await gap;
    }
  }

  /** Sends what has changed, and reads the counts. */
  async exchange() {
    try {
      if (this.#wanted && this.#wanted !== this.#sent) await this.#steer(this.#wanted);
      await this.#count();
      this.trouble = undefined;
    } catch (problem) {
      if (!(problem instanceof Problem || problem instanceof DOMException)) throw problem;
      this.#sent = undefined; // the server may have restarted
      if (!hasCode(problem, "no_class")) this.trouble = problem instanceof Problem ? problem : new Problem("stalled");
    }
  }

  /** @param {Projection} projection */
  async #steer(projection) {
    const { code, key } = this.chair;
    const { link, question } = projection;
    const lesson = projection.lesson === this.#sent?.lesson ? undefined : projection.lesson;
    // The clock keeps the turn rising even if a reload came before the last one was stored.
    this.chair.turn = Math.max(this.chair.turn + 1, Date.now());
    if (question && !question.revealed) this.#uncounted.add(question.id);
    const steering = { key, link, question, lesson, turn: this.chair.turn };
    const { sitting } = await steer(code, steering, AbortSignal.timeout(STEERING_PATIENCE_MS));
    const lacksLesson = sitting !== this.#sitting && lesson !== projection.lesson;
    this.#sitting = sitting;
    this.#sent = lacksLesson ? undefined : projection;
  }

  async #count() {
    const { code, key } = this.chair;
    const isOpen = (/** @type {string} */ id) =>
      [this.#sent, this.#wanted].some((projection) => projection?.question?.id === id && !projection.question.revealed);
    const removed = removals.get(code)?.slice(-LIMITS.CLASS_PHONES);
    for (const question of this.#uncounted.size ? [...this.#uncounted] : [undefined]) {
      const tally = await act(code, "tally", { key, question, removed }, AbortSignal.timeout(TALLY_PATIENCE_MS));
      [this.phones, this.digits] = [tally.phones, tally.digits];
      if (tally.sitting !== this.#sitting) this.#sent = undefined;
      const asked = this.asked(question);
      if (asked) takeTally(asked, tally);
      if (question && this.#sent && !isOpen(question)) this.#uncounted.delete(question);
    }
    // Stepping on in Ask mode opens a question at every step.
    this.chair.asked = this.chair.asked.filter(
      ({ id, tally, question }) =>
        tally.answered || "choices" in question || !this.isCounted(id) || id === this.#wanted?.question?.id,
    );
  }
}
