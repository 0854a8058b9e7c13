// What is said about a stamp, a picked cell or the finished output.

import { flat, reachOf, shapeOf, transpose, valueAt } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { cellsOfWindow, unpadded } from "../../model/geometry.js";
import { pixelCaption } from "../../model/input-figures.js";
import { isCropped, landedOn } from "./stamping.js";

/** @import { Words } from "../../core/words.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { Shown } from "./describe.js" */

/** @typedef {ReturnType<typeof factsOf>} Facts */

/** @param {Shown} shown */
export function factsOf({ state, trace, progress: { stamp, output, examined } }) {
  const { x, y, layout, weights, bias } = trace;
  const cell = examined ?? layout.corners[stamp];
  const covers = flat(unpadded(layout, layout.cover));
  return {
    value: valueAt(x[0], stamp),
    number: stamp + 1,
    y: valueAt(output, cell),
    count: landedOn(trace, stamp, cell).length,
    all: valueAt(layout.cover, cell),
    shape: shapeText(...shapeOf(y)),
    wanted: shapeText(...shapeOf(trace.origin?.plane.values ?? y)),
    least: covers.reduce((a, b) => Math.min(a, b)),
    most: reachOf(covers),
    size: weights[0].length,
    sides: shapeText(...shapeOf(weights[0])),
    stride: state.tstride,
    bias,
  };
}

/**
 * @param {Shown} shown
 * @param {Matrix} picture
 * @param {Facts} facts
 */
function roundTripEnding({ state, trace }, picture, facts) {
  const missing = shapeOf(picture).map((side, axis) => side - shapeOf(trace.y)[axis]);
  if (!missing.some(Boolean)) return say("transposed.restored", facts);
  const [down, across] = missing.map((cells, axis) => state.extra[axis] + cells);
  return [
    say(missing.every((cells) => cells >= 0) ? "transposed.short" : "transposed.long", facts),
    say(down === across ? "transposed.mend" : "transposed.mendApart", { down, across }),
  ];
}

/**
 * Whether the number of stamps falls and then rises again from line to line. The border alone never does that.
 * @param {Matrix} lines
 */
function ripples(lines) {
  const counts = lines.map(reachOf);
  const fall = counts.findIndex((count, line) => count < counts[line - 1]);
  return fall > 0 && counts.some((count, line) => line > fall && count > counts[line - 1]);
}

/**
 * @param {Shown} shown
 * @param {Facts} facts
 */
function checkerEnding({ state, trace: { layout, weights } }, facts) {
  const cover = unpadded(layout, layout.cover);
  const [height, width] = shapeOf(weights[0]);
  const [down, across] = [cover, transpose(cover)].map(ripples);
  if (down && across) return say("transposed.uneven", facts);
  if (down) return say("transposed.stripes.down", { ...facts, size: height });
  if (across) return say("transposed.stripes.across", { ...facts, size: width });
  return say(height % state.tstride || width % state.tstride ? "transposed.done" : "transposed.even", facts);
}

/**
 * @param {Shown} shown
 * @param {number} cell
 * @param {Facts} facts
 */
function cellCaption({ trace, progress }, cell, facts) {
  const cropped = isCropped(trace, cell) && say("transposed.cropped");
  if (progress.isDone && !cropped) return say(facts.all ? "transposed.cell" : "transposed.biasAlone", facts);
  return [say(facts.all ? "transposed.soFar" : "transposed.unreached", facts), cropped];
}

/** @param {Shown} shown */
function landing({ kind, trace, progress: { stamp } }) {
  if (kind === "product") return "transposed.row";
  if (trace.x.length > 1) return "transposed.channels";
  const overlaps = cellsOfWindow(trace.layout, stamp).some((cell) => landedOn(trace, stamp, cell).length > 1);
  return overlaps ? "transposed.overlaps" : "transposed.lands";
}

/**
 * @param {Shown} shown
 * @param {Facts} facts
 * @returns {Words}
 */
export function caption(shown, facts) {
  const [{ pick }, { origin }] = [shown.at, shown.trace];
  if (pick?.on === "output") return cellCaption(shown, pick.cell, facts);
  if (pick?.on === "weight") return say("transposed.weight");
  if (pick?.on === "pixel" && origin) return pixelCaption(origin.input, pick, "transposed.pixel");
  if (!shown.progress.isDone) return say(landing(shown), facts);
  if (origin) return roundTripEnding(shown, origin.plane.values, facts);
  const isPlainChecker = shown.kind === "checker" && shown.state.tdilation === 1;
  return isPlainChecker ? checkerEnding(shown, facts) : say("transposed.done", facts);
}

/** @param {Shown} shown */
export function question({ progress: { isDone, examined } }) {
  if (isDone) return say("quiz.cell");
  return say(examined === undefined ? "transposed.question" : "transposed.pickedQuestion");
}
