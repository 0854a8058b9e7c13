"""What the judge learns from: random writing, taken apart by the pipeline itself, with the truth about each part."""

import string
from collections.abc import Iterator

import numpy as np
from PIL import ImageFont
from scipy import ndimage

from ..nn import Array
from ..pictures.enclosures import freed, inside
from ..pictures.frame import resized
from ..pictures.judge import LETTER, NOT_ONE, glimpse
from ..pictures.numbers import possible_groups
from ..pictures.pieces import Piece, joined, pieces_of
from .forms import FORMS
from .hand import distances_to, dotted, in_a_row, one_tall, ring_round, traced
from .strokes import lines_of

ZEROS = [f"{FORMS[0]['oval']}, {mark}" for mark in ("71 28", "62 37", "63 36", "80 19", "32 67", "54 55")]
SHAPES = [
    "40 79, 79 03, 03 93, 93 19, 19 40",  # star
    "40 09, 09 99, 99 40",  # triangle
    "42 20 02 26 49, 49 76 92 70 42",  # heart
    "04 40, 40 94, 94 04, 14 19, 19 89, 89 84",  # house
    "40 12 05 28 59 87 94 71 40, 32 34, 62 64, 26 47 76",  # face
    "04 94, 61 94, 94 67",  # arrow
    "44 55 46 24 42 75 48 05 40 94",  # spiral
    "00 90, 90 99, 99 09, 09 00, 04 94, 40 49",  # 田
    "10 80, 80 89, 89 19, 19 10, 14 84",  # 日
    "02 92, 92 96, 96 06, 06 02, 40 49",  # 中
    "02 92, 40 49, 42 26 08, 42 66 98",  # 木
    "40 49, 03 09, 09 99, 99 93",  # 山
    "11 81, 40 44 58, 63 46 18 16 44 85 88 59",  # あ
]
LETTERS = string.ascii_uppercase * 2 + string.ascii_lowercase + "#&?+%"
LEAST_MATCH = 0.76  # of a part that is a character,
AS_GOOD = 0.07  # which must also be this near the character's best.
WORSE = 0.16  # This much further, it is not one. Those between teach nothing
SPECK = 5  # pixels
MOST_RIGHT, MOST_WRONG = 2, 3  # parts that are kept for each character


class Writer:
    def __init__(self, pictures: Array, labels: Array, rng: np.random.Generator) -> None:
        self.pictures, self.labels, self.rng = pictures, labels, rng
        masks = (ImageFont.load_default(28).getmask(letter) for letter in LETTERS)
        self.letters = [np.pad(np.reshape(mask, mask.size[::-1]), 2) for mask in masks]

    def character(self, thin: bool, any_kind: bool) -> tuple[Array, int]:
        rng = self.rng
        index, chance = rng.integers(len(self.labels)), rng.random() * (1 if any_kind else 0.8)
        label = int(self.labels[index])
        if chance < 0.5 or (not thin and chance < 0.9):
            points = traced(self.pictures[index], thin)
        elif chance < 0.77:
            points = self.formed(list(FORMS[label].values()))
        elif chance < (0.83 if any_kind else 0.78):
            points, label = self.formed(ZEROS), 0
        elif chance < 0.8:
            points, label = self.formed(list(FORMS[1].values())), 1
        elif chance < 0.9:
            points, label = self.formed(SHAPES), LETTER
        else:
            points, label = traced(self.letters[index % len(LETTERS)], thin), LETTER
        points = points + 0.025 * np.sin(points @ rng.normal(0, 4, (2, 2)) + rng.uniform(0, 7, 2))
        return one_tall(points @ [[rng.lognormal(0, 0.19), rng.normal(0, 0.08)], [rng.normal(0, 0.12), 1]]), label

    def formed(self, forms: list[str]) -> Array:
        """Now and then the strokes stop short of each other."""
        lines = [dotted(line, 160) for line in lines_of(self.rng.choice(forms), self.rng)]
        short = self.rng.integers(0, 22, 2) * (self.rng.random() < 0.25)
        return one_tall(np.concatenate([line[short[0] : len(line) - short[1]] for line in lines]))

    def writing(self) -> tuple[Array, list[int]]:
        """A mask for each of some characters and for any ring round them, and the characters' labels."""
        rng = self.rng
        count, ringed = rng.choice([1, 2, 3], p=[0.4, 0.37, 0.23]), rng.random() < 0.22
        count, thin = 1 if ringed and rng.random() < 0.8 else count, ringed or rng.random() < 0.8
        shapes, labels = zip(*(self.character(thin, any_kind=count == 1) for _ in range(count)), strict=True)
        pen = (
            rng.uniform(0.03, 0.08 if ringed or rng.random() < 0.6 else 0.19 / count**0.5)
            if thin
            else rng.uniform(0.03, 0.06)
        )
        gaps = np.where(rng.random(count) < 0.7, rng.uniform(pen / 2 - 0.05, pen, count), rng.uniform(pen, 0.3, count))
        row = in_a_row([shape * rng.lognormal(0, 0.11) + (0, rng.normal(0, 0.07)) for shape in shapes], gaps)
        if ringed:
            row.append(ring_round(np.concatenate(row), rng.choice([-0.05, 0, 0, 0.03, 0.1, 0.3]), rng))
        height, corner = rng.uniform(30, 46), np.concatenate(row).min(axis=0) - 0.15
        width, depth = (height * (np.concatenate(row).max(axis=0) - corner + 0.15)).astype(int)
        wobble = self.noise(depth, width, rng.uniform(3, 15)) * rng.uniform(0, 0.3)
        distances = np.array([distances_to(height * (shape - corner), (depth, width)) for shape in row])
        masks = distances < np.maximum(height * pen / 2 * (1 + wobble), 0.9)
        if rng.random() < 0.1:  # a pen that skips
            masks &= self.noise(depth, width, rng.uniform(2, 9)) < rng.uniform(0.9, 1.6)
        return masks, list(labels)

    def noise(self, height: int, width: int, grain: float) -> Array:
        return resized(self.rng.normal(0, 1.4, (2 + int(height / grain), 2 + int(width / grain))), height, width)

    def stain(self) -> Iterator[tuple[Array, int]]:
        """The ragged patches that shadows and wood grain leave."""
        field = ndimage.gaussian_filter(self.rng.normal(size=(64, 64)), self.rng.uniform(1, 5, 2))
        for piece in pieces_of(field > self.rng.uniform(0, 0.6) * field.std())[:1]:
            yield glimpse(piece, piece), NOT_ONE

    def cases(self) -> Iterator[tuple[Array, int]]:
        """The glimpses and classes of one piece of writing."""
        if self.rng.random() < 0.06:
            yield from self.stain()
        masks, labels = self.writing()
        if not (pieces := [piece for piece in pieces_of(masks.max(axis=0)) if piece.area > SPECK]):
            return
        whole, parts = joined(pieces), freed(pieces[0], *inside(pieces[0], pieces[1:]))
        if len(masks) == len(labels):
            parts += possible_groups(sorted(pieces, key=lambda piece: piece.xs.mean())).values()
        parts = [whole, *(part for part in parts if part.area < whole.area)]
        matches = matches_of(parts, masks)[:, : len(labels)]
        best, owners, closest = matches.max(axis=1), matches.argmax(axis=1), matches.max(axis=0)
        right = (best >= LEAST_MATCH) & (best >= closest[owners] - AS_GOOD)
        wrong = ~right & (best < np.clip(closest[owners] - WORSE, 0.6, LEAST_MATCH))
        # Near misses teach the most, so they tend to come first.
        order = np.r_[0, 1 + np.argsort(self.rng.normal(-best[1:], 0.15))]
        for owner, label in enumerate(labels):
            yield from (
                (glimpse(parts[i], whole), label) for i in order[(right & (owners == owner))[order]][:MOST_RIGHT]
            )
        yield from ((glimpse(parts[i], whole), NOT_ONE) for i in order[wrong[order]][: MOST_WRONG * len(masks)])


def matches_of(parts: list[Piece], masks: Array) -> Array:
    """(parts, masks): how much of the mask the part has, less how much it has of the others. Crossings do not count."""
    own = masks & (masks.sum(axis=0) == 1)
    shares = np.array([own[:, part.ys, part.xs].sum(axis=1) for part in parts]) / own.sum(axis=(1, 2)).clip(1)
    return 2 * shares - shares.sum(axis=1, keepdims=True)


def make_cases(pictures: Array, labels: Array, writings: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Glimpses (B, 2, 28, 28) and their classes, written in the hands of these MNIST pictures."""
    writer = Writer(pictures, labels, rng)
    cases = [(seen.astype(np.float16), label) for _ in range(writings) for seen, label in writer.cases()]
    return np.stack([seen for seen, _ in cases]), np.array([label for _, label in cases])
