"""Frames in, a looping GIF out."""

import io
import threading
from collections.abc import Sequence
from typing import IO

from PIL import Image

from .. import limits
from ..refusal import Refusal

FRAME_MS = 700
LONGEST_MS = 15_000  # a long sweep goes faster, so that the loop stays about this long
LAST_FRAME_MS = 2500
# Every frame is in memory at once, so only one GIF is made at a time.
TURN = threading.Lock()


def decode_frame(file: IO[bytes]) -> Image.Image:
    try:
        frame = Image.open(file, formats=["PNG"])
        if frame.width > limits.GIF_WIDTH or frame.height > limits.GIF_HEIGHT:
            raise Refusal("bad_frames", f"A frame may be at most {limits.GIF_WIDTH}×{limits.GIF_HEIGHT} pixels.")
        return frame.convert("RGB")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise Refusal("bad_frames", "A frame is not a whole PNG picture.", 415) from None


def palette_of(samples: list[Image.Image]) -> Image.Image:
    """With one palette for all frames, nothing flickers, and a frame stores only what changed."""
    strip = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for place, sample in enumerate(samples):
        strip.paste(sample, (0, place * samples[0].height))
    return strip.quantize(255)  # the 256th entry stands for "unchanged"


def animate(files: Sequence[IO[bytes]]) -> bytes:
    if not 0 < len(files) <= limits.GIF_FRAMES:
        raise Refusal("bad_frames", f"Send from 1 to {limits.GIF_FRAMES} PNG files as the multipart field `frame`.")
    with TURN:
        colours = palette_of([decode_frame(file) for file in (files[0], files[len(files) // 2], files[-1])])
        first, *rest = (decode_frame(file).quantize(palette=colours, dither=Image.Dither.NONE) for file in files)
        if any(frame.size != first.size for frame in rest):
            raise Refusal("bad_frames", "The frames differ in size.")
        durations = [min(FRAME_MS, LONGEST_MS // len(files))] * len(rest) + [LAST_FRAME_MS]
        first.save(gif := io.BytesIO(), "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return gif.getvalue()
