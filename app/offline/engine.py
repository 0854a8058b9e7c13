"""Runs the jobs of static/engine/jobs.js in QuickJS. Their requests go to Flask, in this process."""

import io
import posixpath
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from dukpy import JSInterpreter
from dukpy.module_loader import JSModuleLoader

from ..web import ROOT, create_app
from ..web.assets import Release
from ..web.saved import saved_page
from . import stand_ins
from .guest import settings_kept

START = """
import("engine/jobs.js")
  .then(({ run }) => run(dukpy.job, dukpy.values, dukpy.lang))
  .then((outcome) => Object.assign(globalThis, { outcome }));
"""
DATA_SCRIPT = re.compile(r'<script type="application/json" id="([\w-]+)">(.*?)</script>', re.DOTALL)
# The engine cannot wait for a busy server, and the settings that are put back belong to the whole process.
ONE_AT_A_TIME = threading.Lock()


class StaticModules(JSModuleLoader):  # type: ignore[misc]
    """Only the page's own. The usual loader also searches the working directory, and obeys any package.json above."""

    def __init__(self) -> None:
        pass

    def load(self, name: str) -> tuple[str, str, str]:
        return name, (ROOT / "static" / name).read_text("utf-8"), "module"


class Interpreter(JSInterpreter):  # type: ignore[misc]
    loader = StaticModules()

    def _normalize_module(self, importer: str, name: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(importer), name))


class Engine:
    def __init__(self, lesson_folder: Path | None = None) -> None:
        with ONE_AT_A_TIME, settings_kept():
            app = create_app(lesson_folder=lesson_folder)
        self.client = app.test_client()
        self.release: Release = app.extensions["release"]
        self.data_scripts = dict(DATA_SCRIPT.findall(self.client.get("/").text))

    def request(self, path: str, body: str | dict[str, Any] | None) -> tuple[int, str | list[int]]:
        """A form's files are as `Blob` holds them. The reply is text, or else bytes."""
        if isinstance(body, dict):
            files = {
                name: (io.BytesIO(bytes(blob["contents"])), name)
                for name, blob in body.items()
                if isinstance(blob, dict)
            }
            reply = self.client.post(path, data=body | files)
        else:
            reply = (
                self.client.post(path, data=body, content_type="application/json") if body else self.client.get(path)
            )
        try:
            return reply.status_code, reply.data.decode()
        except UnicodeDecodeError:
            return reply.status_code, list(reply.data)

    def saved_page(self, recording: dict[str, Any]) -> dict[str, str | int]:
        text = saved_page(recording, self.release)
        return {"text": text, "size": len(text.encode())}

    def outcome(self, job: str, values: tuple[object, ...], lang: str) -> dict[str, Any]:
        interpreter = Interpreter()
        interpreter.export_function("data_script", self.data_scripts.get)
        for function in (*stand_ins.FUNCTIONS, self.request, self.saved_page):
            interpreter.export_function(function.__name__, function)
        interpreter.evaljs(START, job=job, values=values, lang=lang)
        return interpreter.evaljs("outcome")

    def run(self, job: str, *values: object, lang: str = "en") -> Any:
        """The modules start afresh for each job, so none sees what another has cached. A refusal is a ValueError."""
        # In the caller's thread, Ctrl+C would turn into a JavaScript error, which the page might catch.
        with ONE_AT_A_TIME, ThreadPoolExecutor(1) as apart:
            outcome = apart.submit(self.outcome, job, values, lang).result()
        if "refusal" in outcome:
            raise ValueError(outcome["refusal"])
        return outcome["result"]
