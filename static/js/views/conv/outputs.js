// The output: one map for each filter. Small maps are all drawn in full, and large ones one at a time.

import { range, same } from "../../core/arrays.js";
import { INITIAL } from "../../core/state.js";
import { say } from "../../core/words.js";
import { grid, group } from "../../model/figures.js";
import { isOneRow } from "../../model/geometry.js";
import { sidesOf } from "../../model/input-figures.js";
import { inputOf } from "../../model/layer.js";
import { showing } from "../../model/stepping.js";
import { showsEveryFilter } from "./shelf.js";

/** @import { State } from "../../core/state.js" */
/** @import { Trace } from "./index.js" */

/** @typedef {{ scale: number, pending: (cell: number) => boolean, lit?: number[] }} Drawing `scale` is the input's. */

const MOST_FULL_CELLS = 75;
const LARGEST_ENLARGEMENT = 1.4;

/**
 * The opening screen has one output to name.
 * @param {State} state
 */
const isOpening = (state) => same(state.w, INITIAL.w) && same(inputOf(state), INITIAL.picture);

/**
 * A signal's results stay under their windows. A picture's output is drawn nearly as large as the picture.
 * @param {Trace} trace
 * @param {number} scale
 * @param {number} maps How many share the room.
 */
function cellSize({ layout, input }, scale, maps) {
  if (isOneRow(layout)) return { scale: scale * layout.axes[1].stride, aspect: 1 / layout.axes[1].stride };
  const share = Math.min(input.x.length, 3) / maps;
  const room = (0.85 * Math.sqrt(share) * Math.max(...layout.padded)) / Math.max(...layout.output);
  return { scale: scale * Math.max(1, Math.min(room, LARGEST_ENLARGEMENT)) };
}

/**
 * Small copies, by which a filter is chosen.
 * @param {State} state
 * @param {Trace} trace
 * @param {Drawing} drawing
 */
function thumbnails(state, { y, reach, layout }, { pending }) {
  const side = Math.max(...layout.output);
  const maps = y.map((values, filter) =>
    grid({
      values,
      name: say("outputNumber", { number: filter + 1 }),
      kind: `thumbnail ${filter === state.filter ? "chosen" : ""}`,
      reach,
      scale: Math.min(1.6, 3.4 / Math.sqrt(y.length)) / side,
      ...(isOneRow(layout) ? { aspect: side / 4, least: 0.9 } : { least: 1.8 / side }),
      pending,
      press: () => ({ filter }),
    }),
  );
  const kind = `thumbnails ${showsEveryFilter(state) ? "secondary" : ""} ${isOpening(state) ? "unwanted" : ""}`;
  const variables = { "to-a-row": Math.ceil(Math.sqrt(y.length / 2)) };
  return group({ kind, variables, part: "maps", title: say("conv.everyOutput") }, group("row wrap", ...maps));
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {number} index
 * @param {Drawing} drawing
 */
export function outputs(state, trace, index, drawing) {
  const { y, steps, layout, reach } = trace;
  const showsAll = showsEveryFilter(state) && y.length * steps.length <= MOST_FULL_CELLS && !isOneRow(layout);
  const isNumbered = y.length > 1 && (showsAll || state.filter > 0 || !isOpening(state));
  const maps = (showsAll ? range(y.length) : [state.filter]).map((filter, _, { length }) =>
    grid({
      values: y[filter],
      title: isNumbered ? say("outputNumber", { number: filter + 1 }) : say("output"),
      note: sidesOf(layout, layout.output),
      part: "maps",
      kind: "output",
      reach,
      ...cellSize(trace, drawing.scale, length),
      pending: drawing.pending,
      outputMap: filter,
      press: (cell) => ({ ...showing(state, cell), filter }),
      ...(filter === state.filter && {
        part: "output",
        lit: drawing.lit,
        box: { row: steps[index].oh, column: steps[index].ow },
        hook: "output-cell",
        on: "output",
      }),
    }),
  );
  return group("outputs", group("maps", ...maps), maps.length < y.length && thumbnails(state, trace, drawing));
}
