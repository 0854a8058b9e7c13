// The way into the lesson editor, which is loaded only for those who ask.

import { lastPlace } from "../authoring/place.js";
import { store } from "../core/store.js";
import { IS_EMBEDDED, IS_SAVED } from "../core/surroundings.js";
import { attempt, whileBusy } from "../ui/alert.js";

const editor = () => import("../authoring/editor.js");

export const writeLesson = () => attempt(async () => (await editor()).openEditor());

/** After a reload the editor comes back, once there is a scene for it to stand beside. */
export function resumeWriting() {
  let place = IS_SAVED || IS_EMBEDDED ? null : lastPlace();
  store.subscribe(() => {
    if (!place || !store.state.loaded) return;
    const reached = place;
    place = null;
    whileBusy(async () => (await editor()).openEditor(reached));
  });
}
