"""Remakes the manual's pictures with the program itself. It needs `pip install -e ".[docs]"`."""

import os
import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
os.environ |= {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}

import pygame
from PIL import Image

from collision_lab.game.commands.main import main
from collision_lab.game.files.document import built_in
from collision_lab.game.files.hand_in import Answer, Attempt, HandIn
from collision_lab.game.files.hand_in_code import code_of
from collision_lab.game.readings.lessons.answers import outcome_of
from collision_lab.game.readings.lessons.variants import variant_of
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


def marking():
    """A simulated class, in which some get a sign wrong and some guess."""
    rng, lesson, codes = Random(3), built_in("lesson-momentum").lesson, []
    for number in range(1, 11):
        answers = []
        for row, step in enumerate(variant_of(lesson, number).steps[:4], 1):
            right = outcome_of(step.questions[0], step).answer
            wrong = step.questions[0].choice_keys[:1] or (-right, rng.randint(1, 9))
            tried = rng.choice([[right]] * 4 + [[wrong[0], right], [wrong[-1]]])
            answers.append(Answer(row, 1, tuple(Attempt(str(each)) for each in tried)))
        codes.append(code_of(HandIn(f"Student {number}", lesson.title, number, (*answers,))))
    ui = Driver()
    ui.post(pygame.DROPTEXT, text="\n".join(codes))
    ui.frame()
    ui.finish_work()
    picture(ui).save(HERE / "marking.png")
    ui.close()


def exhibit():
    ui = Visitor(size=(1600, 900))
    ui.tap("Pool break", "Go")
    while ui.playback.simulation.collisions == 0:
        ui.frame(0.02)
    ui.wait(0.16, rate=50)
    picture(ui).save(HERE / "kiosk.png")
    ui.close()


def challenge():
    ui = Visitor(size=(1600, 900))
    ui.tap("Challenges", "Save the egg", "Go")
    ui.wait(6, rate=20)
    picture(ui).save(HERE / "challenge.png")
    ui.close()


if __name__ == "__main__":
    for name, scene in RENDERED.items():
        if main(["render", *scene.split(), "--size", "1920x1080", "-o", str(HERE / name)]):
            sys.exit(f"{name} could not be made.")
    for make in (animation, solver, gallery, presenting, marking, exhibit, challenge):
        make()
