// From a photo to the 28 × 28 grid. Each stage can be switched off, to see what it was good for.

import { matrix, same } from "../../core/arrays.js";
import { flag } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { hasCode } from "../../core/problem.js";
import { say } from "../../core/words.js";
import { chosenIn, partToRead, severalIn } from "../../model/digits.js";
import { controls, grid, group, image, line, ownFigure } from "../../model/figures.js";
import { LARGE_DIGIT } from "../../model/picture.js";
import { attempt } from "../../ui/alert.js";
import { button, enabledWhen, settingsOf, toggle } from "../../ui/controls/controls.js";
import { pictureButtons, pictureSection } from "../../ui/picture/picture-controls.js";
import { fileOf, readPicture } from "../../ui/picture/reading.js";
import { originalOf } from "../../ui/picture/upload.js";
import { modelFields, modelNeeds, ownFor } from "./asking.js";
import { Cropper, cropTo } from "./cropper.js";
import { modelBar, modelSection } from "./model-bar.js";
import { readingsOf } from "./number.js";
import { FULL_INK, verdictOn } from "./reading.js";
import { prediction, questionOn, readsDigits, shares, verdictFacts } from "./verdict.js";
import { aboutModel } from "./words.js";

/** @import { ImageReply } from "../../core/wire.js" */
/** @import { Figure, Group } from "../../model/figures.js" */
/** @import { Frame, Moment, Scene, With } from "../../types.js" */
/** @import { Readings } from "./number.js" */
/** @import { Verdict } from "./reading.js" */

const fields = { ...modelFields, ink: flag(true), crop: flag(true), centre: flag(true) };
const SWITCHES = /** @type {const} */ (["ink", "crop", "centre"]);
const STAGES = /** @type {const} */ (["original", ...SWITCHES]);
const SIDE = LARGE_DIGIT.most;
/** In units of the board's zoom. */
const PICTURE_WIDTH = 3.4;

/** @typedef {With<typeof fields>} State */
/** @typedef {Pick<ImageReply, "x" | "stages" | "box"> & Verdict & Readings & { source: string }} Trace */

const uncrop = () =>
  enabledWhen(
    button(t("network.uncrop"), () => attempt(() => cropTo())),
    (state) => state.original?.crop,
  );

/** What stands under each stage. */
const CONTROLS = [
  uncrop,
  ...SWITCHES.map((name) => () => toggle(t(`network.${name}.switch`), settingsOf(fields)[name])),
];

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Group<State>}
 */
function board(state, trace, at) {
  const { source, x, stages, box } = trace;
  const [boxes, chosen] = [state.original?.several?.boxes ?? [], chosenIn(state.original)];
  const blank = { grids: x, top: FULL_INK };
  const digit = { values: x[0], reach: FULL_INK, scale: PICTURE_WIDTH / SIDE };
  /** @type {Figure<State>[]} */
  const pictures = [
    ownFigure("cropper", { source, found: state.crop && chosen === undefined ? box : null, boxes, chosen }),
    image(stages?.ink ?? blank),
    image(stages?.crop ?? blank),
    grid({ ...digit, name: say("network.centre"), paint: "ink", on: "centre" }),
  ];
  /** @type {Figure<State>[]} */
  const figures = STAGES.map((part, stage) => {
    const title = say(`network.${part === "ink" ? "found" : part}`);
    return group(
      { kind: "ink-stage", part, title, current: stage === at.index ? "step" : undefined },
      group("ink-picture", pictures[stage]),
      controls(CONTROLS[stage]),
    );
  });
  return group(
    { kind: "board ink", variables: { width: PICTURE_WIDTH } },
    line(...figures),
    group("verdict", prediction(trace, at.asking), shares(trace, at.asking)),
  );
}

/**
 * @param {State} state
 * @param {(typeof STAGES)[number]} stage
 */
function aboutStage(state, stage) {
  if (stage === "original" || state[stage]) return say(`network.${stage}.on`);
  return say(stage === "centre" && !state.crop ? "network.centre.uncropped" : `network.${stage}.off`);
}

/**
 * After a reload the stages work on ink that has already been found, so they give other results than before it.
 * @param {State} state
 */
const aboutCopy = (state) =>
  state.digit && originalOf(state).given && !same(state.digit, state.picture) && say("network.onlyCopy");

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Frame<State>}
 */
function describe(state, trace, at) {
  const facts = verdictFacts(trace);
  return {
    board: board(state, trace, at),
    onPhone: ["phone", "phone flat"],
    caption: trace.isBlank
      ? say("network.blank")
      : [aboutStage(state, STAGES[at.index]), say(readsDigits(trace) ? "network.reads" : "network.picks", facts)],
    facts,
    notice: [aboutModel(state, trace.own), state.numbers && say("network.numbers.unused"), aboutCopy(state)],
    readings: trace.readings,
    question: questionOn(trace),
  };
}

/**
 * @param {unknown} problem
 * @returns {Pick<ImageReply, "x">}
 */
function blankPage(problem) {
  if (!hasCode(problem, "blank_picture")) throw problem;
  return { x: [matrix(SIDE, SIDE, () => 0)] };
}

/** @type {Scene<State, Trace>} */
export const ink = {
  fields,
  needs: (state) => [
    state.picture,
    state.top,
    state.digit,
    state.original,
    severalIn(state),
    ...modelNeeds(state),
    ...SWITCHES.map((name) => state[name]),
  ],
  async load(state, signal) {
    const original = originalOf(state);
    const [source, crop] = [original.copy, partToRead(original, "digit")];
    const skip = SWITCHES.filter((name) => !state[name]);
    const reading = readPicture(
      fileOf(source),
      { size: SIDE, top: FULL_INK, mode: "digit", crop, skip, stages: 1 },
      signal,
    );
    const [upload, own] = await Promise.all([reading.catch(blankPage), ownFor(state, signal)]);
    const [verdict, readings] = await Promise.all([verdictOn(own, upload.x[0], signal), readingsOf(state, signal)]);
    return { ...upload, source, ...verdict, ...readings };
  },
  timeline: () => ({ count: STAGES.length, unit: "unit.step", pace: 0.4 }),
  describe,
  controls: () => [pictureButtons(), modelBar()],
  more: () => [modelSection(), pictureSection()],
  painters: { cropper: () => new Cropper() },
};
