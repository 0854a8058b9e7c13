// A class as its lecturer's page runs it.

import { post } from "../core/api.js";
import { hasCode } from "../core/problem.js";
import { store } from "../core/store.js";
import { wrongAnswer } from "../model/mistakes.js";
import { showingOf } from "../model/showing.js";
import { attempt, report } from "../ui/alert.js";
import { byId, el } from "../ui/dom.js";
import { makeBadge } from "./badge.js";
import { barsOf } from "./bars.js";
import { forgetChair, guardChair, isTaken, keepChair } from "./chair.js";
import { askToEnd } from "./closing.js";
import { Helm } from "./helm.js";
import { openInvitation } from "./invitation.js";
import { projectedLesson, projectedLink } from "./projection.js";
import { classQuestion } from "./questions.js";
import { answersTo, commonest, newlyAsked } from "./register.js";
import { openWall } from "./wall.js";

/** @import { ClassQuestion } from "./questions.js" */
/** @import { Asked } from "./register.js" */
/** @import { Chair } from "./chair.js" */

const MISTAKE_PATIENCE_MS = 10_000;

export class Lectern {
  #running = new AbortController();
  #bars = el("section", { id: "class-bars" });
  #barsKey = "";
  /** @type {ClassQuestion | null} */
  #question = null;
  /** @type {{ dialog: HTMLDialogElement, refresh?: () => void } | undefined} */
  #opened;
  #isExplaining = false;
  #helm;
  #badge;

  /** @param {Omit<Chair, "tab">} chair Any other tab that has it stands down. */
  constructor(chair) {
    this.#helm = new Helm({ ...chair, tab: String(Math.random()) });
    this.#badge = makeBadge(this.#helm, () => this.invite());
    keepChair(this.#helm.chair);
    guardChair(this.#helm.chair, () => this.#standDown(), this.#running.signal);
    this.#helm.run(() => this.#hear(), this.#running.signal);
  }

  get isRunning() {
    return !this.#running.signal.aborted;
  }

  invite() {
    const { chair } = this.#helm;
    const instead = (/** @type {() => unknown} */ open) => () => {
      this.#opened?.dialog.close();
      open();
    };
    const wall = instead(() => attempt(async () => openWall({ code: chair.code, key: chair.key })));
    const end = instead(() => (this.#opened = { dialog: askToEnd(chair, () => this.#forget()) }));
    this.#opened = openInvitation(this.#helm, { wall, end });
  }

  /** Called for each drawing, before the board is fitted. A scene is sent only once the projector has it. */
  follow() {
    const [{ state }, helm] = [store, this.#helm];
    const showing = showingOf(state);
    if (showing && !state.held) {
      const question = classQuestion(showing, this.#question);
      if (question && !question.revealed && !helm.asked(question.id))
        helm.chair.asked.push(newlyAsked(question.id, showing));
      // Going back through a lesson passes answers to questions that this class was never asked.
      this.#question = helm.asked(question?.id) ? question : null;
      helm.project({ link: projectedLink(state), lesson: projectedLesson(state), question: this.#question });
    }
    this.#paint();
  }

  /** @returns {boolean} Whether the bars changed, and with them the desk's room. */
  #paint() {
    const [{ lang }, helm] = [store.state, this.#helm];
    const asked = helm.asked(this.#question?.id);
    const revealed = this.#question?.revealed ? asked : undefined;
    if (!this.#badge.element.isConnected) byId("player").append(this.#badge.element);
    this.#badge.show(revealed ? undefined : asked?.tally.answered);
    const isFinal = revealed !== undefined && helm.isCounted(revealed.id);
    const key = revealed ? JSON.stringify([revealed, isFinal, lang]) : "";
    if (key === this.#barsKey) return false;
    this.#barsKey = key;
    this.#bars.replaceChildren(...(revealed ? barsOf(revealed, isFinal, lang) : []));
    if (revealed) byId("desk").after(this.#bars);
    else this.#bars.remove();
    return true;
  }

  #hear() {
    const { chair, trouble } = this.#helm;
    if (isTaken(chair)) return this.#standDown();
    if (hasCode(trouble, "class_ended") || hasCode(trouble, "not_lecturer")) {
      this.#forget();
      return report(trouble);
    }
    keepChair(chair);
    if (hasCode(trouble, "upgraded") && !byId("alert").hasChildNodes()) report(trouble); // which offers Reload
    if (!store.state.loaded) return;
    this.#opened?.refresh?.();
    if (this.#paint()) store.set({});
    const asked = this.#question?.revealed && this.#helm.asked(this.#question.id);
    if (asked && !trouble && !this.#isExplaining) this.#explain(asked);
  }

  /**
   * Finds the mistakes behind the numbers on the screen. One that fails is asked for again after the next tally.
   * @param {Asked} asked
   */
  async #explain(asked) {
    const showing = showingOf(store.state);
    const { layer, output } = showing?.frame ?? {};
    if (!showing || !layer || !output || store.state.held) return;
    const requests = commonest(answersTo(asked, store.state.lang)).map(async ({ number: guess }) => {
      if (guess === undefined || guess in asked.mistakes) return;
      const answer = wrongAnswer({ ...showing, state: { ...showing.state, guess }, marking: undefined });
      if (!answer) return;
      const request = { ...answer, layer: layer(), right: output.maps };
      asked.mistakes[guess] = await post("mistakes", request, AbortSignal.timeout(MISTAKE_PATIENCE_MS));
    });
    this.#isExplaining = true;
    await Promise.allSettled(requests);
    this.#isExplaining = false;
    if (this.isRunning && this.#paint()) store.set({});
  }

  #standDown() {
    this.#running.abort();
    this.#opened?.dialog.close();
    this.#badge.element.remove();
    this.#bars.remove();
    store.set({});
  }

  #forget() {
    this.#standDown();
    forgetChair();
  }
}
