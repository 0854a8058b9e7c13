// Asking the server to read text or a file as numbers.

import { post } from "../../core/api.js";
import { LIMITS } from "../../core/limits.js";
import { Problem } from "../../core/problem.js";

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Problem("file_unread"));
    reader.readAsDataURL(file);
  });

/**
 * @param {string | File} source
 * @param {AbortSignal} signal
 */
export async function readNumbers(source, signal) {
  if (typeof source === "string") return post("numbers", { text: source }, signal);
  if (source.size > LIMITS.NUMBERS_FILE_BYTES)
    throw new Problem("file_too_large", { megabytes: LIMITS.NUMBERS_FILE_BYTES / LIMITS.MEGABYTE });
  return post("numbers", { file: await base64Of(source) }, signal);
}
