// The box in which a layer, or the input, is edited. It lies beside the table, and follows the player from layer to layer.

import { clamp } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { sceneStore } from "../../core/store.js";
import { isLoaded } from "../../model/showing.js";
import { toStep } from "../../model/stepping.js";
import { button, enabledWhen, live, settingsOf } from "../../ui/controls/controls.js";
import { byId, div, el, setAttribute, setStyle, setText } from "../../ui/dom.js";
import { duplicated, moved, removed, withSetting } from "./changes.js";
import { fields } from "./fields.js";
import { formOf, shapeControls } from "./form.js";
import { kindName, kindOf } from "./kinds/index.js";

/** @import { StackTable } from "../../core/wire.js" */
/** @import { Setting } from "../../ui/controls/controls.js" */
/** @import { Change } from "./changes.js" */
/** @import { State } from "./fields.js" */
/** @import { Layer } from "./kinds/index.js" */

const INPUT = -1;
const store = /** @type {ReturnType<typeof sceneStore<State>>} */ (sceneStore());

/** The inputs that the user set by hand. */
export const ownInputs = new WeakSet();

/** @param {State} state */
const tableOf = (state) => /** @type {StackTable | undefined} */ (state.loaded?.trace);

/**
 * What a layer does now, since a phone has little room for the table.
 * @param {State} state
 * @param {number} index
 */
function outcomeOf(state, index) {
  const { layers: rows = [], mismatch, parameters = 0 } = tableOf(state) ?? {};
  const row = rows[index];
  const misfit = mismatch && t("stack.edit.misfit", { number: mismatch.layer + 1 });
  if (state.asking) return [];
  if (index === INPUT) return [misfit || t("stack.edit.total", { count: parameters })];
  if (!row || mismatch?.layer === index) return [misfit];
  const facts = { given: shapeText(...row.given), shape: shapeText(...row.shape), count: row.parameters };
  const warning = kindOf(state.layers[index]).warning?.(state.layers[index]);
  return [t("stack.edit.outcome", facts), misfit, warning && t(warning)];
}

class Editor {
  #title = el("h2");
  #outcome = el("p", { class: "note", role: "status" });
  #form = div("layer-form");
  #actions = div("row");
  #builtFor = "";
  #step = store.state.step;
  #index;
  #desk = new ResizeObserver(() => this.#place());
  #opener = document.activeElement;
  /** @type {HTMLElement} */
  element = el(
    "section",
    { popover: "manual", class: "layer-editor", tabindex: -1, "data-overlay": true, "data-testid": "layer-editor" },
    div(
      "dialog-head",
      this.#title,
      enabledWhen(
        button(t("undo"), () => store.undo()),
        () => store.canUndo,
      ),
      button(t("stack.edit.done"), () => this.element.hidePopover(), { class: "primary" }),
    ),
    this.#outcome,
    this.#form,
    this.#actions,
  );

  /** @param {number} index */
  constructor(index) {
    this.#index = index;
    this.#actions.append(...this.#makeActions());
    live(this.element, (/** @type {State} */ state) => this.#show(state));
    this.#desk.observe(byId("desk"));
    this.element.addEventListener("toggle", () => this.element.matches(":popover-open") || this.#leave());
  }

  #place() {
    const { top, height } = byId("desk").getBoundingClientRect();
    setStyle(this.element, { top: `${top}px`, height: `${height}px` });
    if (!this.element.isConnected) this.#desk.disconnect();
  }

  #leave() {
    this.#desk.disconnect();
    const hadFocus = document.activeElement === document.body || this.element.contains(document.activeElement);
    this.element.remove();
    if (hadFocus && this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
  }

  #makeActions() {
    const action = (
      /** @type {string} */ label,
      /** @type {(state: State, index: number) => Change} */ change,
      /** @type {(state: State) => boolean} */ isPossible,
    ) =>
      enabledWhen(
        button(label, () => store.edit(change(store.state, this.#index))),
        isPossible,
      );
    const by = (/** @type {number} */ places) => (/** @type {State} */ state, /** @type {number} */ index) =>
      moved(state, index, index + places);
    return [
      action(t("stack.edit.up"), by(-1), () => this.#index > 0),
      action(t("stack.edit.down"), by(1), ({ layers }) => this.#index < layers.length - 1),
      action(t("stack.edit.duplicate"), duplicated, ({ layers }) => layers.length < LIMITS.STACK_LAYERS),
      action(t("stack.edit.remove"), removed, () => true),
    ];
  }

  /** @param {State} state */
  #show(state) {
    if (state.step && state.step !== this.#step) this.#index = state.step - 1;
    this.#step = state.step;
    const index = clamp(this.#index, INPUT, state.layers.length - 1);
    const layer = /** @type {Layer | undefined} */ (state.layers[index]);
    const title = layer
      ? t("stack.edit.title", { number: index + 1, kind: kindName(layer.kind) })
      : t("stack.edit.input");
    this.#index = index;
    setText(this.#title, title);
    setAttribute(this.element, "aria-label", title);
    setAttribute(this.#actions, "hidden", !layer);
    setAttribute(this.#outcome, "aria-busy", String(!isLoaded(state)));
    if (isLoaded(state)) setText(this.#outcome, outcomeOf(state, index).filter(Boolean).join("\n"));
    if (this.#builtFor !== title) this.#form.replaceChildren(...(layer ? layerForm(index, layer) : inputForm()));
    this.#builtFor = title;
  }
}

function inputForm() {
  const { get } = settingsOf(fields).input;
  const set = (/** @type {number[]} */ input) => {
    ownInputs.add(input);
    return { input };
  };
  return [div("settings", ...shapeControls({ get, set }))];
}

/**
 * @param {number} index
 * @param {Layer} first Controls are refreshed once more after their layer has gone, and read this then.
 */
function layerForm(index, first) {
  const isThere = (/** @type {State} */ { layers }) => layers[index]?.kind === first.kind;
  const layer = (/** @type {State} */ state) => (isThere(state) ? state.layers[index] : first);
  /**
   * @template T
   * @param {string} key
   * @returns {Setting<State, T>}
   */
  const setting = (key) => ({
    get: (state) => Reflect.get(layer(state), key),
    set: (value, state) => (isThere(state) ? withSetting(state, index, key, value) : null),
  });
  const arriving = (/** @type {State} */ state) => (index ? tableOf(state)?.layers[index - 1]?.shape : state.input);
  return formOf({ layer: first, setting, arriving });
}

/** @param {number} index From 0. */
export function editLayer(index) {
  store.set({ ...(index !== INPUT && toStep(store.state, index + 1)), playing: false, drawer: false });
  document.querySelector(".layer-editor")?.remove();
  const { element } = new Editor(index);
  byId("space").append(element); // which is emptied for another scene or language
  element.showPopover();
  element.focus({ preventScroll: true });
}

export const editInput = () => editLayer(INPUT);
