// The Convolution view's controls.

import { fold } from "../../core/arrays.js";
import { flag } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { rowOf } from "../../model/input-figures.js";
import { channelsOf, filterSize } from "../../model/layer.js";
import { isLoaded } from "../../model/showing.js";
import { SHARED, settingsOf, toggle } from "../../ui/controls/controls.js";
import { activationMenu, layerSection, pairStepper, presetMenu } from "../../ui/controls/layer-controls.js";
import { menuItem } from "../../ui/controls/menu.js";
import { pictureButtons, pictureSection } from "../../ui/picture/picture-controls.js";

/** @import { Trace } from "./index.js" */

export const fields = { formulas: flag() };

function useWindow() {
  const { state } = store;
  if (!state.loaded || !isLoaded(state)) return;
  const { input } = /** @type {Trace} */ (state.loaded.trace);
  const [height, width] = filterSize(state);
  const window = fold(fold(rowOf(input, (state.step ?? 1) - 1), width), height);
  const own = channelsOf(state, state.filter).map((channel) => window[channel]);
  store.edit({ w: state.w.with(state.filter, own), flip: false });
}

export const controls = () => [
  pictureButtons(),
  presetMenu(() => [menuItem({ name: t("useWindow"), about: t("useWindow.about") }, useWindow)]),
  pairStepper("size"),
  pairStepper("stride"),
  pairStepper("pad"),
  activationMenu(SHARED.activation),
];

export const more = () => [layerSection(toggle(t("conv.formulas"), settingsOf(fields).formulas)), pictureSection()];
