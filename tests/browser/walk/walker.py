"""A user who presses anything, and the checks that follow each move."""

import random
import re
from itertools import islice
from pathlib import Path

import pytest

from tests.page import number, photo

from .answers import RESULTS
from .links import keys_of
from .stacks import stack_rows

PROBE = Path(__file__).with_name("probe.js").read_text("utf-8").rstrip().removesuffix(";")
SEEDED_RANDOM = "{ let n = 1; Math.random = () => (n = (n * 48271) % 2147483647) / 2147483647; }"
TYPED = ["0", "7", "-3", "2.5", "1/3", "-0.001", "255", "999999", "１２", "1e9", "abc"]
PASTED = ["1 2 3\n4 5 6\n7 8 9", "[[1, -1], [0.5, 2]]", "3,1,4,1,5,9,2,6", "[[[1,2],[3,4]],[[5,6],[7,8]]]", "1 2\n3"]
WRITTEN = ["The sum is {y}.", "*bold* <b>{", "{nothing}", "畳み込み", " "]
KEYS = ["ArrowRight", "ArrowRight", "ArrowLeft", "PageDown", "Home", "End", "Escape", "c", "q", "s", "p"]
UNDOING = r"Control\+[yz]|'(Undo|Redo|元に戻す|やり直す)'"
PLACE_KEYS = {"pick", "term"}  # Escape moves these, outside Undo
CLASS_LINKS = ["v=2&view=conv&step=3&slow=1", "v=2&view=pooling&scene=backward&quiz=1", "v=2&lesson=window&stop=3"]
SLOW_SCENES = r"view=(conv|pooling|backprop|affine(?!&scene=(classifier|sparse)))"


def whole_numbers_in(text):
    return [int(digits) for digits in re.findall(r"\d+", text.replace(",", ""))]


class Walker:
    def __init__(self, app, seed, is_phone):
        self.app, self.page, self.is_phone = app, app.page, is_phone
        self.chance = random.Random(seed)
        self.moves, self.faults = [], []
        self.is_rushing, self.before = False, ""
        self.page.add_init_script(SEEDED_RANDOM)
        self.page.evaluate(SEEDED_RANDOM)
        self.page.on("filechooser", lambda _: None)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("response", lambda reply: reply.status >= 500 and self.faults.append(f"500 from {reply.url}"))
        self.probe = self.page.evaluate_handle(PROBE)
        self.history_at_start = self.page.evaluate("navigation.currentEntry.index")

    def ask(self, name, argument=None):
        return self.probe.evaluate(f"(probe, argument) => probe.{name}(argument)", argument)

    # Moves

    def pause(self):
        """Between the parts of a move. Undo is to bring back the scene as it is now."""
        if not self.is_rushing:
            self.app.settle()
            self.note_scene()

    def note_scene(self):
        self.ask("newEdits")
        self.before = self.ask("scene")

    def tap(self, selector, times=1, named=None):
        dice = [self.chance.random() for _ in range(3)]
        spot = self.ask("aim", {"selector": selector, "named": named, "dice": dice})
        for again in range(times if spot else 0):
            if again:
                self.pause()
            self.moves.append(f"tap {spot['name']!r} at {spot['x']:.0f}, {spot['y']:.0f}")
            (self.page.touchscreen.tap if self.is_phone else self.page.mouse.click)(spot["x"], spot["y"])
        return spot

    def key(self, key):
        self.moves.append(f"press {key}")
        self.page.keyboard.press(key)

    def write(self, texts):
        self.moves.append(f"type {(text := self.chance.choice(texts))!r}")
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def type_in_cell(self):
        if self.tap(".grid[role=application]"):
            self.pause()
            self.key("F2")
            if self.page.locator(".editor").count():
                self.pause()
                self.write(TYPED)
                self.key("Enter")

    def type_in_field(self):
        if self.tap("input[type=text]"):
            self.write(TYPED)
            self.key("Enter")
        elif self.tap("textarea"):
            self.write(PASTED)

    def paste(self):
        self.moves.append(f"paste {(text := self.chance.choice(PASTED))!r}")
        self.app.paste(text)

    def upload(self):
        self.moves.append(f"upload a {(digit := self.chance.choice([1, 7]))}")
        self.app.upload(photo(digit))

    def back(self):
        if self.page.evaluate("navigation.currentEntry.index") > self.history_at_start:
            self.moves.append("Back")
            self.page.go_back()

    def from_header(self, name, menu="lessons"):
        if not self.tap("#header button", named=name) and self.tap("#header button", named=menu):
            self.pause()
            return self.tap("button", named=name)
        return None

    def join(self):
        """A tab that is holding a class is given no field for a code."""
        if self.from_header("seat.join") and self.app.settle().page.locator(".join-class").count():
            held = self.page.request.post(f"{self.app.url}api/class", data={}).json()
            steering = {"key": held["key"], "link": self.chance.choice(CLASS_LINKS)}
            assert self.page.request.put(f"{self.app.url}api/class/{held['code']}", data=steering).ok
            self.write([held["code"], held["code"].lower()])
            self.key("Enter")

    def write_lesson(self):
        if not self.ask("isWriting"):
            self.from_header("authoring.write")
        elif self.chance.random() < 0.8:
            self.tap("#authoring :is(button, input, summary)")
        elif self.tap("#authoring :is(textarea, input[type=text])"):
            self.write(WRITTEN)

    def choose_move(self):
        """In an open menu or dialog, the user mostly chooses something there."""
        if self.ask("cover"):
            moves = {
                lambda: self.tap("button"): 12,
                lambda: self.tap(".primary, .grid[role=application]"): 2,
                self.type_in_field: 2,
                lambda: self.key("Escape"): 3,
            }
        else:
            moves = {
                lambda: self.tap("#toolbar button"): 12,
                lambda: self.tap("#toolbar button", times=2): 2,
                lambda: self.tap("#desk :is(button, .grid[role=application], .layer), #digits button"): 5,
                lambda: self.tap("#footer :is(button, input)"): 3,
                lambda: self.tap("#header :is(button, a)"): 2,
                lambda: self.key(self.chance.choice(KEYS)): 4,
                lambda: self.key(self.chance.choice(["Control+z", "Control+y"])): 1,
                self.type_in_cell: 5,
                self.type_in_field: 1,
                self.paste: 1,
                self.upload: 0.5,
                self.back: 1,
                lambda: self.tap("#footer button", named="player.play"): 1,
                lambda: self.from_header("share", "menu"): 0.4,
                self.join: 0.3,
                self.write_lesson: 12 if self.ask("isWriting") else 0.4,
            }
        return self.chance.choices([*moves], moves.values())[0]

    def move(self):
        """Tries until something is within reach."""
        made = len(self.moves)
        while len(self.moves) == made:
            self.choose_move()()

    def rest(self):
        self.page.mouse.move(0, 0)
        self.app.settle()
        assert self.faults == []
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]

    def stop_playing(self):
        """How far it got depends on the clock, so the walk goes on from the start."""
        if not self.ask("isPlaying"):
            return
        while self.ask("isPlaying"):
            self.put_away()
            if not self.tap("#footer button", named="player.pause"):
                self.key("PageDown")
        self.rest()
        self.check_result()
        self.key("Home")
        self.rest()

    def put_away(self):
        """Closes what would take the next keys."""
        while True:
            self.page.evaluate("document.querySelector(':is(input, textarea, #authoring, #authoring *):focus')?.blur()")
            self.rest()
            if not self.ask("cover"):
                return
            self.key("Escape")
            self.rest()

    # Checks

    def check_result(self):
        """Says whether there was a result to check."""
        link, shown = self.ask("scene"), self.ask("shown")
        keys, printed = keys_of(link), re.search(r"−?[\d.]+(/\d+|e−?\d+)?$", shown["result"] or "")
        if "slow" in keys and not keys.keys() & {"phase", "pick"} and re.match(SLOW_SCENES, link):
            assert not printed, "slow motion gives the result away"
        if not printed:
            return False
        index = int(self.ask("stepInLesson") or shown["step"]) - 1
        if keys["view"] == "stack":
            return self.check_stack(keys, index, shown)
        oracle = RESULTS.get(keys["view"], {}).get(keys.get("scene"))
        if oracle:
            assert number(printed[0]) == pytest.approx(oracle(keys, index, shown), rel=1e-4, abs=6e-4)
        return bool(oracle)

    def check_stack(self, keys, index, shown):
        """The rows as far as the layers fit together, and the panel's size, count or field."""
        cells = [[*map(whole_numbers_in, row)] for row in shown["layers"] if re.search(r"\d", row[0])]
        printed = [(size, *count, field) for size, count, field in cells]
        rows = [*islice(stack_rows(keys), max(len(printed), index + 1))]  # a lesson may hide the table
        assert printed == rows[: len(printed)]
        shape, parameters, field = rows[index]
        answers = {"size": [shape, shape[-2:][:1]], "parameters": [[parameters]], "field": [field, field[:1]]}
        topics = [keys["topic"], "size"] if "topic" in keys else answers
        assert whole_numbers_in(shown["result"]) in [answer for topic in topics for answer in answers[topic]]
        return True

    def check_undo(self):
        self.put_away()
        after = self.ask("scene")
        # Leaving a field may make another edit. Undoing a preview goes to the stop that is being written.
        if self.ask("newEdits") or self.ask("isPreviewing"):
            return
        for key, link in (("Control+z", self.before), ("Control+y", after)):
            self.key(key)
            self.rest()
            assert keys_of(self.ask("scene"), PLACE_KEYS) == keys_of(link, PLACE_KEYS)

    def check_reload(self):
        self.put_away()
        self.page.wait_for_function("probe => probe.isAddressed()", arg=self.probe)
        link, shown, is_private = self.ask("link"), self.ask("shown"), self.ask("isPrivate")
        # A race is timed afresh, and no link holds the photo in which ink is found.
        is_lost = "scene=race" in link or ("scene=ink" in link and self.ask("hasPhoto"))
        is_lost |= self.ask("isWriting")  # nor whether the editor's stop had been put aside
        self.moves.append(f"reload #{link}")
        self.page.reload()
        self.rest()
        self.probe = self.page.evaluate_handle(PROBE)
        again = self.ask("shown")
        assert self.app.alert == ""
        assert self.ask("link") == link
        if not is_private and not is_lost:
            assert again == shown

    def walk(self, length):
        """Waits for the page after each move."""
        for _ in range(length):
            self.note_scene()
            self.move()
            self.rest()
            self.stop_playing()
            self.check_result()
            is_edit = self.ask("newEdits") == 1 and not re.search(UNDOING, self.moves[-1])
            luck = self.chance.random()
            if is_edit and luck < 0.5:
                self.check_undo()
            elif luck > 0.96:
                self.check_reload()
        self.check_reload()

    def rush(self, length):
        """Makes several moves at a time, whether or not the page has caught up."""
        self.is_rushing = True
        for _ in range(length // 5):
            for _ in range(5):
                self.move()
            self.rest()
            self.stop_playing()
            self.check_result()
        self.check_reload()
