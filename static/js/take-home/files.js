// The files that a scene can be saved as.

import { send } from "../core/api.js";
import { t } from "../core/i18n.js";
import { LIMITS } from "../core/limits.js";
import { store } from "../core/store.js";
import { showingOf } from "../model/showing.js";
import { attempt } from "../ui/alert.js";
import { button } from "../ui/controls/controls.js";
import { untilClosed } from "../ui/controls/dialog.js";
import { div, el, setAttribute } from "../ui/dom.js";
import { openBlankTable } from "./blank-table.js";
import { download } from "./download.js";
import { recordGif } from "./gif.js";
import { htmlSection } from "./save-html.js";
import { asPng, capture, scaleFor } from "./snapshot.js";
import { openWorksheet } from "./worksheet.js";

const SLIDE_WIDTH = 2560;

/**
 * @param {Blob} contents
 * @param {string} extension
 */
const save = (contents, extension) => download(contents, `tanoji_${store.state.view}.${extension}`);

async function saveSlide() {
  const captured = await capture();
  save(await asPng(captured, scaleFor([captured], SLIDE_WIDTH, SLIDE_WIDTH)), "png");
}

export function takeHomeSection() {
  const showing = showingOf(store.state);
  const [{ layer, pytorch, blanks } = {}, count] = [showing?.frame, showing?.timeline.count ?? 1];
  const progress = el("progress", { hidden: true, "aria-label": t("home.gif") });
  const record = async () => {
    setAttribute(progress, "hidden", false);
    const gif = await recordGif(count, progress).finally(() => setAttribute(progress, "hidden", true));
    if (gif) save(gif, "gif");
  };
  /** @type {[string, () => Promise<unknown>][]} */
  const actions = [
    ["png", saveSlide],
    ["gif", async () => progress.hidden && record()],
  ];
  if (layer) {
    actions.push(
      ["script", async () => save(await send("script", layer(), untilClosed(progress)), "py")],
      ["worksheet", () => openWorksheet(layer())],
    );
  }
  if (pytorch) actions.push(["pytorch", async () => save(new Blob([pytorch], { type: "text/x-python" }), "py")]);
  if (blanks) actions.push(["worksheet", async () => openBlankTable(blanks())]);
  const frames = { count, most: LIMITS.GIF_FRAMES };
  return el(
    "section",
    {},
    el("h3", {}, t("home")),
    div("home", ...actions.map(([name, action]) => button(t(`home.${name}`), () => attempt(action)))),
    progress,
    el("p", { class: "note" }, t(frames.count > frames.most ? "home.sampled" : "home.frames", frames)),
    htmlSection(),
  );
}
