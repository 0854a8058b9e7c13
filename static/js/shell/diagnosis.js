// Asks which usual mistake explains a wrong answer. The verdict never waits for it.

import { post } from "../core/api.js";
import { same } from "../core/arrays.js";
import { store } from "../core/store.js";
import { mistakesRequest, wrongAnswer } from "../model/mistakes.js";
import { showingOf } from "../model/showing.js";
import { report, whileBusy } from "../ui/alert.js";

/** @import { Mistakes, MistakesRequest } from "../core/wire.js" */
/** @import { Showing } from "../model/showing.js" */

/** @type {{ about: unknown[], request: AbortController, found?: Mistakes } | undefined} */
let asked;

/**
 * What is known so far. It must be called for each drawing, so that no reply outlives its answer or its layer.
 * @param {Showing} showing
 */
export function mistakesIn(showing) {
  const answer = wrongAnswer(showing);
  const about = [answer?.values, answer?.map, answer?.cell, showing.state.loaded, showing.frame.output?.maps];
  if (answer && same(asked?.about, about)) return asked?.found;
  asked?.request.abort();
  asked = undefined;
  const request = mistakesRequest(showing);
  if (!request) return undefined;
  asked = { about, request: new AbortController() };
  const question = asked;
  whileBusy(() => ask(question, request));
  return undefined;
}

function askAgain() {
  asked = undefined;
  store.set({});
}

/**
 * @param {NonNullable<typeof asked>} question
 * @param {MistakesRequest} request
 */
async function ask(question, request) {
  try {
    question.found = await post("mistakes", request, question.request.signal);
    store.set({});
  } catch (problem) {
    // A guess has its verdict, and a class should not be interrupted for the rest.
    if (showingOf(store.state)?.marking) report(problem, askAgain);
  }
}
