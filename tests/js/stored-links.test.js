import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { INITIAL } from "../../static/js/core/state.js";
import { loadLesson } from "../../static/js/lessons/loading.js";
import { opened } from "../../static/js/lessons/opening.js";
import { linkOf } from "../../static/js/lessons/stops.js";
import { readLink } from "../../static/js/model/link.js";
import { VERSION } from "../../static/js/model/migrations.js";
import "./scenes.js";

const pairsIn = (link) => link.replace("#", "").split("&").sort();

// The browser tests check what these links show. Some of their keys show nothing until later, as `spare` does.
for (const { name, link } of JSON.parse(readFileSync(`../browser/links-v${VERSION}.json`))) {
  test(`every key is kept: ${name}`, async () => {
    const read = readLink(`#${link}`);
    if (read.values.lesson) await loadLesson(read.values.lesson);
    const named = link.endsWith("view=train") ? `${link}&step=1` : link; // its step is no longer the default
    assert.deepEqual(pairsIn(linkOf(opened(INITIAL, read))), pairsIn(named));
  });
}
