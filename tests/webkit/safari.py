"""WebKit, the engine of Safari and of every browser on an iPhone, from Debian's packages."""

import base64
import contextlib
import io
import os
import subprocess
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.page import TWO_FRAMES

PATIENCE_S = 60
# WebDriver has no console, so the page keeps its own list.
LISTEN = """() => {
  if (window.faults) return;
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(`${event.violatedDirective} ${event.blockedURI}`));
}"""
# The browser would ask where to save it.
CATCH_DOWNLOAD = """() => {
  URL.createObjectURL = (file) => { window.download = file; return "about:blank"; };
  HTMLAnchorElement.prototype.click = () => {};
}"""
READ_DOWNLOAD = """() => new Promise((done) => {
  const reader = Object.assign(new FileReader(), { onload: () => done(reader.result) });
  reader.readAsDataURL(download);
})"""


@contextlib.contextmanager
def virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()


@contextlib.contextmanager
def webkit(home):
    """The browser keeps its caches and settings in `home`."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    settings = Path(home, ".config/gtk-3.0/settings.ini")
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")  # which pages see as reduced motion
    with virtual_screen() as display:
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display}
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(env=env)) as driver:
            driver.set_script_timeout(PATIENCE_S)
            yield driver


class Safari:
    """Tanoji's page in WebKit. Every action waits until the page has settled."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def evaluate(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def wait_for(self, function):
        return WebDriverWait(self.driver, PATIENCE_S, 0.02).until(lambda _: self.evaluate(function))

    def settle(self):
        self.evaluate(f"() => {TWO_FRAMES}")
        self.wait_for("() => document.querySelector('main[aria-busy=false]')")
        self.evaluate(f"() => {TWO_FRAMES}")
        return self

    def resize(self, width, height):
        """Sizes the page itself, which is never narrower than 447 px."""
        window, inner = self.driver.get_window_size(), self.evaluate("() => [innerWidth, innerHeight]")
        self.driver.set_window_size(window["width"] + width - inner[0], window["height"] + height - inner[1])
        self.wait_for(f"() => innerWidth === {width} && innerHeight === {height}")
        return self

    def open(self, link):
        self.driver.get(f"{self.url}#{link}")
        self.evaluate(LISTEN)
        return self.settle()

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
        return self.settle()

    def click(self, *names):
        for name in names:
            named = f"//button[normalize-space()='{name}' or @aria-label='{name}']"
            next(button for button in self.driver.find_elements("xpath", named) if button.is_displayed()).click()
            self.settle()
        return self

    def click_corner(self):
        """Outside everything, where the pointer lights nothing."""
        actions = webdriver.ActionChains(self.driver)
        actions.w3c_actions.pointer_action.move_to_location(1, 1).click()
        actions.perform()
        return self.settle()

    def text(self, hook):
        hooked = self.driver.find_elements("css selector", f"[data-testid={hook}]")
        return next(each.text for each in hooked if each.is_displayed())

    def screenshot(self):
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")

    def faults(self):
        """Script errors, breaches of the policy and alerts since the last call."""
        return self.evaluate("() => [...faults.splice(0), document.querySelector('#alert').innerText].filter(Boolean)")

    def save(self, name):
        """Presses a button of Share, and gives the picture that it would download."""
        self.evaluate(CATCH_DOWNLOAD)
        if self.evaluate("() => !document.querySelector('[data-testid=share]')?.offsetWidth"):
            self.click("Menu")
        self.click("Share", name).click_corner()
        return Image.open(io.BytesIO(base64.b64decode(self.evaluate(READ_DOWNLOAD).partition(",")[2])))
