// Runs in the page. Lists whatever scrolls that should not, is too small to read, or lies on other text.
(() => {
  const root = document.documentElement;
  const unit = root.classList.contains("present") ? 18 * Math.min(innerWidth / 1024, innerHeight / 720) : 14;
  const faults = [];
  for (const box of [root, ...document.querySelectorAll("#space, #brief, #panel, #caption")]) {
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight)
      faults.push(`${box.id || "page"} scrolls`);
  }

  const placed = [];
  const texts = document.createNodeIterator(document.querySelector("#desk"), NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const holder = text.parentElement;
    if (!text.data.trim() || !holder.checkVisibility({ visibilityProperty: true })) continue;
    const isOperand = holder.closest("#panel") && !holder.closest("[data-label]") && /^[−≈\s\d./]+$/.test(text.data);
    const floor = isOperand ? (unit === 14 ? 16 : (unit * 4) / 3) : unit;
    if (Number.parseFloat(getComputedStyle(holder).fontSize) < floor - 0.1) faults.push(`small: ${text.data}`);
    if (holder.closest(".listing")) continue;
    const range = new Range();
    range.selectNode(text);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const middle = (top + bottom) / 2;
      const rows = holder.closest("[role=rowgroup]")?.getBoundingClientRect();
      if (rows && (top < rows.top || bottom > rows.bottom)) continue; // scrolled out of its table
      const under = placed.find(
        (other) => other.left < right - 2 && other.right > left + 2 && other.top < middle && other.bottom > middle,
      );
      if (under) faults.push(`overlap: ${under.text} and ${text.data}`);
      placed.push({ left, right, top, bottom, text: text.data });
    }
  }
  return faults;
})();
