// A network's layers in a link. This is a stored format: it may be added to, but never changed.
//
//   conv6-k5-tanh_pool-average_conv16-k3x1-p1-in6~2_flatten_affine10-nobias
//
// "_" parts the layers, and "~2" means two alike. A layer is its kind's name, then its filters or outputs, then
// settings after "-", in any order. A setting that is left out is as in its kind's `plain`. "3x1" is a height and a width.
//
//   k size        s stride       d dilation        g groups        in what it was told to take
//   p padding: p1, p1x2, psame, or p0x1x0x1 for top, bottom, left and right          o output padding
//   to a size that is set      by a scale      rate a dropout's      for a layer norm's lengths
//   relu, leakyrelu, tanh… the activation, and alpha its slope or depth      reflect, circular…      tie a label for shared weights
//   max, average and the other words of a kind's `choices`      learnt (an instance norm learns)
//   nobias      ceil      uncounted (an average leaves padding out)      fixed (a normalisation learns nothing)      log

import { same, times } from "../../core/arrays.js";
import { insist, pair, real, whole } from "../../core/fields.js";
import { LIMITS } from "../../core/limits.js";
import { PAD_MODES } from "../../core/state.js";
import { KINDS } from "./kinds/index.js";
import { CURVES } from "./words.js";

/** @import { Field } from "../../core/fields.js" */
/** @import { Kind, Layer } from "./kinds/index.js" */

/**
 * How one setting is written.
 * @typedef {{ write(value: unknown): string, owns(text: string): boolean, read(text: string): unknown }} Spelling
 */

const { STACK_COUNT, STACK_LAYERS, STACK_SIDE } = LIMITS;
const [count, sides, borders] = [whole(1, 1, STACK_COUNT), pair(1, 1, STACK_SIDE), pair(0, 0, STACK_SIDE)];
const side = whole(1, 1, STACK_SIDE);
const anyNumber = real(0, -Number.MAX_VALUE, Number.MAX_VALUE);

/**
 * Channels, height and width: `3x224x224`.
 * @type {Field<number[]>}
 */
export const shape = {
  initial: [1, 32, 32],
  write: (lengths) => lengths.join("x"),
  read(text) {
    const [channels, ...rest] = text.split("x");
    insist(rest.length === 2);
    return [count.read(channels), ...rest.map(side.read)];
  },
};

/** @type {Omit<Field<number[][]>, "initial">} */
const edges = {
  write: (pad) => (pad.every(([a, b]) => a === b) ? borders.write(pad.map(([a]) => a)) : pad.flat().join("x")),
  read(text) {
    const each = text.split("x");
    if (each.length !== 4) return borders.read(text).map((border) => [border, border]);
    return [each.slice(0, 2), each.slice(2)].map((two) => borders.read(two.join("x")));
  },
};

/** @type {Omit<Field<number[]>, "initial">} */
const lengths = {
  write: shape.write,
  read(text) {
    insist(text.split("x").length <= 3);
    return text.split("x").map(count.read);
  },
};

/** @param {string} name */
const joined = (name) => name.replaceAll("_", "");

/**
 * @param {string} prefix
 * @param {Omit<Field<unknown>, "initial">} field
 * @returns {Spelling}
 */
const after = (prefix, field) => ({
  write: (value) => prefix + field.write(value).replace("+", ""),
  owns: (text) => new RegExp(`^${prefix}-?\\d`).test(text),
  read: (text) => field.read(text.slice(prefix.length)),
});

/**
 * @param {Omit<Field<unknown>, "initial">} field
 * @returns {Spelling}
 */
function padding(field) {
  const numbers = after("p", field);
  return {
    write: (pad) => (pad === "same" ? "psame" : numbers.write(pad)),
    owns: (text) => text === "psame" || numbers.owns(text),
    read: (text) => (text === "psame" ? "same" : numbers.read(text)),
  };
}

/**
 * @param {readonly string[]} names
 * @returns {Spelling}
 */
const named = (names) => ({
  write: (name) => joined(String(name)),
  owns: (text) => names.map(joined).includes(text),
  read: (text) => names.find((name) => joined(name) === text),
});

/**
 * @param {string} word
 * @param {boolean} meaning
 * @returns {Spelling}
 */
const mark = (word, meaning) => ({ write: () => word, owns: (text) => text === word, read: () => meaning });

/**
 * In the order of writing.
 * @type {Record<string, Spelling>}
 */
const SPELLINGS = {
  size: after("k", sides),
  to: after("to", sides),
  scale: after("by", sides),
  factor: after("by", side),
  mode: named(["max", "average"]),
  stride: after("s", sides),
  pad: padding(edges),
  pad_mode: named(PAD_MODES),
  output_pad: after("o", borders),
  dilation: after("d", sides),
  groups: after("g", count),
  rate: after("rate", real(0, 0, 1)),
  bias: mark("nobias", false),
  ceil: mark("ceil", true),
  counts_pad: mark("uncounted", false),
  learns: mark("fixed", false),
  log: mark("log", true),
  activation: named(CURVES),
  alpha: after("alpha", anyNumber),
  takes: after("in", count),
  lengths: after("for", lengths),
  tie: after("tie", count),
};
/** @type {Partial<Record<Kind, Record<string, Spelling>>>} */
const OWN_SPELLINGS = {
  transposed: { pad: padding(borders) },
  reshape: { to: after("to", shape) },
  instance_norm: { learns: mark("learnt", true) },
};

/** @param {Kind} kind */
function spellingsOf(kind) {
  const { plain, choices = {} } = KINDS[kind];
  const chosen = Object.fromEntries(Object.entries(choices).map(([key, words]) => [key, named(words)]));
  return Object.entries({ ...SPELLINGS, ...chosen, ...OWN_SPELLINGS[kind] }).filter(([key]) => key in plain);
}

/** @param {Kind} kind */
const countedBy = (kind) => ["filters", "outputs"].find((key) => key in KINDS[kind].plain);

/** @param {Layer} layer */
function writeLayer(layer) {
  const [plain, counted] = [KINDS[layer.kind].plain, countedBy(layer.kind)];
  const settings = spellingsOf(layer.kind)
    .filter(([key]) => !same(Reflect.get(layer, key), Reflect.get(plain, key)))
    .map(([key, { write }]) => write(Reflect.get(layer, key)));
  return [joined(layer.kind) + (counted ? Reflect.get(layer, counted) : ""), ...settings].join("-");
}

/**
 * @param {string} text
 * @returns {Layer}
 */
function readLayer(text) {
  const [head, ...parts] = text.split(/-(?=[a-z])/);
  const [, name, number] = /^([a-z]+)(\d*)$/.exec(head) ?? [];
  const plain = Object.values(KINDS).find(({ plain }) => joined(plain.kind) === name)?.plain;
  if (!plain) throw new RangeError("damaged link");
  const counted = countedBy(plain.kind);
  const settings = spellingsOf(plain.kind).flatMap(([key, { owns, read }]) => {
    const part = parts.find(owns);
    return part ? [[key, read(part)]] : [];
  });
  insist(settings.length === parts.length && (counted || !number));
  return { ...plain, ...(counted && { [counted]: count.read(number) }), ...Object.fromEntries(settings) };
}

/** @param {Layer[]} layers */
export function writeLayers(layers) {
  const texts = layers.map(writeLayer);
  const starts = [...texts.keys()].filter((n) => texts[n] !== texts[n - 1]);
  const runs = starts.map((start, n) => [texts[start], (starts[n + 1] ?? texts.length) - start]);
  return runs.map(([text, length]) => (length === 1 ? text : `${text}~${length}`)).join("_");
}

/** @param {string} text */
export function readLayers(text) {
  const layers = (text ? text.split("_") : []).flatMap((run) => {
    const [layer, length = "1", ...extra] = run.split("~");
    insist(!extra.length);
    return times(whole(1, 1, STACK_LAYERS).read(length), () => readLayer(layer));
  });
  insist(layers.length <= STACK_LAYERS);
  return layers;
}
