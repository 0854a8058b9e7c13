// The sample pictures.

import { dataFile } from "../core/api.js";
import { div, el } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { pictureUrl } from "../core/picture.js";
import { SCENE_FIELDS } from "../core/state.js";
import { menuItem } from "./menu.js";
import { showPicture } from "./upload.js";

/** Pictures are written as in links. @typedef {Record<string, { top: number, pictures: Record<string, string> }>} Groups */

/** @returns {Promise<Groups>} */
const groups = () => dataFile("samples.json");

/** @param {string} name `group/picture`, such as `small/7`. */
export async function sample(name) {
  const [group, picture] = name.split("/");
  const { top, pictures } = (await groups())[group];
  return { x: SCENE_FIELDS.x.read(pictures[picture]), top };
}

/** @param {string} group @param {string} picture */
async function choice(group, picture) {
  const { x, top } = await sample(`${group}/${picture}`);
  const name = /\d/.test(picture) ? picture : t(`samples.${picture}`);
  return menuItem({ name, picture: el("img", { src: pictureUrl(x, top), alt: "" }) }, () => showPicture(x, top));
}

export const sampleChoices = async () =>
  Promise.all(
    Object.entries(await groups()).map(async ([group, { pictures }]) => {
      const choices = await Promise.all(Object.keys(pictures).map((picture) => choice(group, picture)));
      return el("section", { class: "wide" }, el("h2", {}, t(`samples.${group}`)), div(`samples ${group}`, ...choices));
    }),
  );
