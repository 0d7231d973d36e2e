"""A trial: a collision that was recorded, with its set-up, and its row in a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from math import fsum, hypot

from collision_lab.engine import Scenario
from collision_lab.engine.events import Vector
from collision_lab.engine.impact import kinetic_energy

from ..files.document import Document
from ..files.document_text import document_text
from ..files.trial_file import Trial, TrialBall
from ..text.messages import Words, from_scenario, joined, message
from . import momenta
from .crowd import MOST_LISTED
from .exports import COLLISION_COLUMNS, Row, change_cells
from .frames import Frame
from .history import Collision
from .notes import wall_impulse, walls_giving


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
    energies = (
        fsum(kinetic_energy(ball.mass, ball.before) for ball in balls),
        fsum(kinetic_energy(ball.mass, ball.after) for ball in balls),
    )
    return Trial(
        number=0,
        title=title,
        t=collision.t,
        e=scenario.restitution,
        on_track=scenario.mode == "1d",
        frame=str(frame.name),
        balls=tuple(balls[:MOST_LISTED]),
        momenta=(first, second),
        energies=energies,
        energy_lost=collision.kinetic_energy_lost,
        setup=setup_text(scenario),
    )


def wall_impulse_in(trial: Trial) -> Vector:
    """Only a wall, taking part in a burst of impacts, can change the total momentum."""
    before, after = trial.momenta
    speeds = (ball.mass * max(hypot(*ball.before), hypot(*ball.after)) for ball in trial.balls)
    return wall_impulse(before, after, fsum(speeds) + hypot(*before) + hypot(*after))


def trial_rows(trials: Sequence[Trial]) -> Iterator[Row]:
    """A row for each trial, with columns for as many balls as any of them has."""
    most = max((len(trial.balls) for trial in trials), default=2)
    per_ball = ("number", *COLLISION_COLUMNS[4:-1])
    totals = (*COLLISION_COLUMNS[9:-1], "kinetic energy lost (J)")
    yield (
        *("trial", "recorded", "title", "question", "prediction", "outcome", "unit", "verdict"),
        *("note", "t (s)", "e", "frame"),
        *(f"ball {'ABCDEFGHIJKL'[k]} {column}" for k in range(most) for column in per_ball),
        *(f"total {column}" for column in totals),
        *("wall", "wall impulse x (kg m/s)", "wall impulse y (kg m/s)"),
    )
    for trial in trials:
        cells: list[float] = [cell for b in trial.balls for cell in (*b[:2], *change_cells(*b[1:]))]
        yield (
            *(trial.number, trial.recorded, trial.title),
            *(trial.question, trial.prediction, trial.outcome, trial.unit, trial.verdict),
            *(trial.note, trial.t, trial.e, trial.frame),
            *cells,
            *[""] * (most * len(per_ball) - len(cells)),
            *(*trial.momenta[0], *trial.momenta[1], *trial.energies, trial.energy_lost),
            *(str(walls_giving(impulse := wall_impulse_in(trial))), *impulse),
        )
