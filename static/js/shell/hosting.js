// The lecturer's way into a live class, which is loaded only for those who hold one.

import { keptChair, reclaimChair } from "../class/chair.js";
import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { IS_EMBEDDED, IS_SAVED } from "../core/surroundings.js";
import { attempt } from "../ui/alert.js";
import { button } from "../ui/controls/controls.js";
import { dialogInFront } from "../ui/controls/dialog.js";
import { el } from "../ui/dom.js";

/** @import { Lectern } from "../class/lectern.js" */
/** @import { Chair } from "../class/chair.js" */

const CAN_HOST = !IS_SAVED && !IS_EMBEDDED;

/** @type {Lectern | undefined} */
let lectern;
let isStarting = false;

const running = () => (lectern?.isRunning ? lectern : undefined);

export const isHosting = () => running() !== undefined;

export const showHosting = () => running()?.follow();

export const showInvitation = () => running()?.invite();

/** @param {Omit<Chair, "tab">} chair */
async function host(chair) {
  const { Lectern } = await import("../class/lectern.js");
  lectern = new Lectern(chair);
  if (store.state.loaded) store.set({});
}

async function newChair() {
  const { start } = await import("../class/routes.js");
  return { ...(await start()), turn: 0, asked: [] };
}

/** A browser holds one class. If another tab has it, or had it, this one takes it over. */
async function enter() {
  if (isStarting) return;
  isStarting = true;
  try {
    if (!running()) await host(keptChair() ?? (await newChair()));
  } finally {
    isStarting = false;
  }
  dialogInFront()?.close();
  showInvitation();
}

/** For the Share dialog. */
export function classOffer() {
  if (!CAN_HOST || store.state.seat) return [];
  const code = keptChair()?.code ?? "";
  const offer = running() ? "show" : code ? "continue" : "start";
  const label = t(`hosting.${offer}`, { code });
  return [
    button(label, () => attempt(enter), { class: "primary", "data-testid": "start-class" }),
    el("p", { class: "note" }, t(offer === "continue" ? "hosting.elsewhere" : "hosting.about")),
  ];
}

export function resumeHosting() {
  const chair = CAN_HOST && reclaimChair();
  if (chair) host(chair);
}
