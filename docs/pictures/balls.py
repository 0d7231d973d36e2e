"""Draws the built-in pictures for balls, in `assets/pictures/`.

Each is drawn on a square of 100 units, inside the circle that fits it, and faces right.
"""

import math
from pathlib import Path

from PIL import Image, ImageDraw

FOLDER = Path(__file__).parents[2] / "assets/pictures"
SIZE, FINE = 256, 10  # pixels in the file, and in a unit while it is drawn
LINE = 2.2
INK, WHITE, GLASS, STEEL, FLAME = "#141a26", "#ffffff", "#27405f", "#c5cedb", "#ffcf40"


class Drawing:
    def __init__(self):
        self.image = Image.new("RGBA", (100 * FINE, 100 * FINE))
        self._pen = ImageDraw.Draw(self.image)

    def dot(self, x, y, radius, color):
        self._pen.circle((x * FINE, y * FINE), radius * FINE, color)

    def line(self, points, width=LINE, color=INK):
        self._pen.line([(x * FINE, y * FINE) for x, y in points], color, round(width * FINE))
        for point in points:
            self.dot(*point, width / 2, color)

    def shape(self, points, color=WHITE):
        self._pen.polygon([(x * FINE, y * FINE) for x, y in points], color)
        self.line([*points, points[0]])

    def box(self, left, top, right, bottom, color=WHITE, corner=2):
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        self.shape(rounded(corners, corner), color)

    def wheel(self, x, y, radius):
        self.dot(x, y, radius, INK)
        self.dot(x, y, 0.45 * radius, STEEL)


def rounded(corners, reach):
    """A polygon, with a curve in place of each corner."""
    points = []
    for index, corner in enumerate(corners):
        here, ends = complex(*corner), (corners[index - 1], corners[(index + 1) % len(corners)])
        sides = [complex(*end) - here for end in ends]
        before, after = (side * min(reach / abs(side), 0.5) for side in sides)
        points += [here + (1 - t / 8) ** 2 * before + (t / 8) ** 2 * after for t in range(9)]
    return [(point.real, point.imag) for point in points]


def around(x, y, radius, count=72, start=0):
    angles = (math.radians(start + 360 * step / count) for step in range(count))
    return [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles]


def truck(d):
    d.box(12, 58, 86, 65, STEEL)
    d.box(12, 27, 62, 59)
    d.shape(rounded([(65, 35), (80, 35), (89, 49), (89, 65), (65, 65)], 3))
    d.shape([(70, 40), (78, 40), (83, 49), (70, 49)], GLASS)
    for x in (24, 41, 76):
        d.wheel(x, 67, 8)


def car(d):
    body = [(9, 63), (9, 47), (20, 45), (29, 30), (59, 30), (72, 45), (91, 49), (91, 63)]
    d.shape(rounded(body, 5))
    d.shape([(28, 45), (33, 36), (43, 36), (43, 45)], GLASS)
    d.shape([(49, 45), (49, 36), (56, 36), (64, 45)], GLASS)
    d.box(85, 51, 91, 56, FLAME)
    for x in (28, 72):
        d.wheel(x, 63, 10)


def bike(d):
    tires = [[*ring, ring[0]] for ring in (around(25, 60, 16), around(75, 60, 16))]
    frame = [(25, 60), (47, 60), (68, 39), (40, 39), (25, 60)]
    posts = [(47, 60), (37, 30)], [(75, 60), (65, 27), (57, 25)], [(31, 30), (43, 30)]
    for width, color in ((7, INK), (3.2, WHITE)):
        for points in (*tires, frame, *posts):
            d.line(points, width, color)
    d.wheel(47, 60, 5)


def train(d):
    d.shape([(68, 42), (65, 25), (79, 25), (76, 42)], STEEL)
    d.box(38, 39, 85, 63, corner=7)
    d.box(16, 28, 42, 63)
    d.box(15, 24, 45, 29, STEEL)
    d.box(23, 35, 35, 45, GLASS)
    d.shape([(80, 59), (90, 70), (80, 70)], STEEL)
    for x, y, radius in ((29, 65, 12), (53, 69, 8), (71, 69, 8)):
        d.wheel(x, y, radius)


def rocket(d):
    d.shape([(24, 43), (7, 50), (24, 57)], FLAME)
    for side in (-1, 1):
        d.shape([(x, 50 + side * y) for x, y in ((46, 12), (32, 27), (19, 27), (27, 8))], STEEL)
    widths = [(x, 15 * (1 - ((x - 50) / 42) ** 2)) for x in range(24, 93, 2)]
    d.shape([(x, 50 - y) for x, y in widths] + [(x, 50 + y) for x, y in widths[::-1]])
    d.shape(around(61, 50, 6.5), GLASS)


def football(d):
    d.shape(around(50, 50, 42))
    d.shape(around(50, 50, 14, 5, -90), INK)
    patch = ((26, 0), (33, 19), (41.5, 16), (42, 0), (41.5, -16), (33, -19))
    for angle in range(-90, 270, 72):
        d.shape([around(50, 50, radius, 1, angle + aside)[0] for radius, aside in patch], INK)
        d.line([(50, 50), *around(50, 50, 30, 1, angle)])
        d.line([*around(50, 50, 33, 1, angle + 19), *around(50, 50, 33, 1, angle + 53)])


def shell(d):
    d.shape([(50 + 31 * x * (1 + 0.18 * y), 50 + 41 * y) for x, y in around(0, 0, 1)], "#fff6e4")


def egg(d):
    shell(d)
    for x in (40, 60):
        d.dot(x, 51, 3.4, INK)
    d.line(around(50, 58, 11)[6:31], 2.6)


def cracked_egg(d):
    shell(d)
    d.shape(rounded([(50, 33), (66, 30), (76, 35), (80, 58), (69, 56), (66, 42)], 6), FLAME)
    d.line([(24, 36), (33, 29), (41, 39), (50, 27), (58, 38), (66, 28), (75, 35)], 3)
    d.line([(50, 27), (46, 19), (52, 10)], 3)
    for x in (38, 58):
        d.line([(x - 3, 52), (x + 3, 58)])
        d.line([(x - 3, 58), (x + 3, 52)])
    d.line(around(48, 79, 10)[42:67], 2.6)


def car_from_above(d):
    for x in (21, 62):
        d.box(x, 27, x + 14, 73, INK)
    d.box(10, 31, 90, 69, corner=13)
    d.shape(rounded([(55, 39), (67, 36), (70, 50), (67, 64), (55, 61)], 3), GLASS)
    d.shape(rounded([(30, 40), (22, 38), (22, 62), (30, 60)], 2), GLASS)
    for y in (40, 60):
        d.shape(around(84, y, 3.4), FLAME)


if __name__ == "__main__":
    for draw in (truck, car, bike, train, rocket, football, egg, cracked_egg, car_from_above):
        draw(drawing := Drawing())
        small = drawing.image.resize((SIZE, SIZE), Image.Resampling.BOX)
        small.save(FOLDER / f"{draw.__name__.replace('_', '-')}.png", optimize=True)
