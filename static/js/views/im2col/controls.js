// The controls that the im2col scenes share.

import { t } from "../../core/i18n.js";
import { SHARED, toggle } from "../../ui/controls/controls.js";
import { activationMenu, layerSection, presetMenu } from "../../ui/controls/layer-controls.js";
import { pictureSection } from "../../ui/picture/picture-controls.js";
import { orderOf, rowAt, windowOfRow } from "./cols.js";

/** @import { Setting } from "../../ui/controls/controls.js" */
/** @import { State, Trace } from "./cols.js" */

/**
 * A setting that moves the rows of `cols`. The chosen row stays with its window.
 * @param {"batch" | "by_picture"} key
 * @returns {Setting<State, boolean>}
 */
const reordering = (key) => ({
  get: (state) => state[key],
  set(isOn, state) {
    const trace = /** @type {Partial<Trace> | undefined} */ (state.loaded?.trace);
    const next = { ...state, [key]: isOn };
    if (state.row === null || !trace?.order) return { [key]: isOn, row: null };
    const { window, picture } = windowOfRow(orderOf(state, trace.order.windows), state.row);
    return { [key]: isOn, row: rowAt(orderOf(next, trace.order.windows), window, next.batch ? picture : 0) };
  },
});

export const batchSwitch = () => toggle(t("im2col.batch"), reordering("batch"));
export const orderSwitch = () => toggle(t("im2col.byPicture"), reordering("by_picture"));

/** @param {Node[]} extras */
export const more = (...extras) => [
  layerSection(presetMenu(), activationMenu(SHARED.activation), ...extras),
  pictureSection(),
];
