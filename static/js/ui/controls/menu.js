// Menus. Each is built when it opens.

import { clamp } from "../../core/arrays.js";
import { attempt } from "../alert.js";
import { div, el, setText } from "../dom.js";
import { button, live, pressedWhen } from "./controls.js";

/** @import { State } from "../../core/state.js" */

const MARGIN = 8;

/**
 * @param {HTMLElement} popover
 * @param {HTMLElement} anchor
 */
function placeBeside(popover, anchor) {
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popover;
  const preferred = bottom + height + 2 * MARGIN > innerHeight ? top - height - MARGIN / 2 : bottom + MARGIN / 2;
  popover.style.left = `${clamp(left, MARGIN, innerWidth - width - MARGIN)}px`;
  popover.style.top = `${clamp(preferred, MARGIN, innerHeight - height - MARGIN)}px`;
}

/**
 * iOS 17 leaves a popover open when a tap lands outside it.
 * @param {PointerEvent} event
 */
export function closeOtherMenus({ target }) {
  for (const popover of document.querySelectorAll(".menu:popover-open")) {
    const isOwn = target instanceof Node && popover.parentElement?.contains(target);
    if (!isOwn && popover instanceof HTMLElement) popover.hidePopover();
  }
}

/**
 * A button that opens a menu.
 * @template {State} S
 * @param {(state: S) => string} label
 * @param {() => Node[] | Promise<Node[]>} contents
 */
export function menu(label, contents, kind = "list") {
  const popover = el("div", { popover: "auto", class: `menu ${kind}` });
  const opener = el("button", { type: "button", class: `opens-${kind}` });
  opener.popoverTargetElement = popover;
  const place = () => placeBeside(popover, opener);
  popover.addEventListener("toggle", async () => {
    popover.replaceChildren();
    removeEventListener("resize", place);
    if (!popover.matches(":popover-open")) return;
    await attempt(async () => popover.replaceChildren(...(await contents())));
    place();
    addEventListener("resize", place);
  });
  return div(
    "menu-holder",
    live(opener, (/** @type {S} */ state) => setText(opener, label(state))),
    popover,
  );
}

/**
 * A line of a menu, which closes it.
 * @template {State} S
 * @param {{ name: string, about?: string, picture?: Node, chosen?: (state: S) => boolean }} item
 * @param {() => unknown} press
 */
export function menuItem({ name, about, picture, chosen }, press) {
  const words = el("span", {}, el("strong", {}, name), about && el("span", { class: "note" }, about));
  const item = button(words, () => {
    /** @type {HTMLElement | null} */ (item.closest("[popover]"))?.hidePopover();
    press();
  });
  item.className = "item";
  if (picture) item.prepend(picture);
  return chosen ? pressedWhen(item, chosen) : item;
}
