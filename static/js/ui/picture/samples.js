// The Examples menu: small scenes, and sample pictures.

import { leaveInHistory, replaceAddress } from "../../core/address.js";
import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { exampleLink, exampleScenes } from "../../model/examples.js";
import { withNumbers, withPicture } from "../../model/picture.js";
import { sample, sampleGroups } from "../../model/samples.js";
import { menuItem } from "../controls/menu.js";
import { div, el } from "../dom.js";
import { sourceUrl } from "./picture-url.js";
import { showInput } from "./upload.js";

/**
 * @param {string} group
 * @param {string} member
 * @param {number} top
 */
async function choice(group, member, top) {
  const input = await sample(`${group}/${member}`);
  const name = /\d/.test(member) ? member : t(`samples.${member}`);
  const src = sourceUrl({ grids: "numbers" in input ? input.numbers : input.picture, top });
  return menuItem({ name, picture: el("img", { src, alt: "" }) }, () =>
    showInput((state) => ("numbers" in input ? withNumbers(state, input.numbers) : withPicture(state, input))),
  );
}

async function exampleSection() {
  const items = Object.entries(await exampleScenes()).map(([name, scene]) =>
    menuItem({ name: t(`examples.${name}`), about: t(`examples.${name}.about`) }, () => {
      store.set({ drawer: false });
      leaveInHistory();
      replaceAddress(exampleLink(store.state, scene));
    }),
  );
  return el("section", { class: "wide" }, el("h2", {}, t("examples.kinds")), div("examples", ...items));
}

const pictureSections = async () =>
  Promise.all(
    Object.entries(await sampleGroups()).map(async ([group, { top, pictures }]) => {
      const choices = await Promise.all(Object.keys(pictures).map((member) => choice(group, member, top)));
      return el(
        "section",
        { class: group === "small" && "wide" },
        el("h2", {}, t(`samples.${group}`)),
        div(`samples ${group}`, ...choices),
      );
    }),
  );

export const sampleChoices = async () => (await Promise.all([exampleSection(), pictureSections()])).flat();
