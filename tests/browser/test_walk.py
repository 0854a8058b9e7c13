"""Seeded random walks over the page's real controls.

WALK_SEEDS=100-199 takes other walks, and WALK_MOVES=60 longer ones. WALK_RUSH=300 holds each request for that many
milliseconds, and does not wait for it.
"""

import os

import pytest

from tests.browser.test_layout import LINKS, SCENES

pytest.register_assert_rewrite("tests.browser.walk.walker")
from tests.browser.walk.links import keys_of  # noqa: E402
from tests.browser.walk.walker import Walker  # noqa: E402

FIRST, _, LAST = os.environ.get("WALK_SEEDS", "0-9").partition("-")
MOVES = int(os.environ.get("WALK_MOVES", "12"))
RUSH_MS = os.environ.get("WALK_RUSH")
PHONE = {"size": (390, 664), "has_touch": True, "is_mobile": True}
WITHOUT_SUMS = {"race", "accuracy", "ink", "learn"}
NEWER_KINDS = (
    "input=4x20x20&layers=conv4-k3-p1-tie1~2_pool-d2_groupnorm-g2_instancenorm-learnt_layernorm-map_prelu-channel"
    "_wholepool-to3_shuffle_upsample-to7x5"
)
# Random presses seldom get as far as these. A scene passes over the keys that are not its own.
SETTINGS = [
    "",
    "&slow=1",
    f"&pad=1&pad_mode=reflect&flip=1&activation=relu&act=tanh&batch=1&hop=1&keep=average&tpad=1&{NEWER_KINDS}",
    f"&stride=2x1&dilation=2&pad=same&b=2~1_-2&descents=2&window=3&hop=2&border=1&order=offset&topic=field&{NEWER_KINDS}",
]


def start_of(seed):
    """Any ten seeds in a row open every view, and forty open each on both screens in both languages."""
    lap, place = divmod(seed, len(SCENES))
    view, scenes = [*SCENES.items()][place]
    screen, lang = (lap + place) % 2, ["en", "ja"][(lap + place) // 2 % 2]
    settings = SETTINGS[(lap + lap // 5 + place) % len(SETTINGS)]
    return f"v=2&view={view}&scene={scenes[(lap + lap // 4) % len(scenes)]}&lang={lang}{settings}", bool(screen)


def delay(page, milliseconds):
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", conditions)


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_a_random_walk_breaks_nothing(visit, seed):
    link, is_phone = start_of(seed)
    walker = Walker(visit(link, **(PHONE if is_phone else {})), seed, is_phone)
    try:
        walker.check_result()
        if RUSH_MS:
            delay(walker.page, int(RUSH_MS))
        (walker.rush if RUSH_MS else walker.walk)(MOVES)
    except Exception as fault:
        start = f"WALK_SEEDS={seed}, on a {'phone' if is_phone else 'laptop'}, from #{link}"
        fault.add_note("\n  ".join([start, *walker.moves, f"ended at {walker.page.url}"]))
        raise


def test_the_lesson_editor_and_a_class_s_bar_share_a_phone(visit):
    walker = Walker(visit(**PHONE), 0, is_phone=True)
    for move in (walker.write_lesson, walker.join):
        move()
        walker.rest()
    bar, editor = (walker.page.locator(part).bounding_box() for part in ("#seat", "#authoring"))
    assert (editor["x"], editor["y"]) == (0, pytest.approx(bar["y"] + bar["height"], abs=1))


def test_the_oracles_agree_with_every_scene_and_notice_a_wrong_result(visit):
    walker = Walker(visit(), 0, is_phone=False)
    links = [link for link in LINKS if keys_of(link)["scene"] not in WITHOUT_SUMS]
    for place, link in enumerate(links):
        walker.app.open(f"{link}{SETTINGS[2 + place % 2]}&slow=1&phase=9&step=999")
        assert walker.check_result(), link
        walker.page.get_by_test_id("result").filter(visible=True).evaluate("result => result.textContent = 12345")
        with pytest.raises(AssertionError):
            walker.check_result()
