// An array's cells as fields to type in, one grid for each filter and channel.

import { matrix } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { shapeText } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { div, el, isComposing, setAttribute, setChildren, setStyle, setText } from "../dom.js";
import { Grid } from "../grid/grid.js";
import { orProblem } from "./draft.js";
import { indicesOf } from "./entry.js";

/** @import { Axis } from "../../model/own-arrays.js" */
/** @import { Cells } from "./entry.js" */

/** Beyond these nobody types, and a few small pictures say more. */
const [MOST_CELLS, MOST_PICTURES] = [400, 4];
/** A picture's short side, as a share of its long one. */
const THINNEST = 0.25;
const [NARROWEST, WIDEST] = [3, 10];

/**
 * Enter goes on to the next cell, from one array to the next, and at last to the button.
 * @param {KeyboardEvent} event
 * @param {HTMLInputElement} field
 * @param {number} columns
 */
function moveOn(event, field, columns) {
  const by = { Enter: event.shiftKey ? -1 : 1, ArrowDown: columns, ArrowUp: -columns }[event.key];
  if (!by || isComposing(event)) return;
  event.preventDefault();
  const within = field.closest(event.key === "Enter" ? "dialog" : ".planes");
  const stops = /** @type {HTMLElement[]} */ ([...(within?.querySelectorAll(".cells input, .primary") ?? [])]);
  stops[stops.indexOf(field) + by]?.focus();
}

export class Planes {
  #fields = div("planes");
  #pictures = div("planes pictures");
  element = div("", this.#fields, this.#pictures);
  #axes;
  #actions;

  /**
   * @param {Axis[]} axes
   * @param {{ type: (indices: number[], text: string) => void, paste: (text: string) => void }} actions
   */
  constructor(axes, actions) {
    this.#axes = axes;
    this.#actions = actions;
  }

  /** @param {Cells} cells */
  show(cells) {
    const planes = indicesOf(cells.shape.slice(0, -2));
    const isLarge = cells.shape.reduce((a, b) => a * b) > MOST_CELLS;
    this.#pictures.replaceChildren(...(isLarge ? this.#picturesOf(cells, planes) : []));
    setChildren(
      this.#fields,
      isLarge ? [] : planes,
      () => div("plane", div("note"), div("cells")),
      (element, plane) => this.#showPlane(element, cells, plane),
    );
  }

  /**
   * @param {Cells} cells
   * @param {number[][]} planes
   */
  #picturesOf(cells, planes) {
    const [rows, columns] = cells.shape.slice(-2);
    const [high, wide] = [rows, columns].map((side) => Math.max(1 / Math.max(rows, columns), THINNEST / side));
    const picture = (/** @type {number[]} */ plane) => {
      const values = matrix(rows, columns, (...at) => Number(orProblem(() => cells.valueAt([...plane, ...at]))) || 0);
      return new Grid().show({ values, kind: "thumbnail", scale: wide, aspect: high / wide }).element;
    };
    return [
      ...planes.slice(0, MOST_PICTURES).map(picture),
      el("p", { class: "note" }, t("numbers.tooMany", { shape: shapeText(rows, columns) })),
    ];
  }

  /**
   * @param {HTMLElement} element
   * @param {Cells} cells
   * @param {number[]} plane
   */
  #showPlane({ children: [title, grid] }, cells, plane) {
    const named = plane.flatMap((index, axis) => {
      const key = this.#axes[axis] === "filters" ? "filterNumber" : "channel";
      return cells.shape[axis] > 1 ? [t(key, { number: index + 1 })] : [];
    });
    const places = indicesOf(cells.shape.slice(-2));
    const columns = cells.shape[cells.shape.length - 1];
    const longest = Math.max(NARROWEST, ...places.map((at) => cells.textAt([...plane, ...at]).length));
    setText(title, named.join(" · "));
    setStyle(/** @type {HTMLElement} */ (grid), { columns, characters: Math.min(longest, WIDEST) });
    setChildren(
      grid,
      places,
      () => el("input", { type: "text", autocomplete: "off", enterkeyhint: "next" }),
      (field, at) => {
        const [row, column] = [0, ...at].slice(-2).map((index) => index + 1);
        setAttribute(field, "aria-label", [...named, t("cell.edit", { row, column })].join(", "));
        field.onkeydown = (event) => moveOn(event, field, columns);
        this.#showCell(field, cells, [...plane, ...at]);
      },
    );
  }

  /**
   * @param {HTMLInputElement} field
   * @param {Cells} cells
   * @param {number[]} indices
   */
  #showCell(field, cells, indices) {
    if (field.value !== cells.textAt(indices)) field.value = cells.textAt(indices);
    setAttribute(field, "aria-invalid", orProblem(() => cells.valueAt(indices)) instanceof Problem && "true");
    field.onfocus = () => field.select();
    field.oninput = () => this.#actions.type(indices, field.value);
    field.onpaste = (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (!/[\s,;[(，、]/.test(text.trim())) return;
      event.preventDefault();
      this.#actions.paste(text);
    };
  }
}
