import assert from "node:assert/strict";
import { test } from "node:test";
import { range, shapeOf, sum, transpose } from "../../../static/js/core/arrays.js";
import { format } from "../../../static/js/core/numbers.js";
import { everyFigure, gridsOf } from "../../../static/js/model/figures.js";
import { described } from "../../../static/js/model/showing.js";
import scenes from "../../../static/js/views/im2col/index.js";
import { seeded } from "../random.js";
import { show, stateOf } from "../scenes.js";
import { assertClose, checkClaims, describesOnly } from "./checking.js";
import { cellOf, randomLayer, windowsOf } from "./oracle.js";

const inputOf = (state) => state.numbers ?? state.picture;
const mirror = (x) => x.map((channel) => channel.map((row) => [...row].reverse()));
const batchOf = (state) => (state.batch ? [inputOf(state), mirror(inputOf(state))] : [inputOf(state)]);
const sizeOf = ({ w }) => w[0][0].flat().length;
const gridOn = ({ frame }, on, plane = 0) =>
  gridsOf(frame.board).find((grid) => grid.on === on && (grid.plane ?? 0) === plane);
const boxed = ({ values, box }) => values[box.row][box.column];

/** The terms of each row of cols, by the row's name. */
function rowsOf(state) {
  const pictures = batchOf(state).map((x) => windowsOf(state, x).windows);
  const nameOf = (window, picture) => `${window + 1}${state.batch ? "AB"[picture] : ""}`;
  const rows = pictures.map((windows, n) => windows.map((terms, window) => [nameOf(window, n), terms]));
  return new Map((state.by_picture ? rows : transpose(rows)).flat());
}

const pixelsOf = (terms) => terms.map(({ pixel }) => pixel);
const termsInPanel = ({ state, frame }) => rowsOf(state).get(frame.sheet.strip.title.facts.name);
const linesOf = ({ frame }, length = 40) => frame.sheet.lines({ columns: 1, length });

/** The columns that a window on cols says it has. */
function columnsIn({ note, values }) {
  return range(values[0].length, Number(note.match(/\[:, (\d+):/)?.[1] ?? 0));
}

function checkCols(shown) {
  const [grid, rows] = [gridOn(shown, "cols"), rowsOf(shown.state)];
  const expected = grid.rowLabels.map((name) => columnsIn(grid).map((column) => rows.get(name)[column].pixel));
  assert.deepEqual(grid.values, expected);
  assert.deepEqual(
    grid.rowLabels,
    [...rows.keys()].filter((name) => grid.rowLabels.includes(name)),
  );
  assert.ok(grid.note.startsWith(`${rows.size} × ${[...rows.values()][0].length}`));
}

function checkExport({ state, frame }) {
  const { route, request, filter } = frame.layer();
  assert.deepEqual([route, filter, request.x], ["im2col", state.filter, inputOf(state)]);
  assert.deepEqual(request.second, batchOf(state)[1] ?? null);
  assert.equal(request.by_picture, state.by_picture);
  const { maps, current } = frame.output;
  if (current) assert.equal(maps[current[0]].flat()[current[1]], frame.question.answer);
  for (const { values, outputMap } of gridsOf(frame.board)) {
    for (const [cell, value] of (maps[outputMap]?.flat() ?? []).entries()) {
      if (state.activation !== "step") assertClose(values.flat()[cell], value);
    }
  }
}

/** Opening a cell of the output leads to the sum that gives it. */
function checkOpening({ state, trace, frame: { output } }) {
  const [map, cell] = [output.maps.length - 1, (state.term ?? 0) % output.maps[0].flat().length];
  const { frame } = described(scenes[state.scene], { ...state, ...output.open(map, cell), pick: null }, trace);
  assert.deepEqual(frame.output.current, [map, cell]);
  assertClose(frame.question.answer, output.maps[map].flat()[cell]);
}

/** Larger filters than the other views try, so that terms need several pages. */
function randomScene(scene, random, more) {
  const { below, choice } = random;
  const layer = randomLayer(random, { longest: 7, channels: choice([1, 1, 1, 2, 3, 5]) });
  const chosen = {
    batch: !below(2),
    by_picture: !below(2),
    row: choice([null, below(60)]),
    term: choice([null, null, below(40)]),
  };
  return stateOf(`view=im2col&scene=${scene}`, { ...layer, ...chosen, ...more });
}

/** Where the picked pixel is read: the row's name and the term. */
function copiesOfPick({ state, at: { pick } }) {
  const isItsRow = (name) => name.endsWith("B") === (pick.on === "second");
  const source = windowsOf(state).sources[pick.cell];
  const holdsIt = (term) => (source < 0 ? term.cell === pick.cell : term.source === source);
  return [...rowsOf(state)]
    .filter(([name]) => isItsRow(name))
    .flatMap(([, terms]) => terms.filter((term) => term.channel === pick.plane && holdsIt(term)));
}

const fillsRows = (letters) => (facts, shown) => {
  const { box, rowLabels } = gridOn(shown, "cols");
  const names = letters.map((letter) => `${shown.at.index + 1}${letter}`);
  const inBox = rowLabels.slice(box.row, box.row + box.rows);
  assert.deepEqual([facts.number, inBox], [shown.at.index + 1, names]);
};

const fillsColumn = (pictures) => (facts, shown) => {
  const { state, at } = shown;
  const cells = windowsOf(state).windows.map((terms) => terms[at.index].cell);
  const grid = gridOn(shown, "cols");
  assert.equal(facts.number, at.index + 1);
  assert.equal(columnsIn(grid)[grid.box.column] % sizeOf(state), at.index);
  const { i, j } = windowsOf(state).windows[0][at.index];
  const { down, across } = windowsOf(state);
  const part = (weight, { count }, axis) => {
    const start = weight * state.dilation[axis];
    return `${start}:${start + count * state.stride[axis]}:${state.stride[axis]}`;
  };
  assert.equal(facts.slice.replace(/\s/g, ""), `padded[:,:,${part(i, down, 0)},${part(j, across, 1)}]`);
  assert.equal(shown.frame.code.values().locate, facts.slice);
  for (const on of pictures) assert.deepEqual(gridOn(shown, on).lit, cells);
};

const asksForRow =
  (result) =>
  (facts, { state, frame }) =>
    assertClose(frame.question.answer, cellOf(state, rowsOf(state).get(facts.name), facts.filter - 1)[result]);

test("all that Build cols says is true", () =>
  checkClaims({
    randomState: (random) => randomScene("build", random, { order: random.choice(["window", "offset"]) }),
    claims: {
      "im2col.window": fillsRows([""]),
      "im2col.window.batch": fillsRows(["A", "B"]),
      "im2col.window.byPicture"({ number, name }, shown) {
        const { box, rowLabels } = gridOn(shown, "cols");
        assert.deepEqual([[...rowsOf(shown.state).keys()][number - 1], rowLabels[box.row], box.rows], [name, name, 1]);
        assert.deepEqual(
          ["pixel", "second"].map((on) => Boolean(gridOn(shown, on).box)),
          [..."AB"].map((letter) => name.endsWith(letter)),
        );
      },
      "im2col.copies.padded"({ value, reads }, shown) {
        assert.deepEqual([value, reads], [copiesOfPick(shown)[0].pixel, copiesOfPick(shown).length]);
      },
      "pixel.copy"({ value }, { state, at: { pick } }) {
        const x = batchOf(state)[Number(pick.on === "second")];
        assert.equal(value, x[pick.plane].flat()[windowsOf(state).sources[pick.cell]]);
      },
      "im2col.offset": fillsColumn(["pixel"]),
      "im2col.offset.batch": fillsColumn(["pixel", "second"]),
      "im2col.offset.channels": (_, { state }) => assert.ok(inputOf(state).length > 1),
      "im2col.copies"({ value, count }, shown) {
        const copies = copiesOfPick(shown);
        assert.deepEqual([value, count, shown.frame.facts.copies], [copies[0].pixel, copies.length, copies.length]);
        const { lit, values } = gridOn(shown, "cols");
        assert.ok(shown.at.pointed !== shown.at.pick || lit.every((cell) => values.flat()[cell] === value));
      },
      "pixel.padding": (_, shown) => assert.ok(copiesOfPick(shown).every(({ isPadding }) => isPadding)),
      "pixel.unread": (_, shown) => assert.equal(copiesOfPick(shown).length, 0),
      "im2col.question.row": asksForRow("u"),
      "im2col.question.activated": asksForRow("y"),
      "im2col.question.copy"({ name, column }, shown) {
        const { state, at, frame } = shown;
        assert.equal(frame.question.answer, rowsOf(state).get(name)[column - 1].pixel);
        const { pending, picked } = gridOn(shown, "cols");
        if (at.asking && !at.pick) assert.ok(pending(picked) && frame.sheet.strip.pending(column - 1));
      },
    },
    always(shown) {
      checkCols(shown);
      checkExport(shown);
      checkOpening(shown);
      assert.deepEqual(shown.frame.sheet.strip.values, [pixelsOf(termsInPanel(shown))]);
    },
    rounds: 60,
  }));

const resultOf = (shown) => cellOf(shown.state, termsInPanel(shown));
const markedMap = ({ frame }) => gridsOf(frame.board).find(({ on, box }) => on === "map" && box);

function checkSides({ height, width }, state) {
  const { down, across } = windowsOf(state);
  assert.deepEqual([height, width], [down.count, across.count]);
}

/** The board's row and column, term by term, are those of the sum. */
function checkFactors(shown) {
  const [cols, weights, terms] = [gridOn(shown, "cols"), gridOn(shown, "w"), termsInPanel(shown)];
  const inView = columnsIn(cols).map((column) => terms[column]);
  checkCols(shown);
  assert.deepEqual(cols.values[cols.box.row], pixelsOf(inView));
  assert.deepEqual(
    weights.values.map((row) => row[weights.box.column]),
    inView.map((term) => term.weights[shown.state.filter]),
  );
  const counts = (term) => term.pixel * term.weights[shown.state.filter] !== 0;
  if (shown.at.term === null) assert.equal(inView.some(counts), terms.some(counts), "zeros never equal something");
  else assert.ok(inView.includes(terms[shown.at.term] ?? terms.at(-1)), "the board follows the term");
  assert.equal(
    inView.length < terms.length,
    shown.frame.caption.some((phrase) => phrase?.key === "im2col.paged"),
  );
}

test("all that One product says is true", () =>
  checkClaims({
    randomState: (random) => randomScene("product", random),
    claims: {
      "im2col.step.multiply"(_, shown) {
        checkFactors(shown);
        assertClose(boxed(gridOn(shown, "rows")), resultOf(shown).dot);
      },
      "im2col.step.add the bias"(_, shown) {
        checkFactors(shown);
        assertClose(boxed(gridOn(shown, "rows")), resultOf(shown).dot + boxed(gridOn(shown, "bias-row")));
      },
      "im2col.step.reshape"(facts, shown) {
        const { values, picked } = gridOn(shown, "cells");
        checkSides(facts, shown.state);
        assert.equal(values.length, facts.height * (shown.state.by_picture ? batchOf(shown.state).length : 1));
        assertClose(values.flat()[picked], resultOf(shown).u);
      },
      "im2col.step.transpose"(facts, shown) {
        checkSides(facts, shown.state);
        assert.deepEqual(shapeOf(markedMap(shown).values), [facts.height, facts.width]);
      },
      "im2col.pickAny": describesOnly,
      "im2col.blocks"({ groups }, shown) {
        const { values, patterns } = gridOn(shown, "w");
        assert.equal(groups, inputOf(shown.state).length / shown.state.w[0].length);
        assert.ok(values.flat().every((weight, cell) => !patterns[cell] || weight === 0));
      },
      "im2col.paged"({ first, last, columns }, shown) {
        assert.deepEqual(range(last - first + 1, first - 1), columnsIn(gridOn(shown, "cols")));
        assert.equal(columns, termsInPanel(shown).length);
      },
      "im2col.activated": ({ activation }, { state }) => assert.equal(activation.key, `activation.${state.activation}`),
      "im2col.question.cell"({ grid: name }, shown) {
        const { dot, u, y } = resultOf(shown);
        const asked = gridsOf(shown.frame.board).filter(({ kind, box }) => kind === "output" && box);
        assert.deepEqual(
          asked.map(({ title }) => title),
          [name],
        );
        assert.equal(shown.frame.question.answer, boxed(asked[0]));
        // A sum within rounding of 0 may fall on either side of a step.
        if (Math.abs(u) > 1e-9) assertClose(shown.frame.question.answer, [dot, u, u, y][shown.at.index]);
        assert.equal(Boolean(shown.frame.sheet.activation), name !== "rows" && shown.state.activation !== "identity");
      },
    },
    always(shown) {
      checkExport(shown);
      checkOpening(shown);
      const { slot } = gridOn(shown, "w") ?? {};
      if (slot) assert.deepEqual(slot.write(shown.state, slot.read(shown.state)).w, shown.state.w);
    },
    rounds: 60,
  }));

test("the buttons of One product lead to every term, row and filter", async () => {
  const filters = `5x1x5x5~${range(125).join("_")}`;
  const { state, trace } = await show(stateOf(`view=im2col&scene=product&w=${filters}`));
  const pagedTo = (part, kind, seen) => {
    const [found, now] = [new Set(), { ...state }];
    for (let presses = 0; presses < 4; presses++) {
      const { frame } = described(scenes.product, now, trace);
      const window = everyFigure(frame.board).find((figure) => figure.part === part);
      for (const item of seen(gridsOf(window)[0])) found.add(item);
      Object.assign(now, everyFigure(window).find((figure) => figure.kind === kind).press);
    }
    return found.size;
  };
  assert.equal(pagedTo("cols", "more-columns", columnsIn), 25);
  assert.equal(pagedTo("rows", "more-columns", columnsIn), 5);
  assert.equal(
    pagedTo("cols", "more-rows", ({ rowLabels }) => rowLabels),
    16,
  );
});

/** The marked cell of the padded picture, and the terms that have come back to it by this step. */
function comingBack(shown, cell) {
  const { state, at } = shown;
  const channel = Math.min(state.channel, inputOf(state).length - 1);
  const { box, values } = gridOn(shown, "pixel", channel);
  const wanted = cell ?? box.row * values[0].length + box.column;
  const ofChannel = windowsOf(state).windows.map((terms) => terms.filter((term) => term.channel === channel));
  const { sources } = windowsOf(state);
  const lands = (term) => (at.index === sizeOf(state) ? term.source === sources[wanted] : term.cell === wanted);
  const copies = ofChannel.flatMap((terms) => terms.slice(0, at.index + 1)).filter(lands);
  const arrivals = copies.filter(
    (term, n) => !state.overwrite || copies.findIndex(({ cell }) => cell === term.cell) === n,
  );
  const holders = sources.filter((source) => source >= 0 && source === sources[wanted]).length;
  return { channel, copies, holders, total: sum(pixelsOf(arrivals)) };
}

function isInPadding(state, row, column) {
  const [{ down, across }, x] = [windowsOf(state), inputOf(state)];
  return x[0][row - down.before]?.[column - across.before] === undefined;
}

const returnsColumn = (overwrite) => (facts, shown) => {
  const [{ state, at }, grid] = [shown, gridOn(shown, "cols")];
  assert.equal(state.overwrite, overwrite);
  assert.equal(facts.number - 1, comingBack(shown).channel * sizeOf(state) + at.index);
  assert.equal(columnsIn(grid)[grid.box.column], facts.number - 1);
  const cells = windowsOf(state).windows.map((terms) => terms[at.index].cell);
  assert.deepEqual(gridOn(shown, "output").lit, cells);
};

function asksForTotal(_, shown) {
  assertClose(shown.frame.question.answer, comingBack(shown).total);
  assert.equal(shown.frame.question.answer, boxed(gridOn(shown, "output")));
}

/** Whatever is called col2im(cols) has the input's shape, and every cell holds what has come back to it. */
function checkResult(shown) {
  const { state, frame, timeline } = shown;
  const [{ values, title }, { down, across }, x] = [gridOn(shown, "output"), windowsOf(state), inputOf(state)];
  const isWhole = title.startsWith("col2im(cols)");
  const hasPadding = down.padded * across.padded > x[0].flat().length;
  assert.deepEqual(shapeOf(values), isWhole ? shapeOf(x[0]) : [down.padded, across.padded]);
  assert.equal(timeline.count, sizeOf(state) + Number(hasPadding));
  const [top, left] = isWhole ? [down.before, across.before] : [0, 0];
  for (const [row, line] of values.entries()) {
    const column = (row + shown.at.index) % line.length;
    assertClose(line[column], comingBack(shown, (row + top) * across.padded + column + left).total);
  }
  const { route, request, filter } = frame.layer();
  assert.deepEqual([route, request.overwrite, filter], ["im2col/col2im", state.overwrite, comingBack(shown).channel]);
  assert.equal(
    frame.code.source.lines.some(({ code }) => code.includes("+=")),
    !state.overwrite,
  );
}

test("all that col2im says is true", () =>
  checkClaims({
    randomState(random) {
      const { below, choice } = random;
      const own = { overwrite: !below(3), channel: below(3), cell: choice([null, below(80)]), batch: false };
      return randomScene("col2im", random, own);
    },
    claims: {
      "im2col.adding": returnsColumn(false),
      "im2col.writing": returnsColumn(true),
      "im2col.piled"({ value, copies, y }, shown) {
        const back = comingBack(shown);
        assert.deepEqual([value, copies], [back.copies[0].pixel, back.copies.length]);
        assert.equal(boxed(gridOn(shown, "cover")), copies);
        assertClose(y, value * copies);
      },
      "im2col.lost"({ lost, copies }, shown) {
        assert.deepEqual([lost + 1, copies], [copies, comingBack(shown).copies.length]);
        assert.equal(linesOf(shown).filter(({ kind }) => kind.includes("lost")).length, lost);
      },
      "im2col.single": ({ y }, shown) => assert.deepEqual(pixelsOf(comingBack(shown).copies), [y]),
      "im2col.none": (_, shown) => assert.equal(comingBack(shown).copies.length, 0),
      "im2col.padding"(_, shown) {
        const { row, column } = gridOn(shown, "output").box;
        assert.ok(isInPadding(shown.state, row, column));
        assert.equal(shown.at.index, shown.timeline.count - 2);
      },
      "im2col.padding.copy"(_, shown) {
        const { row, column } = gridOn(shown, "output").box;
        assert.ok(isInPadding(shown.state, row, column) && comingBack(shown).holders > 1);
      },
      "im2col.copied"({ y, count }, shown) {
        assertClose(y, comingBack(shown).total);
        assert.equal(count, comingBack(shown).holders - 1);
      },
      "im2col.fold"({ y }, shown) {
        assert.notEqual(shown.state.pad_mode, "zeros");
        assertClose(y, comingBack(shown).total);
        assert.equal(linesOf(shown, 999).at(-1).cells.at(-1).text, format(y));
      },
      "im2col.crop"({ padded, shape }, shown) {
        const { down, across } = windowsOf(shown.state);
        assert.equal(padded, `${down.padded} × ${across.padded}`);
        assert.equal(shape, shapeOf(inputOf(shown.state)[0]).join(" × "));
        assert.equal(gridOn(shown, "output").title.split("[")[0], "col2im(cols)");
      },
      "im2col.question.sofar": asksForTotal,
      "quiz.cell": asksForTotal,
    },
    always(shown) {
      checkCols(shown);
      checkResult(shown);
      checkOpening(shown);
    },
    rounds: 60,
  }));

test("all that Race says is true", (context) => {
  // No test may rest on the clock, or on how one machine rounds, so the real reply gets seeded times and noise.
  const [{ load }, { choice }] = [scenes.race, seeded(2)];
  context.mock.method(scenes.race, "load", async (...given) => {
    const trace = await load(...given);
    trace.race.loop.seconds = trace.race.im2col.seconds * choice([0.5, 1.1, 3, 40]);
    trace.race.difference ||= choice([0, 1e-15]);
    return trace;
  });
  const ratioOf = ({ trace: { race } }) => race.loop.seconds / race.im2col.seconds;
  return checkClaims({
    randomState: (random) => randomScene("race", random),
    claims: {
      "im2col.same": (_, { trace }) => assert.equal(trace.race.difference, 0),
      "im2col.rounded": (_, { trace }) => assert.ok(trace.race.difference > 0),
      "im2col.faster"({ ratio, windows }, shown) {
        assert.ok(ratio > 1 && Math.abs(ratio - ratioOf(shown)) <= 0.05);
        assert.equal(windows, windowsOf(shown.state).windows.length);
      },
      "im2col.level"({ count }, shown) {
        assert.ok(ratioOf(shown) < 1.5);
        assert.equal(count, windowsOf(shown.state).windows.length);
      },
      "quiz.cell"(_, { state, at, frame }) {
        const { u, y } = cellOf(state, windowsOf(state).windows[at.index]);
        if (Math.abs(u) > 1e-9) assertClose(frame.question.answer, y);
      },
    },
    always(shown) {
      const [loop, fast] = ["loop", "im2col"].map((on) => gridOn(shown, on));
      const gaps = loop.values.flat().map((value, cell) => Math.abs(value - fast.values.flat()[cell]));
      assert.ok(Math.max(...gaps) <= shown.trace.race.difference);
      assert.equal(boxed(fast), shown.frame.question.answer);
      checkExport(shown);
    },
    rounds: 15,
  });
});
