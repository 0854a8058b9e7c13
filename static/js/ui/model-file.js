// The user's own model. The page keeps its files, and the state names it by a key that a link can hold.

import { jsonOf, send } from "../core/api.js";
import { t } from "../core/i18n.js";
import { LIMITS } from "../core/limits.js";
import { hasCode, Problem } from "../core/problem.js";
import { button } from "./controls/controls.js";
import { byId } from "./dom.js";

/** @import { OwnModel as Reply } from "../core/wire.js" */

/** @typedef {{ file: File, data?: File }} Files */
/** @typedef {Reply & { files: Files, key: string }} OwnModel */

const { MEGABYTE, MODEL_BYTES } = LIMITS;
const [ONNX, DATA, PYTORCH, KERAS] = [/\.onnx$/i, /[._]data$/i, /\.pth?$/i, /\.(h5|keras)$/i];
const EXPORTS = {
  pytorch: 'torch.onnx.export(model.eval(), (torch.zeros(1, 1, 28, 28),), "model.onnx")',
  keras: 'model.export("model.onnx", format="onnx")',
};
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
export const isOfModel = ({ name }) => [ONNX, DATA, PYTORCH, KERAS].some((ending) => ending.test(name));

export const modelButton = () => button(t("model.open"), () => byId("model-file").click());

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
  if (graph && PYTORCH.test(graph.name)) throw new Problem("model_is_pytorch", { line: EXPORTS.pytorch });
  if (graph && KERAS.test(graph.name)) throw new Problem("model_is_keras", { line: EXPORTS.keras });
  const others = chosen.filter((file) => file !== graph);
  const weights = others.find(({ name }) => DATA.test(name)) ?? others.find((file) => !isOfModel(file));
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
 * @param {File[]} chosen
 * @returns {Promise<string>} Its key.
 */
export async function openModel(chosen) {
  const files = await paired(chosen);
  const reply = await sendFiles(files);
  const key = `${reply.id.slice(0, MARK_LENGTH)}~${files.file.name}`;
  if (!opened.has(key)) opened.set(key, { ...reply, files, key });
  waiting = {};
  return key;
}

/**
 * The server keeps only a few models. One that it has forgotten is sent again.
 * @template T
 * @param {OwnModel | undefined} model
 * @param {() => Promise<T>} ask
 * @param {AbortSignal} signal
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
