// In the editor's pane and its part picker, Undo and Redo are the draft's and not the scene's.

import { writer } from "./writer.js";

/** @param {KeyboardEvent} event */
export function undoByKey(event) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) writer.redo();
  else writer.undo();
}
