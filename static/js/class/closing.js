// Saving a class's counts, and ending it.

import { t } from "../core/i18n.js";
import { hasCode } from "../core/problem.js";
import { store } from "../core/store.js";
import { download } from "../take-home/download.js";
import { attempt } from "../ui/alert.js";
import { button } from "../ui/controls/controls.js";
import { openDialog } from "../ui/controls/dialog.js";
import { div, el } from "../ui/dom.js";
import { setRichText } from "../ui/rich-text.js";
import { csvOf } from "./csv.js";
import { answersTo, headingOf } from "./register.js";
import { end } from "./routes.js";

/** @import { Words } from "../core/words.js" */
/** @import { Asked } from "./register.js" */
/** @import { Chair } from "./chair.js" */

const COLUMNS = ["number", "place", "question", "answer", "count", "right", "mistake"];

/** @param {Words} words */
function withoutEmphasis(words) {
  const holder = el("p");
  setRichText(holder, words);
  return holder.textContent ?? "";
}

/**
 * @param {Asked} asked
 * @param {number} index
 */
function rowsOf(asked, index) {
  const { lang } = store.state;
  const heading = headingOf(asked, lang).map(withoutEmphasis);
  return answersTo(asked, lang).map(({ text, count, isRight, why }) => [
    index + 1,
    ...heading,
    text.replace(/^−(?=[\d.]+$)/, "-"),
    count,
    isRight ? t("hosting.csv.yes") : "",
    withoutEmphasis(why),
  ]);
}

/** @param {Chair} chair */
function saveCounts({ code, asked }) {
  const rows = [COLUMNS.map((name) => t(`hosting.csv.${name}`)), ...asked.flatMap(rowsOf)];
  download(new Blob([csvOf(rows)], { type: "text/csv" }), `tanoji_class_${code}.csv`);
}

/** @param {Chair} chair */
export const saveButton = (chair) =>
  button(t("hosting.save"), () => saveCounts(chair), { "data-testid": "save-counts" });

/**
 * @param {Chair} chair
 * @param {() => void} forget
 */
export function askToEnd(chair, forget) {
  const finish = async () => {
    await end(chair.code, chair.key).catch((problem) => hasCode(problem, "class_ended") || Promise.reject(problem));
    forget();
  };
  return openDialog(
    t("hosting.end.title"),
    el("p", { class: "class-warning" }, t("hosting.end.warning")),
    div(
      "row",
      chair.asked.length > 0 && saveButton(chair),
      button(t("hosting.end.confirm"), () => attempt(finish), { class: "primary", "data-testid": "confirm-end" }),
    ),
  );
}
