import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fillIn, spell } from "../../static/js/core/i18n.js";
import { Problem } from "../../static/js/core/problem.js";
import { sceneOf } from "../../static/js/core/scenes.js";
import { INITIAL } from "../../static/js/core/state.js";
import { store } from "../../static/js/core/store.js";
import { checkedLesson, MOST } from "../../static/js/lessons/format.js";
import { refusedStop } from "../../static/js/lessons/guide.js";
import { files } from "../../static/js/lessons/listing.js";
import { loadLesson } from "../../static/js/lessons/loading.js";
import { opened, withoutLesson } from "../../static/js/lessons/opening.js";
import { asTaught } from "../../static/js/lessons/parts.js";
import { isLesson, jsonIn } from "../../static/js/lessons/reading.js";
import { adopt, fileOf, forget, keepOnly, listedLessons, titleOf } from "../../static/js/lessons/shelf.js";
import { lessons, linkOf, speakingBeat, stopBeside, turnedTo } from "../../static/js/lessons/stops.js";
import { plainText, richText, textIn } from "../../static/js/lessons/text.js";
import { lessonCaption } from "../../static/js/lessons/words.js";
import { gridsOf } from "../../static/js/model/figures.js";
import { readLink, scenePairs } from "../../static/js/model/link.js";
import { needsOf } from "../../static/js/model/showing.js";
import { scannable } from "../../static/js/take-home/scannable.js";
import { textOf } from "../../static/js/ui/alert.js";
import { seeded } from "./random.js";
import { show, stateOf } from "./scenes.js";

const frozenText = (name) => readFileSync(new URL(`../browser/lessons-v1/${name}.json`, import.meta.url), "utf8");
const frozen = (name) => JSON.parse(frozenText(name));
const START = stateOf("view=conv");
const at = (id, stop) => ({ ...START, ...turnedTo(START, id, stop) });
const refusalOf = (promise) => promise.then(() => assert.fail("it was taken"), asProblem);
const openedIds = () => listedLessons().flatMap(({ id, source }) => (source === "opened" ? [id] : []));
/** Marks that stay as typed are shown in ‹ ›. */
const marks = (text) => text.replace(/(.)\u2060/g, "‹$1›");

const storage = new Map();
const STORAGE = { getItem: (key) => storage.get(key) ?? null, setItem: (key, text) => storage.set(key, text) };
Object.defineProperty(globalThis, "localStorage", { value: STORAGE, writable: true });

/** It must have words in both languages. */
function asProblem(problem) {
  assert.ok(problem instanceof Problem, problem.stack);
  for (const lang of ["ja", "en"]) {
    store.set({ lang });
    assert.match(textOf(problem), /lesson|レッスン/);
  }
  return problem;
}

/** The frozen lesson, with the value at a path changed. */
function changed(path, value) {
  const file = frozen("every-key");
  const keys = path.split(".");
  keys.slice(0, -1).reduce((inner, key) => inner[key], file)[keys.at(-1)] = value;
  return JSON.parse(JSON.stringify(file));
}

async function captionsOf(id, lang) {
  const captions = [];
  for (const [index, beat] of lessons.get(id).slice(0, -1).entries()) {
    const state = { ...at(id, index + 1), lang };
    captions.push(marks(spell(lessonCaption(state, beat, (await show(state)).frame.facts))));
  }
  return captions;
}

test("files of format 1 keep running as they did", async () => {
  const id = await adopt(frozen("every-key"));
  assert.deepEqual(await fileOf(id), frozen("every-key"));
  const same = ["And here?", "It is 25.", "Which is larger?", "784 pixels.", ""];
  assert.deepEqual(await captionsOf(id, "en"), ["The last is *43*: [+up] or [-down].", ...same]);
  assert.deepEqual(await captionsOf(id, "ja"), ["最後は*43*です。", ...same]);
  const [first, asked, , own] = lessons.get(id);
  assert.deepEqual([first.spot, first.grow, first.from, first.hide], ["output", 1.5, 1, ["bias", "box"]]);
  assert.deepEqual([asked.setup.asking, own.setup.view, own.show, own.grow], [true, "pooling", ["input"], 2]);
  assert.deepEqual([titleOf(id, "en"), titleOf(id, "ja")], ["Every key", "すべてのキー"]);
  assert.deepEqual(await captionsOf(await adopt(frozen("least")), "ja"), [
    "2‹*›3‹*›4, x‹[›-1], {nothing} and {y} stay, and 37 is filled.",
  ]);
});

const DAMAGE = [
  ["title", undefined, "missing", undefined, "title"],
  ["title", { en: " " }, "empty", undefined, "title"],
  ["title", { fr: "Un" }, "unknown", undefined, "title.fr"],
  ["format", "1", "whole", undefined, "format"],
  ["stops", [], "list", undefined, "stops"],
  ["stops", Array(MOST.stops + 1).fill({ link: "v=2", say: "" }), "list", undefined, "stops"],
  ["stops.1", "view=conv", "object", 2, undefined],
  ["stops.1.constructor", 1, "unknown", 2, "constructor"],
  ["stops.1.link", "view=conv&stride=0", "link", 2, "link"],
  ["stops.1.link", "v=99&view=conv", "newerLink", 2, "link"],
  ["stops.1.link", "v=2&lesson=window&stop=3", "lessonLink", 2, "link"],
  ["stops.1.link", "#", "empty", 2, "link"],
  ["stops.2.ask.link", "view=nowhere", "link", 3, "ask.link"],
  ["stops.2.sample", "large/toString", "sample", 3, "sample"],
  ["stops.0.say", 7, "string", 1, "say"],
  ["stops.0.say.ja", "あ".repeat(MOST.text + 1), "long", 1, "say.ja"],
  ["stops.0.show", "input", "list", 1, "show"],
  ["stops.0.grow", 0, "number", 1, "grow"],
  ["stops.0.from", 1.5, "whole", 1, "from"],
  ["stops.3.own", "yes", "flag", 4, "own"],
  ["stops.1.ask.choices.0.wrong", undefined, "severalRight", 2, "ask.choices"],
  ["stops.1.ask.choices.1.wrong", "No.", "noneRight", 2, "ask.choices"],
  ["stops.1.ask.choices.1.text", "", "empty", 2, "ask.choices.2.text"],
];

test("a damaged file is refused with the stop and key at fault", async () => {
  for (const [path, value, ...wanted] of DAMAGE) {
    const { details } = await refusalOf(checkedLesson(changed(path, value)));
    assert.deepEqual([details.fault, details.stop, details.key], wanted, path);
  }
  const problem = await refusalOf(checkedLesson(changed("stops.1.say", undefined)));
  assert.equal(textOf(problem), "This lesson cannot be opened. In stop 2, “say” is missing.");
  assert.equal((await refusalOf(checkedLesson({ format: 2, slides: [] }))).code, "lesson_newer");
});

test("any value in any place is either refused in its own stop or runs", async () => {
  const pathsIn = (value) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
      : [];
  const { choice } = seeded(15);
  const paths = pathsIn(frozen("every-key"));
  for (let trial = 0; trial < 600; trial++) {
    const path = choice(paths);
    const value = choice([
      undefined,
      null,
      true,
      0,
      -1,
      2,
      1e99,
      "",
      "x",
      "{constructor}",
      [],
      [[]],
      ["x"],
      {},
      { en: 1 },
    ]);
    const result = await adopt(changed(path.join("."), value), "trial").catch(asProblem);
    if (result instanceof Problem)
      assert.ok(path[0] !== "stops" || !path[1] || result.details.stop === Number(path[1]) + 1);
    else for (const beat of lessons.get(result)) assert.equal(typeof richText(textIn(beat.say, "ja"), {}), "string");
  }
});

test("broken JSON is refused at the place that V8 names", async () => {
  const { damage } = seeded(16);
  let compared = 0;
  for (let trial = 0; trial < 600; trial++) {
    const text = damage(frozenText("every-key"), [...'{}[]",:\\x1\n']);
    const result = await jsonIn(new Blob([text]))
      .then(checkedLesson)
      .catch(asProblem);
    if (result.code !== "lesson_syntax") continue;
    assert.throws(
      () => JSON.parse(text),
      ({ message }) => {
        const position = message.match(/position (\d+)/)?.[1];
        if (position) assert.equal(result.details.line, text.slice(0, position).split("\n").length, message);
        compared += Boolean(position);
        return true;
      },
    );
  }
  assert.ok(compared > 50);
  const { details } = await refusalOf(jsonIn(new Blob(['{\n  "stops": [1, 2,]\n}'])));
  assert.deepEqual(details, { line: 2, column: 18 });
  assert.equal((await refusalOf(jsonIn(new Blob(['{"stops": ['])))).code, "lesson_cut_short");
});

test("Notepad's encodings are read, and an array is not a lesson", async () => {
  const text = `\ufeff\r\n${frozenText("every-key")}`;
  for (const bytes of [Buffer.from(text), Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
    assert.ok(await isLesson(new File([bytes], "WEEK.JSON")));
    assert.deepEqual(await jsonIn(new Blob([bytes])), frozen("every-key"));
  }
  assert.equal(
    (await refusalOf(jsonIn(new Blob(['{"title": "', Buffer.from([0x82, 0xa0]), '"}'])))).code,
    "lesson_encoding",
  );
  assert.equal(await isLesson(new File([" [[1, 2]]"], "x.json")), false);
});

test("marks stay as typed unless they are plainly emphasis or a gap", () => {
  const facts = { y: -5, n: 3 };
  for (const typed of [
    "2*3*4",
    "2 * 3 * 4",
    "a**2 + b**2",
    "(a)*b*(c)",
    "x[0]",
    "x[-1]",
    "[-1, 1]",
    "[-1 0 1]",
    "{constructor}",
    "{ y }",
    "*",
    "a\\b",
  ])
    assert.equal(
      richText(typed, facts).replaceAll("\u2060", "") + /[*[](?!\u2060)/.test(richText(typed, facts)),
      `${typed}false`,
    );
  assert.equal(
    marks(richText("*a* {n}*{n}*{n} \\*b\\* \\[+c] [+2*3] \\\\", facts)),
    "*a* 3‹*›3‹*›3 ‹*›b‹*› ‹[›+c] [+2‹*›3] \\",
  );
  assert.equal(plainText("2*{n}*4 \\{n} {toString}", facts), "2*3*4 {n} {toString}");
});

test("the built-in lessons come in teaching order, and all their marks are emphasis", async () => {
  const ids = listedLessons().flatMap(({ id, source }) => (source === "built-in" ? [id] : []));
  assert.deepEqual(ids.slice(0, 3), ["window", "shapes", "affine"]);
  for (const id of ids) {
    const texts = (await fileOf(id)).stops.flatMap(({ say, ask }) => [
      say,
      ask?.say,
      ...(ask?.choices ?? []).map(({ wrong }) => wrong),
    ]);
    for (const text of texts.filter(Boolean).flatMap((text) => [textIn(text, "en"), textIn(text, "ja")])) {
      const facts = Object.fromEntries([...text.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, 7]));
      assert.equal(richText(text, facts).replace(/\[\u2060(?![+-])/g, "["), fillIn(text, facts));
    }
  }
});

test("parts that the scene does not have leave its board in sight", async () => {
  for (const parts of [
    { show: ["inptu"] },
    { show: ["code"] },
    { show: ["input"], hide: ["input"] },
    { spot: "nope" },
  ]) {
    const id = await adopt({ title: "Parts", stops: [{ link: "v=2&view=conv", say: "", ...parts }] });
    const whole = await show(at(id, 1));
    assert.equal(gridsOf(asTaught(whole).frame.board).length, gridsOf(whole.frame.board).length);
  }
});

test("a stop keeps its words when its step or its run lies beyond the scene", async () => {
  const stops = [
    { link: "v=2&view=conv&step=9999", say: "" },
    { link: "v=2&view=conv&step=3", from: 30, say: "" },
  ];
  const id = await adopt({ title: "Steps", stops });
  const { state, trace } = await show(at(id, 1));
  const loaded = { ...state, loaded: { scene: sceneOf(state), needs: needsOf(state), trace } };
  assert.equal(speakingBeat({ ...loaded, step: 49 }), lessons.get(id)[0]);
  assert.equal(speakingBeat({ ...loaded, step: 48 }), undefined);
  assert.equal(turnedTo(START, id, 2, true).step, 3);
});

test("a link or a QR code to an opened lesson holds its scene, for a browser that lacks the lesson", async () => {
  const id = await adopt(frozen("every-key"));
  const state = at(id, 3);
  for (const link of [linkOf(state), scannable("", state).link]) {
    assert.equal(speakingBeat(opened(INITIAL, readLink(link))), lessons.get(id)[2]);
    const elsewhere = opened(INITIAL, withoutLesson(readLink(link)));
    assert.deepEqual([elsewhere.lesson, scenePairs(elsewhere)], [null, scenePairs(state)]);
  }
  const running = { ...START, ...turnedTo(START, id, 1, true) };
  assert.equal(speakingBeat(opened(INITIAL, readLink(linkOf(running)))), lessons.get(id)[0]);
  assert.equal((await refusalOf(loadLesson("own-other"))).code, "lesson_missing");
  assert.equal(readLink(linkOf({ ...state, lesson: "第3回 a&b+c#%" })).values.lesson, "第3回 a&b+c#%");
});

test("a stop that the server refuses is named, and then passed over", async () => {
  const id = await adopt(frozen("every-key"));
  assert.equal(refusedStop(at(id, 2), new Problem("offline")), undefined);
  assert.match(textOf(refusedStop(at(id, 3), new Problem("too_much"))), /^Stop 2 of “Every key”/);
  assert.deepEqual([stopBeside(at(id, 1), 1).stop, stopBeside(at(id, 4), -1).stop], [4, 1]);
});

test("storage keeps the latest lessons within bounds, and may be damaged or full", async () => {
  forget();
  const titled = (title, say = "") => ({ title, stops: [{ link: "v=2&view=conv", say }] });
  const ids = [];
  for (let count = 0; count < 12; count++) ids.push(await adopt(titled(`Week ${count}`)));
  assert.deepEqual(openedIds(), ids.slice(2));
  const edited = await adopt(titled("Week 5", "Edited"));
  assert.deepEqual(openedIds(), [...ids.slice(2, 5), ...ids.slice(6), edited]);
  files.clear();
  assert.equal((await fileOf(edited)).stops[0].say, "Edited");

  const long = Array(MOST.stops).fill({ link: "v=2&view=conv", say: "x".repeat(MOST.text) });
  for (let count = 0; count < 8; count++) await adopt({ title: `Long ${count}`, stops: long });
  assert.ok(storage.get("tanoji-lessons").length <= 1_200_000);
  for (const text of ["{", "7", "[null]"]) assert.deepEqual(storage.set("tanoji-lessons", text) && openedIds(), []);
  globalThis.localStorage = undefined;
  assert.deepEqual([await adopt(titled("Unstored"))], openedIds());
});

test("the only lesson on the shelf leads nowhere", async () => {
  await loadLesson("shapes");
  assert.equal(stopBeside(at("shapes", Infinity), 1).lesson, "affine");
  keepOnly("shapes");
  assert.deepEqual([stopBeside(at("shapes", Infinity), 1), stopBeside(at("shapes", 1), -1)], [undefined, undefined]);
  assert.deepEqual(
    listedLessons().map(({ id }) => id),
    ["shapes"],
  );
});

test("English sentences stay apart on a Japanese page", () => {
  const said = (wrong) =>
    lessonCaption({ lang: "ja", choice: 0 }, { say: "So.", choices: [{ wrong }] }, {})
      .slice(1)
      .join("");
  assert.deepEqual([said("No."), said("違います。"), said("符号")], ["No. So.", "違います。So.", "符号 So."]);
});

test("a stop does not tell its reader of numbers that its author left in another view", async () => {
  const noticeAt = async (state) => spell(asTaught(await show(state)).frame.notice);
  for (const scene of ["view=network", "view=network&scene=ink", "view=train&step=1"]) {
    const link = `${scene}&numbers=1x2x2~1_2_3_4`;
    const id = await adopt({ title: "Left over", stops: [{ link: `v=2&${link}`, say: "So." }] });
    assert.match(await noticeAt(stateOf(link)), /your numbers/i);
    assert.equal(await noticeAt(at(id, 1)), "");
  }
});
