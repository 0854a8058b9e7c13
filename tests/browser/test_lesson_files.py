"""A lecturer's own lesson, opened from its file."""

import json
from pathlib import Path

LESSON = (Path(__file__).parent / "lessons-v1" / "every-key.json").read_bytes()


def test_a_file_starts_at_once_survives_a_reload_and_shares_its_scene(visit):
    app = visit().upload(LESSON, "week.json")
    assert app.caption == "The last is 43: up or down."
    assert app.press("PageDown", "PageDown").reload().caption == "It is 25."
    elsewhere = visit(app.link)
    assert "does not have" in elsewhere.alert
    assert (elsewhere.result, "lesson=" in elsewhere.link) == (25, False)


def test_mathematics_in_a_caption_stays_as_typed(visit):
    app = visit().upload((Path(__file__).parent / "lessons-v1" / "least.json").read_bytes(), "week.json")
    assert app.caption == "2*3*4, x[-1], {nothing} and {y} stay, and 37 is filled."


def test_a_damaged_file_leaves_the_scene_as_it_was(visit):
    app = visit("view=affine").upload(LESSON.replace(b'"spot"', b'"spto"', 1), "week.json")
    assert "In stop 1, “spto” is not a known key" in app.alert
    assert app.view == "affine"


def test_long_choices_fit_a_projector(visit):
    texts = [f"It grows, because the padding adds {count} more windows to each side" for count in (1, 2, 3)]
    choices = [{"text": texts[0]}, *({"text": text, "wrong": "Count again."} for text in texts[1:])]
    stop = {"link": "v=2&view=conv", "ask": {"say": "What happens to the output?", "choices": choices}, "say": "Yes."}
    app = visit("present=1", (1024, 768)).upload(json.dumps({"title": "Long", "stops": [stop]}).encode(), "long.json")
    boxes = [app.button(text).bounding_box() for text in texts]
    assert all(box["x"] + box["width"] <= 1024 and box["y"] + box["height"] <= 768 for box in boxes)
    assert app.layout_faults() == []
