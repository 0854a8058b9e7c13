// What a phone keeps of a class. Without storage, it lasts until the page is closed.

/** @import { Seat } from "./seat.js" */

/**
 * @typedef {Pick<Seat, "code" | "isFollowing" | "answer"> & { own: string }} Ticket `own` links to the student's work.
 */

const [TICKET, WHO] = ["tanoji-seat", "tanoji-phone"];

/**
 * This tab's, so that a reload stays in the class.
 * @returns {Ticket | null}
 */
export function lastTicket() {
  try {
    return JSON.parse(sessionStorage.getItem(TICKET) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Ticket | null} ticket */
export function keepTicket(ticket) {
  try {
    sessionStorage.setItem(TICKET, JSON.stringify(ticket));
  } catch {}
}

let unstored = "";

/** A random text that every tab shares, so that the phone counts once. */
export function whoAmI() {
  unstored ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    const who = localStorage.getItem(WHO) ?? unstored;
    localStorage.setItem(WHO, who);
    return who;
  } catch {
    return unstored;
  }
}
