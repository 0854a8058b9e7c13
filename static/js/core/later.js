// The modules that most visitors never need. They come together, when the first of them is imported.
// app/web/assets.py turns such an import into a call of `importLater`.

import { dataFile } from "./api.js";

const IMPORTED = /(?<=\bfrom ")[^"]+/g;

/** @type {Record<string, string>} */
const addresses = {};

/**
 * Safari allows no second import map, so these modules name each other by address.
 * @param {Record<string, string>} sources
 * @param {string} name
 * @returns {string}
 */
function addressOf(sources, name) {
  if (!Object.hasOwn(sources, name)) return name;
  const linked = () => sources[name].replace(IMPORTED, (other) => addressOf(sources, other));
  addresses[name] ??= URL.createObjectURL(new Blob([linked()], { type: "text/javascript" }));
  return addresses[name];
}

/** @param {string} name */
export const importLater = async (name) => import(addressOf(await dataFile("later/modules.json"), name));
