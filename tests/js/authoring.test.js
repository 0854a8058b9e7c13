import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { factsOf } from "../../static/js/authoring/facts.js";
import { nameOf } from "../../static/js/authoring/names.js";
import { isShown, leftOut, linkFor, restaged, withPartToggled } from "../../static/js/authoring/staging.js";
import { Writer } from "../../static/js/authoring/writer.js";
import { views } from "../../static/js/core/scenes.js";
import { SafeStorage } from "../../static/js/core/storage.js";
import { beatsOf } from "../../static/js/lessons/beats.js";
import * as drafts from "../../static/js/lessons/draft.js";
import { Drawer } from "../../static/js/lessons/drawer.js";
import { checkedLesson } from "../../static/js/lessons/format.js";
import { loadLesson } from "../../static/js/lessons/loading.js";
import { adopt, listedLessons } from "../../static/js/lessons/shelf.js";
import { changedKeys, lessons } from "../../static/js/lessons/stops.js";
import { richText } from "../../static/js/lessons/text.js";
import { show, stateOf } from "./scenes.js";

const { added, amended, duplicated, finished, moved, NEW_QUESTION, NOTHING, removed, reopened } = drafts;
const LESSONS = new URL("../../static/lessons/", import.meta.url);
const FROZEN = readFileSync(new URL("draft-v1.json", import.meta.url), "utf-8");

const stop = (say) => ({ link: "v=2&view=conv", say });
const captions = ({ file }) => file.stops.map(({ say }) => say).join("");
const draftOf = (letters, at) => ({ id: "a", file: { ...NOTHING, stops: [...letters].map(stop) }, at });
const add = (writer, say) => writer.edit(added(writer.draft, stop(say)));
const kept = (storage) => new Drawer(new SafeStorage(() => storage)).list().drafts.map(captions).sort();
const tabOn = (storage) => new Writer(new Drawer(new SafeStorage(() => storage)));

function browserStorage(items = {}) {
  const methods = {
    getItem: (key) => items[key] ?? null,
    setItem: (key, text) => Object.assign(items, { [key]: text }),
    removeItem: (key) => delete items[key],
  };
  return Object.setPrototypeOf(items, methods);
}

test("the selection follows a stop that is added, copied, moved or deleted", () => {
  const seen = (draft) => [captions(draft), draft.at];
  assert.deepEqual(seen(added(draftOf("", 0), stop("x"))), ["x", 0]);
  assert.deepEqual(seen(added(draftOf("abc", 1), stop("x"))), ["abxc", 2]);
  assert.deepEqual(seen(duplicated(draftOf("abc", 0))), ["aabc", 1]);
  assert.deepEqual(seen(moved(draftOf("abc", 0), 2)), ["bca", 2]);
  assert.deepEqual(seen(moved(draftOf("abc", 0), -1)), ["abc", 0]);
  assert.deepEqual(seen(removed(draftOf("abc", 2))), ["ab", 1]);
  assert.deepEqual(seen(removed(draftOf("a", 0))), ["", 0]);
});

for (const name of readdirSync(LESSONS)) {
  test(`a copy of ${name} changes only where it is edited, and previews start at the right press`, async () => {
    const file = await checkedLesson(JSON.parse(readFileSync(new URL(name, LESSONS), "utf-8")));
    const edited = amended({ file: reopened(file), at: 1 }, { say: "Mine." });
    assert.deepEqual(finished(edited.file), { ...file, stops: file.stops.with(1, { ...file.stops[1], say: "Mine." }) });
    const numbers = (await beatsOf(file)).map(({ number }) => number);
    assert.deepEqual(
      drafts.firstBeats(file),
      file.stops.map((_, place) => numbers.indexOf(place + 1) + 1),
    );
  });
}

test("an unfinished question is pointed out, loads, and is as unfinished when it is opened again", async () => {
  const { file } = amended(draftOf("a", 0), { say: "", ask: NEW_QUESTION });
  assert.deepEqual(drafts.missingFrom(file.stops[0], "en"), ["caption", "question", "choice", "reason"]);
  assert.deepEqual(reopened(await checkedLesson(finished(file, "Untitled"))), { ...file, title: "Untitled" });
});

test("two choices that come to the same words are pointed out", () => {
  const asked = { ...stop("a"), ask: { say: "?", choices: [{ text: "{y}" }, { text: "{gains}", wrong: "No." }] } };
  assert.deepEqual(drafts.missingFrom(asked, "en", { y: 4, gains: 4 }), ["difference"]);
  assert.deepEqual(drafts.missingFrom(asked, "en", { y: 4, gains: 5 }), []);
});

test("a stop's numbers, and its question's, are known without its being on the page", async () => {
  const scene = "v=2&view=conv&numbers=1x1x3~2_3_5&w=1x1x1x2~1_-2&b=1~0";
  const asked = { link: `${scene}&step=1`, say: "", ask: { ...NEW_QUESTION, link: `${scene}&step=2` } };
  assert.equal(richText("{y}", await factsOf(asked, false)), "−4");
  assert.equal(richText("{y}", await factsOf(asked, true)), "−7");
  assert.equal(richText("It is *{y}*.", undefined), "It is *…*.");
});

test("a draft is listed and runs as it now is, even if storage has an older version", async () => {
  globalThis.localStorage = browserStorage();
  const [writer, listed] = [tabOn(localStorage), () => listedLessons().filter(({ source }) => source === "draft")];
  const said = async (id) => loadLesson(id).then(() => lessons.get(id).map(({ say }) => say));
  writer.edit({ ...writer.draft, file: { ...NOTHING, title: "Week 3" } });
  assert.deepEqual(listed(), []);
  add(writer, "a");
  const [{ id, title }] = listed();
  assert.deepEqual([title, await said(id)], ["Week 3", ["a", "a"]]);
  add(writer, "");
  assert.deepEqual(await said(id), ["a", "…", "…"]);
  add(writer, "stored");
  await adopt({ title, stops: [stop("newer")] }, id);
  assert.deepEqual([await said(id), listed().length], [["newer", "newer"], 1]);
  writer.edit({ ...writer.draft, file: NOTHING });
  assert.deepEqual([await said(id), listed()], [["newer", "newer"], []]);
});

test("one choice is always right, and a reason outlasts its choice's being right", () => {
  const question = { say: "?", choices: [{ text: "a" }, { text: "b", wrong: "not b" }, { text: "c", wrong: "not c" }] };
  const reasons = ({ choices }) => choices.map(({ wrong }) => wrong);
  assert.deepEqual(reasons(drafts.withRight(question, 1)), ["", undefined, "not c"]);
  assert.deepEqual(reasons(drafts.withRight(drafts.withRight(question, 1), 0)), [undefined, "not b", "not c"]);
  assert.deepEqual(reasons(drafts.withoutChoice(question, 0)), [undefined, "not c"]);
  assert.deepEqual(reasons(drafts.withoutChoice(question, 1)), [undefined, "not c"]);
});

test("names that the scene lacks are found, but sets and escaped braces are left alone", () => {
  const text = "{y} {Y} {Y} ｛y｝ { y } {constructor} {1, 2} \\{z}";
  assert.deepEqual(drafts.unknownNames(text, { y: 0 }), ["{Y}", "｛y｝", "{ y }", "{constructor}"]);
  assert.deepEqual(drafts.unknownNames(text, undefined), []);
});

for (const [view, scenes] of views) {
  test(`a stop holds each scene of ${view} whole, and has a name for each of its numbers`, async () => {
    for (const scene of Object.keys(scenes)) {
      const state = stateOf(`view=${view}&scene=${scene}&step=1&code=1`);
      const [beat] = await beatsOf({ stops: [{ link: linkFor(state), say: "" }] });
      assert.deepEqual(changedKeys(state, beat), []);
      const unnamed = Object.keys((await show(state)).frame.facts).filter((fact) => !nameOf("fact", fact, state));
      assert.deepEqual(unnamed, [], scene);
    }
  });
}

test("a stop leaves out the user's photo and only names their model, and says so", () => {
  const photographed = stateOf("view=conv", { original: { copy: "data:image/png;base64,AAAA" } });
  assert.deepEqual([linkFor(photographed), leftOut(photographed)], ["v=2&view=conv", "photo"]);
  const modelled = stateOf("view=network&model=mine.onnx&step=40");
  assert.deepEqual([linkFor(modelled), leftOut(modelled)], ["v=2&view=network&step=40&model=mine.onnx", "model"]);
  assert.equal(leftOut(stateOf("view=conv")), undefined);
});

test("another scene keeps whatever of a stop still makes sense", () => {
  const written = { link: "", say: "x", sample: "small/7", show: ["input"], hide: ["box"], grow: 2, from: 3 };
  const was = stateOf("view=conv&step=9");
  const keysLeft = (now) => Object.keys(JSON.parse(JSON.stringify({ ...written, ...restaged(written, was, now) })));
  assert.deepEqual(keysLeft({ ...was, step: 12 }), Object.keys(written));
  assert.deepEqual(keysLeft({ ...was, step: 2, numbers: [[[1, 2]]] }), ["link", "say", "show", "hide", "grow"]);
  assert.deepEqual(keysLeft(stateOf("view=pooling")), ["link", "say", "sample"]);
});

test("a press on a part turns just that part on or off", () => {
  const parts = [["input"], ["filters"], ["bias", "filters"], ["row"], ["sum"]].map(([name, ...around]) => ({
    name,
    around,
  }));
  const press = (staging, name) => ({
    ...staging,
    ...withPartToggled(
      staging,
      parts,
      parts.find((part) => part.name === name),
    ),
  });
  const shown = (staging) => parts.filter((part) => isShown(staging, part)).map(({ name }) => name);
  assert.deepEqual(shown(press({}, "filters")), ["filters", "bias"]);
  assert.deepEqual(shown(["filters", "bias"].reduce(press, {})), ["filters"]);
  assert.deepEqual(shown(["filters", "bias", "bias", "sum"].reduce(press, {})), ["filters", "bias", "sum"]);
  assert.deepEqual(shown(press({ show: ["panel"] }, "row")), ["sum"]);
  assert.equal(["input", "input"].reduce(press, {}).show, undefined);
  assert.deepEqual(press({ show: ["input"], hide: ["box"], spot: "input" }, "sum").hide, ["box"]);
  assert.equal(press({ show: ["input", "sum"], spot: "input" }, "input").spot, undefined);
});

test("a spell of typing is one Undo, and storage follows Undo and Redo", () => {
  const storage = browserStorage();
  const writer = tabOn(storage);
  add(writer, "a");
  for (const say of ["ab", "abc"]) writer.edit(amended(writer.draft, { say }), { spell: "field" });
  writer.undo();
  assert.deepEqual(kept(storage), ["a"]);
  writer.undo();
  assert.deepEqual([kept(storage), writer.canUndo], [[], false]);
  writer.redo();
  writer.redo();
  assert.deepEqual([kept(storage), writer.canRedo], [["abc"], false]);
});

test("starting another draft keeps the first", () => {
  const storage = browserStorage();
  const writer = tabOn(storage);
  add(writer, "a");
  writer.start(draftOf("xy").file);
  assert.deepEqual([kept(storage), writer.news], [["a", "xy"], "putAway"]);
  writer.undo();
  assert.equal(captions(writer.draft), "a");
});

test("two tabs follow each other, and part into two drafts if both wrote unseen", () => {
  const storage = browserStorage();
  const [first, second] = [tabOn(storage), tabOn(storage)];
  add(first, "a");
  second.resume(first.draft.id);
  add(second, "b");
  first.catchUp();
  assert.deepEqual([captions(first.draft), first.news, kept(storage)], ["ab", "otherTab", ["ab"]]);
  add(second, "c");
  add(first, "x");
  assert.deepEqual([kept(storage), first.news], [["abc", "axb"], "forked"]);
  first.undo();
  assert.deepEqual(kept(storage), ["ab", "abc"]);
});

test("without room or without storage, writing goes on and is known not to be kept", () => {
  const refuse = () => assert.fail("no storage");
  for (const storage of [refuse, () => ({ getItem: () => null, setItem: refuse })]) {
    const writer = new Writer(new Drawer(new SafeStorage(storage)));
    add(writer, "a");
    assert.equal(writer.isKept, false);
    writer.start(NOTHING);
    assert.equal(writer.news, "onlyUndo");
    writer.undo();
    assert.equal(captions(writer.draft), "a");
  }
});

test("a draft of version 1 opens whole, and one that cannot be read is left alone", async () => {
  const others = { "tanoji-draft-newer": FROZEN.replace('"version": 1', '"version": 99'), "tanoji-draft-cut": "{" };
  const storage = browserStorage({ "tanoji-draft-old": FROZEN, ...others });
  const writer = tabOn(storage);
  for (const id of ["old", "newer", "cut"]) writer.resume(id);
  assert.deepEqual(writer.draft.file, JSON.parse(FROZEN).file);
  assert.equal((await checkedLesson(finished(writer.draft.file, "Untitled"))).stops.length, 2);
  add(writer, "a");
  assert.equal(writer.drawer.list().unread, 2);
  for (const [key, text] of Object.entries(others)) assert.equal(storage[key], text);
});
