// After a click, the focus is wherever it happened to land. Only after Tab or typing does it own the arrow keys.

let isDeliberate = true;

export const focusIsDeliberate = () => isDeliberate;

/** @param {boolean} deliberate */
export function setFocusDeliberate(deliberate) {
  isDeliberate = deliberate;
}

export function watchModality() {
  addEventListener("pointerdown", () => setFocusDeliberate(false), true);
  addEventListener("keydown", (event) => event.key === "Tab" && setFocusDeliberate(true), true);
}
