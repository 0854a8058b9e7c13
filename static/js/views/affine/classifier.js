// A trained 64 × 10 layer reads the user's digit. Each column of W folds back into a template.

import { constant, post } from "../../core/api.js";
import { argmax, fold, matrix, range, reachOf, transpose } from "../../core/arrays.js";
import { div } from "../../core/dom.js";
import { fixedTensor, optional } from "../../core/fields.js";
import { sentences, t } from "../../core/i18n.js";
import { format, percent } from "../../core/numbers.js";
import { withPicture } from "../../core/picture.js";
import { smallDigit } from "../../core/picture-reading.js";
import { showStep } from "../../core/player.js";
import { DIGIT } from "../../core/state.js";
import { store } from "../../core/store.js";
import { Bars } from "../../ui/bars.js";
import { line, operator } from "../../ui/board-parts.js";
import { button, shownWhen } from "../../ui/controls.js";
import { dotProduct, largestFirst } from "../../ui/dot-product.js";
import { Grid } from "../../ui/grid.js";
import { pictureButtons } from "../../ui/picture-controls.js";
import { pickedIn, pointedAt, targets } from "../../ui/targets.js";
import { cellSum, codeOf, PHASES } from "./cell.js";

/** @import { Matrix, Mounted, Scene, With } from "../../types.js" */

const [SIDE, DIGITS, TOP] = [8, 10, 16];
const LAST_PHASE = PHASES.length - 1;
const INK = { paint: /** @type {const} */ ("ink"), reach: TOP };

const fields = {
  digit: DIGIT,
  aw: optional(fixedTensor(matrix(SIDE * SIDE, DIGITS, () => 0))), // null means the trained weights
};

/** @typedef {With<typeof fields>} State */
/**
 * @typedef {import("./cell.js").Trace & { request: import("./cell.js").Request, picture: Matrix, templates: Matrix[],
 *   accuracy: number }} Trace
 */

/** @returns {Mounted<State, Trace>} */
function mount() {
  /** @type {{ trace: Trace, digit: number }} */
  let shown;
  const editPicture = (/** @type {(old: Matrix) => Matrix} */ change) =>
    store.edit(withPicture(store.state, [change(shown.trace.picture)], TOP));
  const editTemplate = (/** @type {(old: Matrix) => Matrix} */ change) => {
    const { templates } = shown.trace;
    store.edit({
      aw: transpose(templates.with(shown.digit, change(templates[shown.digit])).map((each) => each.flat())),
    });
  };
  const picture = new Grid({ part: "input", ...targets("pixel"), edit: editPicture });
  const template = new Grid({ part: "template", ...targets("pixel"), edit: editTemplate });
  const products = new Grid({ part: "products", ...targets("pixel") });
  const weights = new Grid({ part: "w", kind: "thumbnail", pick: (cell) => showStep((cell % DIGITS) + 1) });
  const thumbnails = range(DIGITS).map(() => new Grid({ kind: "thumbnail" }));
  const scores = new Bars({
    part: "scores",
    pick: (digit) => showStep(digit + 1),
    above: (digit) => thumbnails[digit].element,
  });

  return {
    board: div(
      "board classifier",
      line(picture.element, operator("×"), template.element, operator("="), products.element),
      line(scores.element, weights.element),
    ),
    controls: [
      pictureButtons(),
      shownWhen(
        button(t("affine.trained"), () => store.edit({ aw: null })),
        (state) => state.aw,
      ),
    ],
    more: () => [],

    draw(state, trace, { index: digit }) {
      shown = { trace, digit };
      const { request, templates } = trace;
      const [y, reach, pointed] = [trace.y[0], 0.65 * reachOf(request.w), pointedAt(state)?.cell];
      const tied = { scale: 0.56, picked: pickedIn(state, "pixel"), lit: pointed === undefined ? [] : [pointed] };
      const terms = matrix(SIDE, SIDE, (row, at) => trace.picture[row][at] * templates[digit][row][at]);
      picture.show({ values: trace.picture, title: t("input"), ...INK, ...tied });
      template.show({ values: templates[digit], title: t("affine.template", { digit }), reach, ...tied });
      products.show({
        values: terms,
        title: t("affine.products"),
        reach: reach * TOP,
        ...tied,
        secret: true,
      });
      weights.show({
        values: request.w,
        title: "W",
        reach,
        scale: 0.13,
        aspect: 0.4,
        box: { row: 0, column: digit, rows: SIDE * SIDE },
      });
      for (const [n, grid] of thumbnails.entries()) grid.show({ values: templates[n], reach, scale: 0.092 });
      scores.show({
        title: t("affine.scores"),
        note: t("affine.scores.note"),
        values: y,
        text: (score) => format(score, 1),
        span: [Math.min(0, ...y), Math.max(0, ...y)],
        known: state.asking ? 0 : DIGITS,
        selected: digit,
      });

      const facts = { digit, y: y[digit], winner: argmax(y), best: Math.max(...y), accuracy: percent(trace.accuracy) };
      const pixel =
        tied.picked === undefined
          ? null
          : { value: request.x[0][tied.picked], weight: request.w[tied.picked][digit], digit };
      const verdict = digit === facts.winner ? "affine.wins" : "affine.loses";
      return {
        caption: pixel ? t("affine.pixel", pixel) : sentences(t("affine.score", facts), t(verdict, facts)),
        facts,
        answer: facts.winner,
        question: "affine.question",
        sheet: dotProduct({
          ...cellSum(request, trace, digit, LAST_PHASE),
          rowLook: INK,
          rank: largestFirst,
          litTerm: pointed,
        }),
        code: codeOf(state, request, trace.source, y, LAST_PHASE),
        layer: () => ({ route: "affine", request }),
      };
    },
  };
}

/** @type {Scene<State, Trace>} */
export const classifier = {
  fields,
  needs: ({ x, top, digit, aw }) => [x, top, digit, aw],
  async load(state, signal) {
    const [picture, trained] = await Promise.all([smallDigit(state, signal), constant("affine/classifier")]);
    const request = { x: [picture.flat()], w: state.aw ?? trained.w, b: trained.b };
    const templates = transpose(request.w).map((column) => fold(column, SIDE));
    return { ...(await post("affine", request, signal)), request, picture, templates, accuracy: trained.accuracy };
  },
  timeline: () => ({ count: DIGITS, unit: "affine.unit.column" }),
  mount,
};
