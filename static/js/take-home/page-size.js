// How large a saved file may be, and what gives way if it is larger.

/** @import { Recording } from "./recording.js" */

export const MEGABYTE = 1_000_000;
const MOST_MEGABYTES = { scene: 1, lesson: 5 };

/** @param {Recording} recording */
function withoutSpare(recording) {
  const needed = Object.entries(recording.replies).filter(([key]) => !recording.spare.includes(key));
  return { ...recording, replies: Object.fromEntries(needed), spare: [] };
}

/**
 * The whole page, or else one without the other filters. That may still be too large.
 * @template {{ size: number }} Page
 * @param {Recording} recording
 * @param {(recording: Recording) => Promise<Page>} pageOf
 */
export async function pageWithinLimit(recording, pageOf) {
  const most = MOST_MEGABYTES[recording.lesson ? "lesson" : "scene"];
  const isOver = (/** @type {Page} */ { size }) => size > most * MEGABYTE;
  const whole = await pageOf(recording);
  const page = isOver(whole) && recording.spare.length ? await pageOf(withoutSpare(recording)) : whole;
  return { page, most, isCut: page !== whole, isTooLarge: isOver(page) };
}
