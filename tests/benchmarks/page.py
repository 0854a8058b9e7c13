"""The page in Chromium: opening, stepping, changing a setting, drawing, and memory over a long run."""

import numpy as np

from tests.model_files import varied
from tests.page import Tanoji, photo
from tests.serving import chromium, serving

from .timing import FRESH, heading, row

THREE_FILTERS = "v=2&w=3x1x3x3~{}"
STACK = "conv6-k3-relu_pool_conv12-k3-relu_pool"
# Steps back and forth, one key press to a frame. Gives the mean time between frames.
STEPS = """async count => {
  const frame = () => new Promise(requestAnimationFrame);
  const last = Number(document.querySelector("[type=range]").max), start = await frame();
  for (let n = 0; n < count; n++) {
    const key = Math.floor(n / (last - 1)) % 2 ? "PageUp" : "PageDown";
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    if (count < 1000 || n % 50 === 0) await frame();
  }
  return (await frame() - start) / count;
}"""
# Notes how long the page stays busy after each press or pen move, up to the start of the next frame.
WATCH = """() => {
  const main = document.querySelector("main");
  let start;
  window.waits = [];
  for (const name of ["click", "pointermove"]) addEventListener(name, () => (start = performance.now()), true);
  new MutationObserver(() => {
    if (main.ariaBusy === "false") requestAnimationFrame(() => waits.push(performance.now() - start));
  }).observe(main, { attributeFilter: ["aria-busy"] });
}"""
OPENED = """new MutationObserver(() => {
  if (document.querySelector("main").ariaBusy === "false") window.opened ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] })"""

COST_OF_OPENING = """() => {
  const sizes = performance.getEntries().map((entry) => entry.transferSize).filter(Boolean);
  return [opened, sizes.length, sizes.reduce((sum, size) => sum + size) / 1000];
}"""
DELAYED = {"offline": False, "latency": 40, "downloadThroughput": -1, "uploadThroughput": -1}


def metrics(app):
    session = app.page.context.new_cdp_session(app.page)
    session.send("Performance.enable")

    def read(name):
        return next(each["value"] for each in session.send("Performance.getMetrics")["metrics"] if each["name"] == name)

    return session, read


def stepping(app):
    _, read = metrics(app.press("Home"))
    before, gap = read("TaskDuration"), app.page.evaluate(STEPS, 120)
    return 1000 * (read("TaskDuration") - before) / 120, float(gap)


def waits(app, act):
    app.page.evaluate(WATCH)
    act()
    return float(np.median(app.settle().page.evaluate("waits")))


def changing(app, setting):
    return waits(app, lambda: app.click(*[f"Increase {setting}"] * 5, *[f"Decrease {setting}"] * 5))


def drawing(app):
    box = app.page.locator(".pad").bounding_box()

    def draw():
        app.page.mouse.move(box["x"] + 30, box["y"] + 30)
        app.page.mouse.down()
        for step in range(20):
            app.page.mouse.move(box["x"] + 30 + 4 * step, box["y"] + 30 + step * step / 5)
            app.settle()

    return waits(app, draw)


def with_own_model(app):
    app.page.locator("#model-file").set_input_files({"name": "own.onnx", "mimeType": "", "buffer": varied().file()})
    app.page.get_by_test_id("model-name").wait_for()
    return app.settle()


def memory(app):
    session, read = metrics(app.press("Home"))
    for steps in (1000, 10_000):
        app.page.evaluate(STEPS, steps)
        session.send("HeapProfiler.collectGarbage")
        row(f"{steps:,} more steps", f"{read('JSHeapUsedSize') / 2**20:.2f}", round(read("Nodes")))


def opening(browser, url):
    """A first visit and a second one, in a browser that has kept the files. Each is the median of five."""
    visits = {"first": [], "second": []}
    for _ in range(5):
        with browser.new_page(viewport={"width": 1280, "height": 720}, locale="en-US") as page:
            page.add_init_script(OPENED)
            session = page.context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", DELAYED)
            for figures in visits.values():
                figures.append(Tanoji(page, url).open("").page.evaluate(COST_OF_OPENING))
                page.goto("about:blank")
    heading(f"Visit at {DELAYED['latency']} ms of delay", "Opens, ms", "Requests", "kB")
    for name, figures in visits.items():
        row(name, *(round(median) for median in np.median(figures, axis=0)))


def report(random):
    with serving() as server, chromium(["chromium"]) as browser:
        opening(browser, server.url)

        def visit(link):
            for context in browser.contexts:
                context.close()
            page = browser.new_page(viewport={"width": 1280, "height": 720}, locale="en-US", extra_http_headers=FRESH)
            page.add_init_script(OPENED)
            return Tanoji(page, server.url).open(link)

        filters = THREE_FILTERS.format("_".join(map(str, random.integers(-3, 4, 27))))
        at = {side: visit(filters).upload(photo()).click(str(side)).link.replace("&view=conv", "") for side in (28, 64)}
        scenes = [(f"conv, {side}×{side}", at[side], "Stride") for side in at]
        scenes += [(f"col2im, {side}×{side}", f"view=im2col&scene=col2im&{at[side]}", "Stride") for side in at]
        scenes += [
            ("conv, opening scene", "", "Size"),
            ("im2col, 64×64", f"view=im2col&{at[64]}", None),
            ("affine, sparse", "view=affine&scene=sparse", "Size"),
            ("transposed", "view=transposed&scene=checker", "Stride"),
            ("backprop, 28×28", f"view=backprop&scene=picture&{at[28]}", None),
            ("pooling, 28×28", f"view=pooling&scene=picture&{at[28]}", "Size"),
            ("stack", "view=stack", None),
            ("shift", "view=shift", None),
            ("network", "view=network", None),
            ("train", "view=train", "Filters"),
        ]
        heading("Page", "Opens, ms", "Work a step, ms", "Between frames, ms", "Change redrawn, ms")
        for name, link, setting in scenes:
            app = visit(link)
            opened = float(app.page.evaluate("opened"))
            row(name, opened, *stepping(app), changing(app, setting) if setting else "")
        row("stack, an edit", "", "", "", changing(visit(f"view=stack&layers={STACK}").click("Edit"), "Filters"))
        row("pen to prediction", "", "", "", drawing(visit("view=network")))
        row("pen to prediction, own model", "", "", "", drawing(with_own_model(visit("view=network"))))

        heading("Convolution at 28×28", "Script heap, MB", "Nodes")
        memory(visit(at[28]))
