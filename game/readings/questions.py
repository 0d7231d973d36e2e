"""A lesson's questions: their words, and their answers, which the engine works out."""

from dataclasses import replace
from itertools import islice
from math import fsum
from typing import NamedTuple

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.events import Vector
from collision_lab.engine.impact import kinetic_energy
from collision_lab.engine.phrases import filled, from_scenario, phrase, phrase_in

from ..files.lesson import QUANTITIES, Question
from ..files.parameters import CHANGE, NUMBER, SIGN, parameters_of
from ..text.figures import without_residue
from ..text.numbers import Measure
from .frames import Frame
from .history import Collision
from .recording import Recording
from .working import angle_between

TOLERANCE = 0.02

_MOST_STEPS = 30_000  # of the engine: about a fifth of a second
_LONGEST_WAIT = 1e4  # s
_CHANGES = (phrase("Smaller"), phrase("The same"), phrase("Larger"))
_SIGNS = {
    "x": (phrase("To the left"), phrase("Zero"), phrase("To the right")),
    "y": (phrase_in("direction", "Down"), phrase("Zero"), phrase_in("direction", "Up")),
}
ALL_CHOICES = (*_CHANGES, *_SIGNS["x"], *_SIGNS["y"])
_WHOLE_QUESTIONS = {
    "energy lost": phrase("how much kinetic energy will be lost in the collision?"),
    "percent lost": phrase("what percentage of the kinetic energy will be lost in the collision?"),
    "angle between": phrase(
        "what will be the angle between the two balls’ paths after the collision?"
    ),
}
_OF_A_BALL = {
    "velocity": phrase("the {axis}velocity of ball {ball}"),
    "speed": phrase("the speed of ball {ball}"),
    "direction": phrase("the direction of ball {ball}"),
    "momentum": phrase("the {axis}momentum of ball {ball}"),
    "kinetic": phrase("the kinetic energy of ball {ball}"),
}
_IN_TOTAL = {
    "momentum": phrase("the total {axis}momentum"),
    "kinetic": phrase("the total kinetic energy"),
}
_AXES = {"x": phrase_in("axis", "x "), "y": phrase_in("axis", "y ")}
_QUESTIONS = {
    NUMBER: phrase("what will {thing} be just after {event}?"),
    CHANGE: phrase("compared with just before {event}, what will {thing} be just after it?"),
    SIGN: phrase("which way will {thing} point just after {event}?"),
}


class Outcome(NamedTuple):
    collision: Collision
    answer: str | float


def wording(question: Question, scenario: Scenario, is_moving_frame: bool) -> str:
    if question.text:
        return from_scenario(question.text)
    words = _WHOLE_QUESTIONS.get(question.ask) or _wording(question, scenario)
    if is_moving_frame:
        return phrase("In the center-of-mass frame, {question}", question=words)
    return words.capitalize()


def _wording(question: Question, scenario: Scenario) -> str:
    (name, _, axis), ball = question.ask.partition(" "), question.ball
    thing = filled(
        (_IN_TOTAL if ball is None else _OF_A_BALL)[name],
        axis="" if (axis, scenario.mode) == ("x", "1d") else _AXES.get(axis, ""),
        ball=(ball or 0) + 1,
    )
    event = phrase("the explosion") if scenario.explosions else phrase("the collision")
    return filled(_QUESTIONS[question.answer], thing=thing, event=event)


def choices(question: Question) -> tuple[str, ...]:
    if question.answer == NUMBER:
        return ()
    return _CHANGES if question.answer == CHANGE else _SIGNS[question.ask[-1]]


def unit_of(question: Question) -> str:
    return QUANTITIES[question.ask].unit if question.answer == NUMBER else ""


def leeway_for(guess: Measure) -> float:
    """A number is right to the rounding with which it was typed, from two digits up."""
    return guess.rounding if guess.digits >= 2 else 0.0


def is_right(
    question: Question, prediction: str | float, answer: str | float, leeway: float
) -> bool:
    if isinstance(prediction, str) or isinstance(answer, str):
        return prediction == answer
    if question.ask == "direction":
        return abs((prediction - answer + 180) % 360 - 180) <= 1
    return abs(prediction - answer) <= max(TOLERANCE * abs(answer), leeway) * (1 + 1e-9)


def outcome_of(question: Question, scenario: Scenario, frame: Frame) -> Outcome:
    """A question is about its ball's first collision. Raises `InputError` if there is none."""
    collision = _first_collision(scenario, question.ball)
    stages = collision.seen_from(frame)
    asked = [stages[1][ball] for ball in _balls_of(question, collision)]
    if question.ask in ("direction", "angle between") and not all(map(any, asked[:2])):
        raise InputError(
            phrase("A ball ends at rest in this set-up, so it has no direction to predict.")
        )
    before, after = (_value(question, collision, stage, scenario) for stage in stages)
    if question.answer == NUMBER:
        return Outcome(collision, float(f"{after:.13g}"))
    difference = after - before if question.answer == CHANGE else after
    difference = without_residue(difference, 1e3 * max(abs(before), abs(after)))
    less, same, more = choices(question)
    return Outcome(collision, less if difference < 0 else more if difference > 0 else same)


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
            raise InputError(phrase("The collision has too many impacts to ask about.")) from None
    if ball is None:
        raise InputError(
            phrase("The balls do not collide soon in this set-up, so there is nothing to predict.")
        )
    raise InputError(
        phrase(
            "Ball {ball} does not collide soon in this set-up, so there is nothing to predict.",
            ball=ball + 1,
        )
    )


def _balls_of(question: Question, collision: Collision) -> list[int]:
    return collision.balls if question.ball is None else [question.ball]


def _value(
    question: Question, collision: Collision, stage: dict[int, Vector], scenario: Scenario
) -> float:
    ask, balls = question.ask, _balls_of(question, collision)
    masses = [scenario.balls[ball].mass for ball in balls]
    scales = [collision.speed_scale(ball) for ball in balls]
    velocities = [stage[ball] for ball in balls]
    if parameter := parameters_of("ball").get(ask):
        return parameter.get(replace(scenario.balls[balls[0]], velocity=velocities[0]))
    energy, lost = fsum(map(kinetic_energy, masses, velocities)), collision.kinetic_energy_lost
    if ask.startswith("momentum"):
        total = fsum(m * v["xy".index(ask[-1])] for m, v in zip(masses, velocities, strict=True))
        return without_residue(total, fsum(m * s for m, s in zip(masses, scales, strict=True)))
    whole = max(energy + lost, 0)
    return {
        "kinetic energy": energy,
        "energy lost": lost,
        "percent lost": 100 * lost / whole if whole and lost > 0 else 0.0,
        "angle between": angle_between(velocities[0], velocities[:2][-1]),
    }[ask]
