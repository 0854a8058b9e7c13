"""Seeded photos of handwriting: a hand, the paper and what lies round it, and a camera."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from app.digits.forms import FORMS
from app.digits.strokes import smooth_curve

WIDTH, HEIGHT = 384, 512
YS, XS = np.mgrid[:HEIGHT, :WIDTH]
FINE = 3  # strokes are drawn this much larger, for soft edges


def strokes_of(digit, rng, height, form=None):
    """Lines of (x, y), with the digit's top left corner at 0."""
    forms = FORMS[int(digit)]
    points = np.indices((10, 10)).transpose(1, 2, 0) + rng.normal(0, 0.18, (10, 10, 2))
    points = points @ [[rng.uniform(0.7, 1), 0], [rng.normal(-0.08, 0.06), 1]] * height / 9
    lines = [
        smooth_curve(np.array([points[int(across), int(down)] for across, down in stroke.split()]))
        for stroke in (form or forms[rng.choice(list(forms))]).split(",")
    ]
    return [line - np.concatenate(lines).min(axis=0) for line in lines]


def written(text, rng, height=70, gap=0.3):
    """Each digit's strokes, in the middle of the page. `gap` is the least room between neighbours, in heights."""
    digits = []
    for row, line in enumerate(text.split()):
        before = None
        for digit in line:
            strokes = [stroke + np.array([0, 1.5 * row * height]) for stroke in strokes_of(digit, rng, height)]
            if before is not None:
                offsets = before[:, None] - np.concatenate(strokes)
                shift = offsets[..., 0][abs(offsets[..., 1]) < (0.05 + gap) * height].max() + gap * height
                strokes = [stroke + np.array([shift, 0]) for stroke in strokes]
            digits.append(strokes)
            before = np.concatenate(strokes)
    return centred(digits, rng)


def centred(digits, rng):
    points = np.concatenate([stroke for strokes in digits for stroke in strokes])
    shift = (np.array([WIDTH, HEIGHT]) - points.min(axis=0) - points.max(axis=0)) / 2 + rng.uniform(-20, 20, 2)
    return [[stroke + shift for stroke in strokes] for strokes in digits]


def box_of(strokes):
    points = np.concatenate(strokes) / (WIDTH, HEIGHT)
    return [*points.min(axis=0), *points.max(axis=0)]


def enclosure(strokes, rng, shape, room=0.25):
    """A hand-drawn "box" or "circle", `room` of their height away from the strokes."""
    points = np.concatenate(strokes)
    middle, half = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0) / 2
    half = np.maximum(half, 0.6 * half[1]) + 2 * room * half[1]
    if shape == "box":
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) + rng.normal(0, 0.03, (5, 2))
        return middle + corners * half
    turn = np.linspace(0, rng.uniform(6.1, 6.6), 60) + rng.uniform(0, 6)
    return middle + np.c_[np.cos(turn), np.sin(turn)] * half * np.linspace(1.2, 1.25, 60)[:, None]


def inked(strokes, pen=2.5):
    """How fully the strokes cover each pixel."""
    page = Image.new("L", (FINE * WIDTH, FINE * HEIGHT))
    for stroke in strokes:
        ImageDraw.Draw(page).line((FINE * stroke).ravel().tolist(), 255, round(FINE * pen), "curve")
    return np.asarray(page.reduce(FINE)) / 255


def clouds(rng, size):
    """Smooth noise with a spread of 1, whose features are `size` (down, across) pixels large."""
    coarse = rng.normal(size=(round(HEIGHT / size[0]) + 2, round(WIDTH / size[1]) + 2)).astype(np.float32)
    return np.asarray(Image.fromarray(coarse).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC))


def along(angle):
    """The distance from a line through the middle, which is level at an angle of 0."""
    return (YS - HEIGHT / 2) * np.cos(angle) + (XS - WIDTH / 2) * np.sin(angle)


def ruled(rng, turns=(0,)):
    tilt, spacing, depth = rng.uniform(-0.08, 0.08), rng.uniform(14, 40), rng.uniform(0.12, 0.3)
    distances = [abs((along(tilt + turn) + rng.uniform(0, 40)) % spacing - spacing / 2) for turn in turns]
    return np.prod([1 - depth * (1.1 - distance).clip(0, 1) for distance in distances], axis=0)


def folded(rng):
    light = 1
    angle = rng.choice([0, np.pi / 2, rng.uniform(0, np.pi)]) + rng.normal(0, 0.05)
    for turn in (0, np.pi / 2)[: rng.integers(1, 3)]:
        distance = along(angle + turn) + rng.uniform(-120, 120) + clouds(rng, (90, 90))
        crease = rng.uniform(0.05, 0.25) * np.exp(-((distance / rng.uniform(0.7, 2.5)) ** 2))
        slope = rng.uniform(0, 0.1) * (distance > 0) * np.exp(-abs(distance) / 40)
        light = light * (1 - crease * (1 + 0.25 * clouds(rng, (50, 50))) - slope)
    return light


def wood(rng):
    rings = along(rng.choice([0, np.pi / 2]) + rng.normal(0, 0.2)) + rng.uniform(3, 14) * clouds(rng, (120, 120))
    grain = ndimage.gaussian_filter1d(rng.normal(size=1000), rng.uniform(0.8, 3))
    streaks = np.interp(rings + 500, np.arange(1000), grain / grain.std())
    return rng.uniform(0.35, 0.65) * (1 + rng.uniform(0.05, 0.14) * streaks * (1 + 0.3 * clouds(rng, (60, 60))))


def on_desk(rng, paper=1):
    tilt = rng.normal(0, 0.06)
    sheet = (abs(along(tilt)) < rng.uniform(180, 250)) & (abs(along(tilt + np.pi / 2)) < rng.uniform(150, 185))
    return np.where(sheet, paper, wood(rng))


def shadowed(rng):
    shade = clouds(rng, [rng.uniform(50, 220)] * 2) > rng.uniform(0, 0.9)
    return 1 - rng.uniform(0.2, 0.55) * ndimage.gaussian_filter(shade.astype(np.float32), rng.uniform(2.5, 10))


PAPERS = {
    "plain": lambda rng: 1,
    "ruled": ruled,
    "squared": lambda rng: ruled(rng, (0, np.pi / 2)),
    "folded": folded,
    "shadowed": shadowed,
    "on a desk": on_desk,
    "folded on a desk": lambda rng: on_desk(rng, folded(rng)),
    "squared, shadowed, on a desk": lambda rng: on_desk(rng, ruled(rng, (0, np.pi / 2))) * shadowed(rng),
    "wood": wood,
}


def photographed(light, rng):
    """Uneven lighting, a soft lens and sensor noise."""
    lit = ndimage.gaussian_filter(light * (215 + 8 * clouds(rng, (400, 400))), 0.5)
    return Image.fromarray(rng.normal(lit, 1.5).clip(0, 255).astype(np.uint8))
