"""Heavy work takes turns, so that a hall full of it leaves time, memory and threads for quick requests."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from . import limits
from .refusal import Refusal

# Python computes on one core at a time, so a second sum would only slow the first. Pillow decodes on any core.
LARGE_SUMS = threading.Semaphore(1)
TRAINING = threading.Semaphore(1)
PICTURES = threading.Semaphore(2)

WAITING_ROOM = threading.Semaphore(limits.WAITING_REQUESTS)
MOMENT_SECONDS = 0.05


def busy() -> Refusal:
    return Refusal("busy", "The server is busy with other people's work. Try again in a moment.", 429)


class Visit:
    """One request's stay. It keeps each turn until its reply is written, since writing is much of the work."""

    def __init__(self, has_left: Callable[[], bool]) -> None:
        self.has_left = has_left
        self.deadline = time.monotonic() + limits.WAITING_SECONDS
        self.turns: list[threading.Semaphore] = []

    def wait_for(self, queue: threading.Semaphore) -> None:
        # Most waits are over in a moment, and those need no seat.
        if queue.acquire(timeout=MOMENT_SECONDS):
            return
        if not WAITING_ROOM.acquire(blocking=False):
            raise busy()
        try:
            while not queue.acquire(timeout=MOMENT_SECONDS):
                if self.has_left() or time.monotonic() > self.deadline:
                    raise busy()
        finally:
            WAITING_ROOM.release()


CURRENT: ContextVar[Visit | None] = ContextVar("visit", default=None)


@contextmanager
def visiting(has_left: Callable[[], bool]) -> Iterator[None]:
    token = CURRENT.set(visit := Visit(has_left))
    try:
        yield
    finally:
        CURRENT.reset(token)
        for queue in visit.turns:
            queue.release()


def take_turn(queue: threading.Semaphore) -> None:
    """Call it once the request is checked, so that a refusal never waits. Outside the server it does nothing."""
    visit = CURRENT.get()
    if visit and queue not in visit.turns:
        visit.wait_for(queue)
        visit.turns.append(queue)
        if visit.has_left():
            raise busy()
