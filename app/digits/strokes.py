"""Drawing the forms with an unsteady hand."""

import numpy as np
from PIL import Image, ImageDraw
from scipy.interpolate import make_interp_spline

from ..nn import Array
from ..pictures.frame import MNIST, framed_digit
from .forms import FORMS

PAGE = 128
UNIT = 8  # pixels between neighbouring points of a form
JITTER = 0.36  # in units
POINTS_PER_STROKE = 30


def smooth_curve(points: Array) -> Array:
    spline = make_interp_spline(np.linspace(0, 1, len(points)), points, k=min(2, len(points) - 1))
    return spline(np.linspace(0, 1, POINTS_PER_STROKE))


def lines_of(form: str, rng: np.random.Generator) -> list[Array]:
    """Each stroke's (x, y) on the page."""
    # Each point of the page moves once, so that strokes which share a point stay joined.
    page_points = np.indices((10, 10)).transpose(1, 2, 0) - 4.5 + rng.normal(0, JITTER, (10, 10, 2))
    stretch, slant = rng.uniform(0.7, 1.5), rng.normal(-0.03, 0.1)
    page_points = page_points @ [[stretch, 0], [slant, 1]] * UNIT + PAGE / 2
    return [
        smooth_curve(np.array([page_points[int(across), int(down)] for across, down in map(tuple, stroke.split())]))
        for stroke in form.split(",")
    ]


def draw_form(form: str, rng: np.random.Generator) -> Array:
    """(28, 28), framed as an upload would be."""
    page = Image.new("L", (PAGE, PAGE))
    for line in lines_of(form, rng):
        ImageDraw.Draw(page).line(line.ravel().tolist(), 255, width=3)
    return framed_digit(np.asarray(page) / np.float32(255), 28, MNIST._replace(stroke=rng.uniform(0.09, 0.17)))


def draw_digits(count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Pictures (count, 28, 28) from 0 to 1, and their labels."""
    labels = np.arange(count) % 10
    return np.stack([draw_form(rng.choice(list(FORMS[int(label)].values())), rng) for label in labels]), labels
