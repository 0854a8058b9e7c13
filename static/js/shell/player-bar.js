// The player's buttons, scrub bar and speed.

import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { button, live } from "../ui/controls/controls.js";
import { menu, menuItem } from "../ui/controls/menu.js";
import { div, el, setAttribute, setStyle, setText, svg } from "../ui/dom.js";
import { player, WHOLE_RUN } from "./player.js";
import { toggleDrawer } from "./present.js";

const SPEEDS = [0.5, 1, 2, 4, 16, WHOLE_RUN];
const ICONS = {
  start: "M4 3v10M13 3 8 8l5 5",
  back: "M10.5 3l-5 5 5 5",
  play: "M5 3v10l8-5z",
  pause: "M5.5 3v10M10.5 3v10",
  next: "M5.5 3l5 5-5 5",
  end: "M12 3v10M3 3l5 5-5 5",
};

/**
 * @param {() => keyof typeof ICONS} nameOf
 * @param {() => unknown} press
 */
function key(nameOf, press) {
  const [icon, label] = [svg("path"), el("span")];
  const element = button(svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, icon), press);
  element.append(label);
  return live(element, () => {
    setAttribute(element, "class", `key ${nameOf()}`);
    setAttribute(element, "aria-label", t(`player.${nameOf()}`));
    setAttribute(icon, "d", ICONS[nameOf()]);
    setText(label, t(`player.${nameOf()}`));
  });
}

/** @param {number} speed */
const speedName = (speed) => (speed === WHOLE_RUN ? t("speed.whole") : `${speed}×`);

function speedMenu() {
  const item = (/** @type {number} */ speed) =>
    menuItem(
      {
        name: speedName(speed),
        about: speed === WHOLE_RUN ? t("speed.whole.about") : "",
        chosen: (state) => state.speed === speed,
      },
      () => store.set({ speed }),
    );
  return menu(
    (state) => speedName(state.speed),
    () => SPEEDS.map(item),
  );
}

export function playerBar() {
  const scrub = el("input", { type: "range", min: 1, "aria-label": t("player.position") });
  scrub.oninput = () => player.seek(scrub.valueAsNumber);
  const [before, number, after] = [el("span"), el("strong", { "data-testid": "step" }), el("span")];
  const counter = live(div("counter", before, number, after), (state) => {
    const { at, count, unit } = player.position(state);
    const words = t(unit, { at: "|", count }).split("|");
    setText(before, words[0]);
    setText(number, String(at));
    setText(after, words[1]);
    setStyle(number, { digits: String(count).length });
    setAttribute(scrub, "max", count);
    scrub.valueAsNumber = at;
  });
  return [
    div(
      "keys",
      key(() => "start", player.first),
      key(() => "back", player.back),
      key(() => (store.state.playing ? "pause" : "play"), player.togglePlay),
      key(() => "next", player.next),
      key(() => "end", player.last),
    ),
    scrub,
    counter,
    div("row speed", speedMenu(), button(t("controls"), toggleDrawer, { class: "only-presenting" })),
  ];
}
