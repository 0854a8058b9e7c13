// Filling `cols`: a row for each window, or a column for each place in the filter.

import { place, range, shapeOf } from "../../core/arrays.js";
import { oneOf } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { say } from "../../core/words.js";
import { group, operator } from "../../model/figures.js";
import { cellsOfWeight, cellsOfWindow, copiesOf, isOneRow, readersOfPixel } from "../../model/geometry.js";
import { pixelCaption, windowTargets } from "../../model/input-figures.js";
import { matrixWindow } from "../../model/matrix-window.js";
import { layerArrays } from "../../model/own-arrays.js";
import { dotProduct, SHOWN } from "../../model/sheets/dot-product.js";
import { showing } from "../../model/stepping.js";
import { slices, variable } from "../../model/variables.js";
import { choice } from "../../ui/controls/controls.js";
import { pictureButtons } from "../../ui/picture/picture-controls.js";
import { batchFigure, PICTURE_GRIDS } from "./batch.js";
import * as cols from "./cols.js";
import { batchSwitch, more, orderSwitch } from "./controls.js";
import { mapsFigure } from "./product-figures.js";

/** @import { Target } from "../../core/state.js" */
/** @import { Facts, Words } from "../../core/words.js" */
/** @import { MatrixWindow } from "../../model/matrix-window.js" */
/** @import { Frame, Moment, Scene, With } from "../../types.js" */
/** @import { Setting } from "../../ui/controls/controls.js" */
/** @import { Trace } from "./cols.js" */

const ORDERS = /** @type {const} */ (["window", "offset"]);
const fields = { ...cols.fields, order: oneOf(...ORDERS) };
const ARRANGEMENTS = {
  picture: { arrangements: ["column", "row", "stacked", "wide"], onPhone: ["phone column", "phone stacked"] },
  signal: { arrangements: ["signal", "signal stacked"], onPhone: ["phone signal stacked"] },
};

/** @typedef {With<typeof fields>} State */

/**
 * The place in `cols` that a moment is about.
 * @typedef {object} Focus
 * @property {boolean} byWindow
 * @property {number} row The one in the side panel.
 * @property {number} column By offset, the one that is being filled.
 * @property {boolean} isWhole That row has all its numbers.
 */

/**
 * How many rows a turn of the loop by window fills.
 * @param {Trace} trace
 */
const rowsAtOnce = ({ order }) => (order.byPicture ? 1 : order.pictures);

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Focus}
 */
function focusOf(state, trace, { index, term }) {
  const [count, size] = [rowsAtOnce(trace), trace.layout.offsets.length];
  const [row, column] = [cols.chosenRow(state, trace), Math.min(term ?? 0, trace.matrix.length - 1)];
  if (state.order === "window") return { byWindow: true, row: index * count + (row % count), column, isWhole: true };
  return { byWindow: false, row, column: column - (column % size) + index, isWhole: index === size - 1 };
}

/**
 * The copies in `cols` of a cell of the board, if it is a pixel.
 * @param {Trace} trace
 * @param {Target | null} target
 */
function copiesAt(trace, target) {
  if (!target || !PICTURE_GRIDS.includes(target.on)) return [];
  return cols.placesOf(
    trace,
    readersOfPixel(trace.layout, target.cell),
    target.plane,
    PICTURE_GRIDS.indexOf(target.on),
  );
}

/**
 * Chooses a row or a cell of `cols`, at the step that fills it.
 * @param {State} state
 * @param {Trace} trace
 * @param {number} row
 * @param {number} [column]
 * @returns {Partial<State>}
 */
function goingTo(state, trace, row, column) {
  const chosen = { row, term: column ?? state.term, pick: null, guess: null };
  if (state.order === "window") return { ...chosen, ...showing(state, Math.floor(row / rowsAtOnce(trace))) };
  return column === undefined ? chosen : { ...chosen, ...showing(state, column % trace.layout.offsets.length) };
}

/**
 * Chooses a row, at a step that has filled it.
 * @param {State} state
 * @param {Trace} trace
 * @param {number} row
 */
const wholeRow = (state, trace, row) =>
  goingTo(state, trace, row, state.order === "offset" ? trace.matrix.length - 1 : undefined);

/**
 * A picked pixel has all its copies shown, whatever the step.
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Focus} focus
 * @returns {MatrixWindow<State>}
 */
function colsWindow(state, trace, at, { byWindow, row, column, isWhole }) {
  const [count, size] = [rowsAtOnce(trace), trace.layout.offsets.length];
  const picked = copiesAt(trace, at.pick);
  const stepOf = (/** @type {number} */ down, /** @type {number} */ across) =>
    byWindow ? Math.floor(down / count) : across % size;
  const lastDone = at.asking && !isWhole ? at.index - 1 : at.index;
  const common = {
    part: "cols",
    values: trace.cols,
    lit: copiesAt(trace, at.pointed),
    label: cols.rowLabel(trace.order),
    press: (/** @type {number} */ down, /** @type {number} */ across) => goingTo(state, trace, down, across),
    turnDown: byWindow ? undefined : (/** @type {number} */ down) => goingTo(state, trace, down),
    look: { title: "cols", ...trace.pictures[0].shading },
  };
  if (picked.length) {
    const rows = picked.map(([down]) => down);
    return matrixWindow({ ...common, rows, column: at.term ?? picked[0][1], turnTo: (term) => ({ term }) });
  }
  return matrixWindow({
    ...common,
    rows: byWindow ? range(count, at.index * count) : [row],
    column,
    marked: (!byWindow || at.term !== null) && [row, column],
    pending: (down, across) => stepOf(down, across) > lastDone,
    boxed: (down, across) => (byWindow ? stepOf(down, across) === at.index : across === column),
    turnTo: (term) => (byWindow ? { term } : goingTo(state, trace, row, term)),
  });
}

/**
 * The window that a turn of the loop by window copies from a picture, if any.
 * @param {Trace} trace
 * @param {number} index
 * @param {number} picture
 */
function windowIn({ order }, index, picture) {
  if (!order.byPicture) return index;
  const turn = cols.windowOfRow(order, index);
  return turn.picture === picture ? turn.window : null;
}

/**
 * What `windows.under` cuts out for a place in the filter, with its steps written even when they are 1.
 * @param {Trace} trace
 * @param {number} offset
 */
function stridedSlice({ layout: { axes } }, offset) {
  const indices = place(offset, axes[1].size);
  const parts = axes.map(({ under, stride }, axis) => under[indices[axis]] + (stride === 1 ? ":1" : ""));
  return `padded[${[":", ":", ...parts].join(",\u00a0")}]`;
}

/**
 * The pixels to light: the one behind a number that is pointed at, or else those that the box does not tell.
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {MatrixWindow<State>} matrix
 * @returns {(picture: number, channel: number) => number[] | undefined}
 */
function litPixels(state, trace, { index, pointed }, matrix) {
  const { layout } = trace;
  if (state.order === "offset") return () => cellsOfWeight(layout, index);
  if (pointed?.on === "cols") {
    const origin = cols.originOf(trace, ...matrix.inWhole(pointed.cell));
    return (picture, channel) => (picture === origin.picture && channel === origin.channel ? [origin.cell] : []);
  }
  return (picture) => {
    const window = windowIn(trace, index, picture);
    return window !== null && state.dilation.some((gap) => gap > 1) ? cellsOfWindow(layout, window) : undefined;
  };
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Facts} facts
 * @returns {Words}
 */
function caption({ order, batch, by_picture }, { pictures, layout }, { pick }, facts) {
  const picture = pick && pictures[PICTURE_GRIDS.indexOf(pick.on)];
  if (picture) {
    const isInPaddingToo = copiesOf(layout, pick.cell).length > 1;
    return pixelCaption(picture, pick, isInPaddingToo ? "im2col.copies.padded" : "im2col.copies");
  }
  if (order === "window" && batch && by_picture) return say("im2col.window.byPicture", facts);
  const hasChannels = order === "offset" && pictures[0].x.length > 1;
  return [say(`im2col.${order}${batch ? ".batch" : ""}`, facts), hasChannels && say("im2col.offset.channels")];
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {number} index
 */
function codeValues(state, trace, index) {
  const { layout, pictures, order } = trace;
  const [[, , Fh, Fw], [Oh, Ow], B, C] = [shapeOf(state.w), layout.output, pictures.length, pictures[0].x.length];
  const shared = {
    pad: variable("padded", [B, C, ...layout.padded]),
    "as matrix": variable("", [Oh * Ow * B, C * Fh * Fw]),
  };
  if (state.order === "offset") {
    const [fh, fw] = place(index, Fw);
    return {
      ...shared,
      "make room": variable("cols", order.byPicture ? [B, C, Fh, Fw, Oh, Ow] : [C, Fh, Fw, Oh, Ow, B]),
      down: `fh = ${fh}`,
      across: `fw = ${fw}`,
      locate: stridedSlice(trace, index),
      "cut out": variable("pixels", [B, C, Oh, Ow]),
      "windows first": variable("cols", [B, Oh, Ow, C, Fh, Fw]),
    };
  }
  const { picture, oh, ow } = cols.placeOfRow(trace, index * rowsAtOnce(trace));
  return {
    ...shared,
    "make room": variable("cols", [...(order.byPicture ? [B, Oh, Ow] : [Oh, Ow, B]), C * Fh * Fw]),
    picture: `n = ${picture}`,
    down: `oh = ${oh}`,
    across: `ow = ${ow}`,
    locate: slices(layout, "at", [oh, ow]),
    "cut out": variable("window", [...(order.byPicture ? [] : [B]), C, Fh, Fw]),
  };
}

/**
 * The window's pixels fly into their row.
 * @param {Trace} trace
 * @param {number} row
 * @param {MatrixWindow<State>} matrix
 */
function flights(trace, row, matrix) {
  const { window, picture } = cols.placeOfRow(trace, row);
  const pixels = windowTargets(trace.pictures[picture], window, PICTURE_GRIDS[picture]);
  return pixels.flatMap((from, column) => matrix.targetOf(row, column).map((to) => ({ from, to })));
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Frame<State>}
 */
function describe(state, trace, at) {
  const focus = focusOf(state, trace, at);
  const { byWindow, row, column, isWhole } = focus;
  const matrix = colsWindow(state, trace, at, focus);
  const lit = litPixels(state, trace, at, matrix);
  const boxed = (/** @type {number} */ picture) => (byWindow ? windowIn(trace, at.index, picture) : null);
  const inputs = batchFigure(trace, boxed, lit, (down) => goingTo(state, trace, down));
  const sum = cols.rowSum(state, trace, row);
  const facts = {
    ...cols.factsOf(state, trace),
    number: at.index + 1,
    name: cols.rowLabel(trace.order)(row),
    slice: byWindow ? "" : stridedSlice(trace, at.index),
    column: column + 1,
    y: sum.y,
    copies: copiesAt(trace, at.pick).length,
  };
  const pointedTerm = copiesAt(trace, at.pointed).find(([down]) => down === row)?.[1];
  const shown = isWhole ? SHOWN.all : at.asking ? SHOWN.nothing : SHOWN.row;
  // The user's own answer is marked on the feature maps, which this scene otherwise leaves out.
  const answered = state.attempt && mapsFigure(state, trace, row);
  return {
    board: group("figures build-cols compact", inputs, operator("→"), matrix.figure, answered),
    ...ARRANGEMENTS[isOneRow(trace.layout) ? "signal" : "picture"],
    caption: caption(state, trace, at, facts),
    facts,
    question: isWhole
      ? { ask: say(`im2col.question.${trace.curve ? "activated" : "row"}`, facts), answer: sum.y }
      : { ask: say("im2col.question.copy", facts), answer: sum.row[column] },
    output: cols.outputOf(state, trace, isWhole && row, (down) => wholeRow(state, trace, down)),
    sheet: dotProduct({ ...sum, shown, litTerm: pointedTerm ?? (isWhole ? undefined : column) }, at),
    code: {
      source: byWindow ? trace.sources.window : trace.sources.offset,
      lit: ["locate", "cut out", "copy"],
      values: () => codeValues(state, trace, at.index),
    },
    motion: () => ({ flights: byWindow ? flights(trace, row, matrix) : [] }),
    layer: () => cols.layerOf(state),
  };
}

/** @type {Setting<State, string>} */
const ORDER = { get: (state) => state.order, set: (order) => ({ order, step: null }) };

const orderChoice = () =>
  choice(
    t("im2col.loop"),
    ORDERS.map((order) => [order, t(`im2col.by.${order}`)]),
    ORDER,
  );

/** @type {Scene<State, Trace>} */
export const build = {
  fields,
  needs: cols.needs,
  load: cols.load,
  timeline({ order }, trace) {
    if (order === "offset") return { count: trace.layout.offsets.length, unit: "im2col.unit.offset" };
    if (rowsAtOnce(trace) === trace.order.pictures) return cols.windowTimeline(trace);
    return { count: trace.cols.length, unit: "im2col.unit.row", start: trace.firstRow + 1 };
  },
  describe,
  arrays: layerArrays(),
  controls: () => [pictureButtons(), orderChoice(), batchSwitch()],
  more: () => more(orderSwitch()),
};
