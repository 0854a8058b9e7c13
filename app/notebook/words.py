"""What `show` says, in the language that it was asked for. The page never needs these, so its catalogues lack them."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

TEXTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
language = ContextVar("language", default="en")


def say(key: str, /, **facts: object) -> str:
    return TEXTS[key][language.get()].format(**facts)


@contextmanager
def speaking(lang: str | None) -> Iterator[None]:
    before = language.set(lang or language.get())
    try:
        yield
    finally:
        language.reset(before)
