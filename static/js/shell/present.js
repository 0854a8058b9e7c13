// Present mode: full screen, large type, and the controls in a drawer.

import { store } from "../core/store.js";

const { classList } = document.documentElement;

/** Present mode works just as well in a window, so a browser that refuses is no fault. */
export const fillScreen = () => document.documentElement.requestFullscreen?.().catch(() => {});

export function toggleDrawer() {
  classList.toggle("drawer-open");
  store.set({}); // the stage makes room
}

export const closeDrawer = () => classList.contains("drawer-open") && toggleDrawer();

export const isBlanked = () => classList.contains("blanked");
export const toggleBlank = () => classList.toggle("blanked");

export function togglePresent() {
  const present = !store.state.present;
  closeDrawer();
  store.set({ present });
  if (present) fillScreen();
  else if (document.fullscreenElement) document.exitFullscreen();
}

addEventListener("pointerdown", () => classList.remove("blanked"));
