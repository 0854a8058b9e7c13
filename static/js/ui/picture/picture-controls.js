// Choosing a picture, and choosing how it becomes a grid.

import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { withNumbers } from "../../model/picture.js";
import { attempt } from "../alert.js";
import {
  button,
  labelled,
  live,
  mainControl,
  numberField,
  section,
  segments,
  shownWhen,
} from "../controls/controls.js";
import { menu } from "../controls/menu.js";
import { byId, div, el, setAttribute } from "../dom.js";
import { numbersButton } from "../numbers/button.js";
import { sourceUrl } from "./picture-url.js";
import { reread, showInput } from "./upload.js";

/** @import { State } from "../../core/state.js" */

const SIZES = [8, 14, 28, LIMITS.SIDE];
const MODES = ["digit", "grey", "colour"];

export const uploadButton = () => mainControl(button(t("upload"), () => byId("file").click(), { class: "primary" }));

export const cameraButton = () =>
  button(t("camera"), () => attempt(async () => (await import("./camera.js")).openCamera()));

export const samplesMenu = () =>
  menu(
    () => t("examples"),
    async () => (await import("./samples.js")).sampleChoices(),
    "sections",
  );

export const pictureButtons = () =>
  div(
    "row",
    uploadButton(),
    mainControl(button(t("draw"), () => attempt(async () => (await import("./pad.js")).openPad()))),
    numbersButton(),
    samplesMenu(),
  );

/** @param {State} state */
const sideOf = (state) => state.picture[0].length;

/** @param {Parameters<typeof reread>[0]} change */
const readAs = (change) => attempt(() => reread(change));

const sizeChoice = () =>
  segments(
    SIZES.map((size) => [size, String(size)]),
    sideOf,
    (size) => readAs({ size }),
  );

const modeChoice = () =>
  segments(
    MODES.map((mode) => [mode, t(`mode.${mode}`)]),
    (state) => state.mode,
    (mode) => readAs({ mode }),
  );

const backToPicture = () =>
  shownWhen(
    button(t("backToPicture"), () => showInput((state) => withNumbers(state, null))),
    (state) => state.numbers,
  );

/** For an upload or a colour picture: how it looks, and one-click ways to read it again. */
export function originalBar() {
  const original = el("img", { alt: t("original") });
  const bar = div("row original-bar", original, labelled(t("grid"), sizeChoice()), modeChoice());
  /** @type {unknown} */
  let pictured;
  return live(bar, (state) => {
    const source = state.original?.copy ?? (state.picture.length === 3 && state.picture);
    setAttribute(bar, "hidden", !source || state.numbers !== null);
    if (source && source !== pictured)
      original.src = typeof source === "string" ? source : sourceUrl({ grids: source, top: state.top });
    pictured = source;
  });
}

/** For the More menu. Numbers are used as they are, so they have none of these settings. */
export function pictureSection() {
  const bounds = { least: 1, most: LIMITS.SIDE, whole: true };
  const tops = segments(
    [16, 255].map((top) => [top, `0–${top}`]),
    (state) => state.top,
    (top) => readAs({ top }),
  );
  const settings = [
    labelled(
      t("grid"),
      sizeChoice(),
      numberField(t("grid"), bounds, sideOf, (size) => reread({ size })),
    ),
    labelled(t("mode"), modeChoice()),
    labelled(t("values"), tops),
  ];
  return section(
    t("more.picture"),
    ...settings.map((setting) => shownWhen(setting, (state) => !state.numbers)),
    div("row", backToPicture(), cameraButton()),
  );
}
