"""The real server and a real browser, on loopback."""

import contextlib
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
BROWSER_FLAGS = [
    "--disable-background-networking",
    "--font-render-hinting=none",  # or the shell rounds each letter's width, as no browser does
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
]


class Server(NamedTuple):
    url: str
    port: int
    pid: int


@contextlib.contextmanager
def serving(open_files=None):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "app", "--no-browser", "--port", str(port)]
    if open_files:
        command = ["sh", "-c", 'ulimit -Sn {} && ulimit -Hn {} && exec "$@"'.format(*open_files), "sh", *command]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        try:
            assert b"Tanoji is at" in process.stdout.readline()
            yield Server(f"http://127.0.0.1:{port}/", port, process.pid)
        finally:
            process.terminate()


@contextlib.contextmanager
def chromium(programs=("chromium-headless-shell", "chromium")):
    """The shell is the same engine without the browser's own windows, which cost more to open than the page does."""
    program = next(filter(None, map(shutil.which, programs)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=BROWSER_FLAGS)
