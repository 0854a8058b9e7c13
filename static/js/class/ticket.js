// What a phone keeps of a class. Without storage, it lasts until the page is closed.

import { browserStorage, tabStorage } from "../core/storage.js";

/** @import { Seat } from "./seat.js" */

/**
 * @typedef {Pick<Seat, "code" | "isFollowing" | "answer" | "shown"> & { own: string }} Ticket `own` links to the
 *   student's work.
 */

const [TICKET, LOAN, WHO] = ["tanoji-seat", "tanoji-lent-lesson", "tanoji-phone"];

/**
 * This tab's, so that a reload stays in the class.
 * @returns {Ticket | null}
 */
export const lastTicket = () => tabStorage.get(TICKET);

/** @param {Ticket | null} ticket */
export const keepTicket = (ticket) => tabStorage.set(TICKET, ticket);

/** The lecturer's own lesson. It may be too large to keep, so it is not part of the ticket. */
export const lastLoan = () => tabStorage.text(LOAN);

/** @param {string | null} text */
export const keepLoan = (text) => tabStorage.setText(LOAN, text);

let unstored = "";

/** A random text that every tab shares, so that the phone counts once. */
export function whoAmI() {
  unstored ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
  const who = browserStorage.text(WHO) ?? unstored;
  browserStorage.setText(WHO, who);
  return who;
}
