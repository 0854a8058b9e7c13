// Small pieces that boards share.

import { div, el } from "../core/dom.js";

/** A sign between two grids. @param {string} text */
export const operator = (text) => el("span", { class: text === "→" ? "operator arrow" : "operator" }, text);

/** Grids side by side, level at the top. @param {import("../core/dom.js").Child[]} parts */
export const line = (...parts) => div("figures", ...parts);
