// How phones reach this server: its addresses, and a QR code to scan.

import { post } from "../core/api.js";
import { t } from "../core/i18n.js";
import { attempt } from "../ui/alert.js";
import { el, setAttribute, svg } from "../ui/dom.js";
import { isOnlyLocal } from "./framing.js";

const QUIET_ZONE = 4;

export const ownAddress = () => location.origin + location.pathname;

/** The page's own address counts, unless only this machine can reach it. */
export async function addressesForPhones() {
  const { addresses } = await post("addresses", {});
  return [...new Set([...(isOnlyLocal(location.href) ? [] : [ownAddress()]), ...addresses])];
}

/**
 * @param {string[]} addresses
 * @param {string} chosen
 * @param {(address: string) => Promise<unknown>} choose
 */
export const addressChoices = (addresses, chosen, choose) =>
  addresses.map((address) => {
    const onchange = () => attempt(() => choose(address));
    const radio = el("input", { type: "radio", name: "address", checked: address === chosen, onchange });
    return el("label", { class: "address" }, addresses.length > 1 && radio, address);
  });

export function howToLetPhonesIn() {
  const [before, after] = t("share.local", { flag: "|" }).split("|");
  return el("p", {}, before, el("code", {}, "--classroom"), after);
}

export const qrHolder = () => el("div", { class: "qr", "data-testid": "qr" });

/**
 * @param {HTMLElement} holder
 * @param {string} link
 * @param {string} label
 */
export async function showQr(holder, link, label) {
  const { modules } = await post("qr", { link });
  const squares = modules.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const side = modules.length + 2 * QUIET_ZONE;
  const viewBox = [-QUIET_ZONE, -QUIET_ZONE, side, side].join(" ");
  holder.replaceChildren(
    svg("svg", { viewBox, role: "img", "aria-label": label }, svg("path", { d: squares.join("") })),
  );
  setAttribute(holder, "data-link", link);
}
