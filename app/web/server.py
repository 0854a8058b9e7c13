"""waitress, set up for a lecture hall on a laptop."""

import contextlib
import ctypes
import logging
import platform
import socket
import sys
import time
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

from .. import limits

CONNECTIONS = 500  # Windows's `select` watches at most 512
SPARE_CONNECTIONS = 20
IDLE_SECONDS = 0.5  # a connection that has only just opened or been answered is about to be used
FILES_PER_CONNECTION = 4  # its socket, and temporary files for a large request and reply
M_ARENA_MAX = -8  # from malloc.h
THREADS = 2 * limits.WAITING_REQUESTS  # a request waits for its turn inside a thread


def affordable_connections() -> int:
    """macOS starts a program with room for 256 open files, and lets it ask for more."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    wanted = CONNECTIONS * FILES_PER_CONNECTION
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files // FILES_PER_CONNECTION


def share_one_heap() -> None:
    """Linux's allocator otherwise gives threads heaps of their own, and each keeps what its largest request freed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def close_idlest(channels: list[HTTPChannel], count: int) -> None:
    """A browser holds six connections open, and quietly opens another when it finds one closed.

    waitress's own timeout would also cut off an upload that has stalled on weak Wi-Fi.
    """
    cutoff = time.time() - IDLE_SECONDS
    idle = [
        channel
        for channel in channels
        if channel.last_activity < cutoff and not (channel.request or channel.requests or channel.total_outbufs_len)
    ]
    for channel in sorted(idle, key=lambda channel: channel.last_activity)[:count]:
        channel.handle_close()


def serve(app: Flask, listener: socket.socket) -> None:
    logging.getLogger("waitress").setLevel(logging.ERROR)  # queues are normal in a classroom
    share_one_heap()
    connections = affordable_connections()
    sockets: dict[int, Any] = {}
    create_server(
        app,
        sockets,
        sockets=[listener],
        threads=THREADS,
        connection_limit=connections,
        channel_request_lookahead=1,  # keeps listening during a request, and so notices a client that leaves
        # Well above Flask's limit, so that an oversized file gets Flask's JSON refusal.
        max_request_body_size=16 * limits.FILE_BYTES,
    )
    with contextlib.suppress(KeyboardInterrupt):
        while True:
            wasyncore.loop(IDLE_SECONDS / 2, use_poll=True, map=sockets, count=1)
            if len(sockets) > connections - SPARE_CONNECTIONS:
                close_idlest([each for each in sockets.values() if isinstance(each, HTTPChannel)], SPARE_CONNECTIONS)
