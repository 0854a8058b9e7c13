// From a photo to the 28 × 28 grid. Each stage can be switched off, to see what it was good for.

import { matrix } from "../../core/arrays.js";
import { div, el, setAttribute } from "../../core/dom.js";
import { flag } from "../../core/fields.js";
import { sentences, t } from "../../core/i18n.js";
import { originalOf, pictureUrl } from "../../core/picture.js";
import { blobOf, foundNoInk, readPicture, sourceOf } from "../../core/picture-reading.js";
import { DIGIT } from "../../core/state.js";
import { attempt } from "../../ui/alert.js";
import { Bars } from "../../ui/bars.js";
import { line } from "../../ui/board-parts.js";
import { button, enabledWhen, setting, toggle } from "../../ui/controls.js";
import { Grid } from "../../ui/grid.js";
import { pictureButtons } from "../../ui/picture-controls.js";
import { cameraButton } from "../../ui/sections.js";
import { reread } from "../../ui/upload.js";
import { Cropper } from "./cropper.js";
import { DIGIT_GRID, read, showProbabilities, verdictOf } from "./reading.js";

/** @import { Mounted, Scene, With } from "../../types.js" */
/** @import { Reading } from "./reading.js" */

const fields = { digit: DIGIT, ink: flag(true), crop: flag(true), centre: flag(true) };
const SWITCHES = /** @type {const} */ (["ink", "crop", "centre"]);
const STEPS = ["original", ...SWITCHES];

/** @typedef {With<typeof fields>} State */
/** @typedef {{ source: string, stages: Record<string, string>, box?: number[], reading: Reading }} Trace */

/** @returns {Mounted<State, Trace>} */
function mount() {
  const recrop = (/** @type {number[] | undefined} */ crop) => attempt(() => reread({ crop }));
  const cropper = new Cropper(recrop);
  const [ink, crop] = ["ink", "crop"].map(() => el("img", { alt: "" }));
  const centred = new Grid({ name: t("network.centre"), pick: () => {} });
  const pictures = [cropper.element, ink, crop, centred.element];
  const uncrop = enabledWhen(
    button(t("network.uncrop"), () => recrop(undefined)),
    (state) => originalOf(state)?.crop,
  );
  const figures = STEPS.map((name, n) =>
    el(
      "figure",
      { class: "ink-stage", "data-part": name, "data-titled": true },
      el("figcaption", {}, el("strong", {}, t(`network.${name === "ink" ? "found" : name}`))),
      div("ink-picture", pictures[n]),
      n ? toggle(t(`network.${name}.switch`), setting(name)) : uncrop,
    ),
  );
  const bars = new Bars({ part: "softmax" });

  return {
    board: div("board ink", line(...figures), bars.element),
    controls: [div("row", pictureButtons(), cameraButton())],
    more: () => [],

    draw(state, { source, stages, box, reading }, { index }) {
      cropper.show(source, originalOf(state)?.crop, state.crop ? box : undefined);
      setAttribute(ink, "src", stages.ink);
      setAttribute(crop, "src", stages.crop);
      centred.show({ values: reading.digit, paint: "ink", reach: DIGIT_GRID.top, scale: 3.4 / DIGIT_GRID.size });
      for (const [n, figure] of figures.entries()) setAttribute(figure, "aria-current", n === index && "step");
      showProbabilities(bars, reading, state.asking);
      const facts = verdictOf(reading);
      const isOff = index > 0 && !state[SWITCHES[index - 1]];
      const about = t(`network.${STEPS[index]}.${isOff ? "off" : "on"}`);
      return {
        caption: reading.isBlank ? t("network.blank") : sentences(about, t("network.reads", facts)),
        facts,
        answer: reading.isBlank ? undefined : facts.winner,
        question: "network.question",
      };
    },
  };
}

/** @param {unknown} problem */
function blankPage(problem) {
  if (!foundNoInk(problem)) throw problem;
  const x = [matrix(DIGIT_GRID.size, DIGIT_GRID.size, () => 0)];
  return { x, stages: { ink: pictureUrl(x, 1), crop: pictureUrl(x, 1) } };
}

/** @type {Scene<State, Trace>} */
export const ink = {
  fields,
  needs: (state) => [state.x, state.top, state.digit, state.original, ...SWITCHES.map((name) => state[name])],
  async load(state, signal) {
    const source = sourceOf(state);
    const request = {
      ...DIGIT_GRID,
      stages: 1,
      crop: originalOf(state)?.crop,
      skip: SWITCHES.filter((name) => !state[name]),
    };
    const reply = await readPicture(blobOf(source), request, signal).catch(blankPage);
    return { ...reply, source, reading: await read(reply.x[0], signal) };
  },
  timeline: () => ({ count: STEPS.length, unit: "unit.step", pace: 0.4 }),
  mount,
};
