"""The two tables, as text. The window and `run` both lay out these same cells."""

from collections.abc import Sequence
from math import fsum, hypot
from typing import Literal, NamedTuple

import numpy as np

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.events import Vector
from collision_lab.engine.impact import kinetic_energy, spin_energy
from collision_lab.engine.values import ball_called

from ..text.figures import clean, direction, percent, seconds, without_residue
from ..text.messages import Message, Words, message, plural
from .crowd import MOST_LISTED, is_crowd
from .facts import Fact, facts_now, facts_of
from .frames import Notation, center_of_mass_velocity
from .history import Collision, History
from .notes import name_balls, wall_impulse, wall_note

RIGHT_NOW = message("Right now")
BEFORE_AND_AFTER = message("Before and after the collision")
STAGES = (message("Before"), message("After"), message("Change"))
RELEASED = "Kinetic energy released"
NO_DIRECTION, HIDDEN = "–", "?"
TOTALS = (
    message("Total momentum"),
    message("+ Impulse on the walls"),
    message("= Starting momentum"),
    message("Total kinetic energy"),
)


class Quantity(NamedTuple):
    name: str
    unit: str
    axis: str = ""
    total: Literal["momentum", "energy"] | None = None  # that it adds up to

    @property
    def label(self) -> str:
        return f"{self.name} {self.axis}".rstrip() + f" ({self.unit})"


class Row(NamedTuple):
    label: str
    cells: tuple[str, ...]
    ball: int | None = None  # None for a total
    total: str | None = None  # as its `Quantity` has it


class RightNow(NamedTuple):
    """A row for each ball, then those of `TOTALS`. Cells that do not apply are empty."""

    columns: tuple[Quantity, ...]
    rows: tuple[Row, ...]
    note: str = ""  # if rounding keeps the numbers shown from adding up
    facts: tuple[Fact, ...] = ()  # that only some contact laws have


class BeforeAndAfter(NamedTuple):
    """Rows of `STAGES`, for each ball and then for the totals."""

    heading: str
    rows: tuple[Row, ...]
    energy_lost: str
    share_lost: str
    wall: str  # its impulse, if one took part in a burst
    note: str
    facts: tuple[Fact, ...]  # the impulse is the first
    is_net: bool  # whether that is the sum of several, on one ball


_Sum = tuple[Sequence[str], Sequence[Sequence[str]]]  # totals, and the rows that add up to them


class _Motion(NamedTuple):
    velocity: Vector
    momentum: Vector
    energy: float


def right_now(
    simulation: Simulation, history: History, listed: Sequence[int], notation: Notation
) -> RightNow:
    scenario, frame, velocities = simulation.scenario, notation.frame, simulation.velocities
    motions, momentum_scale = {}, 0.0
    omega = next((body.angular_velocity for body in simulation.joined), 0.0)
    # A bumper can bring a ball to rest before the history knows how fast it was.
    pressed = {ball for contact in simulation.contacts for ball in contact.balls}
    for ball in listed if is_crowd(scenario) else range(len(velocities)):
        (vx, vy), start = velocities[ball].tolist(), scenario.balls[ball]
        scale = max(history.speed_scale(ball), hypot(vx, vy))
        if ball in pressed:
            scale = max(scale, hypot(*start.velocity))
        spin = spin_energy(start.mass, start.effective_radius, omega) if omega else 0.0
        motions[ball] = _motion(start.mass, frame.velocity_of((vx, vy)), scale, spin)
        momentum_scale += start.mass * scale
    if is_crowd(scenario):  # too many to go through on every frame
        momentum_scale = float(scenario.masses @ np.hypot(*velocities.T))
        relative = (velocities - frame.velocity).T
        momenta = scenario.masses * relative
        x, y = momenta.sum(axis=1).tolist()
        everything = [_Motion((0.0, 0.0), (x, y), float((momenta * relative).sum()) / 2)]
    else:
        everything = list(motions.values())
    total = _total(everything, momentum_scale)

    # The walls' impulse is a running sum, so it gathers more rounding than the momentum does.
    (px, py), (jx, jy) = total.momentum, simulation.wall_impulse
    scale = momentum_scale + hypot(jx, jy)
    if jx or jy:
        scale += _starting_scale(scenario)
    scale *= max(1, history.events**0.5 / 100)
    books = total.momentum, clean((-jx, -jy), scale), clean((px - jx, py - jy), scale)
    columns = _quantities(notation)

    def under(name: str, *texts: str) -> tuple[str, ...]:
        left = iter(texts)
        return tuple(next(left) if column.total == name else "" for column in columns)

    cells = [under("momentum", *notation.components(momentum)) for momentum in books]
    cells.append(under("energy", notation.number(total.energy)))
    rows = [
        Row(notation.show(ball_name(ball)), _cells(motions[ball], notation), ball)
        for ball in listed
    ]
    sums: list[_Sum] = [(cells[2], cells[:2])]
    if len(listed) == len(velocities):
        sums += [(total, [row.cells for row in rows]) for total in (cells[0], cells[3])]
    totals = map(Row, map(notation.show, TOTALS), cells)
    return RightNow(
        columns, (*rows, *totals), _note(sums, notation), facts_now(simulation, notation)
    )


def without_totals(table: RightNow) -> RightNow:
    """While a result is hidden, since a conserved total would be the answer."""
    rows = (
        row._replace(cells=tuple(cell and HIDDEN for cell in row.cells))
        if row.ball is None
        else row
        for row in table.rows
    )
    facts = tuple(fact._replace(values=(HIDDEN,)) for fact in table.facts)
    return table._replace(rows=tuple(rows), note="", facts=facts)


def center_of_mass(simulation: Simulation, notation: Notation) -> str:
    arena, frame = simulation.scenario.arena, notation.frame
    position = clean(frame.position_of(simulation.center_of_mass, simulation.time), arena.width)
    velocity = center_of_mass_velocity(simulation, frame)
    return notation.say(
        "Center of mass at {position}, velocity {velocity}",
        position=notation.vector(position, "m"),
        velocity=notation.velocity(velocity),
    )


def before_and_after(
    collision: Collision, scenario: Scenario, notation: Notation, selected: int | None = None
) -> BeforeAndAfter:
    """Of more than a dozen balls, only `selected` or else the first is listed, if it is given."""
    balls = collision.balls
    masses = [scenario.balls[ball].mass for ball in balls]
    scales = [collision.speed_scale(ball) for ball in balls]
    spins = [collision.own_spin(ball, scenario) for ball in balls]
    before, after = (
        list(map(_motion, masses, velocities.values(), scales, (spin[stage] for spin in spins)))
        for stage, velocities in enumerate(collision.seen_from(notation.frame))
    )
    change = _changes(masses, scales, before, after, collision.is_simple)
    for row, (old, new) in enumerate(spins):
        change[row] = change[row]._replace(energy=change[row].energy + (new - old))
    unlisted = set(balls) if selected is not None and len(balls) > MOST_LISTED else set()
    unlisted -= {selected if selected in unlisted else balls[0]}

    momentum_scale = collision.momentum_scale(scenario)
    for motions in (before, after, change):
        motions.append(_total(motions, momentum_scale))
    # In a moving frame, a wall does work.
    (vx, vy), (px, py) = notation.frame.velocity, change[-1].momentum
    lost = collision.kinetic_energy_lost
    work = without_residue(-vx * px - vy * py, hypot(vx, vy) * hypot(px, py))
    change[-1] = change[-1]._replace(energy=without_residue(work - lost, abs(work)))

    rows: list[Row] = []
    # In Newton's cradle the balls in the middle only pass the blow on, so they come last.
    in_order = sorted(enumerate(balls), key=lambda pair: not any(change[pair[0]].velocity))
    for row, ball in (*(in_order if len(balls) > 2 else enumerate(balls)), (-1, None)):
        if ball in unlisted:
            continue
        columns = zip(
            _cells(before[row], notation),
            _cells(after[row], notation),
            _change_cells(before[row], after[row], change[row], notation),
            strict=True,
        )
        rows += (
            Row(quantity.label, cells, ball, quantity.total)
            for quantity, cells in zip(_quantities(notation), columns, strict=True)
            if ball is not None or quantity.total
        )
    if collision.is_explosion:
        energy = notation.say("Kinetic energy released: {energy} J", energy=notation.number(-lost))
        whole, words = after, message("({share} of the total after it)")
    else:
        energy = notation.say(
            "Kinetic energy lost in the impact: {energy} J", energy=notation.number(lost)
        )
        whole, words = before, message("({share} of the total before it)")
    share = notation.show(words.filled(share=percent(abs(lost), whole[-1].energy, notation.digits)))
    sums: list[_Sum] = [
        (row.cells[1:2], [row.cells[:1], row.cells[2:]]) for row in rows if "°" not in row.label
    ]
    sums += [
        (total.cells, [row.cells for row in rows if row.label == total.label and row != total])
        for total in rows
        if total.ball is None and not unlisted
    ]
    pushed = wall_impulse(before[-1].momentum, after[-1].momentum, momentum_scale)
    facts = facts_of(collision, scenario, notation)
    if collision.is_wall and not lost:
        share = ""
    if work:  # the energy before is then not the whole that the loss is a share of
        name = notation.say("Work done by the wall")
        facts, share = (*facts, Fact(name, (notation.number(work, signed=True),), "J")), ""
    return BeforeAndAfter(
        *(heading_of(collision, scenario, notation), tuple(rows), energy, share),
        wall="" if collision.is_single else wall_note(pushed, notation),
        note=_note(sums, notation),
        facts=facts,
        is_net=not collision.is_single,
    )


def title_of(collision: Collision | None) -> Message:
    if collision and collision.is_explosion:
        return message("Before and after the explosion")
    is_wall = collision and collision.is_wall
    return message("Before and after the wall hit") if is_wall else BEFORE_AND_AFTER


def heading_of(collision: Collision, scenario: Scenario, notation: Notation) -> str:
    is_plain_who = len(scenario.balls) <= (1 if collision.is_wall else 2)
    details: list[Words] = [] if is_plain_who else [name_balls(collision.balls)]
    impacts, bounces = collision.impacts, collision.bounces
    if collision.contacts and not collision.is_single:
        details.append(message("{count:,} contacts that overlap", count=impacts + bounces))
    else:
        if impacts > 1:
            details.append(message("a burst of {impacts:,} impacts", impacts=impacts))
        elif impacts and len(collision.before) > 2 and scenario.contact != "stick":
            details.append(message("all at once"))
        if bounces and impacts + bounces > 1:
            details.append(plural("{count:,} wall hit", "{count:,} wall hits", bounces))
    heading = notation.say(
        "{name}, at t = {time} s", name=collision.name, time=seconds(collision.t, notation.digits)
    )
    told = ", ".join(map(notation.show, details))
    return heading + notation.say(": ") + told if details else heading


def ball_name(ball: int | None) -> Words:
    return message("Total") if ball is None else ball_called(ball + 1)


def _note(sums: Sequence[_Sum], notation: Notation) -> str:
    """Whether any total, as it is shown, differs from the sum of the numbers shown for it."""

    def shown(text: str) -> float:
        return float(text.replace("−", "-").replace(",", "."))

    for totals, rows in () if notation.is_exact else sums:
        for column, total in enumerate(totals):
            parts = [shown(row[column]) for row in rows] if total else []
            if parts and abs(fsum(parts) - shown(total)) > 1e-13 * max(map(abs, parts)):
                return notation.say("Rounded, so sums can look off")
    return ""


def _motion(mass: float, velocity: Vector, speed_scale: float, own_spin: float) -> _Motion:
    vx, vy = velocity = clean(velocity, speed_scale)
    return _Motion(velocity, (mass * vx, mass * vy), kinetic_energy(mass, velocity) + own_spin)


def _total(motions: Sequence[_Motion], momentum_scale: float) -> _Motion:
    x, y = (fsum(motion.momentum[axis] for motion in motions) for axis in (0, 1))
    return _Motion((0.0, 0.0), clean((x, y), momentum_scale), fsum(m.energy for m in motions))


def _changes(
    masses: list[float],
    scales: list[float],
    before: list[_Motion],
    after: list[_Motion],
    is_simple: bool,
) -> list[_Motion]:
    kicks = [
        clean((b.velocity[0] - a.velocity[0], b.velocity[1] - a.velocity[1]), scale)
        for a, b, scale in zip(before, after, scales, strict=True)
    ]
    if is_simple:
        # A heavy ball's change can be too small to survive subtraction. The light ball's gives it.
        light = masses.index(min(masses))
        ratio = masses[light] / masses[1 - light]
        kicks[1 - light] = (-kicks[light][0] * ratio, -kicks[light][1] * ratio)
    changes = []
    for mass, scale, (dx, dy), a, b in zip(masses, scales, kicks, before, after, strict=True):
        px, py = mass * dx, mass * dy
        work = (px * (a.velocity[0] + b.velocity[0]) + py * (a.velocity[1] + b.velocity[1])) / 2
        changes.append(_Motion((dx, dy), (px, py), without_residue(work, hypot(px, py) * scale)))
    return changes


def _starting_scale(scenario: Scenario) -> float:
    few = () if is_crowd(scenario) else scenario.balls
    return fsum(ball.mass * hypot(*ball.velocity) for ball in few)


def _quantities(notation: Notation) -> tuple[Quantity, ...]:
    say = notation.say
    axes = ("",) if notation.on_track else ("x", "y")
    polar = [Quantity(say("Speed"), "m/s"), Quantity(say("Direction"), "°")]
    return (
        *(
            polar
            if notation.is_polar
            else [Quantity(say("Velocity"), "m/s", axis) for axis in axes]
        ),
        *(Quantity(say("Momentum"), "kg·m/s", axis, "momentum") for axis in axes),
        Quantity(say("Kinetic energy"), "J", total="energy"),
    )


def _cells(motion: _Motion, notation: Notation, signed: bool = False) -> tuple[str, ...]:
    velocity = notation.components(motion.velocity, signed)
    if notation.is_polar:
        heading = notation.number(direction(motion.velocity))
        speed = hypot(*motion.velocity)
        velocity = notation.number(speed), heading if speed else NO_DIRECTION
    momentum = notation.components(motion.momentum, signed)
    return *velocity, *momentum, notation.number(motion.energy, signed)


def _change_cells(
    before: _Motion, after: _Motion, change: _Motion, notation: Notation
) -> tuple[str, ...]:
    cells = _cells(change, notation, signed=True)
    if not notation.is_polar:
        return cells
    old, new = hypot(*before.velocity), hypot(*after.velocity)
    turn = 180 - (180 - direction(after.velocity) + direction(before.velocity)) % 360
    turned = notation.number(without_residue(turn, 360), True) if old and new else NO_DIRECTION
    return notation.number(without_residue(new - old, old), True), turned, *cells[2:]
