// Choosing a stop's parts on the real board. A button lies over each part, so the keyboard reaches them too.

import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { amended, selected } from "../lessons/draft.js";
import { button, live, shownWhen } from "../ui/controls/controls.js";
import { byId, div, el, setAttribute, setChildren, setStyle, setText } from "../ui/dom.js";
import { nameOf } from "./names.js";
import { hasChanged, rehearsal, rehearse } from "./rehearsal.js";
import { isShown, withPartToggled } from "./staging.js";
import { undoByKey } from "./undo-key.js";
import { writer } from "./writer.js";

/** @import { Stop } from "../lessons/format.js" */
/** @import { Part } from "./staging.js" */

/** @typedef {Part & { element: Element }} DrawnPart */

const COVER_BORDER = 2;
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const covers = div("covers");
/** @type {{ layer: HTMLElement, opener: HTMLElement } | undefined} */
let open;

/** @param {string} name */
export const partName = (name) => nameOf("part", name, rehearsal.beat?.setup ?? store.state) ?? name;

/**
 * Outer parts come first, so that inner ones lie over them. The side panel is offered piece by piece.
 * @returns {DrawnPart[]}
 */
function drawnParts() {
  const elements = [...byId("desk").querySelectorAll("[data-part]:not(#panel, #brief)")];
  const drawn = elements.filter((element) => element.getBoundingClientRect().height > 1);
  const nameIn = (/** @type {Element} */ element) => element.getAttribute("data-part") ?? "";
  return drawn.map((element) => ({
    element,
    name: nameIn(element),
    around: drawn.filter((outer) => nameIn(outer) !== nameIn(element) && outer.contains(element)).map(nameIn),
  }));
}

/** @param {Partial<Stop>} keys */
const change = (keys) => writer.edit(amended(writer.draft, keys));

function finish() {
  open?.opener.focus({ preventScroll: true });
  rehearse({});
}

/**
 * @param {HTMLElement} cover
 * @param {Element} element
 */
function layOver(cover, element) {
  const [own, room, page] = [element, element.closest("#desk > *") ?? element, byId("main")].map((box) =>
    box.getBoundingClientRect(),
  );
  const [top, bottom] = [Math.max(own.top, room.top), Math.min(own.bottom, room.bottom)];
  const box = { left: own.left - page.left, top: top - page.top, width: own.width, height: Math.max(bottom - top, 0) };
  setStyle(cover, Object.fromEntries(Object.entries(box).map(([side, pixels]) => [side, `${pixels}px`])));
}

/**
 * @param {Stop} stop
 * @param {boolean} isSpot
 */
function coverParts(stop, isSpot) {
  const parts = drawnParts();
  const press = (/** @type {Part} */ part) => {
    if (!isSpot) return change(withPartToggled(stop, parts, part));
    if (part.name !== stop.spot) change({ spot: part.name, grow: undefined });
    return finish();
  };
  const make = () => el("button", { type: "button" });
  setChildren(covers, parts, make, (cover, part) => {
    const isChosen = isSpot ? part.name === stop.spot : Boolean(stop.show) && isShown(stop, part);
    const holdsShown = parts.some((inner) => inner.around.includes(part.name) && isShown(stop, inner));
    const name = nameOf("part", part.name, store.state) ?? part.element.querySelector("figcaption > *")?.textContent;
    setAttribute(cover, "title", name ?? part.name);
    setAttribute(cover, "data-covers", part.name);
    setAttribute(cover, "aria-pressed", String(isChosen));
    setAttribute(cover, "class", !isSpot && !isShown(stop, part) && !holdsShown && "left-out");
    layOver(cover, part.element);
    cover.onclick = () => press(part);
    cover.onfocus = () => part.element.scrollIntoView({ block: "nearest" });
  });
}

/** @param {KeyboardEvent} event */
function keyInPicker(event) {
  event.stopPropagation();
  if (event.type === "keyup") return;
  if (event.key === "Escape") finish();
  undoByKey(event);
  const by = Reflect.get(ARROWS, event.key);
  const buttons = [...(open?.layer.querySelectorAll("button") ?? [])].filter(({ hidden }) => !hidden);
  if (!by) return;
  event.preventDefault();
  const now = buttons.findIndex((other) => other.matches(":focus"));
  buttons.at((now + by) % buttons.length)?.focus();
}

function pickerLayer() {
  const isSpot = () => rehearsal.face.picking === "spot";
  const words = el("p");
  live(words, () => setText(words, t(isSpot() ? "authoring.pick.spot" : "authoring.pick.show")));
  const everything = button(t("authoring.everything"), () => [change({ show: undefined, hide: undefined }), finish()]);
  const nothing = button(t("authoring.nothing"), () => [change({ spot: undefined, grow: undefined }), finish()]);
  const done = button(t("authoring.done"), finish, { class: "primary" });
  const bar = div(
    "picker-bar",
    words,
    shownWhen(everything, () => !isSpot()),
    shownWhen(nothing, isSpot),
    done,
  );
  return el("div", { id: "picker", tabindex: -1, onkeydown: keyInPicker, onkeyup: keyInPicker }, covers, bar);
}

/**
 * @param {"show" | "spot"} picking
 * @param {HTMLElement} opener It gets the focus back.
 */
export function pickParts(picking, opener) {
  if (rehearsal.face.picking === picking) return finish();
  rehearse({ picking }, true);
  open = { layer: open?.layer ?? pickerLayer(), opener };
  byId("main").append(open.layer);
  open.layer.focus({ preventScroll: true });
  return byId("header").scrollIntoView({ block: "nearest" });
}

/** Keeps the buttons over their parts. Going to another scene ends the choosing. */
export function followParts() {
  const [stop, { picking }] = [selected(writer.draft), rehearsal.face];
  if (!open) return;
  setStyle(open.layer, { above: `${byId("desk").offsetTop - COVER_BORDER}px` });
  if (stop && picking && !hasChanged()) return coverParts(stop, picking === "spot");
  open.layer.remove();
  open = undefined;
  if (picking) rehearse({});
}
