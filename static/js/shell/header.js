// The top of the page: the views, and what applies to all of them.

import { LESSONS, VIEWS } from "../core/contents.js";
import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { startLesson } from "../lessons/guide.js";
import { VERSION } from "../model/migrations.js";
import { attempt, imported } from "../ui/alert.js";
import { button, live, pressedWhen } from "../ui/controls/controls.js";
import { menu, menuItem } from "../ui/controls/menu.js";
import { div, el, setAttribute } from "../ui/dom.js";
import { speak, visit } from "./navigation.js";
import { togglePresent } from "./present.js";

/** @param {string} view */
function tab(view) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (view !== store.state.view) visit(view);
  };
  const link = el("a", { href: `#v=${VERSION}&view=${view}`, onclick }, t(`view.${view}`));
  return live(link, (state) => setAttribute(link, "aria-current", state.view === view && "page"));
}

const lessonItems = () =>
  LESSONS.map((lesson, index) => {
    const [name, about] = [`${index + 1}. ${t(`lesson.${lesson}`)}`, t(`lesson.${lesson}.about`)];
    return menuItem({ name, about, chosen: (state) => state.lesson === lesson }, () => startLesson(lesson));
  });

const openShare = () => attempt(async () => (await imported(import("../take-home/share.js"))).openShare());

export function header() {
  const other = store.state.lang === "en" ? "ja" : "en";
  return [
    el("h1", {}, el("img", { src: "static/logo.svg", alt: "" }), el("span", {}, "Tanoji")),
    el("nav", { "aria-label": t("views") }, ...VIEWS.map(tab)),
    div(
      "actions",
      menu(() => t("lessons"), lessonItems),
      button(t("share"), openShare, { "data-testid": "share" }),
      button(t("otherLanguage"), () => speak(other), { lang: other }),
      pressedWhen(button(t("present"), togglePresent, { class: "not-on-phone" }), (state) => state.present),
    ),
  ];
}
