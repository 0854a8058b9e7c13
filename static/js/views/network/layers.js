// Every layer at once. The player walks through them, and any cell opens its arithmetic.

import { argmax, flat, place, reachOf, shapeOf } from "../../core/arrays.js";
import { div, el, pool, setAttribute, setText } from "../../core/dom.js";
import { fixedTensor, optional } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { shapeText } from "../../core/numbers.js";
import { pictureAs } from "../../core/picture-reading.js";
import { showStep } from "../../core/player.js";
import { DIGIT } from "../../core/state.js";
import { store } from "../../core/store.js";
import { Bars } from "../../ui/bars.js";
import { button, shownWhen } from "../../ui/controls.js";
import { Grid } from "../../ui/grid.js";
import { samplesMenu, uploadButton } from "../../ui/picture-controls.js";
import { cameraButton } from "../../ui/sections.js";
import { boxRound, regionsOf } from "./field.js";
import { LivePad } from "./live-pad.js";
import { DIGIT_GRID, read, showProbabilities, verdictOf } from "./reading.js";
import { SHEETS } from "./sheets.js";

/** @import { Mounted, Scene, Shell, With } from "../../types.js" */
/** @import { Region } from "./field.js" */
/** @import { Reading, Stage } from "./reading.js" */

const fields = { digit: DIGIT, cell: optional(fixedTensor([0, 0, 0])) }; // stage, map and cell
/** Each stage's name, and the width of one of its maps in units of the board's zoom. */
const STAGES = [
  { name: "input", width: 2.9 },
  { name: "conv1", width: 1.25 },
  { name: "pool1", width: 0.8 },
  { name: "conv2", width: 0.6 },
  { name: "pool2", width: 0.6 },
  { name: "flatten", width: 10.4 },
  { name: "affine", width: 10.4 },
];
const SOFTMAX = STAGES.length;
const CONV_STEPS = [2, 4];

/** @typedef {With<typeof fields>} State */

/** @param {number} stage @param {number} map @param {number} cell */
function choose(stage, map, cell) {
  store.set({ cell: [stage, map, cell] });
  showStep(stage + 1);
}

/** The cell that the user chose in this stage, or else its strongest. @param {State} state @param {Stage} stage @param {number} index */
function chosenCell({ cell: chosen }, { maps }, index) {
  const size = maps[0].flat().length;
  const isHere = chosen?.[0] === index && maps[chosen[1]]?.flat()[chosen[2]] !== undefined;
  return chosen && isHere ? chosen.slice(1) : place(argmax(flat(maps)), size);
}

/** A convolution with its real input and weights. Six figures keep the link short. @param {Stage} stage @param {Stage} before */
function asLayer({ w, b }, { maps }) {
  /** @type {(value: any) => any} */
  const shorten = (value) => (Array.isArray(value) ? value.map(shorten) : Number(value.toPrecision(6)));
  return {
    x: shorten(maps),
    w: shorten(w),
    b: shorten(b),
    stride: [1, 1],
    pad: [0, 0],
    dilation: [1, 1],
    flip: false,
    activation: "relu",
  };
}

class StageRow {
  #note = el("span", { class: "note" });
  #row = div("stage-maps");
  #grids;

  /** @param {number} index */
  constructor(index) {
    const { name, width } = STAGES[index];
    const caption = el("figcaption", {}, el("strong", {}, t(`network.${name}`)), " ", this.#note);
    this.width = width;
    this.element = el("figure", { class: `stage ${name}`, "data-part": name, "data-titled": true }, caption, this.#row);
    this.#grids = pool(
      this.#row,
      (map) => new Grid({ name: `${t(`network.${name}`)} ${map + 1}`, pick: (cell) => choose(index, map, cell) }),
    );
  }

  /** @param {Stage} stage @param {Region | undefined} region @param {boolean} isCurrent @param {boolean} isHidden */
  show({ kind, maps, w, b }, region, isCurrent, isHidden) {
    const [count, height, width] = shapeOf(maps);
    const shape = shapeText(...[count, height, width].filter((side) => side > 1));
    setText(this.#note, b ? t("network.parameters", { shape, count: flat(w).length + b.length }) : shape);
    setAttribute(this.element, "aria-current", isCurrent && "step");
    const scale = this.width / width;
    const look = {
      paint: /** @type {"ink" | "signed"} */ (kind === "input" ? "ink" : "signed"),
      reach: reachOf(maps) * (kind === "input" ? 1 : 0.75),
      scale,
      aspect: height === 1 ? 0.3 / scale : 1,
      pending: isHidden ? () => true : undefined,
    };
    const box = region?.cells.length ? boxRound(region.cells, width) : null;
    for (const [map, grid] of this.#grids(count).entries()) {
      grid.show({ values: maps[map], ...look, box: (region?.map ?? map) === map ? box : null });
    }
  }
}

/** @param {Shell} shell @returns {Mounted<State, Reading>} */
function mount(shell) {
  let open = () => {};
  const pad = new LivePad();
  const rows = STAGES.map((_, index) => new StageRow(index));
  const bars = new Bars({ part: "softmax", pick: (digit) => choose(SOFTMAX, 0, digit) });
  const [input, ...later] = rows.map(({ element }) => element);

  return {
    board: div("network", div("board entry", pad.element, input), div("board stages", ...later, bars.element)),
    layouts: ["tall", "flat"],
    controls: [
      div(
        "row",
        uploadButton(),
        cameraButton(),
        samplesMenu(),
        button(t("pad.clear"), () => pad.clear()),
      ),
      shownWhen(
        button(t("network.open"), () => open()),
        (state) => CONV_STEPS.includes(state.step),
      ),
    ],
    more: () => [],

    draw(state, reading, { index }) {
      const { stages, isBlank } = reading;
      const [stage, before] = [stages[index], stages[index - 1]];
      const [map, cell] = chosenCell(state, stage, index);
      const isHidden = isBlank || state.asking;
      const regions = isHidden ? [] : regionsOf(stages, index, map, cell);
      pad.show(state);
      for (const [n, row] of rows.entries())
        row.show(stages[n], regions[n], n === index, n > 0 && (isBlank || (state.asking && n > 4)));
      showProbabilities(bars, reading, state.asking, index === SOFTMAX && !isHidden ? cell : undefined);
      setAttribute(bars.element, "aria-current", index === SOFTMAX && "step");
      open = () =>
        shell.open({
          view: "conv",
          ...asLayer(stage, before),
          top: reachOf(before.maps) || 1,
          digit: [reading.digit],
          filter: map,
          step: cell + 1,
        });

      const value = stage.maps[map].flat()[cell];
      const seen = boxRound(regions[0]?.cells ?? [0], reading.digit.length);
      const facts = {
        ...verdictOf(reading),
        value,
        map: map + 1,
        cell,
        seen: shapeText(seen.rows, seen.columns),
        channels: before?.maps.length ?? 1,
      };
      const waiting = { key: "waiting", title: t(isBlank ? "network.nothing" : "network.hidden"), lines: () => [] };
      const [conv, scores] = [
        stages.findLastIndex(({ kind }, n) => kind === "conv" && n <= Math.max(index, 1)),
        stages[SOFTMAX - 1],
      ];
      return {
        caption: t(isBlank ? "network.blank" : `network.${STAGES[index]?.name ?? "softmax"}.about`, facts),
        facts,
        answer: isBlank ? undefined : facts.winner,
        question: "network.question",
        sheet: isHidden ? waiting : SHEETS[stage.kind]({ reading, stage, before, map, cell, value }),
        code: stage.source && { source: stage.source, lit: stage.b ? ["multiply", "add the bias", "activate"] : [] },
        layer: () =>
          index > 4
            ? { route: "affine", request: { x: stages[SOFTMAX - 2].maps[0], w: scores.w, b: scores.b } }
            : { route: "conv", request: asLayer(stages[conv], stages[conv - 1]) },
      };
    },
  };
}

/** @type {Scene<State, Reading>} */
export const layers = {
  fields,
  needs: ({ x, top, digit }) => [x, top, digit],
  load: async (state, signal) => read(await pictureAs(state, DIGIT_GRID, signal), signal),
  timeline: (_, { stages }) => ({ count: stages.length, unit: "network.unit.layer", start: 2, pace: 0.4 }),
  mount,
};
