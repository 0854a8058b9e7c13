// Share: the scene's link, a QR code for phones, and things to take home.

import { post, styleSheet } from "../core/api.js";
import { div, el, setAttribute, setText, svg } from "../core/dom.js";
import { loadText, t } from "../core/i18n.js";
import { layerFor } from "../core/layer.js";
import { writeLink } from "../core/link.js";
import { sceneOf } from "../core/scenes.js";
import { initialValues, only, PAGE_FIELDS, SCENE_FIELDS } from "../core/state.js";
import { store } from "../core/store.js";
import { takeHomeSection } from "../take-home/index.js";
import { attempt } from "../ui/alert.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { currentFrame } from "./stage.js";

/** @import { Matrix } from "../types.js" */
/** @import { State } from "../core/state.js" */

// This makes a code 61 squares wide. Finer ones do not scan from the back of a room.
const LONGEST_SCANNABLE = 321;
const QUIET_ZONE = 4;
const DEFAULTS = initialValues(SCENE_FIELDS);

/** What a code may leave out, least missed first. @type {Record<string, (state: State) => Partial<State>>} */
const OMISSIONS = {
  detail: () => ({ digit: null }),
  picture: (state) => ({ ...layerFor(state, DEFAULTS.x), top: DEFAULTS.top }),
  filters: () => only(DEFAULTS, { x: 1, top: 1, w: 1, b: 1, filter: 1, pad: 1, dilation: 1 }),
  numbers: (state) => initialValues(sceneOf(state).fields),
};

/** The longest link that scans. Phones choose their own language, and do not present.
 * @param {string} address @returns {{ link: string, omitted: string[] }} */
function scannable(address) {
  const whole = { ...store.state, present: false, lang: PAGE_FIELDS.lang.initial };
  const without = (/** @type {string[]} */ parts) =>
    address + writeLink(Object.assign({ ...whole }, ...parts.map((part) => OMISSIONS[part](whole))));
  const fits = (/** @type {string[]} */ parts) => without(parts).length <= LONGEST_SCANNABLE;
  // Leave everything out, then put back whatever there is room for.
  const omitted = Object.keys(OMISSIONS).reduceRight((parts, part) => {
    const others = parts.filter((other) => other !== part);
    return fits(others) ? others : parts;
  }, Object.keys(OMISSIONS));
  return { link: without(omitted), omitted };
}

/** @param {Matrix} modules */
function drawing(modules) {
  const squares = modules.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const side = modules.length + 2 * QUIET_ZONE;
  const viewBox = [-QUIET_ZONE, -QUIET_ZONE, side, side].join(" ");
  return svg("svg", { viewBox, role: "img", "aria-label": t("share.code") }, svg("path", { d: squares.join("") }));
}

/** The page's own address counts, unless only this machine can reach it. */
async function addressesForPhones() {
  const isLocal = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  /** @type {{ addresses: string[] }} */
  const { addresses } = await post("addresses", {});
  return [...new Set([...(isLocal ? [] : [location.origin + location.pathname]), ...addresses])];
}

export async function openShare() {
  const [addresses] = await Promise.all([
    addressesForPhones(),
    loadText(store.state.lang, "share"),
    styleSheet("share"),
  ]);
  const field = el("input", { type: "text", readonly: true, "aria-label": t("share.link") });
  const [code, omissions] = [el("div", { class: "qr", "data-testid": "qr" }), el("p", { class: "note" })];
  // Unlike navigator.clipboard, this also works on plain HTTP.
  const copy = button(t("share.copy"), () => {
    field.select();
    if (document.execCommand("copy")) setText(copy, t("share.copied"));
  });

  /** @param {string} address */
  async function offer(address) {
    field.value = address + writeLink({ ...store.state, present: false });
    setText(copy, t("share.copy"));
    if (!addresses.length) return;
    const { link, omitted } = scannable(address);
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
        el("section", {}, el("h3", {}, t("share.link")), div("row", field, copy)),
        takeHomeSection(currentFrame()?.layer),
      ),
    ),
  );
}
