// A stop's question: its words, its choices, which is right, and why each other one is wrong.

import { times } from "../core/arrays.js";
import { spell, t } from "../core/i18n.js";
import { say } from "../core/words.js";
import { amended, missingFrom, NEW_QUESTION, selected, withoutChoice, withRight } from "../lessons/draft.js";
import { MOST } from "../lessons/format.js";
import { button, enabledWhen, live, shownWhen } from "../ui/controls/controls.js";
import { div, el, setText } from "../ui/dom.js";
import { factsAt } from "./facts.js";
import { spokenField } from "./fields.js";
import { iconButton } from "./icons.js";
import { rehearse } from "./rehearsal.js";
import { writer } from "./writer.js";

/** @import { Choice, Question } from "../lessons/format.js" */

const hasQuestion = () => selected(writer.draft)?.ask !== undefined;
const question = () => selected(writer.draft)?.ask ?? NEW_QUESTION;

/** @param {Question | undefined} ask */
const asking = (ask) => amended(writer.draft, { ask });

/**
 * @param {number} place
 * @param {Partial<Choice>} keys
 */
const withChoice = (place, keys) =>
  asking({ ...question(), choices: question().choices.with(place, { ...question().choices[place], ...keys }) });

/** @param {number} place */
function choiceRow(place) {
  const number = place + 1;
  const choice = () => question().choices.at(place);
  const isRight = () => choice()?.wrong === undefined;
  const right = el("input", { type: "radio", name: "right", "aria-label": t("authoring.isRight", { number }) });
  right.onchange = () => writer.edit(asking(withRight(question(), place)));
  live(right, () => (right.checked = Boolean(choice()) && isRight()));
  const words = {
    label: t("authoring.choice", { number }),
    most: MOST.title,
    get: () => choice()?.text,
    set: (/** @type {string} */ text) => withChoice(place, { text }),
  };
  const reason = {
    label: t("authoring.reason", { number }),
    most: MOST.text,
    get: () => choice()?.wrong,
    set: (/** @type {string} */ wrong) => withChoice(place, { wrong }),
  };
  const remove = () => writer.edit(asking(withoutChoice(question(), place)));
  const row = div(
    "choice-row",
    el("label", {}, right, el("span", {}, t("authoring.right"))),
    spokenField(words, { isAsking: true }, "choice"),
    enabledWhen(
      iconButton("close", remove, t("authoring.dropChoice", { number })),
      () => question().choices.length > 2,
    ),
    shownWhen(spokenField(reason, { choice: place }, "reason"), () => !isRight()),
  );
  return shownWhen(row, choice);
}

function unfinishedNote() {
  const note = el("p", { class: "note" });
  return live(note, ({ lang }) => {
    const stop = selected(writer.draft);
    const missing = (stop ? missingFrom(stop, lang, factsAt(stop, true)) : []).filter((name) => name !== "caption");
    setText(note, spell(missing.slice(0, 1).map((name) => say(`authoring.missing.${name}`))));
  });
}

export function questionForm() {
  const words = {
    label: t("authoring.question"),
    hint: t("authoring.question.hint"),
    most: MOST.text,
    get: () => question().say,
    set: (/** @type {string} */ text) => asking({ ...question(), say: text }),
  };
  const [field, rows] = [spokenField(words, { isAsking: true }, "ask"), times(MOST.choices, choiceRow)];
  /**
   * @param {Question} ask
   * @param {Element} next Where to type.
   */
  const grow = (ask, next) => [
    writer.edit(asking(ask)),
    next.querySelector("textarea")?.focus(),
    next.scrollIntoView({ block: "nearest" }),
  ];
  const addChoice = () => {
    const { choices } = question();
    grow({ ...question(), choices: [...choices, { text: "", wrong: "" }] }, rows[choices.length]);
  };
  const drop = () => [writer.edit(asking(undefined)), rehearse({}), add.focus()];
  const add = button(t("authoring.addQuestion"), () => grow(NEW_QUESTION, field), { class: "plus" });
  const form = div(
    "question",
    div("row", el("h3", {}, t("authoring.question")), iconButton("delete", drop, t("authoring.dropQuestion"))),
    field,
    ...rows,
    shownWhen(
      button(t("authoring.addChoice"), addChoice, { class: "plus" }),
      () => question().choices.length < MOST.choices,
    ),
    unfinishedNote(),
  );
  return el(
    "section",
    {},
    shownWhen(add, () => !hasQuestion()),
    shownWhen(form, hasQuestion),
  );
}
