// What is said about a step of col2im: its caption, the marked pixel's sum, and the code.

import { place, shapeOf, sum, valueAt } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { PADDING } from "../../model/geometry.js";
import { itemName } from "../../model/input-figures.js";
import { equalsText, sumText } from "../../model/sheets/brief.js";
import { ledger } from "../../model/sheets/ledger.js";
import { slices, variable } from "../../model/variables.js";

/** @import { Layout, Source } from "../../core/wire.js" */
/** @import { Facts } from "../../core/words.js" */
/** @import { Code, Moment } from "../../types.js" */
/** @import { Focus, State, Trace } from "./col2im.js" */

/**
 * @param {Trace} trace
 * @param {Focus} focus
 */
export const factsOf = ({ input, layout, restored }, { channel, column, cell, readers, totals, isFolded }) => ({
  item: itemName(layout),
  value: valueAt(input.padded[channel], cell),
  copies: readers.length,
  lost: Math.max(readers.length - 1, 0),
  y: isFolded ? valueAt(restored[channel], layout.sources[cell]) : valueAt(totals, cell),
  number: column + 1,
  count: layout.corners.length,
  padded: shapeText(...layout.padded),
  shape: shapeText(...shapeOf(input.x[0])),
});

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Focus} focus
 * @param {Facts} facts
 */
export function caption(
  { overwrite },
  { input, layout },
  { offset, cell, holders, readers, isCropped, isFolded },
  facts,
) {
  if (isCropped) return say(isFolded ? "im2col.fold" : "im2col.crop", facts);
  if (offset < layout.offsets.length - 1) return say(overwrite ? "im2col.writing" : "im2col.adding", facts);
  if (input.patterns[cell] === PADDING)
    return say(holders.length > 1 ? "im2col.padding.copy" : "im2col.padding", facts);
  if (holders.length > 1) return say("im2col.copied", { ...facts, count: holders.length - 1 });
  if (readers.length > 1) return say(overwrite ? "im2col.lost" : "im2col.piled", facts);
  return say(readers.length ? "im2col.single" : "im2col.none", facts);
}

/**
 * @param {number[]} returned The copies that have come back. They are all alike.
 * @param {boolean} overwrite
 */
function copiesInBrief(returned, overwrite) {
  const [count, value] = [returned.length, returned[0]];
  if (!count) return say("im2col.brief.none");
  return say(overwrite ? "im2col.brief.last" : "im2col.brief.copies", { count, value, equals: equalsText(value) });
}

/** @param {Layout} layout */
const markedItem = (layout) => say("im2col.thisPixel", { item: itemName(layout) });

/**
 * A line for each copy of the marked pixel.
 * @param {State} state
 * @param {Trace} trace
 * @param {Focus} focus
 * @param {Moment} at
 */
export function copiesSheet({ overwrite }, { channels, input }, { channel, offset, cell, readers }, at) {
  const totals = readers.map(({ window, weight }) => channels[channel].totals[weight][window]);
  const latest = readers.findLastIndex(({ weight }) => weight <= offset);
  const entries = readers.map(({ window }, n) => ({
    label: say("im2col.fromRow", { number: window + 1 }),
    before: overwrite ? undefined : (totals[n - 1] ?? 0),
    a: valueAt(input.padded[channel], cell),
    after: totals[n],
    isLater: n > latest,
    isResult: n === latest,
    kind: overwrite && n < latest ? "lost" : "",
  }));
  const [title, note] = [markedItem(input.layout), say("im2col.copyCount", { count: readers.length })];
  const returned = entries.slice(0, latest + 1).map(({ a }) => a);
  return {
    ...ledger({ title, note, sections: [{ entries }], focus: Math.max(latest, 0) }, at),
    brief: () => ({ working: copiesInBrief(returned, overwrite) }),
  };
}

/**
 * The marked pixel's own total, and then that of each copy in the padding.
 * @param {Trace} trace
 * @param {Focus} focus
 * @param {Moment} at
 */
export function foldSheet({ layout }, { cell, holders, totals }, at) {
  const cells = [cell, ...holders.filter((holder) => holder !== cell)];
  const added = cells.map((holder) => valueAt(totals, holder));
  const entries = cells.map((holder, n) => ({
    label: `[${place(holder, layout.padded[1]).join(",\u00a0")}]`,
    before: sum(added.slice(0, n)),
    a: added[n],
    after: sum(added.slice(0, n + 1)),
    isResult: n === cells.length - 1,
  }));
  const [title, note] = [markedItem(layout), say("im2col.ofPadded")];
  return {
    ...ledger({ title, note, sections: [{ entries }], focus: cells.length - 1 }, at),
    brief: () => ({ working: `${sumText(added)} ${equalsText(...added)}` }),
  };
}

/**
 * The running code, with its `+=` changed to show what the user asked about.
 * @param {Source} source
 * @returns {Source}
 */
const overwriting = (source) => ({
  ...source,
  lines: source.lines.map((line) => ({ ...line, code: line.code.replace("+=", "=") })),
});

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Focus} focus
 * @returns {Code}
 */
export function code({ overwrite, w }, { source, layout, input }, { offset, isCropped }) {
  const [C, [Fh, Fw]] = [input.x.length, shapeOf(w[0][0])];
  const [fh, fw] = place(offset, Fw);
  return {
    ...(overwrite ? { source: overwriting(source), note: say("im2col.changed") } : { source }),
    lit: isCropped ? ["unpad"] : ["take", "add"],
    values: () => ({
      unfold: variable("columns", [C, Fh, Fw, ...layout.output, 1]),
      "make room": variable("padded", [1, C, ...layout.padded]),
      down: `fh = ${fh}`,
      across: `fw = ${fw}`,
      locate: slices(layout, "under", [fh, fw]),
      take: variable("pixels", [1, C, ...layout.output]),
      unpad: variable("", [1, ...shapeOf(input.x)]),
    }),
  };
}
