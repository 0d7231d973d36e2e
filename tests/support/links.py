"""Documents to share, and a scanner for their QR codes."""

import shutil
import subprocess
from random import Random

import pytest

from collision_lab.game.files.document import document_from_text
from collision_lab.game.files.link import fragment_of

SITE = "https://physics.example.org/lab/"
SETUP = """title = "Two carts"
mode = "1d"
ball = [{ mass = 7, position = -3, velocity = 1 }, { mass = 1, position = 3 }]
"""
LESSON = """# For Tuesday
[lesson]
title = "Chariots & <b>carts</b>"

[[lesson.step]]
title = "Watch"
instruction = "Press Play, and watch the totals. What stays the same when the carts meet?"
setup = "rear-end"

[[lesson.step]]
title = "Stick"
instruction = "Now they stick together. Prédisez la vitesse ½ s later."
locked = ["mass", "velocity"]
question = { ask = "velocity", ball = 2 }
setup = { mode = "1d", restitution = 0, ball = [{ mass = 1, position = -3, velocity = 2 }, { mass = 3, position = 0 }] }

[[lesson.step]]
title = "Glance"
instruction = "On the plane the balls meet off center. At what angle do they part?"
question = { ask = "angle between" }
setup = "glancing"
"""  # noqa: E501


def link_to(text, site=SITE):
    return f"{site}#{fragment_of(document_from_text(text))}"


def scattered_by_hand(count):
    """A set-up that packs badly, at some 50 characters of a link for each ball."""
    rng, lines = Random(count), ["[arena]", "width = 100", "height = 100"]
    for row in range(count):
        x, y = (2 * place - 40 + rng.random() for place in divmod(row, 40))
        lines += ["[[ball]]", "mass = 1", f"position = [{x}, {y}]"]
        lines += [f"velocity = [{rng.random()}, 0]"]
    return "\n".join(lines)


def scanned(picture):
    if not shutil.which("zbarimg"):
        pytest.skip("needs zbarimg")
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", picture]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
