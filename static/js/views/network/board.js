// The pad, the input and the prediction, beside the layers: all of the built-in reader's, or a few of a model's.

import { pageAround, range, shapeOf } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { planeSlot } from "../../model/editing.js";
import { controls, grid, group, text } from "../../model/figures.js";
import { shadingOf } from "../../model/input-figures.js";
import { LARGE_DIGIT } from "../../model/picture.js";
import { showing } from "../../model/stepping.js";
import { mapsOnPage, PAGE, pagesOf } from "./chain.js";
import { boxRound, cellsOn, regionsOf } from "./field.js";
import { livePad } from "./live-pad.js";
import { scalingName } from "./model-bar.js";
import { ribbonOf } from "./ribbon.js";
import { prediction, shares } from "./verdict.js";
import { shapeWords, takesPlane, titleOf } from "./words.js";

/** @import { Figure, GridFigure, Group } from "../../model/figures.js" */
/** @import { Moment } from "../../types.js" */
/** @import { Own } from "./asking.js" */
/** @import { Layer, Spot } from "./chain.js" */
/** @import { Region } from "./field.js" */
/** @import { State } from "./layers.js" */
/** @import { Trace } from "./reading.js" */

/**
 * `boxed` belongs to the chosen cell, and `lit` to the one under the mouse. `worked` is the layer that answers are
 * checked against.
 * @typedef {{ state: State, trace: Trace, at: Moment, spot: Spot, worked?: number, boxed: Regions, lit: Regions }}
 *   Shown
 * @typedef {(Region | undefined)[]} Regions
 */

/** In units of the board's zoom. */
const WIDTHS = { input: 2.9, row: 10, pooled: 0.8 };
const RIBBON_HEIGHT = 0.3;
const MAPS_TO_A_LINE = 8;
/** A flat layer's thumbnail is of its start. */
const MOST = { thumbnails: 24, thumbnailCells: 64, near: 3 };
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
function mapGrid({ state, trace, worked, boxed, lit }, index, map) {
  const layer = trace.layers[index];
  const values = layer.isFlat ? ribbonOf(layer.maps[0][0]) : layer.maps[map - layer.first];
  return grid({
    values,
    name: [titleOf(layer), layer.shape[0] > 1 && say("channel", { number: map + 1 })],
    box: boxRound(cellsOn(boxed[index], map), values[0].length),
    lit: cellsOn(lit[index], map),
    outputMap: index === worked ? map : undefined,
    on: index ? layer.name : "scaled",
    plane: map,
    press: (cell) => choosing(state, index, map, cell),
  });
}

/**
 * The ink, before it is scaled. It can be edited where the network takes the digit's own grid.
 * @param {Shown} shown
 * @returns {Figure<State>}
 */
function inputFigure(shown) {
  const { state, trace, boxed, lit } = shown;
  const { plane, layers, pixels } = trace;
  const values = takesPlane(trace) ? plane.values : pixels[0];
  const sides = shapeText(...shapeOf(values)).replaceAll(" ", "\u00a0"); // the note wraps, but not here
  const note = plane.isResampled || !takesPlane(trace) ? say("resampled", { sides }) : sides;
  const [{ name }, title] = [layers[0], titleOf(layers[0])];
  return group(
    { kind: "layer", part: name, title, note, current: currentIf(shown, 0) },
    grid({
      values,
      name: title,
      ...shadingOf(values, plane.top),
      box: boxRound(boxed[0]?.cells ?? [], values[0].length),
      lit: lit[0]?.cells,
      scale: WIDTHS.input / Math.max(...shapeOf(values)),
      on: name,
      slot: takesPlane(trace) ? planeSlot(LARGE_DIGIT, plane) : undefined,
      press: (cell) => ({ ...choosing(state, 0, 0, cell), pick: { on: name, plane: 0, cell } }),
    }),
  );
}

/** @param {Layer} layer */
function noteOf(layer) {
  const [shape, count] = [shapeWords(layer), layer.parameters];
  return count ? say("network.parameters", { shape, count }) : shape;
}

/**
 * @param {Shown} shown
 * @param {Layer} layer
 */
const coloursOf = ({ trace }, layer) => ({
  reach: FULL_COLOUR * layer.reach,
  secret: layer.isFlat || Boolean(trace.own && layer.shape[2] === 1),
  pending: trace.isBlank ? () => true : undefined,
});

/**
 * Buttons that take the chosen cell to another page of maps.
 * @param {Shown} shown
 * @param {number[]} maps
 * @returns {Figure<State>}
 */
function pager({ state, trace, spot }, maps) {
  const [count] = trace.layers[spot.layer].shape;
  const pages = Math.ceil(count / PAGE);
  /**
   * @param {string} sign
   * @param {string} name
   * @param {number} turn
   */
  const turning = (sign, name, turn) => ({
    ...text(sign),
    name: say(`network.page.${name}`),
    press: choosing(state, spot.layer, ((maps[0] / PAGE + turn + pages) % pages) * PAGE, spot.cell),
  });
  const place = say("network.page", { first: maps[0] + 1, last: maps[0] + maps.length, count });
  return group("pager", turning("‹", "back", -1), text(place), turning("›", "next", 1));
}

/**
 * A phone shows the layer `beside` the one in hand, and a tall phone those `near` a slim one too. They are the layers
 * that feed it or, at the input, those that it feeds.
 * @param {Shown} shown
 * @param {number} index
 */
function nearnessOf({ trace, at }, index) {
  const distance = at.index ? at.index - index : index;
  const isSlim = !at.index || trace.layers[at.index].isFlat;
  return distance === 1 ? "beside" : isSlim && distance > 1 && distance <= MOST.near ? "near" : "";
}

/**
 * @param {Shown} shown
 * @param {number} index
 * @returns {Figure<State>}
 */
function layerFigure(shown, index) {
  const { state, trace, boxed } = shown;
  const [layer, current] = [trace.layers[index], currentIf(shown, index)];
  if (layer.role === "shares") {
    /** @type {(output: number) => Partial<State>} */
    const press = (output) => choosing(state, index, 0, output);
    const selected = current ? boxed[index]?.cells[0] : undefined;
    return shares(trace, shown.at.asking, { current, selected, press });
  }
  const maps = mapsOnPage(layer, pagesOf(trace.layers, state.cell)[index]);
  const [, rows, columns] = layer.shape;
  const scale = Math.min(WIDTHS.row / maps.length, layer.kind === "pool" ? WIDTHS.pooled : WIDTHS.row) / columns;
  const look = { ...coloursOf(shown, layer), scale, aspect: layer.isFlat ? RIBBON_HEIGHT / scale : 1 };
  const form = layer.isFlat ? "ribbon" : maps.length > MAPS_TO_A_LINE ? "crowded" : "";
  const heading = { part: layer.name, title: titleOf(layer), note: noteOf(layer), current };
  return group(
    {
      kind: `layer ${layer.kind}-layer ${form} ${nearnessOf(shown, index)}`,
      ...heading,
      variables: { ratio: columns / rows },
    },
    group("layer-maps", ...maps.map((map) => ({ ...mapGrid(shown, index, map), ...look }))),
    current && layer.shape[0] > PAGE ? pager(shown, maps) : null,
  );
}

/**
 * A thumbnail of each layer, which leads to it.
 * @param {Shown} shown
 * @returns {Figure<State>}
 */
function thumbnails(shown) {
  const { state, trace, at } = shown;
  const thumbnail = (/** @type {number} */ index) => {
    const layer = trace.layers[index];
    const values = layer.isFlat ? [layer.maps[0][0].slice(0, MOST.thumbnailCells)] : layer.maps[0];
    const name = [titleOf(layer), shapeWords(layer)];
    const look = { ...coloursOf(shown, layer), reach: undefined, kind: index === at.index ? "in-hand" : "" };
    return grid({ values, name, ...look, press: () => showing(state, index) });
  };
  return group("thumbnails", ...pageAround(at.index, MOST.thumbnails, trace.layers.length).map(thumbnail));
}

/**
 * The layer in hand under the one that feeds it, and the shares that it all leads to.
 * @param {Shown} shown
 * @returns {Figure<State>[]}
 */
function nearbyLayers(shown) {
  const { trace, at } = shown;
  const closing = trace.layers.findIndex(({ role }) => role === "shares");
  const figureOf = (/** @type {number} */ index) => index >= 0 && index !== closing && layerFigure(shown, index);
  return [thumbnails(shown), group("nearby", figureOf(at.index - 1), figureOf(at.index)), layerFigure(shown, closing)];
}

/**
 * @param {Trace} trace
 * @param {Moment} at
 */
function previewed({ layers }, { pointed, pick }) {
  if (!pointed || pointed === pick) return [];
  const layer = layers.findLastIndex(({ name }, index) => name === pointed.on || !index);
  return regionsOf(layers, { layer, map: pointed.plane, cell: pointed.cell });
}

/**
 * For a phone and for Present mode, where the model's bar is put away.
 * @param {Own} own
 * @returns {Figure<State>}
 */
const nameplate = ({ model, scaling }) =>
  group({ kind: "nameplate", title: model.files.file.name }, text(scalingName(scaling), "note"));

/**
 * @param {Omit<Shown, "lit">} chosen
 * @returns {Group<State>}
 */
export function board(chosen) {
  const { trace, at } = chosen;
  const shown = { ...chosen, lit: previewed(trace, at) };
  const later = trace.own
    ? nearbyLayers(shown)
    : range(trace.layers.length - 1, 1).map((index) => layerFigure(shown, index));
  const pad = group({ part: "pad", title: say("network.drawHere") }, controls(livePad));
  return group(
    trace.own ? "network own" : "network",
    group("entry", pad, inputFigure(shown), prediction(trace, at.asking), trace.own && nameplate(trace.own)),
    group({ kind: trace.own ? "tour" : "layers", part: "layers" }, ...later),
  );
}
