// Present mode: full screen, large type, and the controls in a drawer.

import { store } from "../core/store.js";

/** Present mode works just as well in a window, so a browser that refuses is no fault. */
export const fillScreen = () => document.documentElement.requestFullscreen?.().catch(() => {});

export const toggleDrawer = () => store.set({ drawer: !store.state.drawer });

export function togglePresent() {
  const present = !store.state.present;
  store.set({ present, drawer: false });
  if (present) fillScreen();
  else if (document.fullscreenElement) document.exitFullscreen();
}
