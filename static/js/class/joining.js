// Taking a seat in a class, by its code or again after a reload.

import { t } from "../core/i18n.js";
import { Problem } from "../core/problem.js";
import { store } from "../core/store.js";
import { attempt } from "../ui/alert.js";
import { openDialog } from "../ui/controls/dialog.js";
import { el } from "../ui/dom.js";
import { answerSheet } from "./answer-sheet.js";
import { stateAt } from "./mirror.js";
import { look } from "./routes.js";
import { codeOf, seated } from "./seat.js";
import { seatBar } from "./seat-bar.js";
import { Student } from "./student.js";
import { whoAmI } from "./ticket.js";

export { classCaption } from "./answer-sheet.js";
export { borrowLesson } from "./mirror.js";

/** @import { State } from "../core/state.js" */
/** @import { Showing } from "../model/showing.js" */
/** @import { Ticket } from "./ticket.js" */

const LONGEST_CODE = 40;

/** @type {Student | undefined} */
let student;
/** @type {HTMLElement | undefined} */
let bar;
let seen = store.state;

const { settle } = store;
store.settle = (next, before) => settle(seated(next, before, student?.asked), before);

store.subscribe(() => {
  const [before, { seat, lang, loaded }] = [seen, store.state];
  seen = store.state;
  if (seat?.isCalledBack) queueMicrotask(() => student?.rejoin());
  if (seat && (seat !== before.seat || lang !== before.lang || loaded !== before.loaded)) student?.remember();
  if (seat?.code === before.seat?.code && lang === before.lang) return;
  bar?.remove();
  bar = seat && student ? document.body.appendChild(seatBar(student, seat)) : undefined;
  dispatchEvent(new Event("resize")); // the board has more room, or less
});

/**
 * @param {Omit<Ticket, "own">} ticket
 * @param {State} own
 */
function sitDown({ code, isFollowing, answer, shown = null }, own) {
  student = new Student(own);
  const seat = { code, who: whoAmI(), isFollowing, answer, trouble: null, question: null, shown };
  store.set({ seat, isNewcomer: false, playing: false });
  return student;
}

/** @param {string} typed */
export async function join(typed) {
  const code = codeOf(typed);
  if (!code || code.length > LONGEST_CODE) throw new Problem("no_class");
  const news = await look(code, { who: whoAmI() });
  if (store.state.seat?.code === code) return student?.rejoin();
  if (store.state.seat) student?.leave();
  const joined = sitDown({ code, isFollowing: true, answer: null, shown: null }, store.state);
  joined.hear(news);
  await joined.start();
}

/**
 * The server may be restarting, so a refusal is no reason to give the seat up.
 * @param {Ticket} ticket
 */
export async function resume(ticket) {
  const own = ticket.isFollowing ? store.state : await stateAt(ticket.own).catch(() => store.state);
  // A phone that follows gets its question again with the projector's scene.
  await sitDown(ticket.isFollowing ? { ...ticket, shown: null } : ticket, own).start();
}

/** @param {Showing} showing */
export const classReplies = (showing) => answerSheet(showing, (value) => student?.answer(value));

export function askForCode() {
  const field = el("input", { type: "text", autocapitalize: "characters", autocomplete: "off", autocorrect: "off" });
  field.spellcheck = false;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(() => join(field.value).then(() => dialog.close()));
  };
  const label = el("label", {}, t("seat.join.code"), field);
  const form = el(
    "form",
    { class: "join-class", onsubmit },
    label,
    el("button", { class: "primary" }, t("seat.join.go")),
  );
  const dialog = openDialog(t("seat.join.title"), form);
  field.focus();
}
