"""A lesson's fingerprint. Hand-ins keep it, so it must never change.

It covers what decides a mark and no wording, so that a mended typo leaves it as it was. Each value
is named here, since a key that a later release adds must not count.
"""

import hashlib
import json
from functools import lru_cache

from collision_lab.engine import Scenario

from .gases import gases_of, listed_balls
from .lesson import Lesson, Step, lock_name
from .question import Question

_LOCKS = (
    *("mass", "radius", "position", "velocity", "restitution"),
    *("mode", "balls", "arena", "explosion", "stiffness"),
)


@lru_cache(maxsize=32)
def fingerprint_of(lesson: Lesson) -> str:
    """`lesson` is the one with its own numbers, and not a variant of it."""
    steps = [
        (row, _step(step)) for row, step in enumerate(lesson.steps) if step.questions or step.vary
    ]
    return hashlib.sha256(json.dumps(_rounded(steps)).encode()).hexdigest()[:10]


def _step(step: Step) -> object:
    locks = sorted(lock for lock in step.locked if lock_name(lock) in _LOCKS)
    ranges = sorted((each.value, each.least, each.most, each.by or 0) for each in step.vary)
    is_physical = step.vary or any(question.is_prediction for question in step.questions)
    physics = (_setup(step.setup), step.frame, locks, ranges) if is_physical else ()
    return [*map(_question, step.questions)], physics


def _question(question: Question) -> object:
    if question.is_prediction:
        return question.ask, question.ball, question.answer, question.is_of_gas and question.at
    return question.ask, len(question.choices), question.right, sorted(question.accepted)


def _setup(setup: Scenario) -> object:
    arena = setup.arena
    return (
        (setup.mode, setup.contact, setup.restitution, setup.stiffness, setup.gas_rule),
        (arena.width, arena.height, arena.walls, arena.restitution),
        # A velocity that is given by its angle can have a residue that differs between machines.
        [
            (ball.mass, ball.radius, ball.position, [round(part, 12) for part in ball.velocity])
            for ball in listed_balls(setup)
        ],
        [(g.count, g.mass, g.radius, g.speed, g.x, g.y, g.seed) for g in gases_of(setup)],
        [(each.t, each.energy, each.balls) for each in setup.explosions],
    )


def _rounded(value: object) -> object:
    if isinstance(value, list | tuple):
        return [*map(_rounded, value)]
    return f"{value + 0.0:.9g}" if isinstance(value, int | float) else value
