"""The wrong answers that common slips lead to. Each is worked out by making that slip."""

import math
from collections.abc import Iterator
from dataclasses import replace

from collision_lab.engine import Scenario, solve_impact
from collision_lab.engine.events import Vector
from collision_lab.engine.impact import kinetic_energy

from ...files.lesson import Step
from ...files.parameters import CHANGE
from ...files.question import Question
from ...text.messages import Words, message
from ..frames import LAB, Frame
from ..history import Collision
from ..wall_working import mean_of
from .answers import Outcome, answer_from, balls_of, frame_of, values_around

Slips = Iterator[tuple[str | float, Words]]

_BEFORE = message("That is its value before the collision.")
_HALF = message("Kinetic energy is ½mv². Check the ½.")
_ELASTIC = message("That assumes that kinetic energy is conserved. Here it is not.")
_SIGNS = message("A velocity has a sign: one in the negative direction counts as negative.")
_VECTOR = message("Momentum is a vector. Add its x and its y separately.")
_MASSES = message("The masses matter: momentum is mass × velocity.")
_OTHER_AXIS = message("That is the component along the other axis.")
_RADIANS = message("That is in radians. Give the angle in degrees.")
_OF_THE_PUSH = ("impulse", "peak force", "average force", "duration")


def slips(question: Question, step: Step, outcome: Outcome) -> Slips:
    """Where two slips give the same answer, the likelier comes first."""
    setup, collision, right = step.setup, outcome.collision, outcome.answer
    if question.is_of_gas:
        yield from _of_gas(question, setup, float(right))
    if collision is None:
        return
    frame = frame_of(setup, step.has_moving_frame)
    if not isinstance(right, str):
        yield from _in_the_last_step(question, collision, setup, frame, right)
    elif question.answer == CHANGE and question.ball is None:
        yield from _about_a_total(question, collision, right)
    for supposed, slip in _other_collisions(collision, setup):
        yield answer_from(question, supposed, setup, frame), slip
    if not frame.is_lab:
        in_lab = message("That is the value in the lab frame.")
        yield answer_from(question, collision, setup, LAB), in_lab
    for ball in {*collision.balls[:2]} - {question.ball}:
        if question.ball is not None:
            slip = message("That is the other ball’s.")
        elif question.ask.startswith(("momentum", "kinetic")):
            slip = message("That is one ball’s alone. The total adds up all of them.")
        else:
            break
        yield answer_from(question._replace(ball=ball), collision, setup, frame), slip
    if isinstance(right, str):
        yield from ((key, _push(question)) for key in question.choice_keys)


def _push(question: Question) -> Words:
    if question.ask == "angular velocity":
        return message("The pair goes on turning the way that the balls were passing each other.")
    return message("Start from the push: it acts on each ball straight away from what it hits.")


def _about_a_total(question: Question, collision: Collision, right: str) -> Slips:
    less, same, more = question.choice_keys
    if question.ask != "kinetic energy":
        pushed = message("A wall pushes from outside, and so it changes the total momentum.")
        kept = message("The balls’ pushes on each other cancel, even when kinetic energy is lost.")
        yield from ((key, pushed if collision.bounces else kept) for key in (less, same, more))
    elif collision.is_explosion:
        released = message("An explosion turns stored energy into kinetic energy.")
        yield from ((less, released), (same, released))
    else:
        yield more, message("A collision cannot add kinetic energy.")
        yield less, message("An elastic collision keeps all of the kinetic energy.")
        yield same, _ELASTIC


def _in_the_last_step(
    question: Question, collision: Collision, setup: Scenario, frame: Frame, right: float
) -> Slips:
    ask, stage = question.ask, collision.seen_from(frame)[0]
    balls = [(setup.balls[b].mass, stage[b]) for b in balls_of(question, collision)]
    if ask.startswith(("velocity", "momentum", "angular")):
        yield -right, message("The size is right, but check the sign.")
    if ask.startswith("momentum") and question.ball is None:
        axis = "xy".index(ask[-1])
        yield sum(mass * abs(v[axis]) for mass, v in balls), _SIGNS
        yield sum(mass * math.hypot(*v) for mass, v in balls), _VECTOR
        yield sum(v[axis] for _, v in balls), _MASSES
        yield sum(mass * v[1 - axis] for mass, v in balls if v[1 - axis]) or right, _OTHER_AXIS
        if collision.is_explosion:
            after = collision.seen_from(frame)[1].items()
            yield sum(setup.balls[ball].mass * abs(v[axis]) for ball, v in after), _SIGNS
    elif ask in ("energy lost", "percent lost", "kinetic energy"):
        yield from _about_energy(question, collision, setup, frame, right)
    elif ask in _OF_THE_PUSH:
        yield from _about_the_push(question, collision, setup, right)
    elif ask in ("direction", "angle between"):
        yield math.radians(right), _RADIANS
        if ask == "direction":
            yield (
                right + 180,
                message("That is the opposite direction. Check the signs of x and y."),
            )
            axis_slip = message("Measure the angle counterclockwise from +x.")
            yield from (
                (turn + s * right, axis_slip) for turn in (0, 90, 180, 270) for s in (1, -1)
            )
        else:
            yield right / 2, message("That is half the angle between the two paths.")
    elif ask == "speed" and all(velocity := collision.seen_from(frame)[1][question.ball or 0]):
        yield sum(map(abs, velocity)), message("Components at right angles add by Pythagoras.")
    elif ask == "angular velocity":
        yield right / math.tau, message("That is in turns a second. One turn is 2π radians.")
    if ask.startswith(("velocity", "momentum", "speed", "direction", "kinetic")):
        yield values_around(question, collision, setup, frame)[0], _BEFORE


def _about_energy(
    question: Question, collision: Collision, setup: Scenario, frame: Frame, right: float
) -> Slips:
    before, after = (sum(stage.values()) for stage in collision.energies(setup, frame))
    left = message("That is the energy that is left, and not what is lost.")
    if question.ask == "percent lost":
        yield from (
            (100 - right, left),
            (right / 100, message("That is a fraction. Give it in percent.")),
        )
        yield collision.kinetic_energy_lost, message("That is in joules. Give it in percent.")
        return
    if question.ask == "energy lost":
        yield -right, message("Energy that is lost counts as positive here.")
        yield after, left
        if collision.is_wall and collision.e:
            squared = message("Kinetic energy goes with the square of the speed.")
            yield before * (1 - collision.e), squared
    elif collision.is_explosion and question.ball is not None:
        yield after / 2, message("The balls get equal momenta, and not equal energies.")
        yield after, message("That is the energy of both balls together.")
    yield 2 * right, _HALF


def _about_the_push(
    question: Question, collision: Collision, setup: Scenario, right: float
) -> Slips:
    def value_of(ask: str) -> float:
        return float(answer_from(Question(ask, ball), collision, setup, LAB))

    ball = collision.balls[0] if question.ball is None else question.ball
    mass, (old, new) = setup.balls[ball].mass, (collision.before[ball], collision.after[ball])
    if question.ask == "impulse":
        yield mass * abs(math.hypot(*new) - math.hypot(*old)), _SIGNS
        stopping = message("That would only stop it. An impulse is the whole change of momentum.")
        yield mass * math.hypot(*old), stopping
        yield (
            mass * math.hypot(*new),
            message("That is the momentum afterward, and not its change."),
        )
        yield right / mass, _MASSES
    elif question.ask != "duration":
        yield value_of("impulse"), message("That is the impulse. A force is impulse ÷ time.")
        yield value_of("peak force"), message("That is the peak force, and not the average.")
        yield value_of("average force"), message("That is the average force, and not the peak.")
        yield value_of("impulse") * collision.duration, message("Divide the impulse by the time.")
    if question.ask != "duration" and len(collision.balls) == 2:
        ratio = setup.balls[collision.balls[0]].mass / setup.balls[collision.balls[1]].mass
        third = message("Both balls feel the same force, whatever their masses.")
        yield from ((right * ratio, third), (right / ratio, third))
    if question.ask != "impulse":
        factor = message("That is off by a factor of two. The bumper both closes and opens.")
        yield from ((right * 2, factor), (right / 2, factor))


def _other_collisions(collision: Collision, setup: Scenario) -> Iterator[tuple[Collision, Words]]:
    """Those that a student may have worked out instead."""

    def ending(*velocities: Vector) -> Collision:
        after = dict(zip(collision.balls, velocities, strict=True))
        lost = sum(
            kinetic_energy(setup.balls[b].mass, collision.before[b])
            - kinetic_energy(setup.balls[b].mass, after[b])
            for b in after
        )
        return replace(collision, after=after, kinetic_energy_lost=lost, spin=(0.0, 0.0))

    if not (collision.is_simple and collision.normal) or collision.e is None:
        return
    normal, e = collision.normal, collision.e
    m1, m2 = (setup.balls[ball].mass for ball in collision.balls)
    v1, v2 = (collision.before[ball] for ball in collision.balls)

    def solved(m1: float, m2: float, e: float) -> Collision:
        impact = solve_impact(m1, m2, v1, v2, e, normal=normal)
        return ending(impact.v1_prime, impact.v2_prime)

    shared = mean_of(collision.before, setup)
    if any(collision.spin):
        yield ending(shared, shared), message("The pair also turns, and its spin holds energy.")
    yield (
        ending(shared, shared),
        message("That assumes that they stick together. Here they do not."),
    )
    if e < 1:
        yield solved(m1, m2, 1), _ELASTIC
    if e == 0:
        sizes = {b: (abs(x), abs(y)) for b, (x, y) in collision.before.items()}
        yield ending(*[mean_of(sizes, setup)] * 2), _SIGNS
        for mass in (m1, m2):
            alone = shared[0] * (m1 + m2) / mass, shared[1] * (m1 + m2) / mass
            yield ending(alone, alone), message("Afterward, both masses move together.")
    yield solved(m2, m1, e), message("The two masses seem to have been swapped.")
    yield solved(1, 1, e), _MASSES
    if normal[1] and setup.contact != "stick":
        yield ending(v2, v1), message("Only the components along the line of centers change.")


def _of_gas(question: Question, setup: Scenario, right: float) -> Slips:
    masses, arena = setup.masses, setup.arena
    energies = masses * (setup.velocities**2).sum(axis=1) / 2
    if question.ask == "pressure":
        total = float(energies.sum())
        yield total, message("That is the total kinetic energy. Divide it by the area.")
        perimeter = 2 * (arena.width + arena.height)
        yield total / perimeter, message("Divide by the area, and not by the walls’ length.")
        twice = message("Speed counts twice: the balls hit harder, and also more often.")
        yield right / 2, twice
    else:
        own = energies if question.ball is None else energies[masses == masses[question.ball]]
        yield float(own.mean()), message("That is the value at the start.")
        yield right * len(own), message("That is the total, and not the mean.")
    yield 2 * right, _HALF
