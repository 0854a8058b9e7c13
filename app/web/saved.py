"""The page as one file: its code, styles and words, and a recording of the replies that it will need."""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from flask import Response, request
from jinja2 import DictLoader, Environment, Template

from .. import limits
from ..refusal import Refusal
from .assets import FONT, LANGUAGES, Release

POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; font-src data:; "
    "img-src data: blob:; base-uri 'none'; form-action 'none'"
)
DATA_FILES = ("samples.json", "examples.json", *(f"i18n/{lang}.json" for lang in LANGUAGES))
FONT_ADDRESS = re.compile(rf'\.\./{FONT}[^"]*')


def packed(text: str) -> bytes:
    return gzip.compress(text.encode(), mtime=0)


def base64_text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def with_font(styles: str, release: Release) -> str:
    font = release.assets[FONT]
    return FONT_ADDRESS.sub(f"data:{font.mimetype};base64,{base64_text(font.data)}", styles)


@lru_cache(maxsize=1)
def common_to_all(release: Release) -> tuple[Template, dict[str, bytes]]:
    """The template, and the parts that every saved file has."""
    assets = release.assets
    parts = {
        "modules": assets["modules.json"].gzipped,
        "styles": packed(with_font(assets["css/page.css"].data.decode(), release)),
        "files": packed(json.dumps({path: assets[path].data.decode() for path in DATA_FILES}, ensure_ascii=False)),
    }
    return Environment(loader=DictLoader(release.templates), autoescape=True).get_template("saved.html"), parts


def page_around(recording: bytes, link: str, title: str, release: Release) -> str:
    """The recording is gzipped JSON. It goes in as base64, so no text of the user's can end its element."""
    template, parts = common_to_all(release)
    nonce = hashlib.sha256(recording).hexdigest()[:32]
    return template.render(
        parts={name: base64_text(data) for name, data in {**parts, "recording": recording}.items()},
        link=link,
        title=title or "Tanoji",
        policy=POLICY.format(nonce=nonce),
        nonce=nonce,
        icon=release.assets["logo.svg"].data.decode(),
        limits=limits.by_name(),
        release=release.name,
        lang=LANGUAGES[0],
    )


def saved_page(recording: Mapping[str, Any], release: Release) -> str:
    """`recording` is what `record` in static/js/take-home/recording.js gives. No server need be running."""
    text = json.dumps(recording, separators=(",", ":"))
    return page_around(packed(text), recording["link"], recording.get("title") or "", release)


def respond(release: Release) -> Response:
    """The page has packed its recording already, and the server never opens it."""
    request.max_content_length = request.max_form_memory_size = limits.JSON_BYTES
    file = request.files.get("recording")
    if file is None:
        raise Refusal("no_file", "Send a gzipped recording as the multipart field `recording`.", 400)
    page = page_around(file.read(), request.form.get("link", ""), request.form.get("title", ""), release)
    return Response(page, mimetype="text/plain")
