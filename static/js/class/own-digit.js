// A student's digit: the one that they brought into the page, and the one that they sent to the class.

import { hasCode } from "../core/problem.js";
import { store } from "../core/store.js";
import { Keepsake } from "./keepsake.js";
import { pause, persist } from "./persisting.js";
import { act } from "./routes.js";

/** @import { Original } from "../core/state.js" */
/** @import { Matrix } from "../types.js" */

/** @typedef {{ code: string, who: string }} Sender */

/** After a restart, a whole class has a digit to send again. */
const RESENDING_MS = 3000;

/** @type {{ original: Original | null, x?: Matrix }} */
let brought = { original: null };
/** @type {AbortController | undefined} */
let sending;

/**
 * Once it has arrived, with the `sitting` of the server that took it.
 * @type {Keepsake<{ x: Matrix, sitting?: string }>}
 */
export const sentDigit = new Keepsake("tanoji.sent-digit");

/** Only an upload or a drawing on this device has a file behind it. The lecturer's picture comes as a link's grid. */
function noteBrought() {
  const { original, digit } = store.state.kept ?? store.state;
  if (original && !original.given && original !== brought.original) brought = { original, x: digit?.[0] };
}

export function watchOwnPicture() {
  noteBrought();
  store.subscribe(noteBrought);
}

export const broughtDigit = () => brought.x;

/**
 * It goes on trying after the dialog has closed, until a newer digit takes its place.
 * @param {Sender} sender
 * @param {Matrix} x
 * @param {() => void} [onWaiting]
 */
export async function deliver({ code, who }, x, onWaiting) {
  sending?.abort();
  sending = new AbortController();
  const { signal } = sending;
  sentDigit.set(code, { x });
  try {
    const { sitting } = await persist(() => act(code, "digit", { who, x }, signal), signal, onWaiting);
    sentDigit.set(code, { x, sitting });
  } catch (problem) {
    if (hasCode(problem, "class_ended")) forgetDigit();
    throw problem;
  } finally {
    if (!signal.aborted) sending = undefined;
  }
}

export function forgetDigit() {
  sending?.abort();
  sending = undefined;
  sentDigit.forget();
}

/**
 * For a server that has restarted. The student asked for nothing, so a refusal shows only as a digit still to send.
 * @param {Sender} sender
 * @param {string} sitting
 */
export async function resendDigit(sender, sitting) {
  await pause(RESENDING_MS * Math.random());
  const sent = sentDigit.get(sender.code);
  if (sent && sent.sitting !== sitting && !sending) await Promise.allSettled([deliver(sender, sent.x)]);
}
