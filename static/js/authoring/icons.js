// The editor's small buttons.

import { t } from "../core/i18n.js";
import { button } from "../ui/controls/controls.js";
import { svg } from "../ui/dom.js";

const ICONS = {
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  earlier: "M8 13V3M4 7l4-4 4 4",
  later: "M8 3v10M4 9l4 4 4-4",
  duplicate: "M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1",
  delete: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.5 9h7l.5-9",
  close: "m4 4 8 8M12 4l-8 8",
};

/**
 * @param {keyof typeof ICONS} icon
 * @param {() => unknown} press
 */
export function iconButton(icon, press, label = t(`authoring.${icon}`)) {
  const picture = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] }));
  return button(picture, press, { class: "icon", "aria-label": label, title: label });
}
