// The user's own model. The page keeps its files, and the state names it by a key that a link can hold.

import { jsonOf, send } from "../core/api.js";
import { t } from "../core/i18n.js";
import { LIMITS } from "../core/limits.js";
import { hasCode, Problem } from "../core/problem.js";
import { IS_SAVED } from "../core/surroundings.js";
import { button } from "./controls/controls.js";
import { byId } from "./dom.js";
import { shelve, unshelve } from "./model-shelf.js";

/** @import { OwnModel as Reply } from "../core/wire.js" */

/** @typedef {{ file: File, data?: File }} Files */
/** @typedef {Reply & { files: Files, key: string }} OwnModel */

const { MEGABYTE, MODEL_BYTES } = LIMITS;
const [ONNX, DATA, UNEXPORTED] = [/\.onnx$/i, /[._]data$/i, /\.(pth?|ckpt|safetensors|h5|hdf5|keras|tflite)$/i];
/** From so much of a file that is not ONNX, the server can tell how to export it. */
const HEAD_BYTES = 1024;
/** Enough of the id to tell two files of one name apart. */
const MARK_LENGTH = 8;

/**
 * Every model opened since the page was loaded, so that Undo and Back find theirs.
 * @type {Map<string, OwnModel>}
 */
const opened = new Map();
/**
 * One of a model's two files, while the other is still to come.
 * @type {Partial<Files>}
 */
let waiting = {};

/** @param {string | null} key */
export const modelAt = (key) => opened.get(key ?? "");

/** @param {string} key */
export const fileNameIn = (key) => key.slice(MARK_LENGTH + 1);

/** @param {File} file */
export const isOfModel = ({ name }) => [ONNX, DATA, UNEXPORTED].some((ending) => ending.test(name));

/**
 * Whether its weights came in a file of another name than the model gives. They may have been renamed, or be wrong.
 * @param {OwnModel} model
 */
export const hasOtherData = ({ data_name, files: { data } }) => Boolean(data_name && data && data.name !== data_name);

export const chooseModel = () => byId("model-file").click();

export const modelButton = () => button(t("model.open"), chooseModel);

/**
 * @param {Files} files
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
async function sendFiles(files, signal) {
  const form = new FormData();
  for (const [name, file] of Object.entries(files)) if (file) form.append(name, file);
  return jsonOf(await send("model", form, signal));
}

/**
 * A copy in memory can be sent again, even after the next training run has overwritten the file.
 * @param {File} file
 */
const copyOf = async (file) => new File([await file.arrayBuffer()], file.name);

/**
 * The graph and its data, which may come together or one after the other.
 * @param {File[]} chosen
 * @returns {Promise<Files>}
 */
async function paired(chosen) {
  const graph = chosen.find(({ name }) => ONNX.test(name)) ?? chosen.find(({ name }) => !DATA.test(name));
  if (graph && UNEXPORTED.test(graph.name)) return { file: new File([graph.slice(0, HEAD_BYTES)], graph.name) };
  const others = chosen.filter((file) => file !== graph);
  const weights =
    others.find(({ name }) => name === `${graph?.name}.data`) ??
    others.find(({ name }) => DATA.test(name)) ??
    others.find((file) => !isOfModel(file));
  const bytes = (graph?.size ?? 0) + (weights?.size ?? 0);
  if (bytes > MODEL_BYTES) {
    throw new Problem("model_bytes", { size: Math.ceil(bytes / MEGABYTE), most: MODEL_BYTES / MEGABYTE });
  }
  const [file = waiting.file, data = waiting.data] = await Promise.all(
    [graph, weights].map((own) => own && copyOf(own)),
  );
  waiting = graph ? { file } : { file, data };
  if (!file) throw new Problem("model_data_alone", { name: chosen[0].name });
  return { file, data };
}

/**
 * @param {Files} files
 * @param {AbortSignal} [signal]
 */
async function open(files, signal) {
  const reply = await sendFiles(files, signal);
  const model = { ...reply, files, key: `${reply.id.slice(0, MARK_LENGTH)}~${files.file.name}` };
  const known = opened.get(model.key);
  if (!known || hasOtherData(known)) opened.set(model.key, model);
  if (!IS_SAVED) await shelve(model.key, files);
  return model;
}

/**
 * @param {File[]} chosen
 * @returns {Promise<string>} Its key.
 */
export async function openModel(chosen) {
  const model = await open(await paired(chosen));
  waiting = hasOtherData(model) ? { file: model.files.file } : {};
  return model.key;
}

/**
 * Opens a model that this browser has kept from an earlier visit, if it has, and if the server still takes it.
 * @param {string} key
 * @param {AbortSignal} signal
 */
export async function reopenModel(key, signal) {
  const files = opened.has(key) || IS_SAVED ? undefined : await unshelve(key);
  try {
    if (files) await open(files, signal);
  } catch (problem) {
    if (!(problem instanceof Problem && problem.code.startsWith("model_"))) throw problem;
  }
}

/**
 * The server keeps only a few models. One that it has forgotten is sent again.
 * @template T
 * @param {OwnModel | undefined} model
 * @param {() => Promise<T>} ask
 * @param {AbortSignal} [signal]
 */
export async function reminding(model, ask, signal) {
  try {
    return await ask();
  } catch (problem) {
    if (!model || !hasCode(problem, "model_forgotten")) throw problem;
    await sendFiles(model.files, signal);
    return ask();
  }
}
