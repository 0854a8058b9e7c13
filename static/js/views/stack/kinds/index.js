// The kinds of layer. Each is described once, in a file beside this one, and its texts are named after it.

import { hasText, t } from "../../../core/i18n.js";
import { say } from "../../../core/words.js";
import { curveName } from "../words.js";
import * as keeping from "./keeping.js";
import * as shaping from "./shaping.js";
import * as sliding from "./sliding.js";

/** @import { Stack, StackRow } from "../../../core/wire.js" */
/** @import { Phrase, Words } from "../../../core/words.js" */
/** @import { Small } from "../small.js" */
/** @import { Topic } from "../topics.js" */
/** @import { Working } from "../working.js" */

/** @typedef {Stack["layers"][number]} Layer */
/** @typedef {Layer["kind"]} Kind */

/**
 * A kind that says nothing more than `plain` and `menu` keeps the shape and learns nothing.
 * @template L
 * @typedef {object} Description
 * @property {L} plain Its settings until they are changed. Links leave these out, so they must never change.
 * @property {number} menu Its place in the menu. The tens are the group.
 * @property {Partial<L>} [fresh] How one from the menu differs from `plain`.
 * @property {Record<string, string[]>} [choices] The settings that are one of a few words.
 * @property {(layer: L) => string | Phrase} [name]
 * @property {(layer: L) => (string | Phrase | false)[]} [settings] For its row of the table.
 * @property {(layer: L, row: StackRow) => Working} [size]
 * @property {(layer: L, row: StackRow) => Words} [sizeCaption]
 * @property {(layer: L, row: StackRow) => Working} [parameters]
 * @property {(layer: L, row: StackRow) => Phrase} [parameterCaption]
 * @property {(row: StackRow) => string[]} [work] The rule and the sum of its multiplications.
 * @property {Topic[]} [turns] What successive layers of this kind are about.
 * @property {(layer: L) => string | false} [strays] The caption's key, if a cell reads more than the boxes show.
 * @property {(layer: L, before: L) => Partial<L>} [following] The settings that change with an edit.
 * @property {(layer: L) => string | false} [warning] The text's key, if PyTorch would not build it.
 * @property {(layer: L, row: StackRow) => Small} [small] It opens in a view of its own.
 */

/**
 * @template {Kind} K
 * @typedef {Description<Extract<Layer, { kind: K }>>} Of
 */

/** @type {{ [K in Kind]: Of<K> }} */
const described = { ...sliding, ...shaping, ...keeping };

export const KINDS = /** @type {Record<Kind, Description<Layer>>} */ (/** @type {unknown} */ (described));

/** @param {Layer} layer */
export const kindOf = ({ kind }) => KINDS[kind];

/** @param {Layer} layer */
export const nameOf = (layer) => kindOf(layer).name?.(layer) ?? say(`stack.name.${layer.kind}`);

/**
 * For the menu and the editor, which have room for a longer name than the table's.
 * @param {Kind} kind
 */
export const kindName = (kind) => t(hasText(`stack.add.${kind}`) ? `stack.add.${kind}` : `stack.name.${kind}`);

/**
 * All that is needed to work a layer out, and none of the answers.
 * @param {Layer} layer
 * @param {StackRow} [row]
 * @returns {(string | Phrase)[]}
 */
export const settingsOf = (layer, row) =>
  [
    ...(kindOf(layer).settings?.(layer) ?? []),
    "bias" in layer && !layer.bias && say("stack.setting.noBias"),
    "learns" in layer && !layer.learns && say("stack.setting.fixed"),
    layer.kind !== "activation" && "activation" in layer && layer.activation && curveName(layer.activation),
    row && row.repeats !== null && say("stack.setting.repeated", { layer: row.repeats + 1 }),
  ].flatMap((setting) => (setting ? [setting] : []));
