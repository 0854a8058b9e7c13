// The settings of a run. Changing one starts the run again.

import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { format } from "../../core/numbers.js";
import { store } from "../../core/store.js";
import { showing } from "../../model/stepping.js";
import {
  button,
  choice,
  choose,
  labelled,
  mainControl,
  numberField,
  section,
  settingsOf,
  stepper,
  toggle,
} from "../../ui/controls/controls.js";
import { menu, menuItem } from "../../ui/controls/menu.js";
import { FIELDS, RATES, SEEDS } from "./fields.js";

/** @import { Setting } from "../../ui/controls/controls.js" */
/** @import { State } from "./fields.js" */

const USUAL_RATES = [0.0001, 0.001, 0.01, 0.1, 1, 10, 1000];
/** @type {[string, string][]} */
const OPTIMISERS = [
  ["adam", "Adam"],
  ["sgd", "SGD"],
];

/**
 * @template T
 * @param {Setting<State, T>} setting
 * @returns {Setting<State, T>}
 */
const restarting = ({ get, set }) => ({ get, set: (value, state) => ({ ...set(value, state), step: 1 }) });

const SETTINGS = settingsOf(FIELDS);
const [rate, seed] = [SETTINGS.rate, SETTINGS.seed].map(restarting);

/** @param {number} value */
const rateItem = (value) =>
  menuItem({ name: format(value), chosen: (/** @type {State} */ state) => state.rate === value }, () =>
    choose(rate, value),
  );

export const controls = () => [
  mainControl(
    labelled(
      t("train.rate"),
      menu(
        (/** @type {State} */ state) => format(state.rate),
        () => USUAL_RATES.map(rateItem),
      ),
    ),
  ),
  choice(t("train.optimiser"), OPTIMISERS, restarting(SETTINGS.optimiser)),
  stepper(t("filters"), restarting(SETTINGS.filters), 1, LIMITS.FILTERS),
  stepper(t("train.seed"), seed, SEEDS.least, SEEDS.most),
  toggle(t("train.race"), restarting(SETTINGS.race)),
  mainControl(button(t("train.reset"), () => store.set(showing(store.state, 0)))),
];

/**
 * @param {string} label
 * @param {Parameters<typeof numberField>[1]} bounds
 * @param {Setting<State, number>} setting
 */
const typed = (label, bounds, setting) =>
  labelled(
    label,
    numberField(label, bounds, setting.get, (value) => choose(setting, value)),
  );

export const more = () => [
  section(t("view.train"), typed(t("train.rate"), RATES, rate), typed(t("train.seed"), SEEDS, seed)),
];
