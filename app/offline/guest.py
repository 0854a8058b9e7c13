"""The server tunes its whole process. In someone else's, such as a notebook's, that must not last."""

from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image
from threadpoolctl import threadpool_limits


@contextmanager
def settings_kept() -> Iterator[None]:
    """Puts back the numbers of BLAS threads, and Pillow's limits."""
    pixels, block = Image.MAX_IMAGE_PIXELS, Image.core.get_block_size()  # type: ignore[attr-defined]
    try:
        with threadpool_limits(None):
            yield
    finally:
        Image.MAX_IMAGE_PIXELS = pixels
        Image.core.set_block_size(block)  # type: ignore[attr-defined]
