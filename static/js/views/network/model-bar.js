// The open model: its name, how its input is scaled, and the ways out of it.

import { leaveInHistory } from "../../core/address.js";
import { spell, t } from "../../core/i18n.js";
import { sceneStore } from "../../core/store.js";
import { say } from "../../core/words.js";
import { goneTo } from "../../model/navigation.js";
import { attempt } from "../../ui/alert.js";
import { button, live, section, shownWhen } from "../../ui/controls/controls.js";
import { menu, menuItem } from "../../ui/controls/menu.js";
import { div, el, setText } from "../../ui/dom.js";
import { chooseModel } from "../../ui/model-file.js";
import { loadView } from "../index.js";
import { ownIn, structureOf } from "./asking.js";
import { asStack } from "./leaving.js";

/** @import { Store } from "../../core/store.js" */
/** @import { TriedScaling } from "../../core/wire.js" */
/** @import { ModelState, Own } from "./asking.js" */

/** @type {Store<ModelState>} */
const store = sceneStore();

/** @param {TriedScaling} scaling */
export function scalingName({ range, inverted, padded }) {
  let name = say(`model.range.${range}`);
  if (inverted) name = say("model.inverted", { name });
  return padded ? say("model.padded", { name }) : name;
}

/** @param {Own} own */
function accuracyOf({ model, scaling: { accuracy } }) {
  if (accuracy === null) return say("model.untried");
  return say("model.accuracy", { share: `${Math.round(100 * accuracy)}%`, digits: model.digits });
}

/** @param {Own} own */
function standingOf(own) {
  const { model, scaling } = own;
  if (scaling.accuracy === null || scaling.name !== model.scaling) return accuracyOf(own);
  return say(model.reads_digits ? "model.best" : "model.noneGood", { accuracy: accuracyOf(own) });
}

function scalingChoices() {
  const { model } = /** @type {Own} */ (ownIn(store.state));
  const choices = model.scalings.map((scaling) =>
    menuItem(
      {
        name: spell(scalingName(scaling)),
        about: scaling.accuracy === null ? undefined : spell(standingOf({ model, scaling })),
        chosen: (/** @type {ModelState} */ state) => ownIn(state)?.scaling === scaling,
      },
      () => store.edit({ scaling: scaling.name === model.scaling ? null : scaling.name }),
    ),
  );
  return [el("p", { class: "note scaling-why" }, t("model.scaling.why")), ...choices];
}

async function openInStack() {
  const [structure] = await Promise.all([structureOf(ownIn(store.state)), loadView("stack")]);
  leaveInHistory();
  store.edit({ ...goneTo(store.state, "stack"), ...asStack(structure), step: null });
}

function closeModel() {
  leaveInHistory();
  store.edit({ model: null, scaling: null, step: null, playing: false });
}

/** @param {(own: Own) => string} text */
const ofOwn = (text) => (/** @type {ModelState} */ state) => {
  const own = ownIn(state);
  return own ? text(own) : "";
};

/**
 * @param {HTMLElement} element
 * @param {(own: Own) => string} text
 */
const following = (element, text) =>
  live(element, (/** @type {ModelState} */ state) => setText(element, ofOwn(text)(state)));

export function modelBar() {
  const scaling = menu(
    ofOwn((own) => t("model.scaling", { name: scalingName(own.scaling) })),
    scalingChoices,
  );
  const about = [
    following(el("strong", { "data-testid": "model-name" }), ({ model }) => model.files.file.name),
    scaling,
    following(el("span", { class: "note" }), (own) => spell(standingOf(own))),
  ];
  const bar = div("model-bar", ...about.map((part) => shownWhen(part, ownIn)), button(t("model.builtIn"), closeModel));
  return shownWhen(bar, (/** @type {ModelState} */ state) => state.model);
}

export const modelSection = () =>
  section(
    t("model.section"),
    div(
      "model-actions",
      menuItem({ name: t("model.open"), about: t("model.how") }, chooseModel),
      menuItem({ name: t("model.inStack"), about: t("model.inStack.about") }, () => attempt(openInStack)),
    ),
  );
