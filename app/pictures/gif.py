"""Frames in, a looping GIF out."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from PIL import Image

from .. import limits
from ..refusal import Refusal
from .memory import budget

FRAME_MS = 700
LONGEST_MS = 15_000  # a long sweep goes faster, so that the loop stays about this long
LAST_FRAME_MS = 2500
BYTES_PER_PIXEL = 4  # every frame is in memory at once, and so are its changes and the GIF


@contextmanager
def opened(file: IO[bytes]) -> Iterator[Image.Image]:
    """Only the header is read at first, so damage to the pixels shows inside the `with`."""
    try:
        frame = Image.open(file, formats=["PNG"])
        if frame.width > limits.GIF_WIDTH or frame.height > limits.GIF_HEIGHT:
            raise Refusal("bad_frames", f"A frame may be at most {limits.GIF_WIDTH}×{limits.GIF_HEIGHT} pixels.")
        yield frame
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise Refusal("bad_frames", "A frame is not a whole PNG picture.", 415) from None


def size_of(file: IO[bytes]) -> tuple[int, int]:
    with opened(file) as frame:
        return frame.size


def on_sheet(file: IO[bytes], size: tuple[int, int]) -> Image.Image:
    """On a phone the page grows and shrinks from step to step, so smaller frames get a white margin."""
    sheet = Image.new("RGB", size, "white")
    with opened(file) as frame:
        sheet.paste(frame.convert("RGB"))
    return sheet


def palette_of(samples: list[Image.Image]) -> Image.Image:
    """With one palette for all frames, nothing flickers, and a frame stores only what changed."""
    strip = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for place, sample in enumerate(samples):
        strip.paste(sample, (0, place * samples[0].height))
    return strip.quantize(255)  # the 256th entry stands for "unchanged"


def animate(files: Sequence[IO[bytes]]) -> bytes:
    if not 0 < len(files) <= limits.GIF_FRAMES:
        raise Refusal("bad_frames", f"Send from 1 to {limits.GIF_FRAMES} PNG files as the multipart field `frame`.")
    widths, heights = zip(*map(size_of, files), strict=True)
    size = max(widths), max(heights)
    # The narrowest and the shortest frames bring the margin's white into the palette.
    samples = {0, len(files) // 2, len(files) - 1, widths.index(min(widths)), heights.index(min(heights))}
    with budget.reserved(BYTES_PER_PIXEL * len(files) * size[0] * size[1]):
        colours = palette_of([on_sheet(files[number], size) for number in sorted(samples)])
        first, *rest = (on_sheet(file, size).quantize(palette=colours, dither=Image.Dither.NONE) for file in files)
        durations = [min(FRAME_MS, LONGEST_MS // len(files))] * len(rest) + [LAST_FRAME_MS]
        first.save(gif := io.BytesIO(), "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return gif.getvalue()
