"""The working for a lesson's prediction: no more of it than leads to the answer."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.events import Vector

from ...files.gases import keeps_its_pressure
from ...files.lesson import Step
from ...files.parameters import CHANGE
from ...files.question import Question
from ...text.figures import without_residue
from ...text.messages import Numerals, Words, message
from ..explanation import explanation
from ..frames import Frame
from ..history import Collision
from ..questions import answer_words
from ..sums import Sums, with_enough_digits
from ..working import angle_between
from .answers import Outcome, balls_of, frame_of, outcome_of

_MOST_TERMS = 4  # in a sum that is written out
_LOSSES = ("energy lost", "percent lost")
_VELOCITIES = r"v[₁₂]?′ = "
# The formula with which a collision's explanation has said enough.
_LAST_NEEDED = {
    "impulse": r"\|?j\|? = ",
    "peak force": r"Fₘₐₓ = ",
    "duration": r"Δt = ",
    "average force": r"\|j\| ÷ Δt",
    "angular velocity": r"ω′? = ",
}


def working(question: Question, step: Step, outcome: Outcome | None = None) -> list[Words]:
    """A line that begins with a space is a formula. Only a prediction has any.

    `outcome` is that of a gas which has been run already. Raises `InputError` if there is none.
    """
    if not question.is_prediction:
        return []
    setup, (collision, answer) = step.setup, outcome or outcome_of(question, step)
    if collision is None:
        lines = with_enough_digits(lambda sums: [*_of_gas(question, setup, sums)])
        return [
            *lines,
            message("The run gives {answer}.", answer=answer_words(question, answer, setup)),
        ]
    # A moving wall does work, so only the lab's energies differ by just the loss.
    needs_the_lab = collision.bounces > 0 and question.ask in _LOSSES
    hit = _Hit(
        question, collision, setup, frame_of(setup, step.has_moving_frame and not needs_the_lab)
    )
    lines = with_enough_digits(lambda sums: [*hit.lines(sums)])
    return [*lines, message("The answer: {answer}.", answer=answer_words(question, answer, setup))]


class _Hit:
    def __init__(
        self, question: Question, collision: Collision, setup: Scenario, frame: Frame
    ) -> None:
        self._question, self._collision = question, collision
        self._setup, self._frame = setup, frame
        self._before, self._after = collision.seen_from(frame)
        self._balls = balls_of(question, collision)
        self._axes = "x" if setup.mode == "1d" else "xy"

    def lines(self, sums: Sums) -> Iterator[Words]:
        ask, collision = self._question.ask, self._collision
        if not self._frame.is_lab:
            velocity = self._frame.velocity
            yield message("In this frame, subtract the center of mass’s velocity from every other:")
            shown = sums.pair(velocity) if self._axes == "xy" else sums.number(velocity[0])
            yield Numerals(f"  Σmv ÷ Σm = {shown} m/s")
        if ask.startswith("momentum") and self._question.ball is None and not collision.bounces:
            yield message("Nothing pushes from outside, so the total momentum stays as it was:")
            yield self._momentum(ask[-1], collision.balls, self._before, "", sums)
            return
        yield from self._shared_velocity(sums) if self._end_as_one else self._explanation()
        yield from self._last_step(sums)

    @property
    def _end_as_one(self) -> bool:
        """Then momentum alone gives the velocity, which is shorter than the whole law."""
        collision, (first, *others) = self._collision, self._after.values()
        scale = max(map(collision.speed_scale, collision.balls))
        is_plain = not (collision.bounces or any(collision.spin) or collision.contacts)
        return is_plain and all(math.dist(first, other) <= 1e-9 * scale for other in others)

    def _shared_velocity(self, sums: Sums) -> Iterator[Words]:
        balls = self._collision.balls
        mass = math.fsum(self._mass(ball) for ball in balls)
        yield message("They move on as one, with all of the momentum:")
        for axis, part in zip(self._axes, self._after[balls[0]], strict=False):
            yield self._momentum(axis, balls, self._before, "", sums)
            quotient = sums.scalar("{} ÷ {}", Decimal.__truediv__, (part * mass, mass), part)
            yield Numerals(
                f"  v{self._named(axis)}′ = Σmv{self._named(axis)} ÷ Σm = {quotient} m/s"
            )
        if self._question.ask == "impulse":
            ball = self._balls[0]
            change = math.dist(self._before[ball], self._after[ball])
            values = self._mass(ball), change
            product = sums.scalar("{}·{}", Decimal.__mul__, values, math.prod(values))
            yield Numerals(f"  |j| = m|v′ − v| = {product} N·s")

    def _explanation(self) -> list[Words]:
        """Without its result, which comes last here, and without what follows the answer."""
        lines = explanation(self._collision, Simulation(self._setup), self._frame)
        needed = re.compile(rf" +{_LAST_NEEDED.get(self._question.ask, _VELOCITIES)}")
        found = [row for row, line in enumerate(lines) if row > 1 and needed.match(str(line))]
        if not found:
            return lines
        last = found[0 if self._question.ask in _LAST_NEEDED else -1]
        while last + 1 < len(lines) and str(lines[last + 1]).lstrip().startswith(("=", "≈")):
            last += 1
        names_its_law = self._collision.is_wall or self._setup.contact != "smooth"
        return lines[3 if names_its_law else 2 : last + 1]

    def _last_step(self, sums: Sums) -> Iterator[Words]:
        ask, balls = self._question.ask, self._balls
        stages = [(self._before, ""), (self._after, "′")]
        asked = stages[self._question.answer != CHANGE :]
        x, y = self._after[balls[0]]
        if ask.startswith("momentum"):
            yield message("Momentum is mass × velocity:")
            yield from (self._momentum(ask[-1], balls, *stage, sums) for stage in asked)
        elif ask == "kinetic energy":
            yield from self._energies(balls, asked, sums)
        elif ask in _LOSSES:
            yield from self._energies(self._collision.balls, stages, sums)
            yield from self._loss(sums)
        elif ask == "speed" and y:
            size = sums.scalar(
                "√({}² + {}²)", lambda x, y: (x * x + y * y).sqrt(), (x, y), math.hypot(x, y)
            )
            yield Numerals(f"  |v′| = {size} m/s")
        elif ask == "direction":
            yield message("Measure the angle counterclockwise from +x.")
            slope = f", tan θ = {sums.number(y)} ÷ {sums.number(x)}" if x else ""
            yield Numerals(f"  v′ = {sums.pair((x, y))} m/s{slope}")
        elif ask == "angle between":
            cosine = math.cos(math.radians(angle_between((x, y), self._after[balls[:2][-1]])))
            shown = sums.number(without_residue(cosine, 1e3))
            yield Numerals(f"  cos θ = v₁′·v₂′ ÷ (|v₁′||v₂′|) = {shown}")

    def _momentum(
        self, axis: str, balls: list[int], stage: dict[int, Vector], prime: str, sums: Sums
    ) -> Words:
        pairs = [(self._mass(ball), stage[ball]["xy".index(axis)]) for ball in balls]
        name = f"{'Σ' if balls[1:] else ''}mv{self._named(axis)}{prime}"
        return Numerals(f"  {name} = {_sum('{}·{}', pairs, 1, sums)} kg·m/s")

    def _energies(
        self, balls: list[int], stages: list[tuple[dict[int, Vector], str]], sums: Sums
    ) -> Iterator[Words]:
        yield message("Kinetic energy is ½mv²:")
        for stage, prime in stages:
            pairs = [(self._mass(ball), math.hypot(*stage[ball])) for ball in balls]
            yield Numerals(f"  E{prime} = {_sum('½·{}·{}²', pairs, 2, sums)} J")
            if own := sum(self._collision.own_spin(b, self._setup)[bool(prime)] for b in balls):
                yield message(
                    "The discs’ turning about their own centers adds {energy} J.",
                    energy=sums.number(own),
                )

    def _loss(self, sums: Sums) -> Iterator[Words]:
        before, after = (
            sum(e.values()) for e in self._collision.energies(self._setup, self._frame)
        )
        lost = self._collision.kinetic_energy_lost
        difference = sums.scalar("{} − {}", Decimal.__sub__, (before, after), lost)
        yield message("  lost = {formula}", formula=Numerals(f"{difference} J"))
        if self._question.ask == "percent lost" and lost > 0:
            share = 100 * lost / before
            percent = sums.scalar("100·{} ÷ {}", lambda a, b: 100 * a / b, (lost, before), share)
            yield Numerals(f"  {percent}%")

    def _mass(self, ball: int) -> float:
        return self._setup.balls[ball].mass

    def _named(self, axis: str) -> str:
        return "" if self._axes == "x" else {"x": "ₓ", "y": "ᵧ"}[axis]


def _sum(term: str, pairs: list[tuple[float, float]], power: int, sums: Sums) -> str:
    """Of m·v, or with a power of 2, of ½·m·v²."""
    terms = [mass * v**power / power for mass, v in pairs]
    total = without_residue(math.fsum(terms), 1e-3 * math.fsum(map(abs, terms)))
    if len(pairs) > _MOST_TERMS:
        return sums.number(total).text

    def worked_out(*values: Decimal) -> Decimal:
        products = (m * v**power / power for m, v in zip(values[::2], values[1::2], strict=True))
        return sum(products, Decimal())

    values = [value for pair in pairs for value in pair]
    return sums.scalar(" + ".join([term] * len(pairs)), worked_out, values, total)


def _of_gas(question: Question, setup: Scenario, sums: Sums) -> Iterator[Words]:
    energy, arena = float(f"{Simulation(setup).kinetic_energy:.12g}"), setup.arena
    if question.ask == "pressure":
        values = energy, arena.width, arena.height
        pressure = energy / (arena.width * arena.height)
        quotient = sums.scalar("{} ÷ ({}·{})", lambda e, w, h: e / (w * h), values, pressure)
        yield message("An ideal gas’s pressure is its total kinetic energy ÷ its area:")
        yield Numerals(f"  {quotient} N/m")
        return
    count = len(setup.balls)
    mean = sums.scalar("{} ÷ {}", Decimal.__truediv__, (energy, count), energy / count)
    if keeps_its_pressure(setup):
        yield message("Collisions keep the total kinetic energy, and share it out evenly:")
    else:
        yield message("The mean changes with each collision that is not elastic. It starts from:")
    yield Numerals(f"  {mean} J")
