"""What static/engine/browser.js leaves to Python, since the standard library and Pillow have it already."""

import base64
import io
from decimal import Decimal
from urllib.parse import parse_qsl

from PIL import Image


def query(text: str) -> list[tuple[str, str]]:
    return parse_qsl(text.removeprefix("?"), keep_blank_values=True)


def digits(number: str, is_grouped: bool) -> str:
    return format(Decimal(number), ",f" if is_grouped else "f")


def atob(text: str) -> str:
    bare = text.rstrip("=")
    return base64.b64decode(bare + "=" * (-len(bare) % 4), validate=True).decode("latin-1")


def btoa(text: str) -> str:
    return base64.b64encode(text.encode("latin-1")).decode()


def encode(text: str) -> list[int]:
    return list(text.encode())


def decode(data: list[int], encoding: str) -> str:
    return bytes(data).decode(encoding).removeprefix("\ufeff")


def picture_url(size: list[int], levels: list[int]) -> str:
    file = io.BytesIO()
    Image.frombytes("RGBA", (size[0], size[1]), bytes(levels)).save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


FUNCTIONS = (query, digits, atob, btoa, encode, decode, picture_url)
