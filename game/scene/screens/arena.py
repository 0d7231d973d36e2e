"""The arena, from the session."""

from itertools import islice, takewhile

from ...readings.explanation import contact_of
from ...readings.frames import LAB, camera_for, center_of_mass_velocity
from ...readings.history import Collision
from ...readings.notes import departed_balls, impacts_are_over
from ...readings.recording import landing
from ...session.playback import TRAIL_SHARE
from ...session.session import Session
from ...session.slow_motion import blur
from ..arena.moment import Moment

_MOST_TOUCHING = 30
_FOLLOWED_SPANS = 3


def moment_of(session: Session) -> Moment:
    playback, frame, scenario = session.playback, session.player.frame, session.scenario
    simulation, setup, listed = playback.simulation, session.setup, session.listed_balls
    now, velocities, camera = simulation.time, simulation.velocities, camera_for(simulation, frame)
    departed = departed_balls(simulation, camera)
    with_arrows = listed if session.player.mass_groups else range(len(velocities))
    free = () if playback.running else listed

    spans = {}
    if playback.tracks:
        spans = dict.fromkeys(playback.tracks.balls if session.view.trails else (), TRAIL_SHARE)
        spans |= {} if playback.followed is None else {playback.followed: _FOLLOWED_SPANS}
    latest = () if playback.running else reversed(playback.history.collisions)
    touching = [*islice(takewhile(lambda each: _is_at(each, now), latest), _MOST_TOUCHING)]
    selected, joined = playback.selected, simulation.joined
    is_here = selected and not playback.running and _is_at(selected, now)
    drawn = selected if is_here else next(iter(touching), None)
    # A turning disc's own velocity does not lead back to where it left.
    is_turning = any(body.angular_velocity for body in joined)
    drift = center_of_mass_velocity(simulation, LAB) if is_turning else None
    # With one end of the track open, the impacts come to an end, and their number can be π.
    is_half_open = scenario.arena.has_wall("left") != scenario.arena.has_wall("right")
    return Moment(
        scenario=scenario,
        notation=session.notation,
        options=session.view,
        has_carts=session.settings.preferences.carts and scenario.mode == "1d",
        time=now,
        is_running=playback.running,
        has_started=playback.started,
        positions=simulation.positions,
        velocities=velocities,
        center_of_mass=simulation.center_of_mass,
        camera=camera,
        key_speed=session.arrows.speed,
        key_momentum=session.arrows.momentum,
        key_force=session.arrows.force,
        joined=joined,
        contacts=simulation.contacts,
        slowed_to=playback.slowed_to,
        is_aiming=session.arrows.is_aiming,
        mass_groups=session.player.mass_groups,
        selected=session.ui.selected,
        listed=listed,
        followed=playback.followed,
        movable=frozenset(ball for ball in free if setup.allows("position", ball)),
        # In a moving frame no ball can be aimed, since the frame would change with the aim.
        aimable=frozenset(b for b in free if frame.is_lab and setup.allows("velocity", b)),
        departed=departed,
        exits={
            ball: playback.exits.of(ball, drift or velocities[ball].tolist(), simulation)
            for ball in with_arrows
            if ball in departed
        },
        trails={
            ball: (playback.tracks.trail(ball, now - share * playback.span, now), share)
            for ball, share in spans.items()
            if playback.tracks
        },
        count=(simulation.collisions, simulation.wall_bounces, impacts_are_over(simulation))
        if scenario.mode == "1d" and is_half_open
        else None,
        collision=selected,
        touching=touching,
        contact=(drawn, contact_of(drawn, simulation, frame))
        if drawn and drawn.is_simple
        else None,
        wall_hit=drawn if drawn and drawn.is_wall and drawn.is_single else None,
    )


def _is_at(collision: Collision, time: float) -> bool:
    return abs(landing(collision) - time) <= (blur(time) if collision.contacts else 0)
