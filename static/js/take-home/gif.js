// The whole sweep as an animated GIF: the page photographs each step, and the server joins them.

import { send } from "../core/api.js";
import { times } from "../core/arrays.js";
import { LIMITS } from "../core/limits.js";
import { Problem } from "../core/problem.js";
import { store } from "../core/store.js";
import { isLoaded } from "../model/showing.js";
import { untilClosed } from "../ui/controls/dialog.js";
import { asPng, capture, scaleFor } from "./snapshot.js";

const nextFrame = () => new Promise(requestAnimationFrame);

/**
 * Every step, or as many as a GIF may have, evenly spaced.
 * @param {number} count
 */
function stepsToShow(count) {
  const frames = Math.min(count, LIMITS.GIF_FRAMES);
  return times(frames, (frame) => 1 + Math.round((frame * (count - 1)) / Math.max(frames - 1, 1)));
}

/**
 * @param {number} count Of steps.
 * @param {HTMLProgressElement} progress Taking it off the page cancels the recording.
 */
export async function recordGif(count, progress) {
  const { step, phase, slow, asking, pick } = store.state;
  const steps = stepsToShow(count);
  const captures = [];
  try {
    for (const [frame, shown] of steps.entries()) {
      if (!progress.isConnected) return null;
      progress.value = frame / (2 * steps.length);
      store.set({ step: shown, slow: false, asking: false, pick: null, playing: false });
      do await nextFrame();
      while (!isLoaded(store.state) && !store.state.unanswered);
      if (store.state.unanswered) throw new Problem("offline");
      await nextFrame(); // grids that changed size paint themselves after layout
      captures.push(await capture());
    }
  } finally {
    store.set({ step, phase, slow, asking, pick });
  }
  // The page may change size meanwhile, so the scale is known only now.
  const [scale, form] = [scaleFor(captures, LIMITS.GIF_WIDTH, LIMITS.GIF_HEIGHT), new FormData()];
  for (const [frame, captured] of captures.entries()) {
    if (!progress.isConnected) return null;
    progress.value = (steps.length + frame) / (2 * steps.length);
    form.append("frame", await asPng(captured, scale));
    await nextFrame();
  }
  progress.removeAttribute("value");
  return send("gif", form, untilClosed(progress));
}
