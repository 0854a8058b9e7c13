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
import { isPhone } from "../ui/fit.js";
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

const switchLanguage = () => speak(otherLanguage());

const otherLanguage = () => (store.state.lang === "en" ? "ja" : "en");

const pageItems = () => [
  menuItem({ name: t("share") }, openShare),
  menuItem({ name: t("otherLanguage") }, switchLanguage),
  menuItem({ name: t("present"), chosen: (state) => state.present }, togglePresent),
];

const pageButtons = () => [
  button(t("share"), openShare, { "data-testid": "share" }),
  button(t("otherLanguage"), switchLanguage, { lang: otherLanguage() }),
  pressedWhen(button(t("present"), togglePresent), (state) => state.present),
];

export function header() {
  const views = isPhone()
    ? [menu((state) => t(`view.${state.view}`), viewItems)]
    : VIEW_GROUPS.flatMap((group) => group.map(tab));
  const actions = isPhone() ? [menu(() => t("menu"), pageItems)] : pageButtons();
  return [
    el("h1", {}, el("img", { src: "static/logo.svg", alt: "Tanoji" }), el("span", { "aria-hidden": "true" }, "Tanoji")),
    el("nav", { "aria-label": t("views") }, ...views),
    div(
      "actions",
      menu(() => t("lessons"), lessonItems),
      ...actions,
    ),
  ];
}
