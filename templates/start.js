// Loads the modules, or says why it cannot. Browsers that are too old for them must still be able to read this.
{
  const MAIN = 'import("js/main.js")';
  const nonce = document.currentScript.nonce;
  const page = document.documentElement;
  const loaded = new Promise((done) => addEventListener("load", done));

  const fail = (reason) => {
    document.getElementById(reason).hidden = false;
    document.getElementById("failure").hidden = false;
    document.getElementById("retry").onclick = () => location.reload();
    document.getElementById("main").setAttribute("aria-busy", "false");
  };

  // Safari would fetch a file twice if a link preloaded it.
  const fetchText = (path) =>
    fetch(`static/${path}?release=${page.dataset.release}`).then((reply) =>
      reply.ok ? reply.text() : Promise.reject(),
    );

  const add = (tag, properties) =>
    document.head.appendChild(Object.assign(document.createElement(tag), { nonce }, properties));
  const addScript = (type, textContent) => add("script", { type, textContent });

  // The modules will find the catalogue in the browser's cache.
  const fromServer = () =>
    Promise.all([fetchText("modules.json"), fetchText(`i18n/${page.lang}.json`), loaded]).then(([importMap]) => ({
      importMap,
      opening: MAIN,
    }));

  const unpack = (id) => {
    const packed = document.getElementById(id);
    const bytes = Uint8Array.from(atob(packed.textContent), (byte) => byte.charCodeAt(0));
    return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text();
  };

  const fromThisFile = () =>
    loaded
      .then(() => Promise.all(["packed-modules", "packed-styles", "packed-files", "packed-recording"].map(unpack)))
      .then(([importMap, styles, files, recording]) => {
        add("style", { textContent: styles });
        addScript("application/json", files).id = "data-files";
        addScript("application/json", recording).id = "recording";
        return { importMap, opening: `import("js/take-home/replay.js").then(({ replay }) => replay()).then(() => ${MAIN})` };
      });

  const start = ({ importMap, opening }) => {
    const hasStyles = getComputedStyle(page).getPropertyValue("--ink");
    if (!hasStyles) return fail("not-loaded");
    addScript("importmap", importMap);
    const announce = 'dispatchEvent(new CustomEvent("failed", { detail }))';
    addScript("module", `${opening}.catch((detail) => ${announce})`);
  };

  addEventListener("failed", (event) => {
    fail("not-loaded");
    throw event.detail;
  });

  // The newest features that the page needs: popovers in Safari and Firefox, and subgrids in Chrome.
  if (HTMLElement.prototype.showPopover && CSS.supports("grid-template-columns", "subgrid")) {
    const coming = "saved" in page.dataset ? fromThisFile() : fromServer();
    coming.then(start, () => loaded.then(() => fail("not-loaded")));
  } else loaded.then(() => fail("too-old"));
}
