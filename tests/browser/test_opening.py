"""What the page asks for as it opens, and what it says when it cannot open."""

import pytest


def shown_failure(app):
    app.page.reload()
    return app.settle().page.locator("#failure").inner_text()


def test_the_first_view_needs_few_requests_and_a_second_visit_no_file(visit):
    asked = """() => performance.getEntriesByType("resource")
      .filter(({ transferSize, name }) => transferSize && !name.endsWith("logo.svg"))
      .map(({ name }) => new URL(name).pathname).sort()"""
    app = visit()
    files = ["css/page.css", "fonts/inter.woff2", "i18n/en.json", "modules.json"]
    assert app.page.evaluate(asked) == ["/api/conv", *(f"/static/{file}" for file in files)]
    app.page.goto("about:blank")
    assert app.open("").page.evaluate(asked) == ["/api/conv"]


@pytest.mark.parametrize("file", ["modules.json", "page.css", "en.json"])
def test_a_file_that_does_not_come_is_reported_and_retried(visit, file):
    app = visit("view=pooling")
    with app.offline(f"**/{file}*"):
        assert "Tanoji did not load" in shown_failure(app)
    with app.page.expect_navigation():
        app.button("Retry").click()
    assert app.settle().view == "pooling"
    assert app.page.locator("#failure").is_hidden()


def test_a_script_that_breaks_is_reported(server, browser):
    with browser.new_page() as page:
        page.route("**/modules.json*", lambda route: route.fulfill(json={"imports": {}}))
        page.goto(server.url)
        page.get_by_text("Tanoji did not load").wait_for()
        assert page.get_by_role("button", name="Retry").is_visible()


def test_an_old_browser_is_told_what_it_needs(visit):
    app = visit()
    app.page.add_init_script("if (!sessionStorage.updated) delete HTMLElement.prototype.showPopover")
    failure = shown_failure(app)
    assert "Safari 17" in failure
    assert "did not load" not in failure
    app.page.evaluate("sessionStorage.updated = true")
    with app.page.expect_navigation():
        app.button("Retry").click()
    assert app.settle().step > 0


def test_an_open_page_takes_no_answer_from_a_newer_server(visit):
    def upgraded(route):
        reply = route.fetch()
        route.fulfill(response=reply, headers=reply.headers | {"tanoji-release": "newer"})

    app = visit("view=conv&step=1")
    before = app.numbers("input")
    app.page.route("**/api/**", upgraded)
    assert "Tanoji has been updated" in app.click("Increase Pad").alert
    assert app.numbers("input") == before
    app.page.unroute("**/api/**")
    assert "pad=1" in app.link
    with app.page.expect_navigation():
        app.button("Reload").click()
    assert app.settle().alert == ""
    assert "pad=1" in app.link


@pytest.mark.parametrize(("size", "most"), [((1280, 720), 34), ((390, 664), 16)])
def test_the_first_screen_stays_simple(visit, size, most):
    """A new control there must take the place of another."""
    assert visit("", size).page.locator("button, a, input, select").filter(visible=True).count() <= most


def test_a_short_phone_opens_with_the_output_s_numbers(visit):
    assert "18" in visit("", (375, 600)).page.locator("[data-part=output] .numbers").inner_text()
