// Paints a board's figures. Each is built once, and then kept up to date for as long as it stays in its place.

import { spell } from "../core/i18n.js";
import { store } from "../core/store.js";
import { IS_SAVED } from "../core/surroundings.js";
import { picking } from "../model/stepping.js";
import { Bars } from "./charts/bars.js";
import { Chart } from "./charts/chart.js";
import { div, el, setAttribute, setStyle } from "./dom.js";
import { Grid } from "./grid/grid.js";
import { Heading } from "./heading.js";
import { sourceUrl } from "./picture/picture-url.js";
import { setRichText } from "./rich-text.js";

/** @import { State } from "../core/state.js" */
/** @import { Figure, Group, Image, Text } from "../model/figures.js" */
/** @import { Moment } from "../types.js" */

/** @typedef {{ state: State, at: Moment, painters?: Record<string, Painter> }} Surroundings What the board is of. */
/** @typedef {{ element: Element, show(look: any, around: Surroundings): unknown }} Painted */
/** @typedef {() => Painted} Painter */

/**
 * Figures with the same key can be painted on the same elements.
 * @param {Figure<State>} figure
 */
function keyOf(figure) {
  if (figure.type === "own") return figure.painter;
  if (figure.type === "controls") return figure.make;
  if (figure.type === "group" && figure.title) return "titled group";
  return figure.type === "text" && figure.press ? "button" : figure.type;
}

/**
 * @param {boolean} isButton
 * @returns {Painted}
 */
function paintedText(isButton) {
  const element = isButton ? el("button", { type: "button" }) : el("span");
  return {
    element,
    show(/** @type {Text & { press?: Partial<State> }} */ { words, kind, part, hook, name, press }) {
      setRichText(element, words);
      setAttribute(element, "class", kind);
      setAttribute(element, "data-part", part);
      setAttribute(element, "data-testid", hook);
      setAttribute(element, "aria-label", name && spell(name));
      element.onclick = press ? () => store.set(press) : null;
    },
  };
}

/** @returns {Painted} */
function paintedImage() {
  const element = el("img");
  return {
    element,
    show(/** @type {Image} */ { source, name }) {
      setAttribute(element, "src", sourceUrl(source));
      setAttribute(element, "alt", spell(name));
    },
  };
}

/**
 * @param {Figure<State>} figure
 * @param {Surroundings} around
 * @returns {Painted}
 */
function build(figure, { painters = {} }) {
  switch (figure.type) {
    case "grid":
      return new Grid();
    case "group":
      return new PaintedGroup(Boolean(figure.title));
    case "bars":
      return new Bars();
    case "chart":
      return new Chart();
    case "text":
      return paintedText(Boolean(figure.press));
    case "image":
      return paintedImage();
    case "controls":
      return { element: figure.make(), show() {} };
    case "own":
      return painters[figure.painter]();
  }
}

/**
 * Whether a figure is nothing but controls, which a saved file could not answer.
 * @param {Figure<State>} figure
 * @returns {boolean}
 */
function isOnlyControls(figure) {
  if (figure.type !== "group") return figure.type === "controls";
  const children = figure.children.filter((child) => !!child);
  return children.length > 0 && children.every(isOnlyControls);
}

/**
 * A saved file's boards have no controls, and their numbers cannot be edited.
 * @param {Group<State>["children"][number]} figure
 */
function asSaved(figure) {
  if (!figure || isOnlyControls(figure)) return false;
  return figure.type === "grid" ? { ...figure, slot: undefined } : figure;
}

export class PaintedGroup {
  /** @type {({ key: unknown, painted: Painted } | undefined)[]} */
  #children = [];
  #heading;
  /** @type {string | undefined} */
  #kind;

  constructor(isTitled = false) {
    this.#heading = isTitled ? new Heading() : undefined;
    this.element = this.#heading ? el("figure", {}, this.#heading.element) : div("");
  }

  /**
   * @param {Group<State>} group
   * @param {Surroundings} around
   */
  show({ kind, part, title, note, current, variables = {}, on, children }, around) {
    const { element } = this;
    if (kind !== this.#kind) setAttribute(element, "class", kind);
    this.#kind = kind;
    this.#heading?.show(title, note);
    setAttribute(element, "data-part", part);
    setAttribute(element, "aria-current", current);
    setAttribute(element, "data-pressable", Boolean(on));
    setStyle(element, variables);
    element.onclick = on ? () => store.set(picking({ on, plane: 0, cell: 0 })) : null;
    for (const gone of this.#children.splice(children.length)) gone?.painted.element.remove();
    for (const [place, child] of (IS_SAVED ? children.map(asSaved) : children).entries()) {
      if (this.#children[place]?.key !== (child ? keyOf(child) : undefined)) this.#replace(place, child, around);
      if (child) this.#children[place]?.painted.show(child.type === "own" ? child.look : child, around);
    }
  }

  /**
   * @param {number} place
   * @param {Group<State>["children"][number]} figure
   * @param {Surroundings} around
   */
  #replace(place, figure, around) {
    this.#children[place]?.painted.element.remove();
    this.#children[place] = undefined;
    if (!figure) return;
    const painted = build(figure, around);
    this.element.insertBefore(painted.element, this.#children.slice(place).find(Boolean)?.painted.element ?? null);
    this.#children[place] = { key: keyOf(figure), painted };
  }
}
