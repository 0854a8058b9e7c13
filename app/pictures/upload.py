"""An uploaded file and its checked fields in, a grid of whole numbers out."""

from collections.abc import Callable
from functools import cache, partial
from typing import IO, Annotated, Literal, NotRequired, cast

import numpy as np
from PIL import Image
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from .. import limits
from ..nn import Array
from ..refusal import Refusal
from ..reply import Maps, Reply
from .box import Box
from .decode import decode
from .frame import MNIST, TALL, Framing, bounds, framed_digit, framed_page, resized
from .ink import retraced
from .page import View, on_paper
from .whole import colour_grid, data_url, grey_grid, on_backdrop, scaled
from .writing import Digit, search

WORKING_SIDE = 512
NEVER_SHRUNK = 0.9 * WORKING_SIDE  # a picture that decodes smaller than this has no more detail to give
MOST_ZOOM = 4
STAGE_SIDE = 280
DETAILED = 32  # pixels; a smaller digit is traced again on a larger copy of the picture
MOST_DIGITS = 40
FRAMINGS = {"digit": MNIST, "tall": TALL}
WHOLE_GRIDS = {"grey": grey_grid, "colour": colour_grid}

Fraction = Annotated[float, Field(ge=0, le=1)]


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
    crop, skip = Box(*request.crop), request.skip
    decoded = cache(partial(decode, file))
    picture = decoded(WORKING_SIDE)

    def close_up(box: Box, zoom: float = MOST_ZOOM) -> Image.Image:
        larger = picture if max(picture.size) < NEVER_SHRUNK else decoded(round(WORKING_SIDE * zoom))
        return at_most(larger.crop(box.edges(larger.size)), WORKING_SIDE)

    def part() -> Image.Image:
        return close_up(crop, 1 / max(crop.width, crop.height, 1 / MOST_ZOOM))

    wants_ink = request.mode in FRAMINGS or request.wants_copy or request.wants_stages or request.wants_all
    digits: list[Digit] = []
    digit, view = None, cast(View, on_paper)
    if wants_ink and "ink" in skip:
        digit = plain_digit(part(), crop)
    elif wants_ink:
        digits, digit, view = search(picture, crop)
    chosen = next((index for index, found in enumerate(digits) if found is digit), None)

    ink = None
    if digit is not None:
        digit = in_detail(digit, close_up, view)
        ink = laid_out(digit, crop) if "crop" in skip else digit.ink
    if request.mode in WHOLE_GRIDS:
        grid = WHOLE_GRIDS[request.mode](part(), request.size)
    elif ink is None:
        raise Refusal("blank_picture", "No writing was found in the picture.")
    else:
        grid = digit_grid(ink, request.size, FRAMINGS[request.mode], skip)

    reply: Upload = {"x": whole_numbers(grid, request.top), "boxes": [list(d.box) for d in digits], "chosen": chosen}
    if request.wants_all:
        reply["digits"] = [mnist_grid(in_detail(found, close_up, view).ink) for found in digits[:MOST_DIGITS]]
    if request.wants_copy:
        reply["copy"] = data_url(picture)
        reply["digit"] = None if ink is None else mnist_grid(ink, skip)
    if request.wants_stages:
        reply["stages"] = stages(picture, digit, crop, skip)
        if digit is not None and chosen is None:
            digit = digit._replace(box=digit.box.part(bounds(digit.ink), digit.ink.shape))
        reply["box"] = None if digit is None else list(digit.box)
    return reply


def at_most(picture: Image.Image, side: int) -> Image.Image:
    return scaled(picture, side) if max(picture.size) > side else picture


def plain_digit(part: Image.Image, crop: Box) -> Digit | None:
    """What is left when finding the ink is switched off: everything dark counts."""
    ink = 1 - np.asarray(on_backdrop(part).convert("L"), np.float32) / 255
    return Digit(ink, crop) if ink.any() else None


def in_detail(digit: Digit, close_up: Callable[[Box], Image.Image], view: View) -> Digit:
    if max(digit.ink.shape) >= DETAILED:
        return digit
    grey = np.asarray(view(close_up(digit.box)).convert("L"))
    return digit._replace(ink=retraced(digit.ink, grey)) if grey.size > 2 * digit.ink.size else digit


def laid_out(digit: Digit, crop: Box) -> Array:
    """The digit's ink where it lies in the crop, on otherwise blank paper."""
    pixels = np.divide(digit.ink.shape, (digit.box.height, digit.box.width)) * (crop.height, crop.width)
    page = np.zeros(np.rint(pixels * min(1, WORKING_SIDE / pixels.max())).clip(1).astype(int), np.float32)
    place = page[digit.box.within(crop).window(page.shape)]
    place[:] = resized(digit.ink[crop.within(digit.box).window(digit.ink.shape)], *place.shape)
    return page


def digit_grid(ink: Array, size: int, framing: Framing, skip: frozenset[str]) -> Array:
    if "crop" in skip:
        return framed_page(ink, size, centre="centre" not in skip)[None]
    return framed_digit(ink, size, framing, bold="ink" not in skip, centre="centre" not in skip)[None]


def whole_numbers(grid: Array, top: int) -> Array:
    return np.rint(grid.clip(0, 1) * top).astype(np.int32)


def mnist_grid(ink: Array, skip: frozenset[str] = frozenset()) -> Array:
    return whole_numbers(digit_grid(ink, 28, MNIST, skip), 255)


def stages(picture: Image.Image, digit: Digit | None, crop: Box, skip: frozenset[str]) -> Stages:
    original = data_url(at_most(picture, STAGE_SIDE))
    if digit is None:
        return {"original": original, "ink": None, "crop": None}
    whole = ink_url(laid_out(digit, crop))
    return {
        "original": original,
        "ink": whole,
        "crop": whole if "crop" in skip else ink_url(digit.ink[bounds(digit.ink)]),
    }


def ink_url(ink: Array) -> str:
    return data_url(at_most(Image.fromarray(np.rint(255 - 255 * ink).astype(np.uint8)), STAGE_SIDE))
