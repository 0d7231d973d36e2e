"""A lesson's questions in words: what is asked, what can be chosen, and how near is right."""

import re

from collision_lab.engine import InputError, Scenario

from ..files.lesson import Step
from ..files.parameters import CHANGE, NUMBER, SIGN
from ..files.question import CHOICE, QUANTITIES, WORDS, Question
from ..files.varying import value_in, values_in
from ..text.figures import exact, rounded
from ..text.language import language_of
from ..text.messages import (
    InLanguages,
    Message,
    Numerals,
    Words,
    from_scenario,
    message,
    message_in,
)
from ..text.numbers import Measure
from .frames import LAB
from .history import History
from .lessons.answers import outcome_of, values_around

TOLERANCE = 0.02
GAS_TOLERANCE = 0.1  # since chance moves an average of a few hundred balls by several percent

CHOICES = {
    "smaller": message("Smaller"),
    "same": message("The same"),
    "larger": message("Larger"),
    "less": message_in("energy", "Less"),
    "more": message_in("energy", "More"),
    "slower": message_in("speed", "Slower"),
    "faster": message_in("speed", "Faster"),
    "leftward": message("Changed toward the left"),
    "rightward": message("Changed toward the right"),
    "downward": message("Changed downward"),
    "upward": message("Changed upward"),
    "left": message("To the left"),
    "zero": message("Zero"),
    "right": message("To the right"),
    "down": message_in("direction", "Down"),
    "up": message_in("direction", "Up"),
    "clockwise": message("Clockwise"),
    "straight": message("Not at all"),
    "counterclockwise": message("Counterclockwise"),
}
_BRACES = re.compile(r"\{([a-z0-9 ]+)\}|[{}]")
_WHOLE_QUESTIONS = {
    "energy lost": message("how much kinetic energy will be lost in the collision?"),
    "percent lost": message("what percentage of the kinetic energy will be lost in the collision?"),
    "angle between": message(
        "what will be the angle between the two balls’ paths after the collision?"
    ),
    "impulse": message("how large will the impulse on ball {ball} be?"),
    "peak force": message("how large will the force on ball {ball} be at its peak?"),
    "average force": message("how large will the average force on ball {ball} be?"),
    "duration": message("how long will the contact last?"),
    "angular velocity": message(
        "what will the pair’s angular velocity be? Counterclockwise is positive."
    ),
}
_OF_A_BALL = {
    "velocity": message("the {axis}velocity of ball {ball}"),
    "speed": message("the speed of ball {ball}"),
    "direction": message("the direction of ball {ball}"),
    "momentum": message("the {axis}momentum of ball {ball}"),
    "kinetic": message("the kinetic energy of ball {ball}"),
}
_IN_TOTAL = {
    "momentum": message("the total {axis}momentum"),
    "kinetic": message("the total kinetic energy"),
}
_AXES = {"x": message_in("axis", "x "), "y": message_in("axis", "y ")}
_QUESTIONS = {
    NUMBER: message("what will {thing} be just after {event}?"),
    CHANGE: message("compared with just before {event}, what will {thing} be just after it?"),
    SIGN: message("which way will {thing} point just after {event}?"),
}


def with_values(text: str, scenario: Scenario) -> Words:
    """An author's text, in which {mass 1} or {speed 2 after} stands for that value in this set-up.

    >>> from collision_lab.game import open_scenario
    >>> text = "e = {restitution}, {velocity 1} to {velocity 1 after} {other}"
    >>> str(with_values(text, open_scenario("rear-end"))).split()
    ['e', '=', '0.6,', '2', 'm/s', 'to', '1.2', 'm/s', '{other}']
    """
    if isinstance(text, InLanguages):
        each = text.texts.items()
        return InLanguages({c: language_of(c).show(with_values(t, scenario)) for c, t in each})
    values = {name: value for name in _BRACES.findall(text) if (value := _named(name, scenario))}
    if not values:
        return from_scenario(text)
    template = _BRACES.sub(lambda at: at[0] if at[1] in values else _doubled(at[0]), text)
    return Message(template, context="scenario").filled(**values)


def _named(name: str, scenario: Scenario) -> Words:
    """Empty if that is the name of no value."""
    if (number := value_in(scenario, name)) is not None:
        return with_unit(number, values_in(scenario)[name].parameter.unit or "", 6)
    ask, ball, after = re.findall("^(.*?)(?: ([1-9][0-9]?))?( after)?$", name)[0]
    ask = f"{ask} x" if ask in ("velocity", "momentum") else ask
    question = Question(ask, int(ball) - 1 if ball else None)
    quantity = QUANTITIES.get(ask)
    if not quantity or quantity.of_gas or not (quantity.of_ball if ball else quantity.in_total):
        return ""
    try:
        collision, _ = outcome_of(question, Step(scenario))
    except InputError:
        return "?"
    assert collision
    return with_unit(values_around(question, collision, scenario, LAB)[bool(after)], quantity.unit)


def _doubled(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def with_unit(value: float, unit: str, digits: int = 4) -> Numerals:
    gap = "" if unit in ("", "°", "%") else "\u00a0"
    return Numerals(f"{rounded(value, digits)}{gap}{unit}")


def wording(question: Question, scenario: Scenario, is_moving_frame: bool) -> Words:
    if question.text:
        return with_values(question.text, scenario)
    if not question.is_prediction:
        return (
            message("Which is right?") if question.choices else message("Answer in your own words.")
        )
    whole = _WHOLE_QUESTIONS.get(question.ask)
    if whole:
        words = whole.filled(ball=(question.ball or 0) + 1)
    else:
        words = (_gas_wording if question.is_of_gas else _wording)(question, scenario)
    if (question.ask, question.answer) == ("angular velocity", SIGN):
        words = message("which way will the pair turn?")
    if is_moving_frame:
        return message("In the center-of-mass frame, {question}", question=words)
    return words.capitalized()


def _gas_wording(question: Question, scenario: Scenario) -> Message:
    if question.ask == "pressure":
        words = message("what will the mean pressure on the walls be, over the first {time} s?")
    elif question.ball is None:
        words = message("what will the balls’ mean kinetic energy be after {time} s?")
    else:
        words = message(
            "what will the mean kinetic energy of the {mass}\u00a0kg balls be after {time} s?"
        )
    mass = scenario.balls[question.ball or 0].mass
    return words.filled(time=exact(question.at), mass=rounded(mass, 4))


def _wording(question: Question, scenario: Scenario) -> Message:
    (name, _, axis), ball = question.ask.partition(" "), question.ball
    thing = (_IN_TOTAL if ball is None else _OF_A_BALL)[name].filled(
        axis="" if (axis, scenario.mode) == ("x", "1d") else _AXES.get(axis, ""),
        ball=(ball or 0) + 1,
    )
    event = message("the explosion") if scenario.explosions else message("the collision")
    if not scenario.explosions and History(scenario).lists_walls:
        event = message("the first hit")
    return _QUESTIONS[question.answer].filled(thing=thing, event=event)


def answer_words(question: Question, answer: str | float, scenario: Scenario) -> Words:
    """A number with its unit, a choice's label, or a written answer as it is."""
    if not isinstance(answer, str):
        return with_unit(answer, unit_of(question))
    if question.ask == CHOICE:
        return with_values(question.choices[int(answer) - 1], scenario) or answer
    return answer if question.ask == WORDS else CHOICES[answer]


def as_logged(answer: str | float) -> str | float:
    """The trial log holds a prediction's choice in English."""
    return str(CHOICES[answer]) if isinstance(answer, str) else answer


def choice_called(logged: str) -> Words:
    return next((choice for choice in CHOICES.values() if str(choice) == logged), logged)


def unit_of(question: Question) -> str:
    is_number = question.is_prediction and question.answer == NUMBER
    return QUANTITIES[question.ask].unit if is_number else ""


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
    if question.ask in ("impulse", "peak force", "average force"):  # Only their size is asked for.
        prediction = abs(prediction)
    tolerance = GAS_TOLERANCE if question.is_of_gas else TOLERANCE
    return abs(prediction - answer) <= max(tolerance * abs(answer), leeway) * (1 + 1e-9)
