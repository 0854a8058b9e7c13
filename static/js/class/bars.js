// How the class answered, under the desk.

import { t } from "../core/i18n.js";
import { div, el, setStyle } from "../ui/dom.js";
import { setRichText } from "../ui/rich-text.js";
import { answersTo, commonest, countOf } from "./register.js";

/** @import { Answer, Asked } from "./register.js" */

/**
 * @param {Answer} answer
 * @param {number | undefined} most The longest bar's count. Until that is final, the row only holds its place.
 */
function row({ text, count, isRight, why }, most) {
  const tally = el(
    "strong",
    { "data-testid": most !== undefined && "tally" },
    most === undefined ? "…" : String(count),
  );
  const [bar, reason] = [div("class-bar", tally), el("span", { class: "class-why" })];
  setStyle(bar, { share: most ? count / most : 0 });
  setRichText(reason, why);
  return el(
    "li",
    { "data-right": isRight },
    el("span", { class: "class-mark" }, isRight && t("hosting.right")),
    el("span", { class: "class-answer" }, text),
    bar,
    reason,
  );
}

/**
 * @param {Asked} asked
 * @param {boolean} isFinal
 * @param {string} lang
 */
export function barsOf(asked, isFinal, lang) {
  const { answered } = asked.tally;
  const shown = commonest(answersTo(asked, lang));
  const most = isFinal ? Math.max(...shown.map(({ count }) => count)) : undefined;
  const others = answered - countOf(shown);
  const list = el("ol", {}, ...shown.map((answer) => row(answer, most)));
  return isFinal && others > 0 ? [list, el("p", { class: "note" }, t("hosting.others", { count: others }))] : [list];
}
