// Well-known networks, and pairs that are worth comparing.

import { post } from "../../core/api.js";
import { same } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { shapeText } from "../../core/numbers.js";
import { sceneStore } from "../../core/store.js";
import { say } from "../../core/words.js";
import { attempt } from "../../ui/alert.js";
import { button, live, shownWhen } from "../../ui/controls/controls.js";
import { menu, menuItem } from "../../ui/controls/menu.js";
import { el, setText } from "../../ui/dom.js";
import { fields } from "./fields.js";
import { writeLayers } from "./notation.js";

/** @import { Stack, StackTable } from "../../core/wire.js" */
/** @import { State } from "./fields.js" */

const store = /** @type {ReturnType<typeof sceneStore<State>>} */ (sceneStore());

/**
 * @param {string} input
 * @param {string[]} layers
 * @returns {Stack}
 */
const network = (input, ...layers) => ({
  input: fields.input.read(input),
  layers: fields.layers.read(layers.join("_")),
});

/** @type {Record<string, Stack>} */
export const EXAMPLES = {
  lenet: { input: fields.input.initial, layers: fields.layers.initial },
  alexnet: network(
    "3x227x227",
    "conv96-k11-s4-relu_pool-k3_conv256-k5-p2-relu_pool-k3_conv384-k3-p1-relu~2_conv256-k3-p1-relu_pool-k3",
    "flatten_affine4096-relu_dropout_affine4096-relu_dropout_affine1000",
  ),
  vgg: network(
    "3x224x224",
    "conv64-k3-p1-relu~2_pool_conv128-k3-p1-relu~2_pool_conv256-k3-p1-relu~3_pool",
    "conv512-k3-p1-relu~3_pool_conv512-k3-p1-relu~3_pool",
    "flatten_affine4096-relu_dropout_affine4096-relu_dropout_affine1000",
  ),
  threes: network("64x16x16", "conv64-k3-relu~3"),
  seven: network("64x16x16", "conv64-k7-relu"),
  depthwise: network("32x16x16", "conv32-k3-p1-g32_conv64-k1"),
  ordinary: network("32x16x16", "conv64-k3-p1"),
  affine: network("16x5x5", "flatten_affine120"),
  covering: network("16x5x5", "conv120-k5"),
  empty: network("1x28x28"),
};
const PAIRS = [
  ["threes", "seven"],
  ["depthwise", "ordinary"],
  ["affine", "covering"],
];
const GROUPS = [["lenet", "alexnet", "vgg"], ...PAIRS, ["empty"]];

/**
 * The example that the state holds, if any.
 * @param {State} state
 */
function exampleOf(state) {
  const layers = writeLayers(state.layers);
  const isHeld = (/** @type {Stack} */ stack) => same(stack.input, state.input) && writeLayers(stack.layers) === layers;
  return Object.keys(EXAMPLES).find((name) => isHeld(EXAMPLES[name]));
}

/** @param {string} [name] */
const rivalOf = (name) => PAIRS.find((pair) => name && pair.includes(name))?.find((other) => other !== name);

/**
 * Both networks' figures, as the server counts them.
 * @param {string} name
 * @param {string} rival
 */
export async function comparison(name, rival) {
  const tables = await Promise.all([name, rival].map((example) => post("stack", EXAMPLES[example])));
  const figures = (/** @type {StackTable} */ { layers, parameters }, /** @type {number} */ side) => {
    const { shape, field } = layers[layers.length - 1];
    const facts = { name: say(`stack.example.${[name, rival][side]}`), parameters, shape: shapeText(...shape) };
    const isSeeing = tables.every((table) => table.layers.at(-1)?.field);
    return isSeeing && field
      ? say("stack.compare.seeing", { ...facts, field: shapeText(...field) })
      : say("stack.compare.giving", facts);
  };
  return tables.map(figures);
}

/** @param {string} name */
function open(name) {
  const [example, rival] = [EXAMPLES[name], rivalOf(name)];
  store.edit({ ...example, step: rival ? example.layers.length : null, playing: false, drawer: false });
  if (!rival || store.state.quiz) return; // the figures would give the answers away
  attempt(async () => {
    const notice = await comparison(name, rival);
    if (store.state.view === "stack" && exampleOf(store.state) === name) store.set({ notice });
  });
}

export function examplesMenu() {
  const item = (/** @type {string} */ name) =>
    menuItem(
      {
        name: t(`stack.example.${name}`),
        about: t(`stack.example.${name}.about`),
        chosen: (/** @type {State} */ state) => exampleOf(state) === name,
      },
      () => open(name),
    );
  const label = (/** @type {State} */ state) => {
    const name = exampleOf(state);
    return name && name !== "empty" ? t(`stack.example.${name}`) : t("examples");
  };
  const items = () => GROUPS.flatMap((names, n) => [...(n ? [el("hr")] : []), ...names.map(item)]);
  return menu(label, items, "list stack-examples");
}

/** Goes back and forth between a pair. */
export function rivalButton() {
  const rival = (/** @type {State} */ state) => rivalOf(exampleOf(state));
  const swap = button("", () => open(String(rival(store.state))));
  live(swap, (/** @type {State} */ state) => {
    if (rival(state)) setText(swap, t("stack.compare", { name: t(`stack.example.${rival(state)}`) }));
  });
  return shownWhen(swap, rival);
}
