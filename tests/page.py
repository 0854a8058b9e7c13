"""Tanoji's page, as tests and benchmarks use it."""

import base64
import contextlib
import io
from pathlib import Path

from PIL import Image, ImageDraw

LAYOUT_FAULTS = Path(__file__).with_name("layout-faults.js").read_text("utf-8")
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
LINK_MS = 450  # the address catches up within half a second
STROKES = {7: [(70, 90), (230, 90), (140, 330)], 1: [(155, 70), (145, 330)]}


def photo(digit=7, size=(300, 400), kind="PNG"):
    """A digit in blue pen on cream paper."""
    image = Image.new("RGB", (300, 400), (240, 235, 220))
    ImageDraw.Draw(image).line(STROKES[digit], (20, 30, 110), 18, "curve")
    image.resize(size).save(file := io.BytesIO(), kind)
    return file.getvalue()


def number(text):
    above, _, below = text.replace("−", "-").strip("≈\u00a0 ").partition("/")
    return float(above) / float(below or 1)


class Tanoji:
    """Every action waits until the page has settled."""

    def __init__(self, page, url):
        self.page, self.url = page, url

    def settle(self):
        self.page.evaluate(TWO_FRAMES)
        self.page.wait_for_selector("main[aria-busy=false]")
        self.page.evaluate(TWO_FRAMES)
        return self

    def open(self, link):
        self.page.goto(f"{self.url}#{link}")
        return self.settle()

    def paste_link(self, link):
        """Over the present one. `open` can take the page's own rewriting of its address for the arrival."""
        self.page.evaluate("link => location.assign(`#${link}`)", link)
        return self.settle()

    def reload(self):
        self.page.wait_for_timeout(LINK_MS)
        self.page.reload()
        return self.settle()

    def back(self):
        self.page.wait_for_timeout(LINK_MS)
        self.page.go_back()
        return self.settle()

    def switch_to(self, view):
        tab = self.page.get_by_role("link", name=view, exact=True)
        if not tab.is_visible():
            self.page.locator("nav .opens-list").click()
            tab = self.page.locator("nav .item").filter(has=self.page.get_by_text(view, exact=True))
        tab.click()
        return self.settle()

    @contextlib.contextmanager
    def delaying(self, pattern="**/api/**"):
        """Requests get no answer until the block ends. Inside it, use `page`, because nothing settles."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))
        yield
        self.page.evaluate(TWO_FRAMES)
        while held:
            held.pop().continue_()
        self.page.unroute(pattern)
        self.settle()

    @contextlib.contextmanager
    def offline(self, pattern="**/api/**"):
        self.page.route(pattern, lambda route: route.abort())
        yield
        self.page.unroute(pattern)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name).filter(visible=True).first

    def click(self, *names):
        for name in names:
            self.button(name).click()
            self.settle()
        return self

    def upload(self, data, name="digit.png"):
        self.page.locator("#file").set_input_files({"name": name, "mimeType": "image/png", "buffer": data})
        return self.settle()

    def grid(self, part, nth=0):
        return self.page.locator(f"[data-part={part}] .grid").nth(nth)

    def point(self, part, row, column, nth=0):
        """The middle of a cell, on the screen."""
        grid = self.grid(part, nth)
        grid.scroll_into_view_if_needed()
        box = grid.bounding_box()
        rows, columns = grid.evaluate(
            "grid => ['--rows', '--columns'].map(name => +getComputedStyle(grid).getPropertyValue(name))"
        )
        return box["x"] + box["width"] * (column + 0.5) / columns, box["y"] + box["height"] * (row + 0.5) / rows

    def pick(self, part, row, column, nth=0):
        self.page.mouse.click(*self.point(part, row, column, nth))
        return self.settle()

    def type_into(self, part, row, column, text, nth=0):
        self.pick(part, row, column, nth)
        if not self.page.locator(".editor").count():
            self.pick(part, row, column, nth)
        self.page.locator(".editor").fill(text)
        return self.press("Enter")

    def paste(self, text="", file=None, event="paste"):
        """The event may also be a "drop"."""
        self.page.evaluate(
            """([text, file, name]) => {
                const data = new DataTransfer();
                data.setData("text", text);
                if (file) data.items.add(new File([Uint8Array.from(atob(file), c => c.charCodeAt(0))], "digit"));
                const options = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
                document.activeElement.dispatchEvent(new (name === "drop" ? DragEvent : ClipboardEvent)(name, options));
            }""",
            [text, file and base64.b64encode(file).decode(), event],
        )
        return self.settle()

    def drag(self, *points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point, steps=4)
        self.page.mouse.up()
        return self.settle()

    def text(self, hook):
        return self.page.get_by_test_id(hook).filter(visible=True).first.inner_text()

    def numbers(self, part, nth=0):
        """Those that a grid shows."""
        return [number(text) for text in self.grid(part, nth).locator(".numbers > :not(.later)").all_inner_texts()]

    @property
    def step(self):
        return int(self.text("step"))

    @property
    def result(self):
        return number(self.text("result"))

    @property
    def caption(self):
        return self.text("caption").replace("\u00a0", " ")

    @property
    def alert(self):
        return self.page.get_by_role("alert").inner_text()

    @property
    def notice(self):
        return "".join(self.page.locator("#notice p").all_inner_texts())

    @property
    def view(self):
        return self.page.get_attribute("main", "data-view")

    @property
    def link(self):
        self.page.wait_for_timeout(LINK_MS)
        return self.page.url.partition("#")[2]

    def layout_faults(self):
        return self.page.evaluate(LAYOUT_FAULTS)
