"""A trial: a collision that was recorded, with its set-up, and its row in a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from math import dist, fsum, hypot

import numpy as np

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import in_mode

from ..files.document import Document
from ..files.document_text import document_text
from ..files.trial_file import Trial, TrialBall
from ..text.messages import Words, from_scenario, joined, message
from . import momenta
from .crowd import MOST_LISTED
from .exports import COLLISION_COLUMNS, IMPULSE_COLUMNS, Row, change_cells
from .frames import Frame
from .history import Collision
from .notes import has_dull_walls, wall_impulse, walls_giving

_MOST_FORCES = 40  # samples of a curve, besides its peak and its end


def setup_text(scenario: Scenario) -> str:
    return document_text(Document(scenario))


def step_title(number: int, title: str) -> Words:
    return joined(message("Step {number}", number=number), from_scenario(title), by=message(": "))


def trial_title_called(title: str) -> Words:
    """A title from the log's file, ready to be said in any language."""
    step = re.fullmatch(r"Step ([0-9]{1,3})(?:: (.*))?", title)
    return step_title(int(step[1]), step[2] or "") if step else from_scenario(title)


def trial_of(collision: Collision, scenario: Scenario, frame: Frame, title: str) -> Trial:
    """Of more than a dozen balls, the first dozen are listed, and the totals cover them all."""
    before, after = collision.seen_from(frame)
    balls = [TrialBall(b + 1, scenario.balls[b].mass, before[b], after[b]) for b in collision.balls]
    first, second = (stage.total for stage in momenta.around(collision, scenario, frame))
    energies = [fsum(stage.values()) for stage in collision.energies(scenario, frame)]
    turning = collision.balls if any(collision.spin) else ()
    is_lone = collision.is_single and collision.contacts
    return Trial(
        number=0,
        title=title,
        t=collision.t,
        e=0.0 if scenario.contact == "stick" else scenario.restitution,
        on_track=scenario.mode == "1d",
        frame=str(frame.name),
        balls=tuple(balls[:MOST_LISTED]),
        momenta=(first, second),
        energies=(energies[0], energies[1]),
        energy_lost=collision.kinetic_energy_lost,
        setup=setup_text(scenario),
        contact=scenario.contact,
        stiffness=scenario.effective_stiffness if scenario.contact == "soft" else 0.0,
        wall_e=scenario.arena.restitution if has_dull_walls(scenario) else 1.0,
        impulse=collision.impulse if collision.is_single else None,
        duration=collision.duration,
        peak_force=collision.peak_force or 0.0,
        forces=_thinned(collision.contacts[0].forces) if is_lone else (),
        own_spins=tuple(collision.own_spin(ball, scenario) for ball in turning),
    )


def is_direct(collision: Collision, scenario: Scenario) -> bool:
    """Whether its balls arrive with the velocities that they started with."""
    starts = scenario.velocities.tolist()
    arrivals = collision.before.items()
    return all(dist(starts[ball], v) <= 1e-9 * hypot(*starts[ball]) for ball, v in arrivals)


def gas_trial(simulation: Simulation, ball: int, frame: Frame, title: str) -> Trial:
    """Before is the start, and after is now. One ball is listed, and the totals cover them all."""
    scenario, masses = simulation.scenario, simulation.scenario.masses
    starts = [in_mode(scenario, each.velocity) for each in scenario.balls]
    stages = np.array([starts, simulation.velocities]) - frame.velocity
    before, after = map(tuple, stages[:, ball].tolist())
    first, second = map(tuple, (masses @ stages).tolist())
    return Trial(
        number=0,
        title=title,
        t=simulation.time,
        e=scenario.restitution,
        on_track=scenario.mode == "1d",
        frame=str(frame.name),
        balls=(TrialBall(ball + 1, scenario.balls[ball].mass, before, after),),
        momenta=(first, second),
        energies=tuple(((stages**2).sum(axis=2) @ masses / 2).tolist()),
        energy_lost=simulation.kinetic_energy_lost,
        setup=setup_text(scenario),
        wall_e=scenario.arena.restitution if has_dull_walls(scenario) else 1.0,
    )


def _thinned(forces: Sequence[Vector]) -> tuple[Vector, ...]:
    """Few samples of few digits, since the log's file has a limit."""
    peak = max(forces, key=lambda sample: sample[1])
    kept = {*forces[:: len(forces) // _MOST_FORCES + 1], peak, forces[-1]}
    return tuple((float(f"{t:.6g}"), float(f"{force:.6g}")) for t, force in sorted(kept))


def wall_impulse_in(trial: Trial) -> Vector:
    """Only a wall can change the total momentum."""
    before, after = trial.momenta
    speeds = (ball.mass * max(hypot(*ball.before), hypot(*ball.after)) for ball in trial.balls)
    return wall_impulse(before, after, fsum(speeds) + hypot(*before) + hypot(*after))


def trial_rows(trials: Sequence[Trial]) -> Iterator[Row]:
    """A row for each trial, with columns for as many balls as any of them has."""
    most = max((len(trial.balls) for trial in trials), default=2)
    has_laws = any(trial.contact != "smooth" or trial.wall_e < 1 for trial in trials)
    per_ball = ("number", *COLLISION_COLUMNS[4:-1])
    totals = (*COLLISION_COLUMNS[9:-1], "kinetic energy lost (J)")
    yield (
        *("trial", "recorded", "title", "question", "prediction", "outcome", "unit", "verdict"),
        *("note", "t (s)", "e", "frame"),
        *(f"ball {'ABCDEFGHIJKL'[k]} {column}" for k in range(most) for column in per_ball),
        *(f"total {column}" for column in totals),
        *("wall", "wall impulse x (kg m/s)", "wall impulse y (kg m/s)"),
        *(("contact", "stiffness (N/m)", "wall e", *IMPULSE_COLUMNS) if has_laws else ()),
    )
    for trial in trials:
        spins = chain(trial.own_spins, repeat((0.0, 0.0)))
        cells: list[float] = [
            cell for b in trial.balls for cell in (*b[:2], *change_cells(*b[1:], next(spins)))
        ]
        law: Row = (
            *(trial.contact, trial.stiffness or "", trial.wall_e),
            *(trial.impulse or "", trial.duration, trial.peak_force or ""),
        )
        yield (
            *(trial.number, trial.recorded, trial.title),
            *(trial.question, trial.prediction, trial.outcome, trial.unit, trial.verdict),
            *(trial.note, trial.t, trial.e, trial.frame),
            *cells,
            *[""] * (most * len(per_ball) - len(cells)),
            *(*trial.momenta[0], *trial.momenta[1], *trial.energies, trial.energy_lost),
            *(str(walls_giving(impulse := wall_impulse_in(trial))), *impulse),
            *(law if has_laws else ()),
        )
