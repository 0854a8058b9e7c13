// The top of the page: the views, and what applies to all of them.

import { LESSONS, VIEW_GROUPS } from "../core/contents.js";
import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { startLesson } from "../lessons/guide.js";
import { VERSION } from "../model/migrations.js";
import { attempt } from "../ui/alert.js";
import { button, live, pressedWhen } from "../ui/controls/controls.js";
import { menu, menuItem } from "../ui/controls/menu.js";
import { div, el, setAttribute } from "../ui/dom.js";
import { speak, visit } from "./navigation.js";
import { togglePresent } from "./present.js";

/**
 * @param {string} view
 * @param {number} place In its group.
 */
function tab(view, place) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (view !== store.state.view) visit(view);
  };
  const link = el(
    "a",
    { href: `#v=${VERSION}&view=${view}`, onclick, class: !place && view !== VIEW_GROUPS[0][0] && "first-of-group" },
    t(`view.${view}`),
  );
  return live(link, (state) => setAttribute(link, "aria-current", state.view === view && "page"));
}

const lessonItems = () =>
  LESSONS.map((lesson, index) => {
    const [name, about] = [`${index + 1}. ${t(`lesson.${lesson}`)}`, t(`lesson.${lesson}.about`)];
    return menuItem({ name, about, chosen: (state) => state.lesson === lesson }, () => startLesson(lesson));
  });

const openShare = () => attempt(async () => (await import("../take-home/share.js")).openShare());

/** @param {string} view */
const viewItem = (view) =>
  menuItem(
    { name: t(`view.${view}`), chosen: (state) => state.view === view },
    () => view === store.state.view || visit(view),
  );

const viewItems = () => VIEW_GROUPS.flatMap((views) => [el("hr"), ...views.map(viewItem)]).slice(1);

export function header() {
  const other = store.state.lang === "en" ? "ja" : "en";
  const phoneItems = () => [
    menuItem({ name: t("share") }, openShare),
    menuItem({ name: t("otherLanguage") }, () => speak(other)),
  ];
  return [
    el("h1", {}, el("img", { src: "static/logo.svg", alt: "Tanoji" }), el("span", { "aria-hidden": "true" }, "Tanoji")),
    el("nav", { "aria-label": t("views") }, ...VIEW_GROUPS.flatMap((views) => views.map(tab))),
    div(
      "only-on-phone view-menu",
      menu((state) => t(`view.${state.view}`), viewItems),
    ),
    div(
      "actions",
      menu(() => t("lessons"), lessonItems),
      div(
        "only-on-phone",
        menu(() => t("menu"), phoneItems),
      ),
      button(t("share"), openShare, { class: "not-on-phone", "data-testid": "share" }),
      button(t("otherLanguage"), () => speak(other), { class: "not-on-phone", lang: other }),
      pressedWhen(button(t("present"), togglePresent, { class: "not-on-phone" }), (state) => state.present),
    ),
  ];
}
