// The line under a student's page: how they stand with the class, the way back, and the way out.

import { t } from "../core/i18n.js";
import { button, live } from "../ui/controls/controls.js";
import { el, setAttribute, setText } from "../ui/dom.js";
import { answerTo, isAsked, isOpen } from "./seat.js";
import { sendDigitButton } from "./send-digit.js";

/** @import { Seat } from "./seat.js" */
/** @import { Student } from "./student.js" */

/** @param {Seat} seat */
function statusOf(seat) {
  const { trouble, isFollowing, question } = seat;
  if (trouble && (isFollowing || trouble !== "stuck")) return trouble;
  if (isFollowing) return "following";
  const answer = answerTo(seat, question);
  if (isOpen(question)) return answer ? "wandering" : "asked";
  return answer && !seat.shown?.revealed ? "revealed" : "wandering";
}

/**
 * @param {Student} student
 * @param {Seat} joined
 */
export function seatBar(student, { code, who }) {
  const status = el("p", { role: "status", "data-testid": "class-status" });
  const follow = button("", () => student.rejoin(), { class: "primary", "data-testid": "class-follow" });
  const leave = button(t("seat.leave"), () => student.leave(), { class: "leave", "data-testid": "class-leave" });
  const name = t("seat.bar", { code });
  const parts = [status, follow, el("span", { class: "note" }, name), sendDigitButton({ code, who }), leave];
  const bar = el("section", { id: "seat", "aria-label": name }, ...parts);
  return live(bar, ({ seat }) => {
    if (!seat) return;
    setAttribute(bar, "data-status", statusOf(seat));
    setAttribute(bar, "data-asked", isAsked(seat));
    setText(status, t(`seat.${statusOf(seat)}`));
    setText(follow, t(statusOf(seat) === "asked" ? "seat.answer" : "seat.follow"));
    setAttribute(follow, "hidden", seat.isFollowing);
  });
}
