// Captions are claims. This runs a scene over seeded random states and moments, and checks all that it says.

import assert from "node:assert/strict";
import { spell } from "../../../static/js/core/i18n.js";
import { sceneOf } from "../../../static/js/core/scenes.js";
import { store } from "../../../static/js/core/store.js";
import { everyFigure, gridsOf } from "../../../static/js/model/figures.js";
import { writeLink } from "../../../static/js/model/link.js";
import { described } from "../../../static/js/model/showing.js";
import { seeded } from "../random.js";
import { phrasesOf, traceOf } from "../scenes.js";

export function assertClose(actual, expected, tolerance = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= tolerance * (1 + Math.abs(expected)), `${actual} is not ${expected}`);
}

/** For a text that only says what is on the screen, and could not be false. */
export const describesOnly = () => {};

function checkWords({ caption, notice, question, sheet, board }) {
  const cells = [0, 3].flatMap((columns) => sheet?.lines({ columns, length: 6 }).flatMap((line) => line.cells) ?? []);
  const onBoard = everyFigure(board).flatMap(({ title, note, name, words }) => [title, note, name, words]);
  const all = [caption, notice, question?.ask, sheet?.title, sheet?.note, ...cells.map(({ text }) => text), ...onBoard];
  for (const lang of ["ja", "en"]) {
    store.set({ lang });
    for (const words of all) assert.doesNotMatch(spell(words), /NaN|undefined|Infinity|\[object/);
    assert.ok(spell(caption));
  }
}

function checkGrids({ state, frame }) {
  for (const { values, lit = [], box, slot, on, sources } of gridsOf(frame.board)) {
    const [rows, columns] = [values.length, values[0].length];
    assert.ok(
      values.every((row) => row.length === columns && row.every(Number.isFinite)),
      "a grid holds numbers",
    );
    assert.ok(
      lit.every((cell) => cell >= 0 && cell < rows * columns),
      "lit cells are on their grid",
    );
    if (box) assert.ok(box.row + (box.rows ?? 1) <= rows && box.column + (box.columns ?? 1) <= columns, "the box fits");
    if (!slot) continue;
    const kept = slot.read(state).flat();
    assert.ok(on, "an editable grid has a name");
    assert.deepEqual(values.flat(), sources?.map((source) => kept[source] ?? 0) ?? kept, "a grid edits what it shows");
  }
}

function checkCode({ source, lit, phases = [], values }) {
  const tags = source.lines.map(({ tag }) => tag);
  for (const tag of [...lit, ...phases]) assert.ok(tag && tags.includes(tag), `no line of ${source.name} is "${tag}"`);
  for (const text of Object.values(values?.() ?? {})) assert.doesNotMatch(text, /NaN|undefined/);
}

function checkQuestion({ at, frame: { sheet } }) {
  const results = sheet?.lines({ columns: 3, length: 6 }).flatMap(({ cells }) => cells.filter(({ result }) => result));
  if (at.asking) assert.ok(results?.every(({ veil }) => veil !== undefined) ?? true, "a question hides its answer");
}

/** A step, a phase, perhaps a question, and a press on any cell that takes one. */
function randomMoment(state, trace, { below, choice }) {
  const scene = sceneOf(state);
  const { count, phases = 1 } = scene.timeline(state, trace);
  const step = choice([1, count, 1 + below(count), 1 + below(count)]);
  const moved = { ...state, step, slow: !below(3), phase: below(phases), asking: !below(6) };
  const { board } = described(scene, moved, trace).frame;
  const pressable = everyFigure(board).filter(({ on, press }) => on && press !== null);
  if (!pressable.length || below(2)) return moved;
  const { on, plane = 0, values = [[0]], press } = choice(pressable);
  const target = { on, plane, cell: below(values.length * values[0].length) };
  return { ...moved, ...(below(4) ? (press?.(target.cell) ?? { pick: target }) : { hover: target }) };
}

/**
 * `randomState(random)` gives a state to open. `claims` has a check for each text that the scene's caption or question
 * may use, which gets the text's facts and all that is shown. Each must be met. `always` checks every moment.
 */
export async function checkClaims({ randomState, claims, always, rounds = 40, moments = 25, seed = 1 }) {
  const [random, unmet] = [seeded(seed), new Set(Object.keys(claims))];
  for (let round = 0; round < rounds; round++) {
    const opened = await randomState(random);
    const [scene, firstTrace] = [sceneOf(opened), await traceOf(opened)];
    for (let moment = 0; moment < moments; moment++) {
      const state = randomMoment(opened, firstTrace, random);
      const needsAnother = scene.needs(state).some((need, n) => need !== scene.needs(opened)[n]);
      const trace = needsAnother ? await traceOf(state) : firstTrace;
      const shown = { state, trace, ...described(scene, state, trace) };
      try {
        checkWords(shown.frame);
        checkGrids(shown);
        checkQuestion(shown);
        if (shown.frame.code) checkCode(shown.frame.code);
        shown.frame.motion?.();
        for (const { key, facts } of [shown.frame.caption, shown.frame.question?.ask].flatMap(phrasesOf)) {
          assert.ok(claims[key], `nothing checks "${key}"`);
          claims[key](facts, shown);
          unmet.delete(key);
        }
        await always?.(shown);
      } catch (error) {
        error.message += `\n"${spell(shown.frame.caption)}" at ${writeLink(state)}`;
        throw error;
      }
    }
  }
  assert.deepEqual([...unmet], [], "no random scene said these");
}
