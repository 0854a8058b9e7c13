// The settings of a run. Changing one starts the run again.

import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { format } from "../../core/numbers.js";
import { player } from "../../core/player.js";
import { button, choice, choose, labelled, numberField, stepper, toggle } from "../../ui/controls.js";
import { menu, menuItem } from "../../ui/menu.js";
import { section } from "../../ui/sections.js";

/** @import { Setting } from "../../ui/controls.js" */

const RATES = [0.0001, 0.001, 0.01, 0.1, 1, 10, 1000];
const SEEDS = { least: 0, most: 999_999, whole: true };

/** @param {string} key @returns {Setting<any>} */
const restarting = (key) => ({ get: (state) => state[key], set: (value) => ({ [key]: value, step: 1 }) });

const [rate, seed] = ["rate", "seed"].map(restarting);

export const controls = () => [
  labelled(
    t("train.rate"),
    menu(
      (state) => format(state.rate),
      () =>
        RATES.map((value) =>
          menuItem({ name: format(value), chosen: (state) => state.rate === value }, () => choose(rate, value)),
        ),
    ),
  ),
  choice(
    t("train.optimiser"),
    [
      ["adam", "Adam"],
      ["sgd", "SGD"],
    ],
    restarting("optimiser"),
  ),
  stepper(t("filters"), restarting("filters"), 1, LIMITS.FILTERS),
  stepper(t("train.seed"), seed, SEEDS.least, SEEDS.most),
  toggle(t("train.race"), restarting("race")),
  button(t("train.reset"), player.first),
];

export const more = () => [
  section(
    "view.train",
    labelled(
      t("train.rate"),
      numberField(t("train.rate"), { least: 1e-6, most: 1e6 }, rate.get, (value) => choose(rate, value)),
    ),
    labelled(
      t("train.seed"),
      numberField(t("train.seed"), SEEDS, seed.get, (value) => choose(seed, value)),
    ),
  ),
];
