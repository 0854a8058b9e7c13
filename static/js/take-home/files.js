// The files that a scene can be saved as.

import { send } from "../core/api.js";
import { t } from "../core/i18n.js";
import { LIMITS } from "../core/limits.js";
import { store } from "../core/store.js";
import { showingOf } from "../model/showing.js";
import { button } from "../ui/controls/controls.js";
import { untilClosed } from "../ui/controls/dialog.js";
import { div, el } from "../ui/dom.js";
import { openBlankTable } from "./blank-table.js";
import { download } from "./download.js";
import { recordGif } from "./gif.js";
import { makeIn, note, outcomePlace } from "./outcome.js";
import { savePage } from "./save-html.js";
import { asPng, capture, scaleFor } from "./snapshot.js";
import { openWorksheet } from "./worksheet.js";

/** @import { Making } from "./outcome.js" */

const SLIDE_WIDTH = 2560;

/**
 * @param {Blob} contents
 * @param {string} extension
 * @param {string[]} remarks
 */
function save(contents, extension, ...remarks) {
  const name = `tanoji_${store.state.view}.${extension}`;
  download(contents, name);
  return [note(t("home.saved", { name }), ...remarks)];
}

async function saveSlide() {
  const captured = await capture();
  return save(await asPng(captured, scaleFor([captured], SLIDE_WIDTH, SLIDE_WIDTH)), "png");
}

/**
 * @param {number} count Of steps.
 * @param {HTMLProgressElement} progress
 */
async function saveGif(count, progress) {
  const [gif, most] = [await recordGif(count, progress), LIMITS.GIF_FRAMES];
  return gif ? save(gif, "gif", ...(count > most ? [t("home.sampled", { count, most })] : [])) : [];
}

/** @returns {Record<string, Making | undefined>} By the last word of each one's label. */
function filesOnOffer() {
  const showing = showingOf(store.state);
  const [{ layer, pytorch, blanks } = {}, count] = [showing?.frame, showing?.timeline.count ?? 1];
  /** @type {Making} */
  const worksheet = async (progress) => {
    if (layer) await openWorksheet(layer(), untilClosed(progress));
    else if (blanks) openBlankTable(blanks());
    return [];
  };
  return {
    png: saveSlide,
    gif: (progress) => saveGif(count, progress),
    script: layer && (async (progress) => save(await send("script", layer(), untilClosed(progress)), "py")),
    pytorch: pytorch ? async () => save(new Blob([pytorch], { type: "text/x-python" }), "py") : undefined,
    worksheet: (layer ?? blanks) && worksheet,
  };
}

export function takeHomeSection() {
  const place = outcomePlace();
  const files = Object.entries(filesOnOffer()).map(
    ([name, make]) => make && button(t(`home.${name}`), () => makeIn(place, make)),
  );
  const label = t(store.state.lesson ? "html.lesson" : "html.scene");
  const page = button(label, () => makeIn(place, savePage), { class: "wide", "data-testid": "save-html" });
  return el("section", {}, el("h3", {}, t("home")), div("home", ...files, page), place);
}
