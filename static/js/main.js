import { followScene } from "./core/address.js";
import { store } from "./core/store.js";
import { IS_SAVED } from "./core/surroundings.js";
import { watchTraffic } from "./core/traffic.js";
import { linkOf } from "./lessons/stops.js";
import { settled } from "./model/showing.js";
import { openFirstAddress, openNewAddress } from "./shell/class-following.js";
import { loadTrace } from "./shell/director.js";
import { acceptFiles } from "./shell/files.js";
import { resumeHosting } from "./shell/hosting.js";
import { listenToKeys } from "./shell/keys.js";
import { isFirstVisit } from "./shell/narration.js";
import { keepTime } from "./shell/player.js";
import { draw } from "./shell/screen.js";
import { resumeWriting } from "./shell/writing.js";
import { closeOtherMenus } from "./ui/controls/menu.js";
import { watchModality } from "./ui/modality.js";
import { showTraffic } from "./ui/traffic.js";

store.settle = settled;
store.set({ isNewcomer: isFirstVisit() });
for (const listener of [loadTrace, keepTime, draw]) store.subscribe(listener);
followScene(() => linkOf(store.state));
watchModality();
watchTraffic(showTraffic);
listenToKeys();
resumeWriting();
resumeHosting();
if (!IS_SAVED) acceptFiles();
addEventListener("pointerdown", closeOtherMenus, { capture: true });
addEventListener("resize", draw);
addEventListener("popstate", openNewAddress); // Back, Forward, or a link pasted over this one

// Boards are measured to fit, so the font must be there first.
openFirstAddress(document.fonts.load("1em Tanoji").catch(() => {}));
