// Choosing a picture, and choosing how it becomes a grid.

import { byId, div, el, setAttribute } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { LIMITS } from "../core/limits.js";
import { modeOf, originalOf, pictureUrl } from "../core/picture.js";
import { attempt, loaded } from "./alert.js";
import { button, labelled, live, segments } from "./controls.js";
import { menu } from "./menu.js";

/** @import { State } from "../core/state.js" */

const SIZES = [8, 14, 28, LIMITS.SIDE];
const MODES = ["digit", "grey", "colour"];

export const uploadButton = () => button(t("upload"), () => byId("file").click(), { class: "primary" });

export const samplesMenu = () =>
  menu(
    () => t("samples"),
    async () => (await loaded(import("./samples.js"))).sampleChoices(),
    "sections",
  );

export const pictureButtons = () =>
  div(
    "row",
    uploadButton(),
    button(t("draw"), () => attempt(async () => (await loaded(import("./pad.js"))).openPad())),
    samplesMenu(),
  );

/** @param {State} state */
export const sideOf = (state) => state.x[0].length;

/** @param {{ size?: number, mode?: string }} change */
const change = (change) => attempt(async () => (await loaded(import("./upload.js"))).reread(change));

export const sizeChoice = () =>
  segments(
    SIZES.map((size) => [size, String(size)]),
    sideOf,
    (size) => change({ size }),
  );

export const modeChoice = () =>
  segments(
    MODES.map((mode) => [mode, t(`mode.${mode}`)]),
    modeOf,
    (mode) => change({ mode }),
  );

/** For an upload or a colour picture: how it looks, and one-click ways to read it again. */
export function originalBar() {
  const original = el("img", { alt: t("original") });
  const bar = div("row original-bar", original, labelled(t("grid"), sizeChoice()), modeChoice());
  /** @type {unknown} */
  let pictured;
  return live(bar, (state) => {
    if (state.x === pictured) return;
    pictured = state.x;
    const source = originalOf(state)?.copy ?? (state.x.length === 3 && pictureUrl(state.x, state.top));
    setAttribute(bar, "hidden", !source);
    setAttribute(original, "src", source);
  });
}
