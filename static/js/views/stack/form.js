// The controls for one layer's settings. The usual ones come first, and the rest wait behind a switch.

import { same } from "../../core/arrays.js";
import { spell, t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { PAD_MODES } from "../../core/state.js";
import { store } from "../../core/store.js";
import {
  choice,
  choose,
  labelled,
  live,
  numberField,
  shownWhen,
  stepper,
  switchButton,
  toggle,
} from "../../ui/controls/controls.js";
import { div, el } from "../../ui/dom.js";
import { KINDS, kindOf } from "./kinds/index.js";
import { CURVES, coveredBy, curveName } from "./words.js";

/** @import { LayerNormalising } from "../../core/wire.js" */
/** @import { Setting } from "../../ui/controls/controls.js" */
/** @import { State } from "./fields.js" */
/** @import { Layer } from "./kinds/index.js" */

/**
 * The layer that is being edited.
 * @typedef {object} Subject
 * @property {Layer} layer As it was when its form was made.
 * @property {<T>(key: string) => Setting<State, T>} setting
 * @property {(state: State) => number[] | undefined} arriving
 */

const { STACK_COUNT, STACK_SIDE, VALUE } = LIMITS;
const AXES = ["height", "width"];
const EDGES = ["top", "bottom", "left", "right"].map((edge) => `stack.edit.${edge}`);
/** PyTorch's, for the activations that have one. */
const USUAL_ALPHA = { leaky_relu: 0.01, elu: 1, hard_sigmoid: 1 / 6 };

/** These last from layer to layer. */
const wants = { all: false, apart: false };

/**
 * @template T
 * @template U
 * @param {Setting<State, T>} whole
 * @param {(value: T) => U} get
 * @param {(part: U, value: T, state: State) => T} put
 * @returns {Setting<State, U>}
 */
const partOf = (whole, get, put) => ({
  get: (state) => get(whole.get(state)),
  set: (part, state) => whole.set(put(part, whole.get(state), state), state),
});

/**
 * @param {string} label
 * @param {Setting<State, number>} setting
 * @param {{ least: number, most: number, whole?: boolean }} bounds
 */
const typed = (label, setting, bounds) => numberField(label, bounds, setting.get, (value) => choose(setting, value));

/**
 * A stepper whose number can be typed too.
 * @param {string} label
 * @param {Setting<State, number>} setting
 */
function counter(label, setting, least = 1, most = STACK_COUNT) {
  const control = stepper(label, setting, least, most);
  const field = typed(label, setting, { least, most, whole: true });
  field.onfocus = () => field.select();
  control.querySelector(".stepper span")?.replaceWith(field);
  return control;
}

/**
 * @param {Setting<State, number[]>} list
 * @param {number} place
 */
const itemOf = (list, place) =>
  partOf(
    list,
    (values) => values[place],
    (value, values) => values.with(place, value),
  );

/** @param {Setting<State, number[]>} shape Channels, height and width. */
export const shapeControls = (shape) =>
  ["stack.edit.channels", "stack.height", "stack.width"].map((name, n) =>
    counter(t(name), itemOf(shape, n), 1, n ? STACK_SIDE : STACK_COUNT),
  );

/**
 * One number for every direction, unless they differ or the user wants them apart.
 * @param {string} label
 * @param {Setting<State, number[]>} sides
 */
function sidesControl(label, sides, least = 1, names = AXES) {
  const isApart = (/** @type {State} */ state) => wants.apart || new Set(sides.get(state)).size > 1;
  const all = partOf(
    sides,
    ([side]) => side,
    (side, values) => values.map(() => side),
  );
  const each = names.map((name, n) =>
    counter(t("stack.edit.side", { label, side: t(name) }), itemOf(sides, n), least, STACK_SIDE),
  );
  return div(
    "settings-group",
    shownWhen(counter(label, all, least, STACK_SIDE), (/** @type {State} */ state) => !isApart(state)),
    shownWhen(div("settings-group apart", ...each), isApart),
  );
}

/**
 * @param {string} label
 * @param {[string, string][]} options
 * @param {Setting<State, string>} chosen
 */
function list(label, options, chosen) {
  const select = el(
    "select",
    { "aria-label": label },
    ...options.map(([value, name]) => el("option", { value }, name)),
  );
  select.onchange = () => choose(chosen, select.value);
  // Otherwise the player takes the arrows and the letters.
  select.onkeydown = (event) => event.key === "Escape" || event.ctrlKey || event.metaKey || event.stopPropagation();
  return labelled(
    label,
    live(select, (/** @type {State} */ state) => (select.value = chosen.get(state))),
  );
}

/** @param {Subject} subject */
function padding({ layer, setting }) {
  const isPair = layer.kind === "transposed";
  /** @type {number[] | number[][]} */
  const none = Reflect.get(kindOf(layer).plain, "pad");
  /** @type {Setting<State, number[] | number[][] | "same">} */
  const pad = setting("pad");
  const sides = partOf(
    pad,
    (value) => [value === "same" ? none : value].flat(2).map(Number),
    (edges) => (isPair ? edges : [edges.slice(0, 2), edges.slice(2)]),
  );
  const isSame = partOf(
    pad,
    (value) => value === "same",
    (isOn) => (isOn ? "same" : none),
  );
  const numbers = sidesControl(t("pad"), sides, 0, isPair ? AXES : EDGES);
  return div(
    "settings-group",
    shownWhen(numbers, (/** @type {State} */ state) => !isSame.get(state)),
    toggle(t("stack.edit.same"), isSame),
  );
}

/** @param {Subject} subject */
function activation({ layer, setting }) {
  /** @type {Setting<State, string | null>} */
  const curve = setting("activation");
  const isOptional = layer.kind !== "activation";
  /** @type {[string, string][]} */
  const options = CURVES.map((name) => [name, spell(curveName(name))]);
  if (isOptional) options.unshift(["", t("activation.identity")]);
  const usual = (/** @type {State} */ state) => Reflect.get(USUAL_ALPHA, curve.get(state) ?? "");
  const { get, set } = setting("alpha");
  const alpha = typed("α", { get: (state) => get(state) ?? usual(state) ?? 0, set }, { least: -VALUE, most: VALUE });
  const chosen = partOf(
    curve,
    (name) => name ?? "",
    (name) => name || null,
  );
  return div(
    "settings-group",
    list(t("stack.edit.activation"), options, chosen),
    shownWhen(labelled("α", alpha), usual),
  );
}

/** @param {Subject} subject */
function takes({ layer, setting, arriving }) {
  const isFlat = ["affine", "flatten"].includes(layer.kind);
  /** @type {Setting<State, number | null>} */
  const told = setting("takes");
  const arrives = (/** @type {State} */ state) => (arriving(state) ?? [1]).reduce((a, b) => (isFlat ? a * b : a));
  const isTold = partOf(told, Boolean, (isOn, _, state) => (isOn ? Math.min(arrives(state), STACK_COUNT) : null));
  const count = counter(t(isFlat ? "stack.edit.inputs" : "stack.edit.inChannels"), partOf(told, Number, Number));
  return div("settings-group apart", toggle(t("stack.edit.takes"), isTold), shownWhen(count, isTold.get));
}

/**
 * An upsampling has either that or a scale.
 * @param {Subject} subject
 */
function outputSize({ layer, setting, arriving }) {
  if (layer.kind === "reshape") return div("settings-group", ...shapeControls(setting("to")));
  /** @type {Setting<State, number[] | null>} */
  const to = setting("to");
  const sides = sidesControl(
    t("stack.edit.to"),
    partOf(
      to,
      (given) => given ?? [1, 1],
      (given) => given,
    ),
  );
  if (!("scale" in layer)) return sides;
  const doubled = (/** @type {State} */ state) =>
    [1, 2].map((n) => Math.min(2 * (arriving(state)?.[n] ?? 1), STACK_SIDE));
  const isSet = partOf(to, Boolean, (isOn, _, state) => (isOn ? doubled(state) : null));
  const scale = shownWhen(
    sidesControl(t("stack.edit.scale"), setting("scale")),
    (/** @type {State} */ state) => !isSet.get(state),
  );
  return div("settings-group", scale, shownWhen(sides, isSet.get), toggle(t("stack.edit.fixedSize"), isSet));
}

/** @param {Subject} subject */
function lengths({ setting, arriving }) {
  /** @type {Setting<State, LayerNormalising["over"]>} */
  const over = setting("over");
  const covered = (/** @type {State} */ state) => coveredBy({ over: over.get(state) }, arriving(state) ?? [1]);
  return toggle(
    t("stack.edit.takes"),
    partOf(setting("lengths"), Boolean, (isOn, _, state) => (isOn ? covered(state) : null)),
  );
}

/**
 * Only a pasted network ties layers, and this unties one.
 * @param {Subject} subject
 */
function tie({ layer, setting }) {
  const label = Reflect.get(layer, "tie");
  const isTied = partOf(setting("tie"), Boolean, (isOn) => (isOn ? label : null));
  return label ? toggle(t("stack.edit.tie"), isTied) : div("settings-group");
}

/**
 * @param {string} key
 * @param {string} label
 */
const switched =
  (key, label) =>
  (/** @type {Subject} */ { setting }) =>
    toggle(t(label), setting(key));

/**
 * By the setting's name, in the order shown.
 * @type {Record<string, (subject: Subject) => HTMLElement>}
 */
const USUAL = {
  filters: ({ setting }) => counter(t("filters"), setting("filters")),
  outputs: ({ setting }) => counter(t("stack.edit.outputs"), setting("outputs")),
  size: ({ setting }) => sidesControl(t("size"), setting("size")),
  stride: ({ setting }) => sidesControl(t("stride"), setting("stride")),
  pad: padding,
  to: outputSize,
  factor: ({ setting }) => counter(t("stack.edit.scale"), setting("factor"), 1, STACK_SIDE),
  rate: ({ setting }) =>
    labelled(t("stack.edit.rate"), typed(t("stack.edit.rate"), setting("rate"), { least: 0, most: 1 })),
  activation,
  learns: switched("learns", "stack.edit.learns"),
  log: switched("log", "stack.edit.log"),
  tie,
};

/** @type {typeof USUAL} */
const RARE = {
  dilation: ({ setting }) =>
    div(
      "settings-group",
      shownWhen(
        sidesControl(t("dilation"), setting("dilation")),
        (/** @type {State} */ state) => setting("mode").get(state) !== "average",
      ),
    ),
  groups: ({ setting }) => counter(t("groups"), setting("groups")),
  output_pad: ({ setting }) => sidesControl(t("stack.edit.outputPad"), setting("output_pad"), 0),
  pad_mode: ({ setting }) =>
    list(
      t("stack.edit.padMode"),
      PAD_MODES.map((mode) => [mode, t(`padMode.${mode}`)]),
      setting("pad_mode"),
    ),
  bias: switched("bias", "bias"),
  ceil: switched("ceil", "stack.edit.ceil"),
  counts_pad: switched("counts_pad", "stack.edit.countsPad"),
  takes,
  lengths,
};

/**
 * @param {keyof typeof wants} key
 * @param {string} label
 */
const wish = (key, label) =>
  switchButton(
    label,
    () => wants[key],
    () => {
      wants[key] = !wants[key];
      store.set({});
    },
  );

/**
 * A rare setting that is in use is always in sight.
 * @param {Subject} subject
 */
export function formOf(subject) {
  const { layer, setting } = subject;
  const { plain, choices = {} } = KINDS[layer.kind];
  const chosen = Object.entries(choices).map(([key, words]) =>
    choice(
      t(`stack.edit.${key}`),
      words.map((word) => [word, t(`stack.edit.${key}.${word}`)]),
      setting(key),
    ),
  );
  const [usual, rare] = [USUAL, RARE].map((table) => Object.entries(table).filter(([key]) => key in layer));
  const folded = rare.map(([key, make]) => {
    let wasUsed = false; // it must not vanish under the finger that puts it back
    return shownWhen(make(subject), (/** @type {State} */ state) => {
      wasUsed ||= !same(setting(key).get(state), Reflect.get(plain, key));
      return wants.all || wasUsed || (key === "groups" && !("filters" in layer));
    });
  });
  const hasSides = "size" in layer || "scale" in layer || layer.kind === "whole_pool";
  const wishes = [
    rare.length > 0 && wish("all", t("stack.edit.all")),
    hasSides && wish("apart", t("stack.edit.apart")),
  ];
  return [div("settings", ...chosen, ...usual.map(([, make]) => make(subject)), ...folded), div("wishes", ...wishes)];
}
