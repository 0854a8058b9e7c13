import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { VIEWS } from "../../static/js/core/contents.js";
import { sceneNames, sceneOf } from "../../static/js/core/scenes.js";
import { INITIAL, LESSON_FIELDS, OWN_FIELDS, PAGE_FIELDS, SCENE_FIELDS } from "../../static/js/core/state.js";
import { loadLesson } from "../../static/js/lessons/loading.js";
import { opened } from "../../static/js/lessons/opening.js";
import { linkOf } from "../../static/js/lessons/stops.js";
import { readLink } from "../../static/js/model/link.js";
import { VERSION } from "../../static/js/model/migrations.js";
import "./scenes.js";

const FROZEN = readdirSync("../browser")
  .filter((file) => file.startsWith(`links-v${VERSION}`))
  .flatMap((file) => JSON.parse(readFileSync(`../browser/${file}`)));

const pairsIn = (link) => link.replace("#", "").split("&").sort();

// The browser tests check what these links show. Some of their keys show nothing until later, as `spare` does.
for (const { name, link } of FROZEN) {
  test(`every key is kept: ${name}`, async () => {
    const read = readLink(`#${link}`);
    if (read.values.lesson) await loadLesson(read.values.lesson);
    const named = link.endsWith("view=train") ? `${link}&step=1` : link; // its step is no longer the default
    assert.deepEqual(pairsIn(linkOf(opened(INITIAL, read))), pairsIn(named));
  });
}

test("every key has a frozen link", () => {
  const links = FROZEN.map(({ link }) => new URLSearchParams(link));
  const missing = (keys, among) => keys.filter((key) => !among.some((link) => link.has(key)));
  const shared = Object.keys({ ...PAGE_FIELDS, ...LESSON_FIELDS, ...SCENE_FIELDS });
  const kept = Object.keys(OWN_FIELDS).map((key) => `my.${key}`);
  const ofViews = VIEWS.flatMap((view) => {
    const keys = new Set(sceneNames(view).flatMap((scene) => Object.keys(sceneOf({ view, scene }).fields)));
    return missing(
      [...keys],
      links.filter((link) => link.get("view") === view),
    );
  });
  // A model's link opens only beside its file.
  assert.deepEqual([...missing([...shared, ...kept], links), ...ofViews], ["model"]);
});
