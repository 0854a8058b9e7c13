// How a saved page starts: its recording takes the place of the server, and then the page runs as it always does.

import { swapTransport } from "../core/api.js";
import { Problem } from "../core/problem.js";
import { store } from "../core/store.js";
import { adopt, keepOnly } from "../lessons/shelf.js";
import { byId } from "../ui/dom.js";
import { openModel } from "../ui/model-file.js";
import { plainNumbers } from "./plain-numbers.js";
import { keyOf } from "./request-keys.js";

/** @import { Transport } from "../core/api.js" */
/** @import { Mistakes } from "../core/wire.js" */
/** @import { Attempt } from "../model/marking.js" */
/** @import { Recording } from "./recording.js" */

/** @type {Mistakes} */
const NO_DIAGNOSIS = { numbers: [], shape: [] };

/**
 * @param {Recording["replies"]} replies
 * @param {Record<string, string>} files The data files, by their paths inside static/.
 * @returns {Transport}
 */
const replaying =
  (replies, files) =>
  async (path, { body }) => {
    const known = body ? replies[keyOf(path, body, store.state)] : files[path.replace(/^static\/|\?.*/g, "")];
    if (known) return known;
    if (path === "api/mistakes") return JSON.stringify(NO_DIAGNOSIS);
    if (path === "api/numbers") return JSON.stringify(plainNumbers(JSON.parse(String(body)).text ?? ""));
    throw new Problem("not_recorded");
  };

/**
 * Opening a link puts any answer away, so this waits until the scene has come.
 * @param {Attempt} attempt
 */
function handIn(attempt) {
  let isDue = true;
  store.subscribe(() => {
    if (!isDue || !store.state.loaded) return;
    isDue = false;
    queueMicrotask(() => store.set({ attempt }));
  });
}

/** @param {string} id */
const unpacked = (id) => JSON.parse(byId(id).textContent ?? "");

/** templates/start.js calls this before it loads main.js. */
export async function replay() {
  /** @type {Recording} */
  const { replies, lesson, attempt, models } = unpacked("recording");
  swapTransport(replaying(replies, unpacked("data-files")));
  for (const name of models) await openModel([new File([], name)]);
  if (lesson) keepOnly(await adopt(lesson.file, lesson.id));
  if (attempt) handIn(attempt);
}
