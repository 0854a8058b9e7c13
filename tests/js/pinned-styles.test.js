import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { pinnedTo } from "../../static/js/take-home/pinned-styles.js";

const screen = { innerWidth: 1000, innerHeight: 500, matchMedia: (query) => ({ matches: query.includes(">=") }) };

test("lengths and queries are settled by the screen", () => {
  const css = "@media (width >= 860px) { a { top: min(1.1vw, 100dvh - 2rem); @media print { left: -.5vh } } }";
  const pinned = "@media all { a { top: min(11px, 500px - 2rem); @media not all { left: -2.5px } } }";
  assert.equal(pinnedTo(css, screen), pinned);
});

test("no style sheet keeps a length that depends on the screen", () => {
  const folder = new URL("../../static/css/", import.meta.url);
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".css")))
    assert.doesNotMatch(pinnedTo(readFileSync(new URL(name, folder), "utf8"), screen), /\d[dls]?v(w|h|i|b|min|max)\b/);
});
