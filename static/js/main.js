import { followScene } from "./core/address.js";
import { loadText } from "./core/i18n.js";
import { store } from "./core/store.js";
import { render } from "./shell/director.js";
import { acceptFiles } from "./shell/files.js";
import { listenToKeys } from "./shell/keys.js";
import { openAddress } from "./shell/navigation.js";
import { attempt } from "./ui/alert.js";

store.subscribe(render);
followScene();
listenToKeys();
acceptFiles();
addEventListener("popstate", () => attempt(openAddress)); // Back, Forward, or a link pasted over this one

// Boards are measured to fit, so the font must be there first. A damaged link needs words to say so.
const font = document.fonts.load("1em Tanoji").catch(() => {});
attempt(() => openAddress(Promise.all([font, loadText(store.state.lang, "common")])));
