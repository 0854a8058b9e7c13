// The top of the page: the views, and what applies to all of them.

import { div, el, setAttribute } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { VIEWS } from "../core/state.js";
import { store } from "../core/store.js";
import { attempt, loaded } from "../ui/alert.js";
import { button, live, pressedWhen } from "../ui/controls.js";
import { menu } from "../ui/menu.js";
import { go, lessons, visit } from "./navigation.js";
import { togglePresent } from "./present.js";

/** @param {string} view */
function tab(view) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (view !== store.state.view) visit({ view });
  };
  const link = el("a", { href: `#view=${view}`, onclick }, t(`view.${view}`));
  return live(link, (state) => setAttribute(link, "aria-current", state.view === view && "page"));
}

export function header() {
  const other = store.state.lang === "en" ? "ja" : "en";
  return [
    el("h1", {}, el("img", { src: "static/logo.svg", alt: "" }), el("span", {}, "Tanoji")),
    el("nav", { "aria-label": t("views") }, ...VIEWS.map(tab)),
    div(
      "actions",
      menu(
        () => t("lessons"),
        async () => (await lessons()).lessonMenu(),
      ),
      button(t("share"), () => attempt(async () => (await loaded(import("./share.js"))).openShare())),
      button(t("otherLanguage"), () => attempt(() => go({ lang: other })), { lang: other }),
      pressedWhen(button(t("present"), togglePresent, { class: "not-on-phone" }), (state) => state.present),
    ),
  ];
}
