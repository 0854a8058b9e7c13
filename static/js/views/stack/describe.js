// One moment of the Stack view.

import { percent } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { controls, group, ownFigure } from "../../model/figures.js";
import { captionOf, mismatchWords, pickCaption, questionOf } from "./captions.js";
import { formulasOf } from "./formulas.js";
import { kindOf, nameOf, settingsOf } from "./kinds/index.js";
import { takeHome } from "./leaving.js";
import { onwardButton } from "./onward.js";
import { sheetOf } from "./sheets.js";
import { pickedPlace, regionsOf } from "./sight.js";
import { onlyTopic, stepAt, TOPICS, topicAt } from "./topics.js";
import { countText, sidesText } from "./words.js";

/** @import { StackTable } from "../../core/wire.js" */
/** @import { Facts } from "../../core/words.js" */
/** @import { Frame, Moment } from "../../types.js" */
/** @import { BlocksLook } from "./blocks.js" */
/** @import { TableLook, TableRow } from "./table.js" */
/** @import { State, Step } from "./topics.js" */

/**
 * A question hides its own layer and all that follow, since they would give it away.
 * @param {StackTable} trace
 * @param {Moment} at
 */
const knownCount = ({ layers }, { asking, index }) => (asking ? index : layers.length);

/**
 * @param {StackTable} trace
 * @param {Moment} at
 * @returns {TableRow[]}
 */
function rowsOf(trace, at) {
  const known = trace.layers.slice(0, knownCount(trace, at));
  const most = Math.max(1, ...known.map(({ parameters }) => parameters));
  return trace.network.layers.map((layer, index) => {
    const [row, named] = [known.at(index), { name: nameOf(layer), settings: settingsOf(layer, trace.layers[index]) }];
    const blank = at.asking && index === at.index ? "?" : "";
    if (!row) return { ...named, size: blank, parameters: blank, field: trace.layers[index]?.field ? blank : "" };
    const [size, field] = [row.shape, row.field ?? []].map((sides) => sidesText(sides));
    return { ...named, size, parameters: countText(row.parameters), field, bar: row.parameters / most };
  });
}

/**
 * @param {State} state
 * @param {StackTable} trace
 * @param {Moment} at
 * @returns {TableLook}
 */
function tableOf(state, trace, at) {
  const { network, layers, parameters, mismatch } = trace;
  const only = onlyTopic(state);
  const isTold = mismatch && !(at.asking && mismatch.layer >= at.index);
  return {
    part: "table",
    input: sidesText(network.input),
    rows: rowsOf(trace, at),
    total: at.asking || layers.length < network.layers.length ? "?" : countText(parameters),
    current: at.index,
    columns: TOPICS.filter((topic) => !only || topic === "size" || topic === only),
    chosen: state.topic,
    misfit: isTold ? { ...mismatchWords(trace, mismatch), layer: mismatch.layer, mended: mismatch.mended } : undefined,
  };
}

/**
 * @param {State} state
 * @param {StackTable} trace
 * @param {Moment} at
 * @returns {BlocksLook}
 */
function blocksOf(state, trace, at) {
  const row = trace.layers.at(at.index);
  const showsField = row && !at.asking && (at.pick || (onlyTopic(state) ?? "field") === "field");
  return {
    part: "blocks",
    shapes: [trace.network.input, ...trace.layers.map(({ shape }) => shape)],
    known: 1 + knownCount(trace, at),
    current: at.index + 1,
    regions: showsField ? regionsOf(trace, at.index, pickedPlace(row.shape, at.pick?.cell)) : [],
    picked: at.pick?.cell,
  };
}

/**
 * @param {StackTable} trace
 * @param {Step | undefined} step
 * @returns {Facts}
 */
function factsOf({ network, layers, parameters: total }, step) {
  const dense = layers.reduce((sum, { kind, parameters }) => sum + (kind === "affine" ? parameters : 0), 0);
  const whole = { input: sidesText(network.input), total, denseShare: percent(dense / (total || 1)) };
  if (!step) return whole;
  const { given, shape, parameters, weights, field } = step.row;
  const sides = { given: sidesText(given), shape: sidesText(shape), field: sidesText(field ?? []) };
  return { ...whole, ...sides, parameters, weights, share: percent(parameters / (total || 1)) };
}

/**
 * A question cuts the code short, since each line says what its layer takes.
 * @param {StackTable} trace
 * @param {Moment} at
 */
function codeOf({ code }, { index, asking }) {
  const tag = `layer${index}`;
  const start = code.lines.findIndex((line) => line.tag === tag);
  if (start < 0) return { source: code, lit: [] };
  const untold = [...code.lines.slice(0, start), { code: "    ...", tag }];
  return { source: asking ? { ...code, lines: untold } : code, lit: [tag] };
}

/**
 * The caption, the question and the panel.
 * @param {State} state
 * @param {StackTable} trace
 * @param {Moment} at
 * @param {BlocksLook} blocks
 */
function explanationOf(state, trace, at, { regions }) {
  const [step, { mismatch, network }] = [stepAt(trace, at.index), trace];
  const misfit = mismatch?.layer === at.index ? mismatch : undefined;
  const fault = misfit && mismatchWords(trace, misfit).fault;
  if (!step)
    return { caption: fault ?? (mismatch ? say("stack.stuck", { layer: mismatch.layer + 1 }) : say("stack.empty")) };
  const [topic, only] = [topicAt(state, trace, at.index), onlyTopic(state)];
  const total = mismatch ? undefined : trace.parameters;
  const formulas = formulasOf(step, total).filter(({ name }) => !only || name === topic || name === "span");
  const small = !at.asking && !misfit && Boolean(kindOf(step.layer).small);
  const sheet = sheetOf(step, formulas, { topic, asking: at.asking, small });
  if (misfit && fault) {
    const question = { ask: say(`stack.ask.${misfit.cause}`), answer: misfit.needed };
    return { caption: [fault, say("stack.asMended")], question, small, sheet: at.asking ? undefined : sheet };
  }
  const stray = network.layers
    .slice(0, at.index + 1)
    .map((layer) => kindOf(layer).strays?.(layer))
    .find(Boolean);
  const picked = at.pick && !at.asking && (stray ? say(stray) : pickCaption(step, regions[0]));
  return { caption: picked || captionOf(step, topic, trace), question: questionOf(step, topic), small, sheet };
}

/**
 * @param {State} state
 * @param {StackTable} trace
 * @param {Moment} at
 * @returns {Frame<State>}
 */
export function describe(state, trace, at) {
  const blocks = blocksOf(state, trace, at);
  const { small, ...explanation } = explanationOf(state, trace, at, blocks);
  const table = tableOf(state, trace, at);
  return {
    ...takeHome(trace),
    ...explanation,
    board: group(
      `stack-board ${table.misfit ? "with-misfit" : ""}`,
      group({ kind: "stack-blocks", on: "block" }, ownFigure("blocks", blocks)),
      group("stack-layers", ownFigure("table", table)),
      small && controls(onwardButton),
    ),
    facts: factsOf(trace, stepAt(trace, at.index)),
    code: codeOf(trace, at),
  };
}
