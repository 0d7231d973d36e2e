"""A lesson's questions: their words, and their answers, which the engine works out."""

from itertools import islice
from math import fsum, hypot
from typing import NamedTuple

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.events import Vector
from collision_lab.engine.impact import kinetic_energy

from ..files.lesson import CHANGE, NUMBER, QUANTITIES, Question
from .figures import direction, without_residue
from .frames import Frame
from .history import Collision
from .recording import Recording
from .working import angle_between

TOLERANCE = 0.02

_MOST_STEPS = 30_000  # of the engine: about a fifth of a second
_LONGEST_WAIT = 1e4  # s
_CHANGES = ("Smaller", "The same", "Larger")
_SIGNS = {"x": ("To the left", "Zero", "To the right"), "y": ("Down", "Zero", "Up")}
_WHOLE_QUESTIONS = {
    "energy lost": "How much kinetic energy will be lost in the collision?",
    "percent lost": "What percentage of the kinetic energy will be lost in the collision?",
    "angle between": "What will be the angle between the two balls’ paths after the collision?",
}


class Outcome(NamedTuple):
    collision: Collision
    answer: str | float


def wording(question: Question, scenario: Scenario, is_moving_frame: bool) -> str:
    words = _wording(question, scenario)
    is_framed = is_moving_frame and not question.text
    return f"In the center-of-mass frame, {words[0].lower()}{words[1:]}" if is_framed else words


def _wording(question: Question, scenario: Scenario) -> str:
    ask, ball, form, text = question
    if text or ask in _WHOLE_QUESTIONS:
        return text or _WHOLE_QUESTIONS[ask]
    name = ask.removesuffix(" x") if scenario.mode == "1d" else ask
    name = f"{name[-1]} {name[:-2]}" if name.endswith((" x", " y")) else name
    thing = f"the total {name}" if ball is None else f"the {name} of ball {ball + 1}"
    event = "explosion" if scenario.explosions else "collision"
    if form == NUMBER:
        return f"What will {thing} be just after the {event}?"
    if form == CHANGE:
        return f"Compared with just before the {event}, what will {thing} be just after it?"
    return f"Which way will {thing} point just after the {event}?"


def choices(question: Question) -> tuple[str, ...]:
    if question.answer == NUMBER:
        return ()
    return _CHANGES if question.answer == CHANGE else _SIGNS[question.ask[-1]]


def unit_of(question: Question) -> str:
    return QUANTITIES[question.ask].unit if question.answer == NUMBER else ""


def is_right(question: Question, prediction: str | float, answer: str | float) -> bool:
    if isinstance(prediction, str) or isinstance(answer, str):
        return prediction == answer
    if question.ask == "direction":
        return abs((prediction - answer + 180) % 360 - 180) <= 1
    return abs(prediction - answer) <= TOLERANCE * abs(answer) * (1 + 1e-9)


def outcome_of(question: Question, scenario: Scenario, frame: Frame) -> Outcome:
    """Of the first collision, or the asked ball's first. Raises `InputError` if it has none."""
    collision = _first_collision(scenario, question.ball)
    stages = collision.seen_from(frame)
    asked = [stages[1][ball] for ball in _balls_of(question, collision)]
    if question.ask in ("direction", "angle between") and not all(map(any, asked[:2])):
        raise InputError("A ball ends at rest in this set-up, so it has no direction to predict.")
    before, after = (_value(question, collision, stage, scenario) for stage in stages)
    if question.answer == NUMBER:
        return Outcome(collision, float(f"{after:.13g}"))
    difference = after - before if question.answer == CHANGE else after
    difference = without_residue(difference, 1e3 * max(abs(before), abs(after)))
    return Outcome(collision, choices(question)[1 + (difference > 0) - (difference < 0)])


def _first_collision(scenario: Scenario, ball: int | None) -> Collision:
    search = Recording(scenario).find_first(
        lambda collision: ball is None or ball in collision.before, (0, _LONGEST_WAIT), ball
    )
    try:
        for _ in range(_MOST_STEPS):
            next(search)
    except StopIteration as done:
        if (found := done.value) and not list(islice(found.finish(), _MOST_STEPS, _MOST_STEPS + 1)):
            collision: Collision = found.collision
            return collision
        if found:
            raise InputError("The collision has too many impacts to ask about.") from None
    who = "The balls do" if ball is None else f"Ball {ball + 1} does"
    raise InputError(f"{who} not collide soon in this set-up, so there is nothing to predict.")


def _balls_of(question: Question, collision: Collision) -> list[int]:
    return collision.balls if question.ball is None else [question.ball]


def _value(
    question: Question, collision: Collision, stage: dict[int, Vector], scenario: Scenario
) -> float:
    ask, balls = question.ask, _balls_of(question, collision)
    masses = [scenario.balls[ball].mass for ball in balls]
    scales = [collision.speed_scale(ball) for ball in balls]
    velocities = [stage[ball] for ball in balls]
    energy, lost = fsum(map(kinetic_energy, masses, velocities)), collision.kinetic_energy_lost
    if ask.startswith("momentum"):
        total = fsum(m * v["xy".index(ask[-1])] for m, v in zip(masses, velocities, strict=True))
        return without_residue(total, fsum(m * s for m, s in zip(masses, scales, strict=True)))
    whole = max(energy + lost, 0)
    return {
        "velocity x": velocities[0][0],
        "velocity y": velocities[0][1],
        "speed": hypot(*velocities[0]),
        "direction": direction(velocities[0]),
        "kinetic energy": energy,
        "energy lost": lost,
        "percent lost": 100 * lost / whole if whole and lost > 0 else 0.0,
        "angle between": angle_between(velocities[0], velocities[:2][-1]),
    }[ask]
