// Loads the modules, or says why it cannot. Browsers that are too old for them must still be able to read this.
{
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

  const addScript = (type, textContent) =>
    document.head.appendChild(Object.assign(document.createElement("script"), { type, nonce, textContent }));

  const start = ([importMap]) => {
    const hasStyles = getComputedStyle(page).getPropertyValue("--ink");
    if (!hasStyles) return fail("not-loaded");
    addScript("importmap", importMap);
    const announce = 'dispatchEvent(new CustomEvent("failed", { detail }))';
    addScript("module", `import("js/main.js").catch((detail) => ${announce})`);
  };

  addEventListener("failed", (event) => {
    fail("not-loaded");
    throw event.detail;
  });

  // The newest features that the page needs: popovers in Safari and Firefox, and subgrids in Chrome.
  if (HTMLElement.prototype.showPopover && CSS.supports("grid-template-columns", "subgrid")) {
    // The modules will find the catalogue in the browser's cache.
    Promise.all([fetchText("modules.json"), fetchText(`i18n/${page.lang}.json`), loaded]).then(start, () =>
      loaded.then(() => fail("not-loaded")),
    );
  } else loaded.then(() => fail("too-old"));
}
