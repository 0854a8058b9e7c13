// The Pooling view's controls.

import { fold } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { say } from "../../core/words.js";
import { everySide } from "../../model/own-arrays.js";
import { choose, section, segments, settingsOf, stepper, toggle } from "../../ui/controls/controls.js";
import { apart, together } from "../../ui/controls/side-steppers.js";
import { div } from "../../ui/dom.js";
import { numbersButton } from "../../ui/numbers/button.js";
import { pictureButtons, pictureSection } from "../../ui/picture/picture-controls.js";
import { anotherChannel, FIELDS, layerOn, MODES, shrinkage } from "./settings.js";

/** @import { Count, Extra } from "../../model/own-arrays.js" */
/** @import { Setting } from "../../ui/controls/controls.js" */
/** @import { Sides } from "../../ui/controls/side-steppers.js" */
/** @import { Source, State } from "./settings.js" */

const settings = settingsOf(FIELDS);

/**
 * Each shows what runs, and changes it from there: also from a window that is the whole map.
 * @param {Source} source
 * @returns {Sides<State>[]}
 */
function pairsFor(source) {
  const layer = (/** @type {State} */ state) => layerOn(state, source.x(state));
  const isSignal = (/** @type {State} */ state) => source.x(state)[0].length === 1;
  /**
   * @param {State} state
   * @param {Partial<State>} change
   */
  function ifItFits(state, change) {
    const { size, pad } = layer(state);
    const patch = { window: size, border: pad, whole: false, ...change };
    return shrinkage({ ...state, ...patch }, source.x(state)) ? null : patch;
  }
  return [
    {
      label: "size",
      isSignal,
      text: (state) => !isSignal(state) && layer(state).size.join("×"),
      get: (state) => layer(state).size,
      set: (window, state) => ifItFits(state, { window }),
      range: [1, LIMITS.SIDE],
    },
    {
      label: "stride",
      isSignal,
      get: (state) => layer(state).stride,
      set: (hop, state) => ifItFits(state, { hop }),
      range: [1, LIMITS.SIDE],
    },
    {
      label: "pad",
      isSignal,
      get: (state) => layer(state).pad,
      set: (border, state) => ifItFits(state, { border }),
      range: [0, LIMITS.PAD],
    },
  ];
}

/** @type {Setting<State, number>} */
const CHANNEL_COUNT = {
  get: ({ px }) => px.length,
  set: (count, { px }) => ({ px: count > px.length ? [...px, anotherChannel(px)] : px.slice(0, count) }),
};

function modeChoice() {
  const options = MODES.map((mode) => /** @type {[typeof mode, string]} */ ([mode, t(`pooling.keep.${mode}`)]));
  return div(
    "field",
    segments(options, settings.keep.get, (mode) => choose(settings.keep, mode)),
  );
}

const wholeSwitch = () => toggle(t("pooling.whole"), settings.whole);

/**
 * For the Your numbers box, where they are set together with the input that they must fit.
 * @param {State} state
 * @returns {Count<State>[]}
 */
const counts = ({ window, hop, border }) => [
  everySide("size", fold(window, 1), 1, LIMITS.SIDE, (side) => ({ window: [side, side] })),
  everySide("stride", fold(hop ?? window, 1), 1, LIMITS.SIDE, (side) => ({ hop: [side, side] })),
  everySide("pad", fold(border, 1), 0, LIMITS.PAD, (side) => ({ border: [side, side] })),
];

/**
 * @param {State} state
 * @returns {(Extra<State> | false)[]}
 */
const extras = ({ whole }) => [whole && { name: say("pooling.whole"), off: { whole: false } }];

/** @param {Source} source */
export const controlsFor = (source) => ({
  arrays: { ...source.arrays, counts, extras },
  controls() {
    const [size, stride, pad] = pairsFor(source).map(together);
    return source.example
      ? [div("row", numbersButton()), modeChoice(), size, stride, pad]
      : [pictureButtons(), modeChoice(), size];
  },
  more() {
    const layer = [wholeSwitch(), ...pairsFor(source).map(apart)];
    if (!source.example) return [section(t("more.layer"), ...layer), pictureSection()];
    return [section(t("more.layer"), ...layer, stepper(t("pooling.channels"), CHANNEL_COUNT, 1, LIMITS.CHANNELS))];
  },
});
