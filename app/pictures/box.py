"""Parts of a picture, whatever its number of pixels."""

from typing import NamedTuple


class Box(NamedTuple):
    """Part of a picture, in fractions of its width and height."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def edges(self, size: tuple[int, int]) -> tuple[int, int, int, int]:
        """Its left, top, right and bottom in a picture of this width and height. It keeps at least one pixel."""
        width, height = size
        left, top = min(round(self.left * width), width - 1), min(round(self.top * height), height - 1)
        return left, top, max(round(self.right * width), left + 1), max(round(self.bottom * height), top + 1)

    def window(self, shape: tuple[int, ...]) -> tuple[slice, slice]:
        """Its rows and columns in an array of this shape."""
        left, top, right, bottom = self.edges((shape[1], shape[0]))
        return slice(top, bottom), slice(left, right)

    def part(self, window: tuple[slice, slice], shape: tuple[int, ...]) -> "Box":
        """Where some rows and columns lie, if an array of this shape fills the box."""
        (top, bottom, _), (left, right, _) = window[0].indices(shape[0]), window[1].indices(shape[1])
        xs = [min(self.left + self.width * x / shape[1], self.right) for x in (left, right)]
        ys = [min(self.top + self.height * y / shape[0], self.bottom) for y in (top, bottom)]
        return Box(xs[0], ys[0], xs[1], ys[1])

    def within(self, outer: "Box") -> "Box":
        """As much of it as lies in `outer`, in fractions of that. It has no area if they do not meet."""
        left, right = (min(max((x - outer.left) / outer.width, 0), 1) for x in (self.left, self.right))
        top, bottom = (min(max((y - outer.top) / outer.height, 0), 1) for y in (self.top, self.bottom))
        return Box(left, top, right, bottom)

    @property
    def area(self) -> float:
        return self.width * self.height
