// The button that opens the Your numbers box.

import { t } from "../../core/i18n.js";
import { sceneOf } from "../../core/scenes.js";
import { attempt } from "../alert.js";
import { button, mainControl, shownWhen } from "../controls/controls.js";

const open = () => attempt(async () => (await import("./box.js")).openNumbers());

export const numbersButton = () =>
  shownWhen(
    mainControl(button(t("numbers"), open, { "data-testid": "own-numbers" })),
    (state) => sceneOf(state).arrays,
  );
