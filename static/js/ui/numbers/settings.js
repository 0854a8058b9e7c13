// The settings that would also shape the result, so that none is left over unseen.

import { same } from "../../core/arrays.js";
import { spell, t } from "../../core/i18n.js";
import { only } from "../../core/state.js";
import { store } from "../../core/store.js";
import { button } from "../controls/controls.js";
import { div } from "../dom.js";
import { counter } from "./counter.js";

/** @import { Patch, State } from "../../core/state.js" */
/** @import { Extra, OwnArrays } from "../../model/own-arrays.js" */
/** @import { Draft } from "./draft.js" */

/**
 * Those that are not at their plainest, in a few words.
 * @param {OwnArrays<State>} own
 * @param {State} state
 */
export const settingsText = ({ counts = () => [], extras = () => [] }, state) =>
  [
    ...counts(state).map(({ label, value, text, least }) => (text || value > least) && `${t(label)} ${text ?? value}`),
    ...extras(state).map((extra) => extra && spell(extra.name)),
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * @param {OwnArrays<State>} own
 * @param {Draft} draft
 * @param {() => void} changed
 */
export function settingsRow({ counts = () => [], extras = () => [] }, draft, changed) {
  const opened = store.state;
  const set = (/** @type {Patch} */ patch) => {
    Object.assign(draft.settings, patch);
    changed();
  };
  /** @param {Extra<State>} extra */
  const switchFor = ({ name, off }) => {
    const isOn = () => Object.entries(off).some(([key, value]) => !same(Reflect.get(draft.settings, key), value));
    const element = button(spell(name), () => set(isOn() ? off : only(opened, off)), { class: "switch" });
    return { element, show: () => (element.ariaPressed = String(isOn())) };
  };
  const counters = counts(opened).map((count) => counter(t(count.label), (value) => set(count.set(value))));
  const switches = extras(opened).flatMap((extra) => (extra ? [switchFor(extra)] : []));
  return {
    element: div("row wrap settings", ...[...counters, ...switches].map(({ element }) => element)),
    /** @param {State} state As it would be. */
    show(state) {
      for (const [n, count] of counts(state).entries()) counters[n].show(count);
      for (const { show } of switches) show();
    },
  };
}
