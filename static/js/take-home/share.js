// Share: the scene's link, a QR code for phones, and things to take home.

import { post } from "../core/api.js";
import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { isShared } from "../lessons/listing.js";
import { linkOf } from "../lessons/stops.js";
import { attempt } from "../ui/alert.js";
import { button } from "../ui/controls/controls.js";
import { openDialog } from "../ui/controls/dialog.js";
import { div, el, setAttribute, setText, svg } from "../ui/dom.js";
import { fileNameIn } from "../ui/model-file.js";
import { takeHomeSection } from "./files.js";
import { frameLine, isOnlyLocal } from "./framing.js";
import { scannable } from "./scannable.js";

/** @import { Matrix } from "../types.js" */

const QUIET_ZONE = 4;

/** @param {Matrix} modules */
function drawing(modules) {
  const squares = modules.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const side = modules.length + 2 * QUIET_ZONE;
  const viewBox = [-QUIET_ZONE, -QUIET_ZONE, side, side].join(" ");
  return svg("svg", { viewBox, role: "img", "aria-label": t("share.code") }, svg("path", { d: squares.join("") }));
}

/** The page's own address counts, unless only this machine can reach it. */
async function addressesForPhones() {
  const { addresses } = await post("addresses", {});
  return [...new Set([...(isOnlyLocal(location.href) ? [] : [location.origin + location.pathname]), ...addresses])];
}

function lessonNote() {
  const { lesson } = store.state;
  return lesson !== null && !isShared(lesson) && el("p", { class: "note" }, t("lesson.notShared"));
}

function modelNote() {
  const key = store.state.view === "network" && Reflect.get(store.state, "model");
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

export async function openShare() {
  const addresses = await addressesForPhones();
  const [code, omissions] = [el("div", { class: "qr", "data-testid": "qr" }), el("p", { class: "note" })];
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
    code.replaceChildren(drawing((await post("qr", { link })).modules));
    setAttribute(code, "data-link", link);
    const parts = new Intl.ListFormat(store.state.lang).format(omitted.map((part) => t(`share.part.${part}`)));
    setText(omissions, omitted.length ? t("share.omits", { parts }) : "");
  }

  const choices = addresses.map((address, index) => {
    const radio = el("input", {
      type: "radio",
      name: "address",
      checked: !index,
      onchange: () => attempt(() => offer(address)),
    });
    return el("label", { class: "address" }, addresses.length > 1 && radio, address);
  });
  const howTo = [
    el("p", {}, t("share.local")),
    el("code", {}, "./run --classroom"),
    el("code", {}, "tanoji --classroom"),
  ];
  await offer(addresses[0] ?? location.origin + location.pathname);
  openDialog(
    t("share"),
    div(
      "share",
      addresses.length > 0 && code,
      div(
        "share-side",
        el("section", {}, el("h3", {}, t("share.phones")), ...(addresses.length ? [...choices, omissions] : howTo)),
        el("section", {}, el("h3", {}, t("share.link")), whole.element, modelNote(), lessonNote(), framing),
        takeHomeSection(),
      ),
    ),
  );
}
