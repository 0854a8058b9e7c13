// The way into a class for a student. Its code is loaded only for those who join one.

import { lastLoan, lastTicket } from "../class/ticket.js";
import { addressOpened } from "../core/address.js";
import { Problem } from "../core/problem.js";
import { store } from "../core/store.js";
import { IS_SAVED } from "../core/surroundings.js";
import { attempt, whileBusy } from "../ui/alert.js";
import { isHosting } from "./hosting.js";
import { openAddress } from "./navigation.js";

/** @type {typeof import("../class/joining.js") | undefined} */
let joining;

async function load() {
  joining ??= await import("../class/joining.js");
  if (isHosting()) throw new Problem("hosting_here");
  return joining;
}

/** While the page follows a projector: what the class makes of the caption and the replies. */
export const followedClass = () => (store.state.seat?.isFollowing ? joining : undefined);

export const joinClass = () => attempt(async () => (await load()).askForCode());

/** The code leaves the address at once, so that no link that the student shares holds it. */
function takeCode() {
  const pairs = location.hash.slice(1).split("&");
  const rest = pairs.filter((pair) => !pair.startsWith("class="));
  if (IS_SAVED || rest.length === pairs.length) return null;
  const code = new URLSearchParams(pairs.join("&")).get("class");
  history.replaceState(null, "", `#${rest.join("&")}`);
  return code;
}

/**
 * @param {string} code
 * @param {Promise<unknown>} [opening]
 */
const joinAfter = (code, opening) =>
  whileBusy(async () => {
    await opening;
    await attempt(async () => (await load()).join(code));
  });

/** Back, Forward, or a link pasted over this one. A class's link must not take the place of the student's work. */
export function openNewAddress() {
  const code = takeCode();
  if (code === null) return openAddress();
  addressOpened();
  store.set({});
  return joinAfter(code);
}

/** @param {Promise<unknown>} ready Something else that the first drawing needs. */
export function openFirstAddress(ready) {
  const [code, ticket] = [takeCode(), IS_SAVED ? null : lastTicket()];
  if (!ticket) return code === null ? openAddress(ready) : joinAfter(code, openAddress(ready));
  // After a reload the address holds the projector's scene. Any other link is where the student has wandered to,
  // which may be a stop of the lecturer's own lesson.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isFollowing = code !== null || (ticket.isFollowing && visit?.type !== "navigate");
  if (isFollowing) history.replaceState(null, "", ticket.own);
  const loan = !isFollowing && lastLoan();
  return whileBusy(async () => {
    await openAddress(Promise.all([ready, loan && load().then(({ borrowLesson }) => borrowLesson(loan))]));
    await attempt(async () => {
      const { join, resume } = await load();
      await (code === null ? resume({ ...ticket, isFollowing }) : join(code));
    });
  });
}
