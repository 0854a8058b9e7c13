"""The classes on this server, and who may steer them.

A code is worked out from its key. So the lecturer's page can open its class again on a server that has never heard
of it, and nobody else can.
"""

import hashlib
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from .. import limits
from ..refusal import Refusal
from .messages import Started
from .room import Room, require_room

ALPHABET = "34679ACDEFHJKMNPRTWXY"  # none can be taken for another from the back row
CODE_LENGTH = 6
HASH_ROUNDS = 20_000  # codes are short, so trying keys until one gives a code must be slow
ENDED_CLASSES = 1000


def code_of(key: str) -> str:
    digest = hashlib.pbkdf2_hmac("sha256", key.encode(), b"tanoji class", HASH_ROUNDS)
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:CODE_LENGTH])


class Rooms:
    def __init__(self) -> None:
        silence = limits.CLASS_SILENT_HOURS * 3600
        self.lock = threading.Lock()
        self.open: TTLCache[str, Room] = TTLCache(limits.CLASSES, silence, time.monotonic)
        self.ended: TTLCache[str, None] = TTLCache(ENDED_CLASSES, silence, time.monotonic)

    def start(self) -> Started:
        while True:
            code = code_of(key := secrets.token_urlsafe(24))
            with self.lock:
                if not self.knows(code):
                    self.add(code, key)
                    return {"code": code, "key": key}

    def resume(self, code: str, key: str) -> None:
        with self.lock:
            is_known = self.knows(code)
        if not is_known and code_of(key) == code:
            with self.lock:
                if not self.knows(code):
                    self.add(code, key)

    def knows(self, code: str) -> bool:
        return code in self.open or code in self.ended

    def add(self, code: str, key: str) -> None:
        require_room(self.open, limits.CLASSES, "too_many_classes", "classes on this server")
        self.open[code] = Room(key)

    @contextmanager
    def entered(self, code: str, key: str | None = None) -> Iterator[Room]:
        """One request at a time. Only the lecturer's keep a class alive, since a phone may be left open for days."""
        with self.lock:
            if code in self.ended:
                raise Refusal("class_ended", "This class has ended.", 410)
            if not (room := self.open.get(code)):
                raise Refusal("no_class", "No class has this code.", 404)
            if key is not None:
                if not secrets.compare_digest(key.encode(), room.key.encode()):
                    raise Refusal("not_lecturer", "Only the page that started this class can do that.", 403)
                self.open[code] = room
            yield room

    def end(self, code: str, key: str) -> None:
        """Only the code is remembered, so that phones can be told."""
        with self.entered(code, key):
            del self.open[code]
            self.ended[code] = None
