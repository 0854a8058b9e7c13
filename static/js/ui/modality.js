// After a click, the focus is wherever it happened to land. Only after Tab does the focused element own the keys.

let pointing = false;

addEventListener("pointerdown", () => (pointing = true), true);
addEventListener("keydown", (event) => (pointing &&= event.key !== "Tab"), true);

export const focusIsDeliberate = () => !pointing;
