// Share: the scene's link, a QR code for phones, and things to take home.

import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { isShared } from "../lessons/listing.js";
import { linkOf } from "../lessons/stops.js";
import { button } from "../ui/controls/controls.js";
import { openDialog } from "../ui/controls/dialog.js";
import { div, el, setText } from "../ui/dom.js";
import { fileNameIn } from "../ui/model-file.js";
import { takeHomeSection } from "./files.js";
import { frameLine, isOnlyLocal } from "./framing.js";
import { addressChoices, addressesForPhones, howToLetPhonesIn, ownAddress, qrHolder, showQr } from "./reach.js";
import { scannable } from "./scannable.js";
import { modelKeyIn } from "./subjects.js";

function lessonNote() {
  const { lesson } = store.state;
  return lesson !== null && !isShared(lesson) && el("p", { class: "note" }, t("lesson.notShared"));
}

function modelNote() {
  const key = modelKeyIn(store.state);
  return key && el("p", { class: "note" }, t("model.notShared", { name: fileNameIn(key) }));
}

/**
 * A line of text with a button that copies it.
 * @param {string} label
 */
function copyRow(label) {
  const field = el("input", { type: "text", readonly: true, "aria-label": label });
  // Unlike navigator.clipboard, this also works on plain HTTP.
  const copy = button(t("share.copy"), () => {
    field.select();
    if (document.execCommand("copy")) setText(copy, t("share.copied"));
  });
  const fill = (/** @type {string} */ text) => {
    field.value = text;
    setText(copy, t("share.copy"));
  };
  return { element: div("row", field, copy), fill };
}

/** @param {Node[]} forClass The way into a live class. */
export async function openShare(forClass) {
  if (!store.state.run) store.set({ playing: false }); // so that the link stays true
  const addresses = await addressesForPhones();
  const [code, omissions] = [qrHolder(), el("p", { class: "note" })];
  const [whole, frame] = [copyRow(t("share.link")), copyRow(t("embed.line"))];
  const onlyHere = el("p", { class: "note" }, t("embed.local"));
  const framing = el(
    "details",
    { "data-testid": "embed" },
    el("summary", {}, t("embed.title")),
    frame.element,
    onlyHere,
  );

  /** @param {string} address */
  async function offer(address) {
    const sceneLink = address + linkOf({ ...store.state, present: false });
    whole.fill(sceneLink);
    frame.fill(frameLine(sceneLink, document.title));
    onlyHere.hidden = !isOnlyLocal(address);
    if (!addresses.length) return;
    const { link, omitted } = scannable(address, store.state);
    await showQr(code, link, t("share.code"));
    const parts = new Intl.ListFormat(store.state.lang).format(omitted.map((part) => t(`share.part.${part}`)));
    setText(omissions, omitted.length ? t("share.omits", { parts }) : "");
  }

  const phones = addresses.length
    ? [...addressChoices(addresses, addresses[0], offer), omissions]
    : [howToLetPhonesIn()];
  await offer(addresses[0] ?? ownAddress());
  openDialog(
    t("share"),
    div(
      "share",
      addresses.length > 0 && code,
      div(
        "share-side",
        el("section", {}, el("h3", {}, t("share.phones")), ...phones, ...forClass),
        el("section", {}, el("h3", {}, t("share.link")), whole.element, modelNote(), lessonNote(), framing),
        takeHomeSection(),
      ),
    ),
  );
}
