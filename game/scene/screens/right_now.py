"""“Right now”, from the session."""

from functools import cache
from math import sqrt

import numpy as np

from ...readings import tables
from ...readings.frames import name_now
from ...readings.graphs import EnergyShares, energy_shares
from ...session.session import Session
from ...text.figures import rounded
from ...text.messages import Numerals, Words, message
from ...ui import theme
from ...ui.boxes import Card
from ...ui.text import Text
from ..panels import right_now as panel
from ..panels.bars import Bar, Part, SharesBar
from ..panels.parts import ENLARGED_SIZE, NARROW_SIZE, TABLE_SIZE, Folding


def folding_of(session: Session, card: str) -> Folding:
    return Folding(card, card in session.ui.folded, session.ui.enlarged == card)


def size_in(session: Session, card: str) -> float:
    if session.ui.enlarged == card:
        return ENLARGED_SIZE
    return TABLE_SIZE if session.notation.on_track else NARROW_SIZE


def has_met_a_wall(session: Session) -> bool:
    simulation = session.playback.simulation
    return bool(simulation.wall_bounces) or any(simulation.wall_impulse)


def right_now(session: Session) -> Card:
    notation, frame, simulation = (
        session.notation,
        session.player.frame,
        session.playback.simulation,
    )
    extras = panel.Extras(
        center_of_mass=center_of_mass(session).text,
        frame="" if frame.is_lab else notation.show(name_now(frame, simulation)),
    )
    if not session.lessons.hides_result:
        shares = energy_shares(simulation, frame)
        extras = extras._replace(
            momentum_bars=_momentum_bars(session, shares), energy_bar=energy_bar(session, shares)
        )
    return panel.right_now(
        session.right_now(notation),
        {ball: session.player.color_of(ball) for ball in session.listed_balls},
        notation,
        has_met_a_wall=has_met_a_wall(session),
        selected=session.ui.selected,
        extras=extras,
        folding=folding_of(session, "right now"),
        size=size_in(session, "right now"),
        gap=4 if notation.on_track else 2,
    )


def center_of_mass(session: Session) -> Text:
    notation = session.notation
    if session.lessons.hides_result:
        text = notation.say("Center of mass: shown once you have made your prediction")
    else:
        text = tables.center_of_mass(session.playback.simulation, notation)
    return panel.center_of_mass(text, size_in(session, "right now"))


def energy_bar(session: Session, shares: EnergyShares) -> Bar:
    say, to_walls = session.notation.say, max(-shares.from_walls, 0)
    whole = shares.whole + to_walls or 1
    held = (shares.stored, say("bumpers")), (shares.spin, say("spin"))
    gone = (
        *(Part(joules / whole, theme.MARK, name, theme.INK) for joules, name in held if joules),
        Part(shares.lost / whole, theme.LOST, say("lost"), theme.INK),
        Part(to_walls / whole, theme.WALLS, say("walls"), theme.INK),
    )
    moving, holders = _parts(session, shares.of_balls / whole), _holders(session)
    if shares.spin:  # A turning pair's energy is split by its kind, and not by ball.
        moving = (
            Part(float(shares.of_balls.sum()) / whole, theme.OTHER_BALLS, say("travel"), theme.INK),
        )
        holders = (moving[0].mark,)
    return SharesBar(
        say("Kinetic energy"),
        (*moving, *gone),
        holders=(*holders, *(part.mark for part in gone)),
        notation=session.notation,
    )


def _momentum_bars(session: Session, shares: EnergyShares) -> tuple[Bar, ...]:
    """No run can reach the end of a bar, since the energy bounds the sum of the momenta's sizes."""
    masses, name = session.scenario.masses, session.notation.say("Momentum")
    most = sqrt(2 * float(masses.sum())) * sqrt(max(shares.whole, 0)) or 1
    momenta = masses * (session.playback.simulation.velocities - session.player.frame.velocity).T
    names = [name] if session.notation.on_track else [f"{name} x", f"{name} y"]
    return tuple(
        SharesBar(
            each,
            _parts(session, momenta[axis] / most),
            has_middle=True,
            holders=_holders(session),
            notation=session.notation,
        )
        for axis, each in enumerate(names)
    )


def _holders(session: Session) -> tuple[Words, ...]:
    if groups := session.player.mass_groups:
        return tuple(
            Numerals(f"{rounded(mass, 4)} kg") if mass else message("Others")
            for mass in groups.masses
        )
    return _ball_names(len(session.scenario.balls))


@cache
def _ball_names(count: int) -> tuple[Words, ...]:
    return tuple(map(tables.ball_name, range(count)))


def _parts(session: Session, shares: np.ndarray) -> tuple[Part, ...]:
    """One for each ball, or in a crowd for each mass."""
    groups = session.player.mass_groups
    sums = (np.bincount(groups.of_ball, shares) if groups else shares).round(9).tolist()
    return tuple(
        Part(share, theme.ball_color(shade), "" if groups else str(shade + 1))
        for shade, share in enumerate(sums)
    )
