"""The momenta, the graphs and a crowd's speeds, from the session."""

from ...readings.crowd import speeds_of
from ...readings.frames import CENTER_OF_MASS
from ...readings.graphs import EnergyShares, energy_shares, page_for, plots_of
from ...readings.momenta import around, now
from ...readings.pressure import pressure_of
from ...readings.tables import ball_name
from ...session.actions import lab, showing
from ...session.session import Session
from ...ui import icons, theme
from ...ui.boxes import row
from ...ui.node import Node, do
from ...ui.widget import Group
from ..panels import graphs as graphs_panel
from ..panels import momenta as momenta_panel
from ..panels import speeds as speeds_panel
from ..panels.energy import Holder, energy
from ..panels.graphs import Graph
from ..panels.parts import SMALL_BUTTON
from ..panels.pressure import pressure
from .controls import button
from .right_now import energy_bar, size_in

_MOST_NAMED = 3  # balls, under the energy bar
_FEW_BALLS, _FEW_POINTS = 3, 400


def momenta(session: Session) -> Node | None:
    """Before any collision they are those of the present, except in a crowd."""
    playback, player = session.playback, session.player
    if playback.selected:
        stages = around(playback.selected, session.scenario, player.frame)
    elif player.mass_groups:
        return None
    else:
        stages = [now(playback.simulation, player.frame)]
    return momenta_panel.momenta(
        stages,
        {ball: player.color_of(ball) for ball in stages[0].of_ball},
        session.notation,
        selected=session.ui.selected,
        size=size_in(session, "card"),
        can_omit_table=session.ui.is_presenting,
    )


def graphs(session: Session) -> Node:
    notation = session.notation
    shares = energy_shares(session.playback.simulation, session.player.frame)
    zooms = row(
        button(session, lab.ZOOM_OUT, icons.minus, look="flat", height=SMALL_BUTTON),
        button(session, lab.ZOOM_IN, icons.plus, look="flat", height=SMALL_BUTTON),
        gap=0,
    )
    return graphs_panel.graphs(
        _graph(session),
        Group(zooms, name=notation.say("Zoom")),
        energy(
            shares,
            [*_holders(session, shares), *_held(session, shares)],
            energy_bar(session, shares),
            notation,
        ),
        can_omit_energy=session.ui.is_presenting,
    )


def speeds(session: Session) -> Node | None:
    player = session.player
    if not player.mass_groups:
        return None
    shown = speeds_of(session.playback.simulation, player.mass_groups, player.frame.velocity)
    pushed, notation = pressure_of(session.playback.simulation), session.notation
    return speeds_panel.speeds(shown, pressure(pushed, notation) if pushed else None, notation)


def moving_parts(session: Session, with_numbers: bool) -> list[Node]:
    """Only the graphs change between events. Those with much to draw keep the numbers' pace."""
    if session.tab != "graphs" or not (with_numbers or len(session.scenario.balls) <= _FEW_BALLS):
        return []
    graph = _graph(session)
    points = sum(len(curve.points) for curves in graph.curves for curve in curves.values())
    return [graph] if with_numbers or points <= _FEW_POINTS else []


def _graph(session: Session) -> Graph:
    playback, notation, masses = session.playback, session.notation, session.scenario.masses
    time, tracks, recording = playback.simulation.time, playback.tracks, playback.recording
    times = page_for(time, recording.furthest, session.graph_span, session.ui.graph_page)
    plots = tuple(plots_of(session.ui.graph, notation))
    known = [
        (ball, rows, float(masses.sum() if ball == CENTER_OF_MASS else masses[ball]))
        for ball in (CENTER_OF_MASS, *session.listed_balls)
        if tracks and len(rows := tracks.between(ball, *times))
    ]
    is_curved = bool(tracks and tracks.is_curved)
    return Graph(
        id="graph",
        name=notation.say("Graphs"),
        plots=plots,
        curves=tuple(
            {ball: plot.curve(rows, mass, notation.frame, is_curved) for ball, rows, mass in known}
            for plot in plots
        ),
        revision=tracks and (tracks, tracks.events, tracks.end),
        shades=tuple((ball, session.player.color_of(ball)) for ball in session.listed_balls),
        times=times,
        now=time,
        marks=tuple(recording.marks),
        notation=notation,
        enabled=session.can_play,
        on_wheel=do(showing.zoom_graphs),
        grow=1,
    )


def _held(session: Session, shares: EnergyShares) -> list[Holder]:
    say = session.notation.say
    if session.scenario.contact == "soft":
        return [Holder(say("Bumpers"), shares.stored, theme.MARK)]
    return [Holder(say("Spin"), shares.spin, theme.MARK)] if shares.spin else []


def _holders(session: Session, shares: EnergyShares) -> list[Holder]:
    """Each of a few balls; or the selected one and the others; or a whole crowd."""
    notation, selected = session.notation, session.ui.selected
    if groups := session.player.mass_groups:
        color = theme.OTHER_BALLS if groups.masses[1:] else theme.ball_color(0)
        return [Holder(notation.say("The balls"), float(shares.of_balls.sum()), color)]
    energies = shares.of_balls.tolist()
    if shares.spin:
        return [Holder(notation.say("Travel"), sum(energies), theme.OTHER_BALLS)]
    balls = [
        Holder(notation.show(ball_name(ball)), joules, theme.ball_color(ball))
        for ball, joules in enumerate(energies)
    ]
    if len(balls) <= _MOST_NAMED:
        return balls
    others = sum(energies[:selected] + energies[selected + 1 :])
    return [balls[selected], Holder(notation.say("Others"), others, theme.OTHER_BALLS)]
