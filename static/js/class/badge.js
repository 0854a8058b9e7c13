// The class's sign beside the player: its code, its phones, and how many have answered.

import { t } from "../core/i18n.js";
import { isUnreached } from "../core/problem.js";
import { textOf } from "../ui/alert.js";
import { button } from "../ui/controls/controls.js";
import { div, el, setAttribute, setText } from "../ui/dom.js";

/** @import { Helm } from "./helm.js" */

/** @param {Helm} helm */
export function presenceOf({ trouble, phones }) {
  if (!trouble) return t("hosting.phones", { count: phones });
  return t(isUnreached(trouble) ? "hosting.unreached" : "hosting.refused");
}

/**
 * @param {Helm} helm
 * @param {() => unknown} enlarge
 */
export function makeBadge(helm, enlarge) {
  const [before, count, after] = [el("span"), el("strong", { "data-testid": "answered" }), el("span")];
  const answers = div("class-answered", before, count, after);
  const presence = el("span", { "data-testid": "class-phones" });
  const press = button(el("strong", { class: "class-code" }, helm.chair.code), enlarge, {
    "data-testid": "class-badge",
  });
  press.append(presence);
  const element = div("class-badge", press);

  /** @param {number} [answered] While a question is open. */
  function show(answered) {
    setText(presence, presenceOf(helm));
    setAttribute(press, "data-trouble", Boolean(helm.trouble));
    setAttribute(press, "title", helm.trouble ? textOf(helm.trouble) : t("hosting.enlarge"));
    if (answered === undefined) return answers.remove();
    const words = t("hosting.answered", { number: "|" }).split("|");
    setText(before, words[0]);
    setText(count, String(answered));
    setText(after, words[1]);
    if (!answers.parentNode) element.prepend(answers);
  }
  return { element, show };
}
