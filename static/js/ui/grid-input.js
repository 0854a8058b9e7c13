// Mouse, touch and keyboard on a grid. A first press picks a cell, and a second edits it.

import { clamp } from "../core/arrays.js";
import { byId, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { marked } from "../core/numbers.js";
import { loaded, report } from "./alert.js";
import { focusIsDeliberate } from "./modality.js";

/** @import { Actions, Box, Grid } from "./grid.js" */

/** Down and across. @type {Record<string, number[]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// A finger wobbles: on small cells, that must not turn a tap into a drag.
const WOBBLE_PX = 6;

// These two load when first wanted. The editor does so as a grid takes the focus, ahead of any typing.
const editor = () => loaded(import("./cell-editor.js"));
/** @type {(grid: Grid, cell: number, actions: Actions, typed?: string) => unknown} */
const editCell = (...where) => editor().then((module) => module.editCell(...where), report);

let magnified = 0;

export function hideMagnifier() {
  magnified++;
  document.querySelector(".magnifier")?.remove();
}

/** @param {Grid} grid @param {number} cell */
function magnify(grid, cell) {
  if (grid.printed && !grid.printed.rounded) return hideMagnifier();
  const turn = ++magnified;
  loaded(import("./magnifier.js")).then((module) => turn === magnified && module.magnify(grid, cell), report);
}

/** @param {Grid} grid @param {number} row @param {number} column */
const cellAt = (grid, row, column) => clamp(row, 0, grid.rows - 1) * grid.columns + clamp(column, 0, grid.columns - 1);

/** @param {Grid} grid @param {PointerEvent} event */
function cellUnder(grid, { clientX, clientY }) {
  const { left, top, width, height } = grid.rectOf(0);
  return cellAt(grid, Math.floor((clientY - top) / height), Math.floor((clientX - left) / width));
}

/** @param {Grid} grid @param {Actions} actions */
export function listen(grid, actions) {
  const { surface } = grid;
  const { pick, hover, drag, edit } = actions;
  if (!pick && !edit && !drag) return;
  Object.assign(surface, { tabIndex: 0, role: "application" });
  surface.classList.toggle("draggable", Boolean(drag));

  /** @type {{ event: PointerEvent, cell: number, box?: Box | null, dragged: boolean } | null} */
  let press = null;
  /** @type {number | null} */
  let hovered = null;
  /** @type {number | undefined} */
  let tapped;
  let cursor = 0;

  const current = () => {
    const { picked, box } = grid.look;
    return picked ?? (box ? cellAt(grid, box.row, box.column) : Math.min(cursor, grid.rows * grid.columns - 1));
  };

  /** @param {number | null} cell */
  const point = (cell) => {
    if (cell === hovered) return;
    hovered = cell;
    hover?.(cell);
    if (cell === null) hideMagnifier();
    else magnify(grid, cell);
  };

  /** @param {number} cell */
  const select = (cell) => {
    cursor = cell;
    if (pick) pick(cell);
    else grid.show({ ...grid.look, picked: cell });
    magnify(grid, cell);
  };

  surface.onpointerdown = (event) => {
    if (event.button || event.target instanceof HTMLInputElement) return;
    const box = event.target === grid.box ? grid.look.box : null;
    press = { event, cell: cellUnder(grid, event), box, dragged: false };
    surface.setPointerCapture(event.pointerId);
  };

  surface.onpointermove = (event) => {
    const cell = cellUnder(grid, event);
    if (!press) return event.pointerType === "mouse" && point(cell);
    const moved = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
    press.dragged ||= Boolean(drag) && cell !== press.cell && moved > WOBBLE_PX;
    if (!press.dragged) return;
    point(null);
    const [from, to] = [grid.boxAt(press.cell), grid.boxAt(cell)];
    drag?.(to.row - from.row, to.column - from.column, press.box ?? from, Boolean(press.box));
  };

  // The editor opens on the click, after a touch has moved the focus, or that would close it again.
  surface.onclick = () => {
    if (tapped === undefined) return;
    if (edit && (!pick || tapped === grid.look.picked)) editCell(grid, tapped, actions);
    else select(tapped);
    tapped = undefined;
  };
  surface.onpointerup = () => {
    tapped = press?.dragged ? undefined : press?.cell;
    press = null;
  };
  surface.onpointercancel = () => (press = null);
  surface.onpointerleave = (event) => event.pointerType === "mouse" && point(null);
  surface.onblur = hideMagnifier;

  surface.onkeydown = (event) => {
    if (event.target !== surface || event.ctrlKey || event.metaKey || event.altKey) return;
    const { row, column } = grid.boxAt(current());
    if (event.key in ARROWS && focusIsDeliberate()) {
      const cell = cellAt(grid, row + ARROWS[event.key][0], column + ARROWS[event.key][1]);
      select(cell);
      const value = grid.look.pending?.(cell) ? "?" : marked(grid.look.values.flat()[cell]);
      const at = grid.boxAt(cell);
      setText(byId("spoken"), t("cell.spoken", { row: at.row + 1, column: at.column + 1, value }));
    } else if (edit && /^(Enter|F2|[-\d])$/.test(event.key)) {
      editCell(grid, current(), actions, event.key.length === 1 ? event.key : undefined);
    } else if (event.key === "Enter") select(current());
    else return;
    event.preventDefault();
  };

  // Browsers send a paste to the text selection, not to the focused element.
  surface.onfocus = () => {
    if (edit) editor().catch(report);
    document.onpaste = (event) => {
      const text = event.clipboardData?.getData("text");
      if (!edit || !text || document.activeElement !== surface) return;
      event.preventDefault();
      editor().then((module) => module.pasteInto(grid, current(), actions, text), report);
    };
  };
}
