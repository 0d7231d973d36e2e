"""A lesson's questions: their words, and their answers, which the engine works out."""

from dataclasses import replace
from itertools import islice
from math import dist, fsum, inf
from typing import NamedTuple

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.events import Vector
from collision_lab.engine.impact import kinetic_energy, spin_energy

from ..files.lesson import QUANTITIES, Question
from ..files.parameters import CHANGE, NUMBER, SIGN, parameters_of
from ..text.figures import exact, rounded, without_residue
from ..text.messages import Message, Words, from_scenario, input_error, message, message_in
from ..text.numbers import Measure
from .frames import Frame
from .history import Collision, History
from .pressure import mean_pressure
from .recording import Recording
from .working import angle_between

TOLERANCE = 0.02
GAS_TOLERANCE = 0.1  # since chance moves an average of a few hundred balls by several percent

_MOST_STEPS = 30_000  # of the engine: about a fifth of a second
_LONGEST_WAIT = 1e4  # s
CHOICES = {
    "smaller": message("Smaller"),
    "same": message("The same"),
    "larger": message("Larger"),
    "left": message("To the left"),
    "zero": message("Zero"),
    "right": message("To the right"),
    "down": message_in("direction", "Down"),
    "up": message_in("direction", "Up"),
    "clockwise": message("Clockwise"),
    "straight": message("Not at all"),
    "counterclockwise": message("Counterclockwise"),
}
_CHANGES = ("smaller", "same", "larger")
_SIGNS = {"x": ("left", "zero", "right"), "y": ("down", "zero", "up")}
_TURNS = ("clockwise", "straight", "counterclockwise")
_OF_ONE_CONTACT = ("peak force", "average force", "duration")
_OF_TWO_BALLS = ("angle between", "angular velocity")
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


class Outcome(NamedTuple):
    collision: Collision | None  # None for a question about a gas
    answer: str | float


def wording(question: Question, scenario: Scenario, is_moving_frame: bool) -> Words:
    if question.text:
        return from_scenario(question.text)
    whole = _WHOLE_QUESTIONS.get(question.ask)
    if whole:
        words = whole.filled(ball=(question.ball or 0) + 1)
    else:
        words = (_gas_wording if is_of_gas(question) else _wording)(question, scenario)
    if choices(question) == _TURNS:
        words = message("which way will the pair turn?")
    if is_moving_frame:
        return message("In the center-of-mass frame, {question}", question=words)
    return words.capitalized()


def is_of_gas(question: Question) -> bool:
    return QUANTITIES[question.ask].of_gas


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


def choices(question: Question) -> tuple[str, ...]:
    """Keys of `CHOICES`."""
    if question.answer == NUMBER:
        return ()
    if question.ask == "angular velocity":
        return _TURNS
    return _CHANGES if question.answer == CHANGE else _SIGNS[question.ask[-1]]


def as_logged(answer: str | float) -> str | float:
    """The trial log holds a choice in English."""
    return str(CHOICES[answer]) if isinstance(answer, str) else answer


def choice_called(logged: str) -> Words:
    return next((choice for choice in CHOICES.values() if str(choice) == logged), logged)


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
    if question.ask in ("impulse", "peak force", "average force"):  # Only their size is asked for.
        prediction = abs(prediction)
    tolerance = GAS_TOLERANCE if is_of_gas(question) else TOLERANCE
    return abs(prediction - answer) <= max(tolerance * abs(answer), leeway) * (1 + 1e-9)


def outcome_of(question: Question, scenario: Scenario, frame: Frame) -> Outcome:
    """A question is about its ball's first collision, which can be a wall hit where those are
    listed. Raises `InputError` if there is none.
    """
    collision = _first_collision(scenario, question.ball, question.ask in _OF_TWO_BALLS)
    if question.ask in _OF_ONE_CONTACT and not collision.is_single:
        raise input_error("Several bumpers push at once here, so there is no one force to predict.")
    stages = collision.seen_from(frame)
    asked = [stages[1][ball] for ball in _balls_of(question, collision)]
    if question.ask in ("direction", "angle between") and not all(map(any, asked[:2])):
        raise input_error("A ball ends at rest in this set-up, so it has no direction to predict.")
    before, after = (
        _value(question, collision, *each, scenario)
        for each in zip(stages, collision.spin, strict=True)
    )
    if question.answer == NUMBER:
        return Outcome(collision, float(f"{after:.13g}"))
    difference = after - before if question.answer == CHANGE else after
    difference = without_residue(difference, 1e3 * max(abs(before), abs(after)))
    less, same, more = choices(question)
    return Outcome(collision, less if difference < 0 else more if difference > 0 else same)


def gas_outcome(question: Question, simulation: Simulation, frame: Frame) -> Outcome:
    """It is read from the run that is shown, since a gas takes too long to work out beforehand."""
    if question.ask == "pressure":
        return Outcome(None, mean_pressure(simulation))
    masses = simulation.scenario.masses
    energies = masses * ((simulation.velocities - frame.velocity) ** 2).sum(axis=1) / 2
    if question.ball is not None:
        energies = energies[masses == masses[question.ball]]
    return Outcome(None, float(energies.mean()))


def _first_collision(scenario: Scenario, ball: int | None, skips_walls: bool) -> Collision:
    def is_wanted(collision: Collision) -> bool:
        return (ball is None or ball in collision.before) and not (
            skips_walls and collision.is_wall
        )

    search = Recording(scenario).find_first(is_wanted, (0, _LONGEST_WAIT), ball)
    try:
        for _ in range(_MOST_STEPS):
            next(search)
    except StopIteration as done:
        if (found := done.value) and not list(islice(found.finish(), _MOST_STEPS, _MOST_STEPS + 1)):
            collision: Collision = found.collision
            return collision
        if found:
            raise input_error("The collision has too many impacts to ask about.") from None
    if ball is None:
        raise input_error(
            "The balls do not collide soon in this set-up, so there is nothing to predict."
        )
    raise input_error(
        "Ball {ball} does not collide soon in this set-up, so there is nothing to predict.",
        ball=ball + 1,
    )


def _balls_of(question: Question, collision: Collision) -> list[int]:
    return collision.balls if question.ball is None else [question.ball]


def _value(
    question: Question,
    collision: Collision,
    stage: dict[int, Vector],
    spin: float,
    scenario: Scenario,
) -> float:
    ask, balls = question.ask, _balls_of(question, collision)
    masses = [scenario.balls[ball].mass for ball in balls]
    scales = [collision.speed_scale(ball) for ball in balls]
    velocities = [stage[ball] for ball in balls]
    if parameter := parameters_of("ball").get(ask):
        return parameter.get(replace(scenario.balls[balls[0]], velocity=velocities[0]))
    spins = (spin_energy(scenario.balls[b].mass, scenario.discs[b, 2], spin) for b in balls)
    energy = fsum((*map(kinetic_energy, masses, velocities), *spins))
    lost, change = (
        collision.kinetic_energy_lost,
        dist(collision.before[balls[0]], collision.after[balls[0]]),
    )
    impulse = masses[0] * without_residue(change, scales[0])
    if ask.startswith("momentum"):
        total = fsum(m * v["xy".index(ask[-1])] for m, v in zip(masses, velocities, strict=True))
        return without_residue(total, fsum(m * s for m, s in zip(masses, scales, strict=True)))
    whole = max(energy + lost, 0)
    return {
        "kinetic energy": energy,
        "energy lost": lost,
        "percent lost": 100 * lost / whole if whole and lost > 0 else 0.0,
        "angle between": angle_between(velocities[0], velocities[:2][-1]),
        "impulse": impulse,
        "peak force": collision.peak_force or 0.0,
        "average force": impulse / (collision.duration or inf),
        "duration": collision.duration,
        "angular velocity": without_residue(spin, 1e3 * max(scales) / scenario.discs[0, 2]),
    }[ask]
