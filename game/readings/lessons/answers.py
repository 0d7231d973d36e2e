"""The answer to a lesson's question. The engine works out that of a prediction."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice
from math import dist, fsum, inf
from typing import NamedTuple

from collision_lab.engine import EventLimitError, InputError, Scenario, Simulation
from collision_lab.engine.events import Vector
from collision_lab.engine.impact import kinetic_energy, spin_energy

from ...files.lesson import Step
from ...files.parameters import CHANGE, NUMBER, parameters_of
from ...files.question import CHOICE, Question
from ...text.figures import without_residue
from ...text.messages import Words, input_error, message
from ..frames import CENTER_OF_MASS, LAB, Frame, frame_following
from ..history import Collision
from ..pressure import mean_pressure
from ..recording import Recording
from ..working import angle_between

_MOST_STEPS = 30_000  # of the engine: about a fifth of a second
_LONGEST_WAIT = 1e4  # s
MOST_GAS_EVENTS = 1_000_000
_OF_ONE_CONTACT = ("peak force", "average force", "duration")
_OF_TWO_BALLS = ("angle between", "angular velocity")


class Outcome(NamedTuple):
    collision: Collision | None  # None unless the question is about one
    answer: str | float  # a number, one of the question's `choices`, or its first accepted text


def outcome_of(question: Question, step: Step) -> Outcome:
    """Raises `InputError` if the step's set-up has no answer. A gas is run to its time, which can
    take seconds, so a window reads it from the run that it shows, with `gas_outcome`.
    """
    if not question.is_prediction:
        accepted = next(iter(question.accepted), "")
        return Outcome(
            None, question.choice_keys[question.right] if question.ask == CHOICE else accepted
        )
    if not question.suits(step.setup):
        raise input_error("The question has no meaning in this set-up.")
    return _outcome(question._replace(text=""), step.setup, step.has_moving_frame)


def frame_of(setup: Scenario, is_moving: bool) -> Frame:
    return frame_following(CENTER_OF_MASS, Simulation(setup)) if is_moving else LAB


@lru_cache(maxsize=4096)  # A class has few variants, and many students.
def _outcome(question: Question, scenario: Scenario, is_moving_frame: bool) -> Outcome:
    frame = frame_of(scenario, is_moving_frame)
    if question.is_of_gas:
        simulation = Simulation(scenario)
        try:
            simulation.run_to(question.at, MOST_GAS_EVENTS)
        except EventLimitError:
            raise input_error(
                "This gas takes too long to run to the time that is asked about."
            ) from None
        return gas_outcome(question, simulation, frame)
    collision = first_collision(scenario, question.ball, question.ask in _OF_TWO_BALLS)
    if not isinstance(collision, Collision):
        raise InputError(collision)
    if question.ask in _OF_ONE_CONTACT and not collision.is_single:
        raise input_error("Several bumpers push at once here, so there is no one force to predict.")
    after = collision.seen_from(frame)[1]
    asked = [after[ball] for ball in balls_of(question, collision)]
    if question.ask in ("direction", "angle between") and not all(map(any, asked[:2])):
        raise input_error("A ball ends at rest in this set-up, so it has no direction to predict.")
    return Outcome(collision, answer_from(question, collision, scenario, frame))


def answer_from(
    question: Question, collision: Collision, scenario: Scenario, frame: Frame
) -> str | float:
    before, after = values_around(question, collision, scenario, frame)
    if question.answer == NUMBER:
        return float(f"{after:.13g}")
    difference = after - before if question.answer == CHANGE else after
    difference = without_residue(difference, 1e3 * max(abs(before), abs(after)))
    less, same, more = question.choice_keys
    return less if difference < 0 else more if difference > 0 else same


def values_around(
    question: Question, collision: Collision, scenario: Scenario, frame: Frame
) -> tuple[float, float]:
    """The quantity that is asked for, before and after."""
    if collision.bounces and question.ask == "percent lost":
        frame = LAB  # A moving wall does work, which would pass for part of the loss.
    stages = zip(collision.seen_from(frame), collision.spin, strict=True)
    before, after = (_value(question, collision, *each, scenario) for each in stages)
    return before, after


def gas_outcome(question: Question, simulation: Simulation, frame: Frame) -> Outcome:
    """Of a run that stands at the time that is asked about."""
    if question.ask == "pressure":
        return Outcome(None, mean_pressure(simulation))
    masses = simulation.scenario.masses
    energies = masses * ((simulation.velocities - frame.velocity) ** 2).sum(axis=1) / 2
    if question.ball is not None:
        energies = energies[masses == masses[question.ball]]
    return Outcome(None, float(energies.mean()))


@lru_cache(maxsize=64)
def first_collision(scenario: Scenario, ball: int | None, skips_walls: bool) -> Collision | Words:
    """That ball's or anyone's, or why there is none. Where wall hits are listed, it can be one."""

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
            return message("The collision has too many impacts to ask about.")
    if ball is None:
        return message(
            "The balls do not collide soon in this set-up, so there is nothing to predict."
        )
    return message(
        "Ball {ball} does not collide soon in this set-up, so there is nothing to predict.",
        ball=ball + 1,
    )


def balls_of(question: Question, collision: Collision) -> list[int]:
    return collision.balls if question.ball is None else [question.ball]


def _value(
    question: Question,
    collision: Collision,
    stage: dict[int, Vector],
    spin: float,
    scenario: Scenario,
) -> float:
    ask, balls = question.ask, balls_of(question, collision)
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
