// What the random walk asks of the page. It only reads: every move is made with the mouse, a finger or the keyboard.
async () => {
  const { t } = await import("js/core/i18n.js");
  const { store } = await import("js/core/store.js");
  const { linkOf } = await import("js/lessons/stops.js");
  const { scenePairs } = await import("js/model/link.js");
  const { showingOf } = await import("js/model/showing.js");
  const { owners } = await import("js/ui/grid/lookup.js");
  const inSight = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((it) => it.checkVisibility({ visibilityProperty: true }));
  const texts = (selector) => inSight(selector).map((it) => it.textContent);
  const nameOf = (it) => it.ariaLabel || (it.querySelector("strong") ?? it).textContent || it.name || it.className;
  const placeOf = (box) => ["--row", "--column"].map((name) => Number(box.style.getPropertyValue(name)));
  const cover = () =>
    inSight(":popover-open").at(-1) ?? document.querySelector("dialog[open]") ?? document.querySelector("#picker");
  const edits = new WeakSet();

  return {
    link: () => linkOf(store.state).slice(1),
    scene: () => scenePairs(store.state).join("&"), // which a lesson's link leaves out
    stepInLesson: () => store.state.lesson && showingOf(store.state).at.index + 1, // the counter counts stops there
    isAddressed: () => location.hash === linkOf(store.state),
    cover: () => cover()?.localName,
    isPlaying: () => store.state.playing,
    isWriting: () => Boolean(document.querySelector("#authoring")),
    isPreviewing: () => Boolean(document.querySelector("#authoring.folded")),

    // Where to press one of the controls that match. `named` is a text's key, and each of `dice` is between 0 and 1.
    aim({ selector, named, dice: [which, across, down] }) {
      const isWanted = (it) => it.ariaDisabled !== "true" && (!named || t(named) === nameOf(it));
      const controls = inSight(selector, cover() ?? document).filter(isWanted);
      const control = controls[Math.floor(which * controls.length)];
      if (!control) return null;
      control.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { left, top, width, height } = control.getBoundingClientRect();
      const [x, y] = [left + width * (0.05 + 0.9 * across), top + height * (0.2 + 0.6 * down)];
      return control.contains(document.elementFromPoint(x, y)) ? { x, y, name: nameOf(control).slice(0, 40) } : null;
    },

    // How many entries Undo has gained since this was last asked.
    newEdits: () => store.remembered.filter((state) => !edits.has(state) && edits.add(state)).length,

    // An answer, a check and a half-made gesture are the reader's own, and no link holds them.
    isPrivate: () => ["guess", "choice", "attempt", "hover"].some((key) => store.state[key] !== null),
    hasPhoto: () => store.state.original !== null,

    shown: () => ({
      view: document.querySelector("main").dataset.view,
      step: document.querySelector("[data-testid=step]")?.textContent,
      caption: texts("#caption")[0],
      result: texts("[data-testid=result]")[0]?.trim(),
      settings: [...document.querySelectorAll("#toolbar .stepper > span")]
        .filter((it) => !it.closest(".menu"))
        .map((it) => it.textContent),
      grids: [...document.querySelectorAll("#space .grid")].map((it) => JSON.stringify(owners.get(it).look.values)),
      layers: [...document.querySelectorAll(".stack-table .layers > .layer")].map((row) =>
        [".size", ".parameters", ".field"].map((column) => row.querySelector(column).textContent),
      ),
      picked: [...document.querySelectorAll("[data-part=output] .picked:not([hidden])")].map(placeOf)[0],
      boxed: [...document.querySelectorAll("[data-part=output] .box:not(.picked, [hidden])")].map(placeOf)[0],
      plane: (store.state.loaded?.trace?.origin ?? store.state.loaded?.trace)?.plane,
    }),
  };
};
