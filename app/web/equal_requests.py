"""A class asks the same thing at the same time, so equal requests share one reply."""

import hashlib
import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from cachetools import TTLCache
from flask import Response, jsonify, request
from flask_compress import Compress

from .. import limits
from ..turns import take_turn
from .checking import body

KEPT_BYTES = 48 * limits.MEGABYTE
KEPT_SECONDS = 30
ENTRY_BYTES = 2048  # what even an empty reply costs to keep


class SharedReplies:
    def __init__(self, compress: Compress) -> None:
        self.compress = compress
        self.lock = threading.Lock()
        self.kept: TTLCache[bytes, Response] = TTLCache(KEPT_BYTES, KEPT_SECONDS, getsizeof=weight)
        self.being_made = WeakValueDictionary[bytes, threading.Semaphore]()

    def reply(self, answer: Callable[[], object]) -> Response:
        if request.cache_control.no_cache:
            return jsonify(answer())
        digest = hashlib.sha256(f"{request.path} {request.accept_encodings}\n".encode())
        digest.update(body())
        made = self.find(key := digest.digest()) or self.make(key, answer)
        return Response(made.data, headers=made.headers.copy())

    def find(self, key: bytes) -> Response | None:
        with self.lock:
            return self.kept.get(key)

    def make(self, key: bytes, answer: Callable[[], object]) -> Response:
        """The first to ask does the work. If it is refused or leaves, the next one takes over."""
        with self.lock:
            queue = self.being_made.setdefault(key, threading.Semaphore(1))
        take_turn(queue)
        made = self.find(key) or self.compress.after_request(jsonify(answer()))
        if weight(made) <= KEPT_BYTES:
            with self.lock:
                self.kept[key] = made
        return made


def weight(response: Response) -> int:
    return len(response.data) + ENTRY_BYTES
