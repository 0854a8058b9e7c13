// Where a draft comes from, and where it goes.

import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { isEmpty, NOTHING, reopened, withStops } from "../lessons/draft.js";
import { checkedLesson } from "../lessons/format.js";
import { jsonIn } from "../lessons/reading.js";
import { fileOf, listedLessons } from "../lessons/shelf.js";
import { textIn } from "../lessons/text.js";
import { download, stemOf } from "../take-home/download.js";
import { attempt } from "../ui/alert.js";
import { menu, menuItem } from "../ui/controls/menu.js";
import { el } from "../ui/dom.js";
import { finishedFile, preview } from "./preview.js";
import { writer } from "./writer.js";

/** @import { LessonFile } from "../lessons/format.js" */

/** @type {LessonFile | undefined} */
let saved;

/** Whether closing the page would lose something. */
export const isAtRisk = () => !writer.isKept && writer.draft.file !== saved;

/** @param {LessonFile} file */
const nameOf = ({ title }) => textIn(title, store.state.lang).trim() || t("authoring.untitled");

/** @param {string} key */
const heading = (key) => [el("hr"), el("h3", { class: "note" }, t(key))];

/** @param {() => Promise<LessonFile>} get */
const startFrom = (get) => attempt(async () => writer.start(reopened(await get())));

function openFile() {
  const picker = el("input", { type: "file", accept: ".json,application/json" });
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    if (file) startFrom(() => jsonIn(file).then(checkedLesson));
  };
  picker.click();
}

function otherDrafts() {
  const { drafts, unread } = writer.drawer.list();
  const items = drafts
    .filter(({ id }) => id !== writer.draft.id)
    .map(({ id, changed, file }) => {
      const when = new Date(changed).toLocaleString(store.state.lang, { dateStyle: "medium", timeStyle: "short" });
      const about = t("authoring.kept", { count: file.stops.length, when });
      return menuItem({ name: nameOf(file), about }, () => writer.resume(id));
    });
  const all = [...items, ...(unread ? [el("p", { class: "note" }, t("authoring.unread", { count: unread }))] : [])];
  return all.length ? [...heading("authoring.others"), ...all] : [];
}

function draftItems() {
  const discard = () => writer.edit(withStops({ ...writer.draft, file: NOTHING }, []), { news: "discarded" });
  const copies = listedLessons()
    .filter(({ source }) => source !== "draft")
    .map(({ id, title }) => menuItem({ name: textIn(title, store.state.lang) }, () => startFrom(() => fileOf(id))));
  return [
    menuItem({ name: t("authoring.new") }, () => writer.start(NOTHING)),
    menuItem({ name: t("authoring.open") }, openFile),
    ...(isEmpty(writer.draft.file) ? [] : [menuItem({ name: t("authoring.discard") }, discard)]),
    ...otherDrafts(),
    ...heading("authoring.copy"),
    ...copies,
  ];
}

export const draftsMenu = () => menu(() => t("authoring.drafts"), draftItems);

const previewItems = () => [
  menuItem({ name: t("authoring.fromStart") }, () => attempt(() => preview(0))),
  menuItem({ name: t("authoring.fromHere") }, () => attempt(() => preview(writer.draft.at))),
];

export const previewMenu = () => menu(() => t("authoring.preview"), previewItems);

/** The file is saved first, so that nothing is lost even if the loader would refuse it. */
async function saveFile() {
  const file = finishedFile();
  const text = `${JSON.stringify(file, null, 2)}\n`;
  download(new Blob([text], { type: "application/json" }), `${stemOf(nameOf(file))}.json`);
  saved = writer.draft.file;
  await checkedLesson(file);
}

const saveItems = () => [
  menuItem({ name: t("authoring.json"), about: t("authoring.json.about") }, () => attempt(saveFile)),
  menuItem({ name: t("authoring.html"), about: t("authoring.html.about") }, () =>
    attempt(async () =>
      (await import("../take-home/save-html.js")).saveLessonAsHtml(await checkedLesson(finishedFile())),
    ),
  ),
];

export const saveMenu = () => menu(() => t("authoring.save"), saveItems);
