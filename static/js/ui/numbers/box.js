// The Your numbers box. Nothing reaches the scene until the server has read every array and run the layer on them.

import { shapeOf } from "../../core/arrays.js";
import { spell, t } from "../../core/i18n.js";
import { shapeText } from "../../core/numbers.js";
import { isUnreached, Problem } from "../../core/problem.js";
import { sceneOf } from "../../core/scenes.js";
import { store } from "../../core/store.js";
import { described } from "../../model/showing.js";
import { textOf, whileBusy } from "../alert.js";
import { button } from "../controls/controls.js";
import { openDialog } from "../controls/dialog.js";
import { div, el, setText } from "../dom.js";
import { Draft, NAMES } from "./draft.js";
import { Part } from "./part.js";
import { readNumbers } from "./reading.js";
import { settingsRow, settingsText } from "./settings.js";

/** @import { Patch, State } from "../../core/state.js" */
/** @import { OwnArrays } from "../../model/own-arrays.js" */
/** @import { Scene } from "../../types.js" */
/** @import { Entry } from "./entry.js" */

/** @typedef {{ patch?: Patch, summary?: string, refusal?: string }} Verdict */

const PAUSE_MS = 200;

/**
 * A box that is closed keeps what it held, until that is used.
 * @type {WeakMap<object, Draft>}
 */
const drafts = new WeakMap();

/**
 * @param {Entry} entry
 * @param {AbortSignal} signal
 */
async function read(entry, signal) {
  if (!entry.isUnread && !isUnreached(entry.reply)) return;
  const reply = await readNumbers(entry.source, signal).catch(asProblem);
  signal.throwIfAborted();
  entry.reply = reply;
}

/** @param {unknown} problem */
function asProblem(problem) {
  if (problem instanceof Problem) return problem;
  throw problem;
}

/**
 * Runs the scene as it would be.
 * @param {Scene<State, unknown>} scene
 * @param {Patch} patch
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict>}
 */
async function rehearse(scene, patch, signal) {
  const state = { ...store.state, notice: null, ...patch };
  const trace = await scene.load(state, signal).catch(asProblem);
  signal.throwIfAborted();
  if (trace instanceof Problem) return { refusal: textOf(trace) };
  const { frame } = described(scene, state, trace);
  const maps = frame.layer?.().route.endsWith("backward") ? undefined : frame.output?.maps;
  const output = maps && t("numbers.output", { count: maps.length, shape: shapeText(...shapeOf(maps[0])) });
  const settings = scene.arrays && settingsText(scene.arrays, state);
  return { patch, summary: spell([settings && t("numbers.settings", { settings }), output, spell(state.notice)]) };
}

class Box {
  #scene;
  #own;
  #draft;
  #parts;
  #settings;
  #dialog;
  #request = new AbortController();
  #timer = 0;
  #summary = el("p", { role: "status" });
  #alert = el("p", { role: "alert" });
  #reset = button(t("numbers.reset"), () => this.#startAgain(), { class: "quiet" });

  /**
   * @param {Scene<State, unknown>} scene
   * @param {OwnArrays<State>} own
   * @param {Draft} draft
   */
  constructor(scene, own, draft) {
    this.#scene = scene;
    this.#own = own;
    this.#draft = draft;
    const [arrays, changed] = [own.read(store.state), () => this.#changed()];
    this.#parts = NAMES.flatMap((name) => (arrays[name] ? [new Part(name, arrays[name], draft, changed)] : []));
    this.#settings = settingsRow(own, draft, changed);
    const use = button(t("numbers.use"), () => whileBusy(() => this.#use()), {
      class: "primary",
      "data-testid": "use-numbers",
    });
    const [input, ...others] = this.#parts.map(({ element }) => element);
    this.#dialog = openDialog(
      t("numbers"),
      div("arrays", div("side", input), div("side", ...others), this.#settings.element),
      div("box-foot", div("verdict", this.#summary, this.#alert), div("row", this.#reset, use)),
    );
    this.#dialog.classList.add("own-numbers");
    this.#listen();
    this.#changed();
    // On a phone, the keyboard would cover half of the box before it has been seen.
    if (matchMedia("(pointer: fine)").matches) this.#parts[0].focus();
  }

  #listen() {
    const dialog = this.#dialog;
    dialog.addEventListener("close", () => this.#stop());
    for (const type of ["dragover", "drop"]) dialog.addEventListener(type, (event) => event.stopPropagation());
    dialog.ondragover = (event) => event.preventDefault();
    dialog.ondrop = (event) => {
      const { target, dataTransfer } = event;
      const part = this.#parts.find(({ element }) => target instanceof Node && element.contains(target));
      event.preventDefault();
      (part ?? this.#parts[0]).give(dataTransfer?.files[0] ?? (dataTransfer?.getData("text") || undefined));
    };
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#request.abort();
  }

  #startAgain() {
    this.#draft.clear();
    this.#changed();
    this.#parts[0].focus();
  }

  #changed() {
    this.#stop();
    this.#show();
    setText(this.#alert, "");
    this.#summary.ariaBusy = "true";
    this.#timer = window.setTimeout(() => this.#check(), PAUSE_MS);
  }

  #show() {
    const outcome = this.#draft.outcome(this.#own, store.state);
    for (const part of this.#parts) part.show(outcome);
    this.#settings.show({ ...store.state, ...outcome.patch });
    this.#reset.hidden = this.#draft.isEmpty;
    return outcome;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Verdict>}
   */
  async #judge(signal) {
    await Promise.all(NAMES.map((name) => read(this.#draft.entries[name], signal)));
    const { patch, arrays, faults, clash } = this.#show();
    for (const name of NAMES) {
      const [array, fault] = [arrays[name], faults[name]];
      if (array && fault)
        return { refusal: t("numbers.fault", { title: t(array.label), why: textOf(fault) }), summary: "" };
    }
    return clash ? { refusal: textOf(clash) } : rehearse(this.#scene, patch, signal);
  }

  /** Gives nothing if the box has changed or closed meanwhile. */
  async #check() {
    this.#stop();
    this.#request = new AbortController();
    const { signal } = this.#request;
    const verdict = await this.#judge(signal).catch((error) => {
      if (!signal.aborted) throw error;
    });
    if (!verdict || signal.aborted) return undefined;
    setText(this.#summary, verdict.summary ?? verdict.refusal ?? "");
    this.#summary.className = verdict.refusal ? "fault" : "";
    this.#summary.ariaBusy = "false";
    return verdict;
  }

  async #use() {
    if (this.#draft.isEmpty) return this.#dialog.close();
    const { patch, refusal } = (await this.#check()) ?? {};
    if (refusal) {
      setText(this.#summary, "");
      setText(this.#alert, refusal);
    }
    if (!patch) return;
    this.#dialog.close();
    if (sceneOf(store.state) !== this.#scene) return; // the browser's Back was pressed
    this.#draft.clear();
    store.edit({ ...patch, drawer: false });
  }
}

/** @param {{ file?: File }} [given] A file for the input. */
export function openNumbers({ file } = {}) {
  const scene = sceneOf(store.state);
  if (!scene.arrays) throw new Problem("nothing_to_fill");
  const draft = drafts.get(scene) ?? new Draft();
  drafts.set(scene, draft);
  if (file) draft.entries.x.give(file);
  store.set({ playing: false });
  new Box(scene, scene.arrays, draft);
}
