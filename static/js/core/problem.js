/** @import { Facts } from "./words.js" */

/** Something to tell the user. The catalogues hold its text under `error.<code>`. */
export class Problem extends Error {
  /**
   * @param {string} code
   * @param {Facts} [details]
   */
  constructor(code, details = {}) {
    super(String(details.message ?? code));
    this.code = code;
    this.details = details;
  }
}

/**
 * @param {unknown} problem
 * @param {string} code
 */
export const hasCode = (problem, code) => problem instanceof Problem && problem.code === code;

/**
 * Whether the connection failed, so that the same request may yet succeed.
 * @param {unknown} problem
 */
export const isUnreached = (problem) => hasCode(problem, "offline") || hasCode(problem, "stalled");
