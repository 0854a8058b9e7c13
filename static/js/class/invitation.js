// How to join, large enough for the back row, with what else the lecturer can do.

import { t } from "../core/i18n.js";
import {
  addressChoices,
  addressesForPhones,
  howToLetPhonesIn,
  ownAddress,
  qrHolder,
  showQr,
} from "../take-home/reach.js";
import { attempt, textOf } from "../ui/alert.js";
import { button } from "../ui/controls/controls.js";
import { openDialog } from "../ui/controls/dialog.js";
import { div, el, setText } from "../ui/dom.js";
import { presenceOf } from "./badge.js";
import { saveButton } from "./closing.js";

/** @import { Helm } from "./helm.js" */
/** @import { Chair } from "./chair.js" */

/**
 * It asks anew each time, since the server may have been started again with `--classroom`.
 * @param {Chair} chair
 * @param {Record<"qr" | "typed" | "reach", HTMLElement>} parts
 */
async function showWayIn(chair, { qr, typed, reach }) {
  const addresses = await addressesForPhones();
  const offer = async (/** @type {string} */ address) => {
    chair.address = address;
    const ending = `#class=${chair.code}`;
    typed.replaceChildren(el("span", {}, address.replace(/^http:\/\//, "")), el("span", {}, ending));
    if (addresses.length) await showQr(qr, address + ending, t("hosting.qr"));
  };
  const chosen = addresses.find((address) => address === chair.address) ?? addresses[0] ?? ownAddress();
  qr.hidden = !addresses.length;
  reach.replaceChildren();
  if (!addresses.length) reach.append(howToLetPhonesIn(), el("p", {}, t("hosting.survives")));
  if (addresses.length > 1)
    reach.append(el("h3", {}, t("hosting.addresses")), ...addressChoices(addresses, chosen, offer));
  await offer(chosen);
}

/**
 * It opens without the server, so that the counts can always be saved.
 * @param {Helm} helm
 * @param {{ wall: () => unknown, end: () => unknown }} actions
 */
export function openInvitation(helm, actions) {
  const { chair } = helm;
  const parts = { qr: qrHolder(), typed: el("p", { class: "class-typed" }), reach: el("section") };
  const [presence, trouble] = [el("p", { class: "class-presence" }), el("p", { class: "note" })];
  const wall = button("", actions.wall, { "data-testid": "open-wall" });
  const code = el("p", { class: "class-code", "data-testid": "class-code" }, chair.code);
  const end = button(t("hosting.end"), actions.end, { "data-testid": "end-class" });
  const side = div(
    "share-side",
    el("section", {}, el("h3", {}, t("hosting.code")), code, presence, trouble),
    el("section", {}, el("h3", {}, t("hosting.type")), parts.typed),
    parts.reach,
    div("row wrap", wall, saveButton(chair), end),
  );
  const refresh = () => {
    setText(presence, presenceOf(helm));
    setText(trouble, helm.trouble ? textOf(helm.trouble) : "");
    setText(wall, t("hosting.wall", { count: helm.digits }));
  };
  refresh();
  parts.qr.hidden = true;
  const dialog = openDialog(t("hosting.join"), div("share class-invitation", parts.qr, side));
  attempt(() => showWayIn(chair, parts));
  return { dialog, refresh };
}
