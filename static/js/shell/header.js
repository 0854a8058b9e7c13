// The top of the page: the views, and what applies to all of them.

import { LATER_VIEWS, VIEW_GROUPS } from "../core/contents.js";
import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { IS_SAVED } from "../core/surroundings.js";
import { startLesson } from "../lessons/guide.js";
import { titleOf } from "../lessons/listing.js";
import { forget, listedLessons } from "../lessons/shelf.js";
import { textIn } from "../lessons/text.js";
import { VERSION } from "../model/migrations.js";
import { attempt } from "../ui/alert.js";
import { button, enabledWhen, live, pressedWhen, shownWhen } from "../ui/controls/controls.js";
import { menu, menuItem } from "../ui/controls/menu.js";
import { byId, div, el, setAttribute, setText } from "../ui/dom.js";
import { isPhone } from "../ui/fit.js";
import { joinClass } from "./class-following.js";
import { classOffer } from "./hosting.js";
import { speak, visit } from "./navigation.js";
import { togglePresent } from "./present.js";
import { writeLesson } from "./writing.js";

/** @import { Listed } from "../lessons/listing.js" */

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
  live(link, (state) => setAttribute(link, "aria-current", state.view === view && "page"));
  return shownWhen(link, (state) => !LATER_VIEWS.includes(view) || LATER_VIEWS.includes(state.view));
}

function laterViews() {
  const item = (/** @type {string} */ view) =>
    menuItem({ name: t(`view.${view}`), about: t(`view.${view}.about`) }, () => visit(view));
  const holder = menu(
    () => t("views.later"),
    () => LATER_VIEWS.map(item),
  );
  holder.classList.add("first-of-group");
  return shownWhen(holder, (state) => !LATER_VIEWS.includes(state.view));
}

/**
 * @param {Listed} lesson
 * @param {number} place Among those of its source.
 */
function lessonItem({ id, title, about = "", source }, place) {
  const { lang } = store.state;
  const name = `${source === "built-in" ? `${place + 1}. ` : ""}${textIn(title, lang)}`;
  return menuItem({ name, about: textIn(about, lang), chosen: (state) => state.lesson === id }, () => startLesson(id));
}

function lessonItems() {
  const listed = listedLessons();
  const [builtIn, folder, drafts, opened] = ["built-in", "folder", "draft", "opened"].map((source) =>
    listed.filter((lesson) => lesson.source === source).map(lessonItem),
  );
  const groups = [builtIn, folder, drafts, opened, lessonActions(opened.length > 0)];
  return groups.flatMap((items) => (items.length ? [el("hr"), ...items] : [])).slice(1);
}

/** @param {boolean} hasOpened */
const lessonActions = (hasOpened) => [
  menuItem({ name: t("lesson.open") }, () => byId("file").click()),
  ...(hasOpened ? [menuItem({ name: t("lesson.forget") }, () => forget())] : []),
  menuItem({ name: t("authoring.write") }, writeLesson),
  menuItem({ name: t("seat.join") }, joinClass),
];

const openShare = () => attempt(async () => (await import("../take-home/share.js")).openShare(classOffer()));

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
  enabledWhen(
    menuItem({ name: t("undo") }, () => store.undo()),
    () => store.canUndo,
  ),
  enabledWhen(
    menuItem({ name: t("redo") }, () => store.redo()),
    () => store.canRedo,
  ),
  el("hr"),
  menuItem({ name: t("share") }, openShare),
  menuItem({ name: t("otherLanguage") }, switchLanguage),
  menuItem({ name: t("present"), chosen: (state) => state.present }, togglePresent),
];

export const languageButton = () => button(t("otherLanguage"), switchLanguage, { lang: otherLanguage() });

const presentButton = () => pressedWhen(button(t("present"), togglePresent), (state) => state.present);

const logo = () =>
  el(
    "h1",
    {},
    el("img", { src: document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "", alt: "Tanoji" }),
    el("span", { "aria-hidden": "true" }, "Tanoji"),
  );

/** A saved file has no other view or lesson to go to. */
function savedHeader() {
  const name = el("p", { class: "view-name" });
  live(name, (state) => setText(name, state.lesson ? titleOf(state.lesson, state.lang) : t(`view.${state.view}`)));
  return [logo(), name, div("actions", languageButton(), presentButton())];
}

const pageButtons = () => [
  button(t("share"), openShare, { "data-testid": "share" }),
  languageButton(),
  presentButton(),
];

export function header() {
  if (IS_SAVED) return savedHeader();
  const views = isPhone()
    ? [menu((state) => t(`view.${state.view}`), viewItems)]
    : [...VIEW_GROUPS.flatMap((group) => group.map(tab)), laterViews()];
  const actions = isPhone() ? [menu(() => t("menu"), pageItems)] : pageButtons();
  return [
    logo(),
    el("nav", { "aria-label": t("views") }, ...views),
    div(
      "actions",
      menu(() => t("lessons"), lessonItems),
      ...actions,
    ),
  ];
}
