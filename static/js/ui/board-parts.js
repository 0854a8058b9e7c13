// Small pieces that boards share.

import { div, el } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** A sign between two grids. @param {string} text */
export const operator = (text) => el("span", { class: "operator" }, text);

/** Grids side by side, level at the top. @param {import("../core/dom.js").Child[]} parts */
export const line = (...parts) => div("figures", ...parts);

/** A part of the More menu. @param {string} key @param {Node[]} controls */
export const section = (key, ...controls) => el("section", {}, el("h3", {}, t(key)), ...controls);
