// What leaves this view: one layer made small, and the whole network as code or as a worksheet.

import { leaveInHistory } from "../../core/address.js";
import { shapeText } from "../../core/numbers.js";
import { store } from "../../core/store.js";
import { say } from "../../core/words.js";
import { goneTo } from "../../model/navigation.js";
import { attempt } from "../../ui/alert.js";
import { loadView } from "../index.js";
import { kindOf, nameOf, settingsOf } from "./kinds/index.js";

/** @import { Patch } from "../../core/state.js" */
/** @import { StackTable } from "../../core/wire.js" */
/** @import { BlankTable } from "../../types.js" */

/**
 * Nothing, if no view steps through such a layer. Give the patch to `stepThrough`, since its view may not be loaded.
 * @param {StackTable} trace
 * @param {number} index
 * @returns {(Patch & { view: string, scene: string }) | undefined}
 */
export function openSmall({ network, layers: rows, mismatch }, index) {
  const [layer, row] = [network.layers[index], rows[index]];
  const small = row && mismatch?.layer !== index && kindOf(layer).small?.(layer, row);
  if (!small) return undefined;
  const { patch, given, makes, kept } = small;
  const [number, from, to] = [index + 1, shapeText(...row.given), shapeText(...given)];
  const changed = Object.keys(kept).filter((key) => !kept[key]);
  const notice = [
    say(from === to ? "stack.small.same" : "stack.small.shrunk", { number, from, to }),
    small.remark,
    Boolean(makes && makes !== row.shape[0]) &&
      say(`stack.small.${row.kind === "affine" ? "outputs" : "filters"}`, { from: row.shape[0], to: Number(makes) }),
    ...changed.map((key) => say("stack.small.changed", { what: say(`stack.small.${key}`) })),
    say("stack.small.back"),
  ];
  return { ...patch, step: 1, notice };
}

/**
 * Goes there so that both Undo and Back return.
 * @param {Patch} patch From `openSmall`.
 */
export function stepThrough(patch) {
  const { view: from } = store.state;
  const view = patch.view ?? from;
  return attempt(async () => {
    await loadView(view);
    if (store.state.view !== from) return;
    leaveInHistory();
    store.edit({ ...goneTo(store.state, view, patch.scene), ...patch });
  });
}

/**
 * Layers beyond one that does not fit have no answers, and so no blanks.
 * @param {StackTable} trace
 * @returns {BlankTable}
 */
function blankTable({ network, layers, parameters, mismatch }) {
  const rows = network.layers.map((layer, index) => {
    const row = layers.at(index);
    const settings = settingsOf(layer, row).reduce(
      (first, rest) => (first ? say("stack.sheet.and", { first, rest }) : rest),
      "",
    );
    const answers = [row?.shape, row && [row.parameters], row?.field ?? undefined];
    return [{ text: nameOf(layer) }, { text: settings }, ...answers.map((blanks) => ({ blanks }))];
  });
  const input = [{ text: say("stack.name.input") }, {}, { text: shapeText(...network.input) }, {}, {}];
  const total = [{ text: say("stack.total") }, {}, {}, { blanks: [parameters] }, {}];
  const isWhole = layers.length === rows.length;
  return {
    task: [say("stack.sheet.task"), !isWhole && say("stack.edit.misfit", { number: Number(mismatch?.layer) + 1 })],
    heads: [
      say("stack.column.layer"),
      "",
      ...["size", "parameters", "field"].map((name) => say(`stack.column.${name}`)),
    ],
    rows: [input, ...rows, ...(isWhole ? [total] : [])],
  };
}

/** @param {StackTable} trace */
export const takeHome = (trace) => ({ pytorch: trace.pytorch, blanks: () => blankTable(trace) });
