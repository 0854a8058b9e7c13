// Taking the page's scene into the draft.

import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { added, amended, selected } from "../lessons/draft.js";
import { MOST } from "../lessons/format.js";
import { setupOf, stagedBeat } from "../lessons/stops.js";
import { button, enabledWhen, live, shownWhen } from "../ui/controls/controls.js";
import { div, el, setText } from "../ui/dom.js";
import { hasChanged, rehearsal, rehearse } from "./rehearsal.js";
import { leftOut, linkFor, restaged } from "./staging.js";
import { writer } from "./writer.js";

/** The results are hidden only for as long as a question is being written. */
const sceneNow = () => ({ ...store.state, ...(rehearsal.face.isAsking && { asking: false }) });

export const hasRoom = () => writer.draft.file.stops.length < MOST.stops;

/** The new stop shows what is on the screen, so it takes over the parts of a stop that is still staged. */
function addScene() {
  const { show, hide, spot, grow } = stagedBeat(store.state) ?? {};
  const stop = { link: linkFor(sceneNow()), show, hide, spot, grow, say: "" };
  if (JSON.stringify(stop) === JSON.stringify(selected(writer.draft))) return; // a second tap
  writer.edit(added(writer.draft, stop), { news: leftOut(store.state) });
  rehearse({}, true);
}

function useScene() {
  const [stop, { beat, face }] = [selected(writer.draft), rehearsal];
  if (!stop || !beat) return;
  const keys =
    face.isAsking && stop.ask?.link
      ? { ask: { ...stop.ask, link: linkFor(store.state) } }
      : restaged(stop, setupOf(beat, null), sceneNow());
  writer.edit(amended(writer.draft, keys), { news: leftOut(store.state) });
  rehearse(face, true);
}

/** @param {() => unknown} then */
export const addButton = (then) =>
  enabledWhen(
    button(t("authoring.add"), () => [addScene(), then()], { class: "add" }),
    hasRoom,
  );

/** Shown while the page has strayed from the selected stop. */
export function sceneOffer() {
  const words = el("p");
  live(words, () => setText(words, t("authoring.changed", { number: writer.draft.at + 1 })));
  const use = shownWhen(button(t("authoring.use"), useScene), hasChanged);
  const back = button(t("authoring.return"), () => rehearse(rehearsal.face, true));
  return shownWhen(div("strayed", words, use, back), (state) => hasChanged() || (rehearsal.beat && !state.rehearsed));
}
