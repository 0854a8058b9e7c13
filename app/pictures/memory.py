"""What a picture will take to decode, worked out from its header, and the memory that all decoding shares."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PIL import Image, ImageFile, JpegImagePlugin, TiffImagePlugin

from .. import limits

PILLOW_BYTES = 4  # for a pixel of any kind
LINE_BYTES = 48  # for each row and column, which tells only in a long thin strip
SAMPLES_BY_CHROMA = {420: 1.5, 422: 2.0, 444: 3.0}
AV1_FLAGS = re.compile(rb"av1C\x81.(.)", re.DOTALL)
AV1_DEEP, AV1_HALF_HEIGHT_CHROMA = 0x40, 0x04

# Blocks this large go straight back to the system. Smaller ones stay with whichever thread freed them.
Image.core.set_block_size(64 * limits.MEGABYTE)  # type: ignore[attr-defined]


class Cost(NamedTuple):
    kind: str
    bytes_per_pixel: float
    most_pixels: int = limits.OTHER_PIXELS  # for the sake of time


class Budget:
    def __init__(self, total: int) -> None:
        self.free, self.changed = total, threading.Condition()

    @contextmanager
    def reserved(self, amount: int) -> Iterator[None]:
        """Waits until that much is free."""
        with self.changed:
            self.changed.wait_for(lambda: amount <= self.free)
            self.free -= amount
        try:
            yield
        finally:
            with self.changed:
                self.free += amount
                self.changed.notify_all()


budget = Budget(limits.PICTURE_MEMORY)


def cost_of(picture: ImageFile.ImageFile, data: bytes) -> Cost:
    """Of a picture that has just been opened. Its file stays in memory, and some decoders copy it."""
    cost = decoder_cost(picture, data)
    overhead = 2 * len(data) + LINE_BYTES * sum(picture.size)
    per_pixel = cost.bytes_per_pixel + overhead / (picture.width * picture.height)
    return Cost(cost.kind, per_pixel, min(cost.most_pixels, int(limits.PICTURE_MEMORY / per_pixel)))


def decoder_cost(picture: ImageFile.ImageFile, data: bytes) -> Cost:
    if isinstance(picture, JpegImagePlugin.JpegImageFile):
        return jpeg_cost(picture, data)
    if isinstance(picture, TiffImagePlugin.TiffImageFile):
        # One strip may hold the whole picture.
        bits = sum(picture.tag_v2.get(TiffImagePlugin.BITSPERSAMPLE, ()))
        return Cost("TIFF", PILLOW_BYTES + max(PILLOW_BYTES, bits / 8))
    if picture.format == "HEIF":
        samples = SAMPLES_BY_CHROMA.get(picture.info.get("chroma", 420), 3)
        return Cost("HEIC", video_bytes(picture, samples, is_deep=picture.info["bit_depth"] > 8))
    if picture.format == "AVIF":
        return Cost("AVIF", avif_bytes(picture, data))
    if picture.format == "WEBP":
        # Two canvases and a copy of one. Only an animation keeps them while the picture is made.
        return Cost("WebP", (4 if getattr(picture, "is_animated", False) else 3) * PILLOW_BYTES)
    return Cost(str(picture.format), PILLOW_BYTES)


def jpeg_cost(picture: JpegImagePlugin.JpegImageFile, data: bytes) -> Cost:
    """A large JPEG is decoded at an eighth of its side, but one of several scans keeps two bytes for every sample."""
    assert picture.fp is not None
    header, eighth = data[: picture.fp.tell()], PILLOW_BYTES / 64
    if b"\xff\xc3\0%c\x08" % (8 + 3 * picture.layers) in header:
        return Cost("lossless JPEG", 2 * PILLOW_BYTES)
    has_every_colour = header.startswith(b"\xff\xda", len(header) - 8 - 2 * picture.layers)
    if has_every_colour and "progressive" not in picture.info:
        return Cost("JPEG", eighth, limits.JPEG_PIXELS)
    blocks = [across * down for _id, across, down, _table in picture.layer]
    return Cost("progressive JPEG", eighth + 2 * sum(blocks) / max(blocks), limits.JPEG_PIXELS)


def avif_bytes(picture: Image.Image, data: bytes) -> float:
    """Pillow tells neither depth nor chroma. They are flags in the settings of each layer, colour or alpha."""
    layers = b"".join(AV1_FLAGS.findall(data))
    samples = 1.5 if all(flags & AV1_HALF_HEIGHT_CHROMA for flags in layers) else 3
    return video_bytes(picture, samples, is_deep=any(flags & AV1_DEEP for flags in layers))


def video_bytes(picture: Image.Image, samples: float, *, is_deep: bool) -> float:
    """HEIC and AVIF hold the codec's planes, those as RGB, and the picture. Alpha's last term is measured."""
    alpha = picture.has_transparency_data
    return (samples + alpha) * (1 + is_deep) + (3 + alpha) + PILLOW_BYTES + 2.5 * alpha
