"""Takes the metadata out of a file before a decoder can trip over it. Only the orientation is of any use."""

import re
import struct
from contextlib import suppress
from typing import NamedTuple

UPRIGHT = 1
ORIENTATION_TAG = 274
PNG_CHUNKS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"}
WEBP_CHUNKS = {b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF"}
# The tags that lay out, compress and colour the pixels.
TIFF_TAGS = {*range(254, 267), 273, 277, 278, 279, 284, 292, 293, 317, 320, *range(322, 326), 332, 338, 339, 347}
TIFF_TAGS |= {*range(512, 533)}
JPEG_SEGMENT = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)", re.DOTALL)
JPEG_SCAN, JPEG_FIRST_NOTE = b"\xda", b"\xe0"
JPEG_COLOUR_NOTE = re.compile(rb"\xff\xe0..JFIF\0.{9}|\xff\xee..Adobe.{7}", re.DOTALL)
XMP_ORIENTATION = re.compile(rb"""tiff:Orientation(?:>|\s*=\s*["'])\s*([1-8])""")
HEIF_NOTE = re.compile(rb"(infe(?:\x02.{7}|\x03.{9}))(?:Exif|mime)", re.DOTALL)


class Bare(NamedTuple):
    data: bytes
    orientation: int = UPRIGHT


class Directory(NamedTuple):
    """The first table of tags in a TIFF file. EXIF is such a file too."""

    order: str
    start: int
    counter: struct.Struct
    entries: list[tuple[int, int, int, bytes]]  # tag, type, count, value
    entry: struct.Struct


def without_metadata(data: bytes) -> Bare:
    if data.startswith(b"\xff\xd8\xff"):
        return bare_jpeg(data)
    if data.startswith(b"\x89PNG"):
        return bare_png(data)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return bare_webp(data)
    if data.startswith((b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")):
        return bare_tiff(data)
    if data[4:8] == b"ftyp":
        # HEIC and AVIF skip items of an unknown type, and keep their turn outside EXIF.
        return Bare(HEIF_NOTE.sub(rb"\1skip", data))
    return Bare(data)


def bare_jpeg(data: bytes) -> Bare:
    kept, exif, end = bytearray(data[:2]), b"", 2
    while found := JPEG_SEGMENT.search(data, end):
        if found[1] == JPEG_SCAN:
            return Bare(b"".join([kept, memoryview(data)[found.start() :]]), orientation_in(exif, data[:end]))
        end = found.start(2) + int.from_bytes(found[2])
        segment = data[found.start() : end]
        if found[1] < JPEG_FIRST_NOTE or JPEG_COLOUR_NOTE.match(segment):
            kept += segment
        elif segment.startswith(b"Exif\0", 4):
            exif = exif or segment[10:]
    return Bare(data)


def bare_png(data: bytes) -> Bare:
    kept, exif, xmp, start = bytearray(data[:8]), b"", b"", 8
    while kind := data[start + 4 : start + 8]:
        end = start + 12 + int.from_bytes(data[start : start + 4])
        if kind in PNG_CHUNKS:
            kept += memoryview(data)[start:end]
        elif kind == b"eXIf":
            exif = data[start + 8 : end]
        elif data.startswith(b"XML:com.adobe.xmp", start + 8):
            xmp = data[start:end]
        if kind == b"IEND":
            break
        start = end
    return Bare(bytes(kept), orientation_in(exif, xmp))


def bare_webp(data: bytes) -> Bare:
    kept, exif, xmp, start = bytearray(b"WEBP"), b"", b"", 12
    while (kind := data[start : start + 4]).isascii() and kind.strip(b"\0"):
        length = int.from_bytes(data[start + 4 : start + 8], "little")
        end = start + 8 + length + length % 2
        if kind in WEBP_CHUNKS:
            kept += memoryview(data)[start:end]
        elif kind == b"EXIF":
            exif = data[start + 8 : end]
        elif kind == b"XMP ":
            xmp = data[start:end]
        start = end
    return Bare(b"RIFF" + len(kept).to_bytes(4, "little") + kept, orientation_in(exif, xmp))


def bare_tiff(data: bytes) -> Bare:
    table = directory(data)
    kept = [table.entry.pack(*entry) for entry in table.entries if entry[0] in TIFF_TAGS]
    # Zeros fill the rest of the old table, and say that no other follows.
    room = table.counter.size + len(table.entries) * table.entry.size + 4
    shorter = (table.counter.pack(len(kept)) + b"".join(kept)).ljust(room, b"\0")
    whole = memoryview(data)
    return Bare(b"".join([whole[: table.start], shorter, whole[table.start + room :]]), orientation_in(data, data))


def directory(tiff: bytes) -> Directory:
    order = "<" if tiff.startswith(b"II") else ">"
    is_big = b"+" in tiff[2:4]
    pointer, counter, entry = (
        struct.Struct(order + layout) for layout in (("8xQ", "Q", "HHQ8s") if is_big else ("4xI", "H", "HHI4s"))
    )
    (start,) = pointer.unpack_from(tiff)
    first = start + counter.size
    length = min(counter.unpack_from(tiff, start)[0], (len(tiff) - first) // entry.size, 0xFFFF)
    return Directory(order, start, counter, list(entry.iter_unpack(tiff[first : first + length * entry.size])), entry)


def orientation_in(exif: bytes, xmp: bytes = b"") -> int:
    """EXIF's, or else XMP's. No other tag is followed, so no other tag's fault can lose it."""
    with suppress(struct.error, OverflowError):
        table = directory(exif.removeprefix(b"Exif\0\0"))
        for tag, kind, _count, value in table.entries:
            if tag == ORIENTATION_TAG:
                return struct.unpack_from(table.order + ("I" if kind == 4 else "H"), value)[0]
    return int(found[1]) if (found := XMP_ORIENTATION.search(xmp)) else UPRIGHT
