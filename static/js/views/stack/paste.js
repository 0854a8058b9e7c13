// Paste a network: the server parses the text, and never runs it.

import { post } from "../../core/api.js";
import { same } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { sceneStore } from "../../core/store.js";
import { say } from "../../core/words.js";
import { attempt, textOf, whileBusy } from "../../ui/alert.js";
import { button, labelled } from "../../ui/controls/controls.js";
import { openDialog, untilClosed } from "../../ui/controls/dialog.js";
import { div, el, isComposing, setText } from "../../ui/dom.js";
import { modelButton } from "../../ui/model-file.js";
import { withLayers } from "./changes.js";
import { ownInputs } from "./editor.js";
import { fields } from "./fields.js";

/** @import { StackTable } from "../../core/wire.js" */
/** @import { State } from "./fields.js" */

const { STACK_CHARACTERS, STACK_SIDE } = LIMITS;
const SOURCE_FILE = /\.(py|txt)$/i;
const SAMPLE = `nn.Sequential(
    nn.Conv2d(1, 20, 5), nn.ReLU(), nn.MaxPool2d(2),
    nn.Flatten(), nn.Linear(2880, 10),
)`;
const store = /** @type {ReturnType<typeof sceneStore<State>>} */ (sceneStore());

/** What the box held when it was closed. */
const draft = { text: "", input: "" };

/**
 * Any signs may part the three numbers, and a batch of one before them is passed over.
 * @param {string} typed
 */
export function readInput(typed) {
  const text = typed.normalize("NFKC").replace(/^[\s([]+|[\s)\],]+$/g, "");
  if (!text) return undefined;
  const lengths = text.split(/\s*[x×*,、]\s*|\s+/i);
  try {
    return fields.input.read(lengths.slice(lengths.length === 4 && lengths[0] === "1" ? 1 : 0).join("x"));
  } catch {
    throw new Problem("stack_input", { most: STACK_SIDE });
  }
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {number} line From 1.
 */
function pointAt(field, line) {
  const lines = field.value.split("\n");
  if (!(line <= lines.length)) return;
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, start + lines[line - 1].length);
  field.scrollTo(0, (field.scrollHeight * (line - 0.5)) / lines.length - field.clientHeight / 2);
}

/** @param {StackTable} table */
function apply({ network: { input, layers }, notes }) {
  const remarks = notes.map(({ code, ...facts }) => say(`stack.note.${code}`, facts));
  const notice = [say("stack.paste.done", { count: layers.length }), ...remarks];
  store.edit({ input, ...withLayers(layers, 0), step: null, notice, playing: false, drawer: false });
}

/** @param {string} [given] It is read at once. */
export function openPaste(given) {
  const plain = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  const text = el("textarea", { class: "array-text", rows: 14, wrap: "off", placeholder: SAMPLE, ...plain });
  const input = el("input", { type: "text", size: 14, placeholder: t("stack.paste.ownInput"), ...plain });
  const alert = el("p", { role: "alert" });
  [text.ariaLabel, input.ariaLabel] = [t("stack.paste.text"), t("stack.edit.input")];
  text.value = given ?? draft.text;
  input.value = ownInputs.has(store.state.input) ? shapeText(...store.state.input) : given ? "" : draft.input;

  let request = new AbortController();
  const forget = () => [request.abort(), setText(alert, "")];
  async function read() {
    forget();
    request = new AbortController();
    try {
      if (!text.value.trim()) throw new Problem("stack_nothing");
      if (text.value.length > STACK_CHARACTERS) throw new Problem("stack_long", { most: STACK_CHARACTERS });
      const asked = readInput(input.value);
      const table = await post("stack", { text: text.value, input: asked }, request.signal);
      if (same(asked, table.network.input)) ownInputs.add(table.network.input);
      apply(table);
      dialog.close();
    } catch (problem) {
      if (problem instanceof DOMException && problem.name === "AbortError") return;
      if (!(problem instanceof Problem)) throw problem;
      setText(alert, textOf(problem));
      pointAt(text, Number(problem.details.line));
    }
  }

  const submit = () => whileBusy(read);
  const model = modelButton();
  model.addEventListener("click", () => dialog.close());
  const dialog = openDialog(
    t("stack.paste"),
    el("p", { class: "note" }, t("stack.paste.about")),
    text,
    alert,
    div(
      "row",
      labelled(t("stack.paste.input"), input),
      model,
      button(t("stack.paste.submit"), submit, { class: "primary" }),
    ),
  );
  dialog.classList.add("network-text");
  dialog.oninput = forget;
  dialog.onkeydown = (event) => {
    const isMeant = event.target === input || (event.target === text && (event.ctrlKey || event.metaKey));
    if (event.key === "Enter" && isMeant && !isComposing(event)) submit();
  };
  untilClosed(dialog).addEventListener("abort", () => {
    request.abort();
    Object.assign(draft, { text: text.value, input: input.value });
  });
  text.focus({ preventScroll: true });
  if (given) submit();
}

/** @param {string} text */
function take(text) {
  document.querySelector("dialog")?.close();
  openPaste(text);
}

/**
 * Text or a source file is this view's own. Anything else goes on to the shell.
 * @param {ClipboardEvent | DragEvent} event
 */
function receive(event) {
  const isPaste = event instanceof ClipboardEvent;
  const data = isPaste ? event.clipboardData : event.dataTransfer;
  const [file, text] = [data?.files[0], data?.getData("text") ?? ""];
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea");
  if (store.state.view !== "stack" || !(file ? SOURCE_FILE.test(file.name) : text.trim() && !isTyping)) return;
  event.preventDefault();
  event.stopPropagation();
  document.documentElement.classList.remove("dropping");
  attempt(async () => {
    if (file && file.size > 4 * STACK_CHARACTERS) throw new Problem("stack_long", { most: STACK_CHARACTERS });
    take(file ? await file.text() : text);
  });
}

/** Calling this again adds nothing. */
export function acceptNetworks() {
  document.addEventListener("paste", receive);
  document.addEventListener("drop", receive);
}
