// The button that opens the Your numbers box.

import { t } from "../../core/i18n.js";
import { sceneOf } from "../../core/scenes.js";
import { button, shownWhen } from "../controls/controls.js";

export const numbersButton = () =>
  shownWhen(
    button(t("numbers"), () => {}, { "data-testid": "own-numbers" }),
    (state) => sceneOf(state).arrays,
  );
