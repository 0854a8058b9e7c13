// The pad, the input and the prediction, beside a row of maps for each layer.

import { flat, shapeOf } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { planeSlot } from "../../model/editing.js";
import { bars, controls, grid, group } from "../../model/figures.js";
import { shadingOf } from "../../model/input-figures.js";
import { LARGE_DIGIT } from "../../model/picture.js";
import { showing } from "../../model/stepping.js";
import { boxRound, cellsOn, regionsOf } from "./field.js";
import { workedLayer } from "./leaving.js";
import { livePad } from "./live-pad.js";
import { prediction, sharesLook } from "./verdict.js";
import { titleOf } from "./words.js";

/** @import { Figure, GridFigure, Group } from "../../model/figures.js" */
/** @import { Moment } from "../../types.js" */
/** @import { Region } from "./field.js" */
/** @import { State } from "./layers.js" */
/** @import { Layer, Trace } from "./reading.js" */

/**
 * `boxed` belongs to the chosen cell, and `lit` to the one under the mouse.
 * @typedef {{ state: State, trace: Trace, at: Moment, boxed: Regions, lit: Regions }} Shown
 * @typedef {(Region | undefined)[]} Regions
 */

/** In units of the board's zoom. */
const WIDTHS = { input: 2.9, row: 10, pooled: 0.8 };
const RIBBON_HEIGHT = 0.3;
const MAPS_TO_A_LINE = 8;
/** Most cells are far below the strongest, and would be too pale to see. */
const FULL_COLOUR = 0.75;

/**
 * @param {State} state
 * @param {number} layer
 * @param {number} map
 * @param {number} cell
 */
export const choosing = (state, layer, map, cell) => ({ ...showing(state, layer), cell: [layer, map, cell] });

/**
 * @param {Shown} shown
 * @param {number} index
 */
const currentIf = ({ at }, index) => (at.index === index ? "step" : undefined);

/**
 * @param {Shown} shown
 * @param {number} index
 * @param {number} map
 * @returns {GridFigure<State>}
 */
function mapGrid({ state, trace, at, boxed, lit }, index, map) {
  const layer = trace.layers[index];
  const [values, cells] = [layer.maps[map], cellsOn(boxed[index], map)];
  return grid({
    values,
    name: [titleOf(layer), layer.maps.length > 1 && say("channel", { number: map + 1 })],
    box: cells.length ? boxRound(cells, values[0].length) : null,
    lit: cellsOn(lit[index], map),
    outputMap: index === workedLayer(trace, at.index) ? map : undefined,
    on: layer.name,
    plane: map,
    press: (cell) => choosing(state, index, map, cell),
  });
}

/**
 * @param {Shown} shown
 * @returns {Figure<State>}
 */
function inputFigure(shown) {
  const { state, trace } = shown;
  const { plane, layers } = trace;
  const sides = shapeText(...shapeOf(plane.values)).replaceAll(" ", "\u00a0"); // the note wraps, but not here
  const note = plane.isResampled ? say("resampled", { sides }) : sides;
  const { name } = layers[0];
  return group(
    { kind: "layer", part: name, title: titleOf(layers[0]), note, current: currentIf(shown, 0) },
    {
      ...mapGrid(shown, 0, 0),
      values: plane.values,
      ...shadingOf(plane.values, plane.top),
      scale: WIDTHS.input / plane.values.length,
      slot: planeSlot(LARGE_DIGIT, plane),
      press: (cell) => ({ ...choosing(state, 0, 0, cell), pick: { on: name, plane: 0, cell } }),
    },
  );
}

/** @param {Layer} layer */
function noteOf({ maps, matrix, b }) {
  const shape = shapeText(...shapeOf(maps).filter((side) => side > 1));
  return matrix && b ? say("network.parameters", { shape, count: flat(matrix).length + b.length }) : shape;
}

/**
 * @param {Shown} shown
 * @param {number} index
 * @returns {Figure<State>}
 */
function layerFigure(shown, index) {
  const layer = shown.trace.layers[index];
  const [count, rows, columns] = shapeOf(layer.maps);
  const scale = Math.min(WIDTHS.row / count, layer.kind === "pool" ? WIDTHS.pooled : WIDTHS.row) / columns;
  const look = {
    reach: FULL_COLOUR * layer.reach,
    scale,
    aspect: rows === 1 ? RIBBON_HEIGHT / scale : 1,
    secret: rows === 1,
    pending: shown.trace.isBlank ? () => true : undefined,
  };
  const kind = `layer ${layer.kind}-layer ${count > MAPS_TO_A_LINE ? "crowded" : ""}`;
  return group(
    { kind, part: layer.name, title: titleOf(layer), note: noteOf(layer), current: currentIf(shown, index) },
    group("layer-maps", ...layer.maps.map((_, map) => ({ ...mapGrid(shown, index, map), ...look }))),
  );
}

/**
 * @param {Shown} shown
 * @param {number} index
 * @returns {Figure<State>}
 */
const sharesFigure = (shown, index) =>
  bars({
    ...sharesLook(shown.trace, shown.at.asking),
    current: currentIf(shown, index),
    selected: shown.boxed[index]?.cells[0],
    press: (digit) => choosing(shown.state, index, 0, digit),
  });

/**
 * @param {Trace} trace
 * @param {Moment} at
 */
function previewed({ layers }, { pointed, pick }) {
  if (!pointed || pointed === pick) return [];
  const layer = layers.findIndex(({ name }) => name === pointed.on);
  return regionsOf(layers, { layer, map: pointed.plane, cell: pointed.cell });
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Regions} boxed
 * @returns {Group<State>}
 */
export function board(state, trace, at, boxed) {
  const shown = { state, trace, at, boxed, lit: previewed(trace, at) };
  const [input, ...later] = trace.layers.map(({ kind }, index) => {
    if (kind === "input") return inputFigure(shown);
    return kind === "softmax" ? sharesFigure(shown, index) : layerFigure(shown, index);
  });
  const pad = group({ part: "pad", title: say("network.drawHere") }, controls(livePad));
  return group(
    "network",
    group("entry", pad, input, prediction(trace, at.asking)),
    group({ kind: "layers", part: "layers" }, ...later),
  );
}
