"""An uploaded file and its checked fields in, a grid of whole numbers out."""

from typing import IO, Annotated, Literal, NamedTuple, NotRequired

import numpy as np
from PIL import Image
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from .. import limits
from ..nn import Array
from ..refusal import Refusal
from ..reply import Maps, Reply
from .decode import decode
from .frame import MNIST, TALL, Framing, bounds, framed_digit, framed_page
from .ink import find_ink
from .whole import colour_grid, data_url, grey_grid, on_backdrop, scaled

WORKING_SIDE = 512
MOST_ZOOM = 4
STAGE_SIDE = 280
FRAMINGS = {"digit": MNIST, "tall": TALL}
WHOLE_GRIDS = {"grey": grey_grid, "colour": colour_grid}

Fraction = Annotated[float, Field(ge=0, le=1)]


class Box(NamedTuple):
    """Part of a picture, in fractions of its width and height."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1


def has_area(edges: tuple[float, ...]) -> Box:
    box = Box(*edges)
    if box.left >= box.right or box.top >= box.bottom:
        raise ValueError("left must be less than right, and top less than bottom")
    return box


CommaList = BeforeValidator(lambda text: text.split(","))


class UploadRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    size: int = Field(28, ge=1, le=limits.SIDE)
    top: int = Field(255, ge=1, le=limits.VALUE)
    mode: Literal["digit", "tall", "grey", "colour"] = "digit"
    crop: Annotated[tuple[Fraction, Fraction, Fraction, Fraction], CommaList, AfterValidator(has_area)] = Box()
    skip: Annotated[frozenset[Literal["ink", "crop", "centre"]], CommaList] = frozenset()
    wants_copy: bool = Field(False, alias="copy")
    wants_stages: bool = Field(False, alias="stages")
    wants_all: bool = Field(False, alias="all")


class Stages(Reply):
    """Pictures as data URLs."""

    original: str
    ink: str | None
    crop: str | None


class Upload(Reply):
    x: Maps
    boxes: list[list[float]]
    chosen: int | None
    digits: NotRequired[list[Maps]]
    copy: NotRequired[str]
    digit: NotRequired[Maps | None]
    stages: NotRequired[Stages]
    box: NotRequired[list[float] | None]


def read_upload(file: IO[bytes], request: UploadRequest) -> Upload:
    crop = Box(*request.crop)
    zoom = 1 / max(crop.right - crop.left, crop.bottom - crop.top, 1 / MOST_ZOOM)
    picture = decode(file, round(WORKING_SIDE * zoom))
    edges = pixel_edges(crop, picture.size)
    part = at_most(picture.crop(edges), WORKING_SIDE)

    ink = None
    if request.mode in FRAMINGS or request.wants_copy or request.wants_stages:
        ink = plain_ink(part) if "ink" in request.skip else find_ink(part)
    if request.mode in WHOLE_GRIDS:
        grid = WHOLE_GRIDS[request.mode](part, request.size)
    elif ink is None:
        raise Refusal("blank_picture", "No writing was found in the picture.")
    else:
        grid = digit_grid(ink, request.size, FRAMINGS[request.mode], request.skip)

    boxes = [] if ink is None else [found_box(ink, edges, picture.size)]
    reply: Upload = {"x": whole_numbers(grid, request.top), "boxes": boxes, "chosen": 0 if boxes else None}
    if request.wants_all:
        reply["digits"] = [] if ink is None else [whole_numbers(digit_grid(ink, 28, MNIST, request.skip), 255)]
    if request.wants_copy:
        reply["copy"] = data_url(at_most(picture, WORKING_SIDE))
        reply["digit"] = None if ink is None else whole_numbers(digit_grid(ink, 28, MNIST, request.skip), 255)
    if request.wants_stages:
        reply["stages"] = stages(picture, ink, request.skip)
        reply["box"] = None if ink is None else found_box(ink, edges, picture.size)
    return reply


def pixel_edges(box: Box, size: tuple[int, int]) -> tuple[int, int, int, int]:
    width, height = size
    left, top = min(int(box.left * width), width - 1), min(int(box.top * height), height - 1)
    return left, top, max(round(box.right * width), left + 1), max(round(box.bottom * height), top + 1)


def at_most(picture: Image.Image, side: int) -> Image.Image:
    return scaled(picture, side) if max(picture.size) > side else picture


def plain_ink(picture: Image.Image) -> Array | None:
    """What is left when finding the ink is switched off: everything dark counts."""
    ink = 1 - np.asarray(on_backdrop(picture).convert("L"), np.float32) / 255
    return ink if ink.any() else None


def digit_grid(ink: Array, size: int, framing: Framing, skip: frozenset[str]) -> Array:
    if "crop" in skip:
        return framed_page(ink, size, centre="centre" not in skip)[None]
    return framed_digit(ink, size, framing, bold="ink" not in skip, centre="centre" not in skip)[None]


def whole_numbers(grid: Array, top: int) -> Array:
    return np.rint(grid.clip(0, 1) * top).astype(np.int32)


def stages(picture: Image.Image, ink: Array | None, skip: frozenset[str]) -> Stages:
    original = data_url(at_most(picture, STAGE_SIDE))
    if ink is None:
        return {"original": original, "ink": None, "crop": None}
    return {"original": original, "ink": ink_url(ink), "crop": ink_url(ink if "crop" in skip else ink[bounds(ink)])}


def ink_url(ink: Array) -> str:
    return data_url(at_most(Image.fromarray(np.rint(255 - 255 * ink).astype(np.uint8)), STAGE_SIDE))


def found_box(ink: Array, edges: tuple[int, int, int, int], size: tuple[int, int]) -> list[float]:
    """Where the ink lies in the whole picture, given the edges of the part that it was found in."""
    (rows, columns), corners = bounds(ink), np.reshape(edges, (2, 2))
    within_part = np.divide([(columns.start, rows.start), (columns.stop, rows.stop)], ink.shape[::-1])
    return ((corners[0] + within_part * (corners[1] - corners[0])) / size).ravel().tolist()
