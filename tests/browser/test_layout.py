import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.page import photo
from tests.serving import ROOT

SCENES = {
    "conv": ["sweep"],
    "affine": ["product", "shapes", "flatten", "classifier", "sparse"],
    "shift": ["move", "accuracy"],
    "pooling": ["example", "backward", "picture", "picture-backward"],
    "im2col": ["build", "product", "col2im", "race"],
    "transposed": ["stamps", "product", "roundtrip", "checker"],
    "stack": ["layers"],
    "network": ["layers", "ink"],
    "backprop": ["example", "picture", "edge", "affine"],
    "train": ["learn"],
}
LINKS = [f"v=2&view={view}&scene={scene}" for view, scenes in SCENES.items() for scene in scenes]
SCREENS = {
    "laptop": ((1280, 720), ""),
    "laptop with code": ((1280, 720), "&code=1&lang=ja"),
    "projector": ((1024, 768), "&present=1&lang=ja"),
    "wide projector": ((1280, 720), "&present=1"),
    "phone": ((390, 664), ""),
    "small phone": ((360, 640), "&lang=ja"),
}
LONG_DECIMALS = "w=1x1x2x2~-123456.789_0.000123_999999.5_-0.3333&b=1~-1000000&activation=leaky_relu"
EXTREMES = {
    "one pixel": "numbers=1x1x1~7&w=1x1x1x1~2",
    "long numbers": LONG_DECIMALS,
    "11 by 11": "pad=10&dilation=2&w=2x1x11x11~" + "_".join(["1", "-1"] * 121),
    "32 filters": "filter=20&w=32x1x1x1~" + "_".join(map(str, range(-16, 16))),
}


def faults_of(app, links):
    """At the first and last step of each link."""
    found = {}
    for link in links:
        faults = app.open(link).layout_faults() + app.press("End").layout_faults() + [app.alert] * bool(app.alert)
        found |= {link[:60]: faults} if faults else {}
    return found


def test_every_view_is_listed():
    assert set(SCENES) == {file.parent.name for file in ROOT.glob("static/js/views/*/index.js")}


@pytest.mark.parametrize("screen", SCREENS)
def test_every_scene_fits_and_is_legible(visit, screen):
    size, keys = SCREENS[screen]
    assert faults_of(visit(size=size), [link + keys for link in LINKS]) == {}


@pytest.mark.parametrize("extreme", [*EXTREMES, "64 by 64 in colour"])
def test_every_scene_of_the_shared_layer_fits_at_its_extremes(visit, extreme):
    app = visit(size=(1024, 768))
    keys = EXTREMES.get(extreme) or app.upload(photo()).click("64", "Colour").link.partition("view=conv&")[2]
    shared = [
        link
        for link in LINKS
        if any(name in link for name in ("conv", "im2col", "sparse", "move", "picture", "roundtrip"))
    ]
    assert faults_of(app, [f"{link}&{keys}" for link in shared]) == {}


def test_pooling_fits_at_its_extremes(visit):
    extremes = [
        "px=32x2x2~" + "_".join(map(str, range(128))),
        "px=1x2x2~-123456.789_0.000123_999999.5_-0.3333&keep=average&grad=1x1x1~-999999.5",
        "window=11&border=10&hop=1&keep=average",
        "px=1x1x1~7",
    ]
    links = [f"v=2&view=pooling&scene={scene}&{keys}" for keys in extremes for scene in ("example", "backward")]
    assert faults_of(visit(size=(1024, 768)), links) == {}


@pytest.mark.parametrize("size", [(1280, 720), (390, 664)])
def test_no_scene_or_menu_has_an_axe_violation(visit, size):
    app, found = visit(size=size, bypass_csp=True), {}  # axe brings styles of its own

    def check(name):
        found[name] = [violation["id"] for violation in Axe().run(app.page).response["violations"]]

    for link in LINKS:
        app.open(f"{link}&code=1")
        check(link)
    for opener in ("More", "Examples", "Edges", "Lessons", "Share"):
        app.open("view=conv")
        if not app.button(opener).count():
            app.click("Menu" if opener == "Share" else "Settings")
        app.click(opener)
        check(opener)
        app.press("Escape")
    assert {name: violations for name, violations in found.items() if violations} == {}
