import gzip
import io
from html.parser import HTMLParser

from app.web import ROOT
from app.web.assets import Release
from app.web.saved import saved_page

MARKUP = '"></title></script><!--<script src=x>'


class Elements(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def test_users_text_adds_no_element_and_nothing_is_fetched():
    release = Release(ROOT)
    plain, marked = (
        Elements(saved_page({"link": text, "title": text, "replies": {"key": text}}, release)).found
        for text in ("#view=conv", MARKUP)
    )
    assert [tag for tag, _ in marked] == [tag for tag, _ in plain]
    assert marked[0][1]["data-saved"] == MARKUP
    assert {own[name][:5] for _, own in marked for name in ("src", "href") if name in own} == {"data:"}
    (policy,) = (own["content"] for _, own in marked if own.get("http-equiv") == "Content-Security-Policy")
    assert policy.startswith("default-src 'none'")
    assert "'self'" not in policy


def test_the_route_never_answers_with_a_page_that_a_browser_would_run(client):
    form = {"recording": (io.BytesIO(gzip.compress(b"{}")), "recording"), "link": "#view=conv"}
    reply = client.post("/api/saved-page", data=form)
    assert (reply.status_code, reply.mimetype) == (200, "text/plain")
    assert client.post("/api/saved-page").json["error"]["code"] == "no_file"
