// The input, the output and the filters, and what lights up between them.

import { fold } from "../../core/arrays.js";
import { div } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { convRequest, filterSize } from "../../core/layer.js";
import { cellsOfWeight, cellsOfWindow, readersOf } from "../../core/layout.js";
import { shapeText } from "../../core/numbers.js";
import { showStep } from "../../core/player.js";
import { store } from "../../core/store.js";
import { loaded } from "../../ui/alert.js";
import { button } from "../../ui/controls.js";
import { dotProduct } from "../../ui/dot-product.js";
import { Grid } from "../../ui/grid.js";
import { activationMenu, pairStepper, presetMenu } from "../../ui/layer-controls.js";
import { menuItem } from "../../ui/menu.js";
import { originalBar, pictureButtons } from "../../ui/picture-controls.js";
import { PictureGrids } from "../../ui/picture-grids.js";
import { pointedAt, targets } from "../../ui/targets.js";
import { windowRow } from "../../ui/window-sum.js";
import { Formulas } from "./formulas.js";
import { Shelf, weightTarget } from "./shelf.js";
import { caption, codeValues, factsOf } from "./words.js";

/** @import { Mounted } from "../../types.js" */
/** @import { State } from "../../core/state.js" */
/** @import { Trace } from "./index.js" */

/** The tags of the loop's five lines, in the order of the code. */
export const PHASES = ["cut out", "flatten", "multiply", "add the bias", "place"];
const PLACED = PHASES.length - 1;
const LARGEST_LEGIBLE_SIDE = 14;

/** What lights up for whatever is pointed at. @param {State} state @param {Trace} trace @param {number} index */
function highlights(state, { layout }, index) {
  const target = pointedAt(state);
  const { cell = 0, layer = 0 } = target ?? {};
  const size = layout.offsets.length;
  const inChannel = (/** @type {number[]} */ cells, /** @type {number} */ only) => (/** @type {number} */ channel) =>
    channel === only ? cells : [];
  if (target?.on === "weight") {
    const channel = layer % state.x.length;
    const weight = state.flip ? size - 1 - cell : cell;
    return { pixels: inChannel(cellsOfWeight(layout, weight), channel), term: channel * size + weight };
  }
  if (target?.on === "pixel") {
    const readers = readersOf(layout, cell);
    const here = readers.find(({ window }) => window === index);
    return { outputs: readers.map(({ window }) => window), term: here && layer * size + here.weight };
  }
  if (target?.on === "output") return { pixels: () => cellsOfWindow(layout, cell), outputs: [cell] };
  // With dilation, the box also covers pixels that the window skips.
  return state.dilation.some((gap) => gap > 1) ? { pixels: () => cellsOfWindow(layout, index) } : {};
}

/** @returns {Mounted<State, Trace>} */
export function mount() {
  /** @type {number[][][]} */
  let window = [];
  const useWindow = () => store.edit({ w: store.state.w.with(store.state.filter, window), flip: false });
  const moveTo = (/** @type {number} */ cell) => showStep(cell + 1);
  const input = new PictureGrids({ moveTo });
  const output = new Grid({ part: "output", kind: "output", pick: moveTo, hover: targets("output").hover });
  const [shelf, formulas] = [new Shelf(), new Formulas()];

  return {
    board: div(
      "conv",
      input.element,
      div("panel-slot"),
      output.element,
      shelf.element,
      div("notes", formulas.element, originalBar()),
    ),
    layouts: ["beside", "below", "stacked", "row"],
    controls: [
      pictureButtons(),
      presetMenu(() => [menuItem({ name: t("useWindow"), about: t("useWindow.about") }, useWindow)]),
      ...["size", "stride", "pad"].map(pairStepper),
      activationMenu(),
    ],
    async more() {
      const { layerSection, pictureSection } = await loaded(import("../../ui/sections.js"));
      return [layerSection(div("row", button(t("useWindow"), useWindow))), pictureSection()];
    },

    draw(state, trace, { index, phase }) {
      const { filter, top, asking, slow } = state;
      const { picture, layout, reach } = trace;
      const step = trace.steps[index];
      const lit = highlights(state, trace, index);
      const sum = windowRow(picture, index, top);
      window = fold(fold(sum.row, filterSize(state)[1]), filterSize(state)[0]);

      const side = Math.max(...layout.padded, 6);
      const scale = 8 / side;
      const placed = phase === PLACED && !asking ? index + 1 : index;
      const pending = (/** @type {number} */ cell) => cell >= placed;
      const shape = shapeText(...layout.output);
      const channelScale = state.x.length > 3 ? scale * Math.sqrt(2 / state.x.length) : scale;
      input.show(state, picture, index, (channel) => ({ scale: channelScale, lit: lit.pixels?.(channel) }));
      output.show({
        values: trace.y[filter],
        title: t("output"),
        note: state.w.length > 1 ? t("ofFilter", { shape, number: filter + 1, count: state.w.length }) : shape,
        reach,
        scale,
        pending,
        lit: lit.outputs,
        box: { row: step.oh, column: step.ow },
      });
      shelf.show(state, trace, pending, side > LARGEST_LEGIBLE_SIDE && state.x.length === 1 ? window[0] : null);
      formulas.show(state, picture);

      const facts = factsOf(state, trace, index, sum.row);
      return {
        caption: caption(state, trace, window, facts, slow ? PHASES[phase] : null),
        facts,
        answer: step.y[filter],
        layer: () => ({ route: "conv", request: convRequest(state) }),
        sheet: dotProduct({
          ...sum,
          matrix: trace.matrix,
          column: filter,
          bias: state.b,
          sums: step.u,
          curve: trace.curve,
          y: step.y[filter],
          shown: phase,
          litTerm: lit.term,
          weightActions: (term, column) => weightTarget(state, term, column),
        }),
        code: {
          source: trace.source,
          phases: PHASES,
          lit: slow ? [PHASES[phase], phase === PLACED && trace.curve ? "activate" : "-"] : PHASES,
          values: () => codeValues(state, trace, index, sum.row, phase),
        },
        animate({ appear, fly, unroll }, panel) {
          const cells = cellsOfWindow(layout, index);
          const sources = input.grids.flatMap((grid) => cells.map((cell) => ({ grid, cell })));
          const arrived = { multiply: ".term > :last-child", "add the bias": ".bias > *, .total > *" };
          const selector = arrived[/** @type {keyof typeof arrived} */ (PHASES[phase])];
          if (PHASES[phase] === "flatten") unroll(sources, (term) => panel.strip.rectOf(term));
          else if (phase === PLACED) fly(step.y[filter], panel.resultRect(), output.rectOf(index));
          else if (selector) appear(panel.element.querySelectorAll(selector));
        },
      };
    },
  };
}
