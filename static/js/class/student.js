// Being in a class: listening to the server, following the projector and sending answers.

import { hasCode, isUnreached, Problem } from "../core/problem.js";
import { only, PAGE_FIELDS } from "../core/state.js";
import { store } from "../core/store.js";
import { linkOf } from "../lessons/stops.js";
import { report } from "../ui/alert.js";
import { afterEditing, onLeaving, putAside, workOf } from "./belongings.js";
import { Errand } from "./errand.js";
import { borrowLesson, scenePart, stateAt, traceFor } from "./mirror.js";
import { forgetDigit, resendDigit } from "./own-digit.js";
import { act, look } from "./routes.js";
import { answered, answerTo, heard, isOpen, judged } from "./seat.js";
import { keepLoan, keepTicket } from "./ticket.js";

/** @import { Patch, State } from "../core/state.js" */
/** @import { Projected } from "../core/wire.js" */
/** @import { ClassQuestion } from "./questions.js" */
/** @import { Seat } from "./seat.js" */

const POLL_MS = 1000;
const [POLL_PATIENCE_MS, SCENE_PATIENCE_MS] = [4000, 15_000];
/** A server that has not known the class for this long is not just restarting. */
const MOST_UNKNOWN_POLLS = 3600;

/** @param {unknown} problem */
const isCalledOff = (problem) => problem instanceof DOMException && problem.name === "AbortError";

export class Student {
  #listening = new Errand((signal) => this.#listen(signal), POLL_MS, POLL_PATIENCE_MS);
  #following = new Errand((signal) => this.#follow(signal), POLL_MS, SCENE_PATIENCE_MS);
  #presence = new AbortController();
  /** @type {Partial<Pick<Projected, "sitting" | "version" | "lesson_version">>} */
  #known = {};
  /** @type {{ link: string, question: ClassQuestion | null, state?: State } | undefined} */
  #projected;
  /**
   * The projection that is on the screen, or that cannot be shown.
   * @type {object | undefined}
   */
  #done;
  /** A lesson that has come, and is still to be read. */
  #lesson = "";
  #unknownPolls = 0;
  #putAside;
  /** Undo's nearest state, when the page last followed. Only the student's own edits change it. */
  #undoHead = store.remembered[0];

  /** @param {State} own What the student was doing before. */
  constructor(own) {
    this.#putAside = putAside(own);
  }

  get #seat() {
    return /** @type {Seat} */ (store.state.seat);
  }

  get #isFollowing() {
    return !this.hasLeft && this.#seat.isFollowing;
  }

  /** The scene of the question that the class is answering. */
  get asked() {
    return isOpen(this.#projected?.question ?? null) ? this.#projected?.state : undefined;
  }

  get hasLeft() {
    return this.#presence.signal.aborted;
  }

  /** @param {Partial<Seat>} change Most polls bring none, and must not cost a drawing. */
  #change(change) {
    const seat = { ...this.#seat, ...change };
    if (this.hasLeft || JSON.stringify(seat) === JSON.stringify(this.#seat)) return;
    store.set({ seat, ...(seat.isFollowing && judged(seat)) });
  }

  /** It resolves once the projector's scene has been shown, or tried for. */
  async start() {
    const { signal } = this.#presence;
    const wake = () => document.hidden || [this.#listening.restart(), this.#following.restart()];
    for (const event of ["online", "visibilitychange"]) addEventListener(event, wake, { signal });
    if (!this.#projected) await this.#listen(AbortSignal.timeout(POLL_PATIENCE_MS));
    await this.#follow(AbortSignal.timeout(SCENE_PATIENCE_MS));
    this.#listening.run();
    this.#following.run();
  }

  /** The ticket for a reload. */
  remember() {
    const { code, isFollowing, answer, shown } = this.#seat;
    keepTicket({
      code,
      isFollowing,
      answer,
      shown,
      own: linkOf({ ...workOf(this.#belongings), ...only(store.state, PAGE_FIELDS) }),
    });
  }

  /** @param {Projected} news */
  hear({ sitting, version, lesson_version, link, question, lesson, answer }) {
    if (this.#known.sitting !== sitting) resendDigit(this.#seat, sitting);
    this.#known = { sitting, version, lesson_version };
    this.#unknownPolls = 0;
    this.#lesson = lesson ?? this.#lesson;
    if (link !== undefined || lesson) {
      const asked = question === undefined ? this.#seat.question : /** @type {ClassQuestion | null} */ (question);
      this.#projected = { link: link ?? this.#projected?.link ?? "", question: asked };
    }
    const trouble = this.#seat.trouble === "stuck" ? "stuck" : null;
    this.#change({ trouble, ...heard(this.#seat, this.#projected?.question ?? null, answer ?? null) });
    this.#following.hurry();
  }

  get #unsent() {
    const answer = answerTo(this.#seat, this.#seat.question);
    return answer?.isPending && isOpen(this.#seat.question) ? answer : null;
  }

  /** @param {AbortSignal} signal */
  async #listen(signal) {
    const { code, who } = this.#seat;
    const { version, lesson_version } = this.#known;
    try {
      await this.#sendAnswer(signal);
      const news = await look(code, { who, version, lesson_version }, signal);
      if (!this.hasLeft) this.hear(news);
    } catch (problem) {
      if (!this.hasLeft && !isCalledOff(problem)) this.#miss(problem);
    }
  }

  /**
   * The poll that follows tells whether it was counted.
   * @param {AbortSignal} signal
   */
  async #sendAnswer(signal) {
    const [{ code, who, question }, answer] = [this.#seat, this.#unsent];
    if (!answer) return;
    const value = question?.choices ? { choice: answer.value } : { number: answer.value };
    try {
      await act(code, "answer", { who, question: answer.question, ...value }, signal);
    } catch (problem) {
      if (!hasCode(problem, "question_closed")) throw problem;
    }
  }

  /** @param {unknown} problem */
  #miss(problem) {
    if (hasCode(problem, "no_class")) this.#unknownPolls++;
    if (hasCode(problem, "class_ended") || this.#unknownPolls > MOST_UNKNOWN_POLLS) {
      this.leave();
      return report(new Problem("class_ended"));
    }
    if (hasCode(problem, "upgraded")) {
      this.#listening.stop();
      report(problem);
    }
    this.#change({ trouble: hasCode(problem, "class_full") ? "full" : "reconnecting" });
  }

  /**
   * Shows the latest projection. Any that came and went while the last one loaded are skipped. A student who is on
   * their own only has its question read.
   * @param {AbortSignal} signal
   */
  async #follow(signal) {
    const [projected, lesson] = [this.#projected, this.#lesson];
    if (this.hasLeft || !projected || projected === this.#done) return;
    if (!this.#isFollowing && !isOpen(projected.question)) return;
    try {
      if (lesson) await borrowLesson(lesson);
      if (lesson === this.#lesson) this.#lesson = "";
      projected.state = await stateAt(projected.link);
      const loaded = this.#isFollowing && (await traceFor(projected.state, signal));
      if (loaded && this.#isFollowing) this.#show({ ...projected.state, loaded }, projected.question);
    } catch (problem) {
      if (signal.aborted || isUnreached(problem)) return;
      if (!(problem instanceof Problem)) throw problem;
      this.#change({ trouble: "stuck", shown: null });
    }
    this.#done = projected;
  }

  /**
   * @param {State} state
   * @param {ClassQuestion | null} shown
   */
  #show(state, shown) {
    const seat = { ...this.#seat, shown, trouble: this.#seat.trouble === "stuck" ? null : this.#seat.trouble };
    const patch = { ...scenePart(state), ...judged(seat), seat, loaded: state.loaded, playing: false, hover: null };
    this.#replaceScene(patch);
  }

  /**
   * Undo brings back what the student tried out. The lecturer's steps are not theirs to take back.
   * @param {Patch} patch
   */
  #replaceScene(patch) {
    if (this.#hasEdited) store.edit(patch);
    else store.set(patch);
    this.#undoHead = store.remembered[0];
  }

  /** Back to the projector's scene. */
  rejoin() {
    [this.#putAside, this.#done] = [this.#belongings, undefined];
    store.set({
      seat: { ...this.#seat, isFollowing: true, isCalledBack: false, shown: null },
      playing: false,
      drawer: false,
    });
    this.#following.hurry();
  }

  /** @param {number} value */
  answer(value) {
    this.#change(answered(this.#seat, value));
    this.#listening.hurry();
  }

  get #hasEdited() {
    return store.remembered[0] !== this.#undoHead;
  }

  get #belongings() {
    return this.#hasEdited && !this.#seat.isFollowing ? afterEditing(this.#putAside, store.state) : this.#putAside;
  }

  leave() {
    const patch = { ...scenePart(onLeaving(this.#belongings, store.state)), seat: null, playing: false };
    this.#presence.abort();
    this.#listening.stop();
    this.#following.stop();
    keepTicket(null);
    keepLoan(null);
    forgetDigit();
    this.#replaceScene(patch);
  }
}
