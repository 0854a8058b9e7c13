// Mouse, touch and arrow keys on a grid. A first press picks a cell, and a second edits it.

import { clamp, valueAt } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { marked } from "../../core/numbers.js";
import { store } from "../../core/store.js";
import { byId, setText } from "../dom.js";
import { focusIsDeliberate } from "../modality.js";
import { cursorOf, pressOn, targetOn } from "./cursor.js";
import { editCell } from "./editor.js";
import { hideMagnifier, magnify } from "./magnifier.js";

/** @import { Box } from "../../model/figures.js" */
/** @import { Grid } from "./grid.js" */

/**
 * Down and across.
 * @type {Record<string, number[]>}
 */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// A finger wobbles: on small cells, that must not turn a tap into a drag.
const WOBBLE_PX = 6;

/**
 * @param {Grid} grid
 * @param {number} row
 * @param {number} column
 */
const cellAt = (grid, row, column) => clamp(row, 0, grid.rows - 1) * grid.columns + clamp(column, 0, grid.columns - 1);

/**
 * @param {Grid} grid
 * @param {PointerEvent} event
 */
function cellUnder(grid, { clientX, clientY }) {
  const { left, top, width, height } = grid.rectOf(0);
  return cellAt(grid, Math.floor((clientY - top) / height), Math.floor((clientX - left) / width));
}

/**
 * @param {Grid} grid
 * @param {number} cell
 */
function select(grid, cell) {
  store.set(pressOn(grid, cell));
  magnify(grid, cell);
}

/**
 * @param {Grid} grid
 * @param {number} cell
 */
function tap(grid, cell) {
  const { slot, picked } = grid.look;
  if (cell !== picked || !slot) select(grid, cell);
  // A lone number, such as a bias, has nothing to show but its editor.
  if (slot && (cell === picked || grid.rows * grid.columns === 1)) editCell(grid, cell);
}

/**
 * @param {Grid} grid
 * @param {KeyboardEvent} event
 */
function walk(grid, event) {
  if (event.target !== grid.surface || event.ctrlKey || event.metaKey || event.altKey) return;
  const from = grid.boxAt(cursorOf(grid));
  if (event.key === "Enter" && !grid.look.slot) select(grid, cursorOf(grid));
  else if (event.key in ARROWS && focusIsDeliberate()) {
    const cell = cellAt(grid, from.row + ARROWS[event.key][0], from.column + ARROWS[event.key][1]);
    const { row, column } = grid.boxAt(cell);
    const value = grid.look.pending?.(cell) ? "?" : marked(valueAt(grid.look.values, cell));
    select(grid, cell);
    const key = grid.look.wrong?.includes(cell) ? "check.spoken" : "cell.spoken";
    setText(byId("spoken"), t(key, { row: row + 1, column: column + 1, value }));
  } else return;
  event.preventDefault();
}

/** @param {Grid} grid */
export function listen(grid) {
  const { surface } = grid;
  /**
   * @type {{ event: PointerEvent, cell: number, box?: Box | null, dragged: boolean, drag: Grid["look"]["drag"] } |
   *   null}
   */
  let press = null;
  /** @type {number | null} */
  let hovered = null;
  /** @type {number | undefined} */
  let tapped;

  /** @param {number | null} cell */
  const point = (cell) => {
    if (cell === hovered || !surface.role) return;
    hovered = cell;
    if (grid.look.on) store.set({ hover: cell === null ? null : targetOn(grid, cell) });
    if (cell === null) hideMagnifier();
    else magnify(grid, cell);
  };

  surface.onpointerdown = (event) => {
    if (!surface.role || event.button || event.target instanceof HTMLInputElement) return;
    const box = event.target === grid.box ? grid.look.box : null;
    press = { event, cell: cellUnder(grid, event), box, dragged: false, drag: grid.look.drag }; // a drag counts from where it began
    surface.setPointerCapture(event.pointerId);
  };
  surface.onpointermove = (event) => {
    const [cell, drag] = [cellUnder(grid, event), press?.drag];
    if (!press) return event.pointerType === "mouse" && point(cell);
    const moved = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
    press.dragged ||= Boolean(drag) && cell !== press.cell && moved > WOBBLE_PX;
    if (!drag || !press.dragged) return;
    point(null);
    const [from, to] = [grid.boxAt(press.cell), grid.boxAt(cell)];
    store.set(drag(to.row - from.row, to.column - from.column, press.box ?? from, Boolean(press.box)));
  };
  surface.onpointerup = () => {
    tapped = press?.dragged ? undefined : press?.cell;
    press = null;
  };
  // The editor opens on the click, after a touch has moved the focus, or that would close it again.
  surface.onclick = () => {
    if (tapped !== undefined) tap(grid, tapped);
    tapped = undefined;
  };
  surface.onpointercancel = () => (press = null);
  surface.onpointerleave = (event) => event.pointerType === "mouse" && point(null);
  surface.onblur = hideMagnifier;
  surface.onkeydown = (event) => walk(grid, event);
}
