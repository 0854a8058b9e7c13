// The lesson editor: a pane beside the live page, or under it.

import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { selected } from "../lessons/draft.js";
import { draftOfLesson } from "../lessons/drafted.js";
import { MOST } from "../lessons/format.js";
import { button, enabledWhen, live, shownWhen } from "../ui/controls/controls.js";
import { byId, div, el, isComposing, setText } from "../ui/dom.js";
import { sceneKey } from "./facts.js";
import { textField } from "./fields.js";
import { iconButton } from "./icons.js";
import { draftsMenu, isAtRisk, previewMenu, saveMenu } from "./menus.js";
import { followParts } from "./picker.js";
import { keepPlace } from "./place.js";
import { endPreview, isPreviewing } from "./preview.js";
import { endRehearsal, noteFacts, rehearsal, rehearse } from "./rehearsal.js";
import { sceneOffer } from "./scenes.js";
import { stopForm } from "./stop-form.js";
import { stopActions, stopList } from "./stop-list.js";
import { undoByKey } from "./undo-key.js";
import { writer } from "./writer.js";

/** @import { Place } from "./place.js" */

const pane = el("aside", { id: "authoring", tabindex: -1, onkeydown: keyInEditor, onkeyup: keyInEditor });
/** What the pane was last drawn for. */
const drawn = { lang: "", scene: "", wasPreviewing: false };

/**
 * A field keeps its keys, Undo among them. Elsewhere in the pane, Undo is the draft's.
 * @param {KeyboardEvent} event
 */
function keyInEditor(event) {
  const isInField = event.target instanceof Element && event.target.matches("textarea, input");
  if (isInField) event.stopPropagation();
  if (event.type === "keyup" || isComposing(event)) return;
  if (isInField && event.key === "Escape") pane.focus({ preventScroll: true });
  const isTyping = event.target instanceof Element && event.target.matches("textarea, [type=number]");
  if (!isTyping && !isPreviewing()) undoByKey(event);
}

/** @param {"title" | "about"} key */
const headField = (key) =>
  textField(
    {
      label: t(`authoring.${key}`),
      most: MOST.title,
      get: () => writer.draft.file[key],
      set: (text) => ({ ...writer.draft, file: { ...writer.draft.file, [key]: text } }),
    },
    key,
  );

function newsLine() {
  const line = el("p", { class: "news", role: "status" });
  return live(line, () => {
    const news = [!writer.isKept && "unkept", writer.news].filter(Boolean);
    setText(line, news.map((name) => t(`authoring.news.${name}`)).join(" "));
  });
}

function contents() {
  const hasStops = () => selected(writer.draft);
  const typeCaption = () => pane.querySelector(/** @type {"textarea"} */ (".say"))?.focus();
  const head = div(
    "head",
    draftsMenu(),
    enabledWhen(
      iconButton("undo", () => writer.undo()),
      () => writer.canUndo,
    ),
    enabledWhen(
      iconButton("redo", () => writer.redo()),
      () => writer.canRedo,
    ),
    iconButton("close", closeEditor),
  );
  const back = button(t("authoring.back"), () => [endPreview(), pane.focus()], { class: "primary" });
  return [
    div("previewing", el("p", {}, t("authoring.previewing")), back),
    head,
    div("titles", headField("title"), headField("about")),
    stopList(),
    stopActions(typeCaption),
    div(
      "work",
      newsLine(),
      sceneOffer(),
      shownWhen(el("p", { class: "note welcome" }, t("authoring.welcome")), () => !hasStops()),
      stopForm(),
    ),
    shownWhen(div("foot", previewMenu(), saveMenu()), hasStops),
  ];
}

function selectedScene() {
  const stop = selected(writer.draft);
  return stop ? sceneKey(stop) : "";
}

function followDraft() {
  if (!pane.isConnected) return;
  const [hadFocus, arrives] = [pane.contains(document.activeElement), selectedScene() !== drawn.scene];
  drawn.scene = selectedScene();
  keepPlace({ id: writer.draft.id, at: writer.draft.at });
  if (!isPreviewing()) rehearse(rehearsal.face, arrives);
  store.set({}); // so that the pane is up to date before the stop's scene has come
  // What was pressed may have gone, and the next Undo must still be the draft's.
  if (hadFocus && !document.activeElement?.getClientRects().length) pane.focus({ preventScroll: true });
}

function followPage() {
  followParts();
  if (!pane.isConnected) return;
  const { lang, lesson } = store.state;
  const { wasPreviewing } = drawn;
  if (lang !== drawn.lang) pane.replaceChildren(...contents());
  pane.ariaLabel = t("authoring.write");
  Object.assign(drawn, { lang, wasPreviewing: isPreviewing() });
  if (wasPreviewing === isPreviewing()) return;
  pane.classList.toggle("folded", isPreviewing());
  if (lesson)
    store.set({}); // the board has other room now
  else rehearse({}, true);
}

function closeEditor() {
  pane.remove();
  keepPlace(null);
  endRehearsal();
}

/**
 * Opens the draft that is running as a lesson, the one in hand, or else the latest.
 * @param {Place | null} [place] After a reload, which leaves the scene as it was.
 */
export function openEditor(place) {
  if (pane.isConnected) return isPreviewing() ? endPreview() : pane.focus();
  const latest = drawn.lang ? undefined : writer.drawer.list().drafts[0]?.id;
  const id = place?.id ?? draftOfLesson(store.state.lesson) ?? latest;
  if (id && id !== writer.draft.id) writer.resume(id, place?.at);
  Object.assign(drawn, { lang: "", scene: selectedScene() });
  document.body.append(pane);
  rehearsal.face = { isAsking: store.state.asking && selected(writer.draft)?.ask !== undefined };
  if (!place) {
    store.set({ isNewcomer: false, present: false });
    pane.focus();
  }
  return !place && isPreviewing() ? endPreview() : followDraft();
}

/**
 * The choices under a question can be tried without a preview.
 * @param {MouseEvent} event
 */
function tryChoice({ target }) {
  const answer = target instanceof Element && target.closest(".answer");
  if (answer && store.state.rehearsed && !store.state.lesson)
    rehearse({ choice: [...(answer.parentElement?.children ?? [])].indexOf(answer) });
}

writer.onChange = followDraft;
live(pane, noteFacts);
store.subscribe(followPage);
byId("replies").addEventListener("click", tryChoice);
addEventListener("resize", followParts);
addEventListener("scroll", followParts, true);
addEventListener("storage", () => writer.catchUp());
addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
