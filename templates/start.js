// Loads the modules, or says why it cannot. Browsers that are too old for them must still be able to read this.
{
  const nonce = document.currentScript.nonce;

  const fail = (reason) => {
    document.getElementById(reason).hidden = false;
    document.getElementById("failure").hidden = false;
    document.getElementById("main").setAttribute("aria-busy", "false");
  };

  const addScript = (type, textContent) => {
    const script = Object.assign(document.createElement("script"), { type, nonce, textContent });
    document.head.appendChild(script);
  };

  const start = (importMap) => {
    addScript("importmap", importMap);
    const announce = 'dispatchEvent(new CustomEvent("failed", { detail }))';
    addScript("module", `import("js/main.js").catch((detail) => ${announce})`);
  };

  document.getElementById("retry").onclick = () => location.reload();
  addEventListener("failed", (event) => {
    fail("not-loaded");
    throw event.detail;
  });

  // The newest features that the page needs: popovers in Safari and Firefox, and subgrids in Chrome.
  const isNewEnough = HTMLElement.prototype.showPopover && CSS.supports("grid-template-columns", "subgrid");
  const hasStyles = getComputedStyle(document.documentElement).getPropertyValue("--ink");
  if (!isNewEnough) fail("too-old");
  else if (!hasStyles) fail("not-loaded");
  else {
    fetch(document.getElementById("modules").href)
      .then((reply) => (reply.ok ? reply.text() : Promise.reject()))
      .then(start, () => fail("not-loaded"));
  }
}
