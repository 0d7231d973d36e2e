"""What became of momentum and energy: one plain sentence, and the numbers for its bars."""

from math import dist, fsum, hypot
from typing import NamedTuple

import numpy as np

from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import in_mode

from ...readings import momenta
from ...readings.books import Books, books_of, has_been_pushed
from ...readings.frames import LAB
from ...text.figures import rounded, without_residue
from ...text.messages import Words, joined, message
from ..session import Session

_NOT_YET = message("What will the hit do to momentum and energy?")
# For momentum that was kept, that a wall changed, and that adds up to nothing.
_ALL_KEPT = (
    message("The balls kept all their momentum and all their energy."),
    message("The walls changed the balls’ momentum, but not their energy."),
    message("The balls’ momenta cancel out, before and after, and they kept all their energy."),
)
_SOME_LOST = (
    message(
        "The balls kept all their momentum, but {share} of their energy became heat and sound."
    ),
    message("The walls changed the momentum, and {share} of the energy became heat and sound."),
    message(
        "The momenta cancel out, before and after, and {share} of the energy became heat and sound."
    ),
)
_BOUNCED = message("A wall turned the ball’s momentum around, but the ball kept all its energy.")
_EXPLODED = (
    message("The explosion gave the balls energy, but their total momentum stayed the same."),
    message("The explosion gave the balls energy, and the walls changed their momentum."),
)


class Stage(NamedTuple):
    momentum: float  # the size of the total
    energy: float


class Story(NamedTuple):
    sentence: Words
    before: Stage
    after: Stage | None = None


def story_of(session: Session) -> Story | None:
    """It tells of two balls' first hit, or of more balls' whole run. A guess must come first."""
    if session.lessons.hides_result:
        return None
    if has_been_pushed(session.playback.simulation):
        return _story_of_hands(books_of(session.playback.simulation))
    scenario, simulation, collision = (
        session.scenario,
        session.playback.simulation,
        session.playback.selected,
    )
    # A whole run is told in the lab frame, since in a moving frame the walls would do work.
    is_pair = len(scenario.balls) == 2 and not (collision and len(collision.balls) < 2)
    frame = session.player.frame if is_pair else LAB
    if collision and is_pair:
        first, second = (stage.total for stage in momenta.around(collision, scenario, frame))
        before, after = (fsum(stage.values()) for stage in collision.energies(scenario, frame))
        scale, lost = collision.momentum_scale(scenario), collision.kinetic_energy_lost
    else:
        starts = np.subtract(
            [in_mode(scenario, b.velocity) for b in scenario.balls], frame.velocity
        )
        (x, y), speeds = (scenario.masses @ starts).tolist(), np.hypot(*starts.T)
        first, before = (x, y), float(scenario.masses @ speeds**2) / 2
        second, after = simulation.momentum, simulation.kinetic_energy + simulation.energy_stored
        scale = float(scenario.masses @ (speeds + np.hypot(*simulation.velocities.T)))
        lost = simulation.kinetic_energy_lost - simulation.kinetic_energy_released
    start = _stage(first, before, scale)
    if not session.playback.history.first_serial:
        if not (before or scenario.explosions or session.lessons.step):
            return Story(message("Nothing is moving. Flick a ball."), start)
        return Story(_NOT_YET if session.playback.started else _how_to(session), start)
    is_alone = len(scenario.balls) == 1
    by_walls = is_alone or without_residue(dist(first, second), 1e3 * scale) > 0
    case = 1 if by_walls else 0 if start.momentum else 2
    if lost < 0:
        sentence = _EXPLODED[by_walls]
    elif is_alone and collision and collision.peak_force:
        sentence = message(
            "The bumper pushed for {time} s, with a force of up to {force} N.",
            time=rounded(collision.duration, 3),
            force=rounded(collision.peak_force, 3),
        )
    elif without_residue(lost, before):
        sentence = _SOME_LOST[case].filled(share=_share(lost, before))
    else:
        sentence = _BOUNCED if is_alone else _ALL_KEPT[case]
    if is_pair and collision is not session.playback.history.latest:
        sentence = message("First hit: {sentence}", sentence=sentence)
    return Story(sentence, start, _stage(second, without_residue(after, 1e-9 * before), scale))


def _story_of_hands(books: Books) -> Story:
    """Its `before` includes what they put in."""
    work, lost = (rounded(float(f"{abs(each):.3g}")) for each in (books.hand_work, books.lost))
    if books.hand_work > 0:
        given = message("Hands gave the balls {energy} J of energy.", energy=work)
    elif books.hand_work < 0:
        given = message("Hands took {energy} J of energy from the balls.", energy=work)
    else:
        given = message("Hands took as much energy as they gave.")
    if books.lost:
        kept = message("Hits turned {energy} J into heat and sound.", energy=lost)
    else:
        kept = message("None was lost in hits.")
    (x, y), (jx, jy) = books.start_momentum, books.hand_impulse
    put_in, scale = books.energy + books.lost, hypot(x, y) + hypot(jx, jy)
    before, after = _stage((x + jx, y + jy), put_in, scale), _stage(books.momentum, books.energy, 0)
    return Story(joined(given, kept, by=" "), before, after)


def _share(lost: float, before: float) -> Words:
    """In whole percent, but never none or all unless it is so."""
    if not (before and without_residue(before - lost, 1e3 * before) > 0):
        return message("{share}%", share=100)
    percent = round(100 * (lost / before))
    if 0 < percent < 100:
        return message("{share}%", share=percent)
    return message("over {share}%", share=99) if percent else message("under {share}%", share=1)


def _how_to(session: Session) -> Words:
    if session.setup.allows("velocity", 0) and session.player.frame.is_lab:
        return message("Press Go, or flick a ball.")
    return message("Press Go.")


def _stage(momentum: Vector, energy: float, scale: float) -> Stage:
    return Stage(without_residue(hypot(*momentum), 1e3 * scale), energy)
