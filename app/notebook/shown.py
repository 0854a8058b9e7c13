"""What `show` returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path

# With no origin in common, the page can reach neither the notebook nor another cell's page.
FRAME = 'sandbox="allow-scripts allow-downloads" allow="fullscreen *; clipboard-write *"'
STYLE = "display: block; box-sizing: border-box; width: 100%; border: 1px solid #b9c2cc; border-radius: 6px"


@dataclass(frozen=True, repr=False)
class Shown:
    """A scene as one HTML file. A notebook displays it, and `save` writes it."""

    page: str
    summary: str
    notes: Sequence[str]
    height: int

    def __repr__(self) -> str:
        return "\n".join([f"<Tanoji: {self.summary}>", *self.notes])

    def _repr_html_(self) -> str:
        notes = "".join(f'<p style="margin: 0 0 6px">{escape(note)}</p>' for note in self.notes)
        frame = f'title="{escape(self.summary)}" {FRAME} style="{STYLE}; height: {self.height}px"'
        return f'<div style="width: 100%">{notes}<iframe {frame} srcdoc="{escape(self.page)}"></iframe></div>'

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the file, which opens in a browser with no server and no network."""
        file = Path(path).expanduser()
        file.write_text(self.page, "utf-8")
        return file
