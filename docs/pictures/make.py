"""Remakes the manual's pictures with the program itself. It needs `pip install -e ".[docs]"`."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
os.environ |= {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}

import pygame
from PIL import Image

from collision_lab.game.commands.main import main
from support.driver import Driver
from support.visitor import Visitor

HERE = Path(__file__).resolve().parent
FRAMES_A_SECOND = 25
RENDERED = {
    "impact.png": "glancing --at 1.26 --panel working",
    "force.png": "truck-and-car --at 3 --panel force",
    "gas.png": "gas-mixing --at 20",
    "lesson.png": "lesson-components",
}


def picture(ui):
    surface = ui.window.get_surface()
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def animation():
    """A glancing hit, which pauses at the instant of contact."""
    ui, frames = Driver("glancing"), []
    ui.set_view(trails=True)
    ui.keys("p")
    for key, seconds in (("", 1), ("space", 3.6), ("space", 1.5), ("space", 2)):
        ui.keys(key)
        for _ in range(round(seconds * FRAMES_A_SECOND)):
            ui.frame(1 / FRAMES_A_SECOND)
            frames.append(picture(ui))
    ui.close()
    # One palette, so that what stands still is stored once. It comes from the busiest frame.
    palette = frames[len(frames) // 2].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        HERE / "lab.gif",
        save_all=True,
        append_images=rest,
        duration=1000 // FRAMES_A_SECOND,
        loop=0,
    )


def solver():
    ui = Driver()
    ui.click("Solver")
    ui.click("Pucks")
    ui.click((1, 1))
    ui.move((0, 0))
    picture(ui).save(HERE / "solver.png")
    ui.close()


def gallery():
    ui = Driver()
    ui.keys("k")
    picture(ui).save(HERE / "lessons.png")
    ui.close()


def presenting():
    ui = Driver("rear-end", (1024, 768))
    ui.prefer(theme="light", carts=True)
    ui.keys("f5")
    ui.play(2)
    picture(ui).save(HERE / "presenting.png")
    ui.close()


def exhibit():
    ui = Visitor(size=(1600, 900))
    ui.tap("Challenges", "Stick together")
    ui.set_slider(0, 0)
    ui.tap("Go")
    ui.wait(3, rate=20)
    picture(ui).save(HERE / "kiosk.png")
    ui.close()


if __name__ == "__main__":
    for name, scene in RENDERED.items():
        if main(["render", *scene.split(), "--size", "1920x1080", "-o", str(HERE / name)]):
            sys.exit(f"{name} could not be made.")
    for make in (animation, solver, gallery, presenting, exhibit):
        make()
