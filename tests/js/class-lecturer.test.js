import assert from "node:assert/strict";
import { test } from "node:test";
import { forgetChair, removals } from "../../static/js/class/chair.js";
import { csvOf } from "../../static/js/class/csv.js";
import { Helm } from "../../static/js/class/helm.js";
import { projectedLesson, projectedLink } from "../../static/js/class/projection.js";
import { classQuestion } from "../../static/js/class/questions.js";
import { answersTo, commonest, newlyAsked, takeTally } from "../../static/js/class/register.js";
import { act, look, start } from "../../static/js/class/routes.js";
import { swapTransport } from "../../static/js/core/api.js";
import { matrix } from "../../static/js/core/arrays.js";
import { VIEWS } from "../../static/js/core/contents.js";
import { sceneNames, sceneOf } from "../../static/js/core/scenes.js";
import { INITIAL } from "../../static/js/core/state.js";
import { loadLesson } from "../../static/js/lessons/loading.js";
import { opened } from "../../static/js/lessons/opening.js";
import { adopt, listedLessons } from "../../static/js/lessons/shelf.js";
import { lessons, linkOf, turnedTo } from "../../static/js/lessons/stops.js";
import { readLink } from "../../static/js/model/link.js";
import { showingOf } from "../../static/js/model/showing.js";
import { stateOf, traceOf } from "./scenes.js";
import { after } from "./states.js";

const START = stateOf("view=conv");
const LESSONS = listedLessons().map(({ id }) => id);
await Promise.all(LESSONS.map(loadLesson));

const showing = async (state) =>
  showingOf({ ...state, loaded: { scene: sceneOf(state), trace: await traceOf(state) } });
const questionAt = async (state, before) => classQuestion(await showing(state), before);
const atStop = (lesson, stop, state = START) => after(state, (now) => turnedTo(now, lesson, stop));
const reopened = (link) => opened(INITIAL, readLink(link));

test("each question of a lesson keeps its own id through a reload and its answer", async () => {
  const ids = [];
  for (const lesson of LESSONS.slice(0, 3)) {
    for (const [place, { kind, choices }] of lessons.get(lesson).entries()) {
      if (kind !== "ask") continue;
      const asked = await questionAt(atStop(lesson, place + 1));
      assert.deepEqual(asked, { id: asked.id, choices: choices.length, revealed: false });
      assert.deepEqual(await questionAt(reopened(linkOf(atStop(lesson, place + 1)))), asked);
      assert.deepEqual(await questionAt(atStop(lesson, place + 2)), { ...asked, revealed: true });
      ids.push(asked.id);
    }
  }
  assert.ok(ids.length > 2);
  assert.equal(new Set(ids).size, ids.length);
  assert.equal(await questionAt(atStop("window", 1)), null);
});

test("Ask mode's question is the same once its result shows, in every scene", async () => {
  for (const view of VIEWS.filter((name) => name !== "train")) {
    for (const scene of sceneNames(view)) {
      const state = stateOf(`view=${view}&scene=${scene}&step=2&quiz=1&asking=1&slow=1`);
      const open = await showing(state);
      const asked = classQuestion(open);
      assert.equal(asked?.revealed, open.frame.question && false, scene);
      assert.deepEqual(
        classQuestion(showingOf({ ...open.state, asking: false })),
        asked && { ...asked, revealed: true },
      );
    }
  }
});

test("another step, filter or number is another question", async () => {
  const links = ["step=3", "step=4", "step=3&filter=1", "step=3&flip=1", "step=3&activation=relu"];
  const asked = await Promise.all(links.map((link) => questionAt(stateOf(`view=conv&asking=1&${link}`))));
  assert.equal(new Set(asked.map(({ id }) => id)).size, links.length);
  assert.equal(await questionAt(stateOf("view=conv&step=3")), null);
  assert.equal((await questionAt(stateOf("view=conv&step=3"), asked[0])).revealed, true);
  assert.equal(await questionAt(stateOf("view=conv&step=4"), asked[0]), null);
});

test("phones get the lecturer's picture only at a stop that shows it, and a lesson only if they lack it", async () => {
  const stops = [
    { link: "view=conv", say: "Ours" },
    { link: "view=conv", own: true, say: "Yours" },
  ];
  const id = await adopt({ title: "Mine", stops });
  const picture = [matrix(28, 28, (row, column) => (row * column) % 17)];
  const own = { ...START, picture, lang: "ja", present: true };
  const [first, second] = [1, 2].map((stop) => projectedLink(atStop(id, stop, own)));
  assert.doesNotMatch(first, /picture|lang=|present=/);
  assert.deepEqual(reopened(second).picture, picture);
  assert.deepEqual(JSON.parse(projectedLesson(atStop(id, 1))).file.stops, stops);
  assert.equal(projectedLesson(atStop("window", 1)), undefined);
});

test("typed numbers that are right count as one, which shows however rare it is", () => {
  const numbers = [5, 6, 7, 8, 0.33, 0.333].map((number, place) => ({ number, count: 60 - 10 * place }));
  const asked = { question: { answer: 1 / 3 }, tally: { answered: 210, numbers }, mistakes: {} };
  const shown = commonest(answersTo(asked, "en")).map(({ count, isRight }) => [count, isRight]);
  assert.deepEqual(shown.flat(), [60, false, 50, false, 40, false, 30, true]);
});

test("a restarted server's tally neither loses answers nor doubles them", () => {
  const asked = { tally: { answered: 3, counts: [1, 2], numbers: [] } };
  takeTally(asked, { answered: 1, counts: [1, 0], numbers: [] });
  assert.deepEqual(asked.tally.counts, [1, 2]);
  takeTally(asked, { answered: 3, counts: [0, 3], numbers: [] });
  assert.deepEqual(asked.tally.counts, [0, 3]);
});

test("no cell of a CSV becomes a formula or a date", () => {
  const misread = ["=1+1", "+A1", "-1+2", "@SUM(A1)", " =1", "＝1", "\t1", "1/2", "3-4", "007"];
  for (const text of misread) assert.equal(csvOf([[text]]), `\ufeff"'${text}"\r\n`);
  assert.equal(csvOf([[-2.5, 'a "b",\nc'], ["畳み込み"]]), '\ufeff-2.5,"a ""b"",\nc"\r\n"畳み込み"\r\n');
});

test("the counts at a reveal include an answer that came just before it", async () => {
  const helm = new Helm({ ...(await start()), turn: 0, asked: [] });
  const { code, asked } = helm.chair;
  const open = await showing(stateOf("view=conv&asking=1"));
  const question = classQuestion(open);
  asked.push(newlyAsked(question.id, open));
  helm.project({ link: "#view=conv&asking=1", question });
  await helm.exchange();
  helm.project({ link: "#view=conv", question: { ...question, revealed: true } });
  await act(code, "answer", { who: "late", question: question.id, number: 4 });
  assert.equal(helm.isCounted(question.id), false);
  await helm.exchange();
  assert.equal(helm.isCounted(question.id), true);
  assert.deepEqual(helm.asked(question.id).tally.numbers, [{ number: 4, count: 1 }]);
});

test("a removed digit does not count when its phone sends it again, and is forgotten with the class", async () => {
  const helm = new Helm({ ...(await start()), turn: 0, asked: [] });
  const { code, key } = helm.chair;
  const x = matrix(28, 28, (_, column) => 255 * (column === 14));
  for (const who of ["a", "b", "c"]) await act(code, "digit", { who, x });
  removals.set(code, [(await act(code, "wall", { key })).digits[0].id]);
  await helm.exchange();
  assert.equal(helm.digits, 2);
  forgetChair();
  assert.equal(removals.get(code), undefined);
});

test("a burst of scenes is sent one request at a time, with the last of them and the lesson once", async () => {
  const [helm, running] = [new Helm({ ...(await start()), turn: 0, asked: [] }), new AbortController()];
  const sent = [];
  let [underWay, most] = [0, 0];
  const server = swapTransport(async (path, asking) => {
    if (asking.method === "PUT") sent.push(JSON.parse(asking.body));
    most = Math.max(most, ++underWay);
    return server(path, asking).finally(() => underWay--);
  });
  const project = (step) => helm.project({ link: `#step=${step}`, lesson: "{}", question: null });
  project(0);
  const run = helm.run(() => sent.at(-1).link === "#step=100" && running.abort(), running.signal);
  for (let step = 1; step <= 100; step++) project(step);
  await run;
  swapTransport(server);
  assert.deepEqual(
    sent.flatMap(({ link, lesson }) => [link, lesson]),
    ["#step=0", "{}", "#step=100", undefined],
  );
  assert.ok(sent[1].turn > sent[0].turn);
  assert.equal(most, 1);
  assert.equal((await look(helm.chair.code, {})).link, "#step=100");
});
