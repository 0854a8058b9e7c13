// The controls that the im2col scenes share.

import { t } from "../../core/i18n.js";
import { SHARED, toggle } from "../../ui/controls/controls.js";
import { activationMenu, layerSection, presetMenu } from "../../ui/controls/layer-controls.js";
import { pictureSection } from "../../ui/picture/picture-controls.js";

/** @import { Setting } from "../../ui/controls/controls.js" */
/** @import { State } from "./cols.js" */

/**
 * The chosen row stays with its window.
 * @type {Setting<State, boolean>}
 */
const BATCH = {
  get: (state) => state.batch,
  set: (batch, { row }) => ({ batch, row: row && (batch ? 2 * row : Math.floor(row / 2)) }),
};

export const batchSwitch = () => toggle(t("im2col.batch"), BATCH);

/** @param {Node[]} extras */
export const more = (...extras) => [
  layerSection(presetMenu(), activationMenu(SHARED.activation), ...extras),
  pictureSection(),
];
