// A calm line for a request that is slow, or is waiting for its turn.

import { hasText, t } from "../core/i18n.js";
import { byId, el, setAttribute, setText } from "./dom.js";

/** @param {import("../core/traffic.js").Delay | undefined} delay */
export function showTraffic(delay) {
  const line = byId("traffic");
  const key = `traffic.${delay?.kind}`;
  if (!delay || !hasText(key)) return line.replaceChildren(); // the catalogue itself may be what is slow
  if (!line.firstChild) line.append(el("p", { id: "delay" }), el("progress", { "aria-labelledby": "delay" }));
  const [words, progress] = line.children;
  setText(words, t(key));
  setAttribute(progress, "value", delay.share);
}
