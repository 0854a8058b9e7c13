// The line of HTML that puts a scene in another site's page.

import { embedded } from "../core/address.js";

const FRAME = 'width="900" height="520" allow="fullscreen" style="max-width: 100%; border: 1px solid #b9c2cc"';
/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };

/** @param {string} text */
const quoted = (text) => `"${text.replace(/[&"<>]/g, (character) => ENTITIES[character])}"`;

/** @param {string} address */
export const isOnlyLocal = (address) =>
  /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname);

/**
 * @param {string} link
 * @param {string} title
 */
export const frameLine = (link, title) =>
  `<iframe src=${quoted(embedded(link))} title=${quoted(title)} ${FRAME}></iframe>`;
