import json

from playwright.sync_api import expect


def field(app, name):
    return app.page.get_by_role("textbox", name=name, exact=True)


def drawn(app):
    return set(app.page.locator("#space [data-part]").evaluate_all("parts => parts.map((part) => part.dataset.part)"))


def saved(app):
    app.click("Save")
    with app.page.expect_download() as download:
        app.click("Lesson file (JSON)")
    return json.loads(download.value.path().read_text("utf-8"))


def test_a_lesson_is_written_kept_previewed_and_saved(visit):
    app = visit("view=conv&step=2").click("Lessons", "Write a lesson", "Add this scene")
    app.page.keyboard.type("p c q <b> gives ")
    app.press("PageDown", "Enter").click("Insert a number", "This output")
    assert (app.caption, app.step) == ("p c q <b> gives 18", 2)

    app.page.get_by_test_id("choose-show").click()
    app.settle().press("ArrowRight", "Enter")
    (output := app.page.locator("[data-covers=output]")).click()
    app.press("Control+z")
    expect(output).to_have_attribute("aria-pressed", "false")
    app.press("Control+Shift+z").click("Done")
    assert drawn(app) == {"input", "output"}

    app.click("Next", "Use this scene").switch_to("Pooling").click("Add this scene")
    app.page.keyboard.type("It keeps {largest}, not {lagrest}.")
    assert "{lagrest}" in app.settle().page.locator(".doubt").first.inner_text()
    app.click("Add a question")
    app.page.keyboard.type("Which is kept?")
    for name, text in {"Choice 1": "{largest}", "Choice 2": "{sum}", "Why choice 2 is wrong": "That adds."}.items():
        field(app, name).fill(text)
    app.click("Move the stop earlier", "Delete the stop").press("Control+z").reload()
    expect(app.page.locator(".stops .words")).to_have_text(["It keeps 6, not {lagrest}.", "p c q <b> gives 10"])

    app.click("Preview", "From the start")
    assert app.caption == "Which is kept?"
    app.page.get_by_test_id("question").get_by_role("button", name="12").click()
    assert app.settle().caption == "Not quite. That adds. It keeps 6, not {lagrest}."
    app.press("ArrowRight").click("Back to the editor")
    assert (app.caption, app.step, drawn(app)) == ("p c q <b> gives 10", 3, {"input", "output"})
    assert app.layout_faults() == []
    file = saved(app)
    assert file["format"] == 1
    assert file["stops"][1] == {
        "link": "v=2&view=conv&step=3",
        "show": ["input", "output"],
        "say": "p c q <b> gives {y}",
    }


def test_a_copy_drops_only_the_translation_of_what_is_edited_and_another_tab_follows(visit):
    app = visit("view=conv", (1024, 768)).click("Lessons", "Write a lesson", "Drafts", "One window at a time")
    before = saved(app)
    other = type(app)(app.page.context.new_page(), app.url).open("view=conv").click("Lessons", "Write a lesson")
    field(other, "Caption").fill("Only {pixels} numbers.")
    app.page.locator("#caption", has_text="Only 64 numbers.").wait_for()
    before["stops"][0]["say"] = "Only {pixels} numbers."
    assert saved(app) == before
