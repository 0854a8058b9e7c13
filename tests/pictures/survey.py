"""How often the pipeline is right on fresh photos of MNIST's test digits: `python -m tests.pictures.survey FOLDER`."""

import argparse
import io
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter
from scipy.spatial import KDTree

from app.digits.forms import FORMS
from app.digits.hand import distances_to, dotted, in_a_row, one_tall, ring_round, traced
from app.digits.mnist import load_mnist
from app.digits.reader import reader
from app.digits.strokes import smooth_curve
from app.pictures.frame import MNIST, framed_digit
from app.pictures.pieces import pieces_of
from app.pictures.upload import UploadRequest, read_upload
from tests.pictures.scenes import HEIGHT, PAPERS, WIDTH, clouds, photographed, ruled, strokes_of

EVERYDAY = ["plain", "ruled", "shadowed", "on a desk"]
BLANK = ["wood", "on a desk", "shadowed"]
CAMERAS = ["close", "tight", "blurred", "tiny", "noisy"]


def read(grids):
    return "".join(map(str, reader().forward(np.array(grids)).argmax(axis=1)))


def filled_in(points):
    """Smoothed, and with more points between neighbours, so that a large copy has no steps or gaps."""
    tree = KDTree(points)
    spacing = np.median(tree.query(points, 2)[0][:, 1])
    first, second = tree.query_pairs(1.7 * spacing, output_type="ndarray").T
    smooth = np.array([points[near].mean(axis=0) for near in tree.query_ball_point(points, 2.4 * spacing)])
    return np.concatenate([smooth, *np.linspace(smooth[first], smooth[second], 7)])


class Photographer:
    def __init__(self, digits, seed):
        self.digits, self.rng = digits, np.random.default_rng(seed)

    def characters(self, count, thin):
        return [traced(self.digits[index], thin) for index in self.rng.integers(len(self.digits), size=count)]

    def written(self, shapes, height, pen):
        """How fully each shape covers the page's pixels. They keep to the sheet."""
        points = np.concatenate(shapes)
        height = min(height, *(280, 330) / (np.ptp(points, axis=0) + 1e-6))
        play = ((280, 330) - height * np.ptp(points, axis=0)) / 2
        corner = (52, 91) + play * self.rng.uniform(0.3, 1.7, 2) - height * points.min(axis=0)
        inks = np.zeros((len(shapes), HEIGHT, WIDTH), np.float32)
        for ink, shape in zip(inks, shapes, strict=True):
            ink[:] = (pen / 2 + 0.5 - distances_to(height * filled_in(shape) + corner, ink.shape)).clip(0, 1)
        return inks

    def scene(self, inks, count, paper, darkness=0.75, camera=None):
        """A JPEG file, and how the first `count` inks read by themselves."""
        rng = self.rng
        ink = inks.max(axis=0, initial=0) * (1 + 0.15 * clouds(rng, (25, 25))).clip(0.5, 1.1)
        if darkness < 0.5:
            ink *= (1 + 0.15 * clouds(rng, (2, 2))).clip(0.4, 1.2)
        if "board" in paper:
            rules = 2.5 * (1 - ruled(rng, (0, np.pi / 2)[: rng.integers(1, 3)])) if "ruled" in paper else 0
            board = rng.uniform(0.15, 0.35) * (1 + 0.08 * clouds(rng, (70, 70)))
            light = board + (1.05 - board) * (1 - (1 - darkness * ink) * (1 - rules / 2))
        else:
            light = PAPERS[paper](rng) * (1 - darkness * ink)
        picture = photographed(light, rng)
        if camera:
            picture = self.through(camera, picture, Image.fromarray(inks.max(axis=0) > 0.5).getbbox())
        picture.convert("RGB").save(file := io.BytesIO(), "JPEG", quality=85)
        return file.getvalue(), read([framed_digit(ink, 28, MNIST)[None] for ink in inks[:count]]) if count else ""

    def through(self, camera, picture, box):
        if camera == "noisy":
            return Image.fromarray(self.rng.normal(np.asarray(picture) * 0.5, 6).clip(0, 255).astype(np.uint8))
        margins = (box[3] - box[1]) * self.rng.uniform(*(0, 0.03) if camera == "tight" else (0.08, 0.4), 4)
        part = picture.crop(np.clip(box + margins * (-1, -1, 1, 1), 0, picture.size * 2).tolist())
        scale = (self.rng.uniform(32, 70) if camera == "tiny" else self.rng.uniform(200, 512)) / max(part.size)
        part = part.resize(np.ceil(np.multiply(part.size, scale)).astype(int).tolist())
        return part.filter(ImageFilter.GaussianBlur(max(part.size) / 120)) if camera == "blurred" else part

    def single(self, paper, camera=None):
        tool = self.rng.choice(["pen", "marker", "pencil"][: 2 if paper == "wood" or camera == "noisy" else 3])
        pen = self.rng.uniform(2.2, 5) if tool == "pen" else self.rng.uniform(2, 3)
        inks = self.written(self.characters(1, tool != "marker"), self.rng.uniform(45, 230), pen)
        darkness = self.rng.uniform(0.3, 0.45) if tool == "pencil" else self.rng.uniform(0.6, 0.9)
        return self.scene(inks, 1, paper, darkness, camera)

    def number(self, gap):
        count, thin = self.rng.integers(2, 5), self.rng.random() < 0.6
        shapes = [
            shape * self.rng.uniform(0.88, 1.12) + (0, self.rng.normal(0, 0.05))
            for shape in self.characters(count, thin)
        ]
        inks = self.written(in_a_row(shapes, np.full(count, gap)), self.rng.uniform(45, 90), 3 if thin else 2)
        return self.scene(inks, count, self.rng.choice(EVERYDAY))

    def boxed(self, room):
        (digit,) = self.characters(1, True)
        inks = self.written([digit, ring_round(digit, room, self.rng)], self.rng.uniform(60, 140), 3)
        return self.scene(inks, 1, self.rng.choice(EVERYDAY))

    def formed(self, digit, form=None, kept=slice(None)):
        strokes = [dotted(stroke)[kept] for stroke in strokes_of(digit, self.rng, 1, form)]
        inks = self.written([one_tall(np.concatenate(strokes))], self.rng.uniform(60, 200), 3)
        return self.scene(inks, 1, self.rng.choice(EVERYDAY))

    def doodle(self, strokes):
        """Random strokes that make one piece. It must come through whole, whatever it is read as."""
        while True:
            lines = [smooth_curve(self.rng.random((self.rng.integers(2, 5), 2))) for _ in range(strokes)]
            inks = self.written([one_tall(np.concatenate([dotted(line) for line in lines]))], 150, 3)
            if len(pieces_of(inks[0] > 0.5)) == 1:
                return self.scene(inks, 1, "plain")

    def blank(self, paper):
        return self.scene(np.zeros((0, HEIGHT, WIDTH)), 0, paper)

    def scenes(self):
        """The kind, the condition, the file and the right reading of each."""
        papers = [*PAPERS, "board"]
        kinds = {
            "one digit": (400, papers, self.single),
            "one digit, other cameras": (150, CAMERAS, lambda camera: self.single("plain", camera)),
            "ruled board": (40, ["ruled board"], self.single),
            "spaced digits": (60, [0.15, 0.4], self.number),
            "touching digits": (120, [0.04], self.number),
            "overlapping digits": (60, [0], self.number),
            "in a box": (40, [0.2, 0.5], self.boxed),
            "touching a box": (60, [0], self.boxed),
            "slashed zero": (20, [", 62 37", ", 71 28"], lambda slash: self.formed(0, FORMS[0]["oval"] + slash)),
            "loose strokes": (40, range(10), lambda digit: self.formed(digit, kept=slice(12, -8))),
            "doodle": (60, [2, 3, 4], self.doodle),
            "blank wood, desk or shadow": (300, BLANK, self.blank),
            "other blank": (60, ["ruled", "squared", "folded", "folded on a desk", "ruled board"], self.blank),
        }
        for kind, (count, conditions, make) in kinds.items():
            for index in range(count):
                condition = conditions[index % len(conditions)]
                yield kind, condition, *make(condition)


def reading_of(data):
    reply = read_upload(io.BytesIO(data), UploadRequest(all=True, mode="grey"))
    return read(np.divide(reply["digits"], 255)) if reply["digits"] else ""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    right, total = Counter(), Counter()
    for kind, _, data, wanted in Photographer(load_mnist(options.folder, "t10k")[0], options.seed).scenes():
        total[kind] += 1
        right[kind] += reading_of(data) == wanted
    for kind in total:
        print(f"{kind}: {right[kind]} of {total[kind]}")
