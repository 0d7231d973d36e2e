"""All that happens in a touching cluster at one instant.

Impacts go in rounds. A round takes every contact that then approaches, so the result does not
depend on the order of the balls. These generators only plan: each `Change` must be applied before
the next is asked for. None is a pause in a long computation.
"""

from collections.abc import Iterator
from math import hypot
from typing import Literal, NamedTuple

from .body import Bodies, Body
from .cluster import Cluster, Touch, joined
from .contact import TOUCHING
from .dissipation import Dissipation
from .events import ZERO, Vector
from .impact import bounce, collide
from .impulses import Outcome, push_apart


class Change(NamedTuple):
    kind: Literal["collision", "wall", "settle"]
    outcome: Outcome
    e: float
    normal: Vector | None = None
    impulse: float | None = None


Steps = Iterator[Change | None]


def cascade(
    bodies: Bodies, cluster: Cluster, due: tuple[Body, Body], dissipation: Dissipation
) -> Steps:
    """The pair that is `due` collides even if rounding now says otherwise, so a run moves on."""
    candidates = cluster.touches_of(cluster.touches)
    hits = [touch for touch in candidates if touch.gap <= TOUCHING and touch.is_impact(bodies)]
    hits = hits or [t for t in candidates if {t.ball, t.other} == {body.index for body in due}]
    while hits:
        pairs = [touch for touch in hits if touch.other >= 0]
        # Walls go first, and alone: inside the same solve they could multiply the energy.
        walls = [touch for touch in hits if touch.other < 0]
        groups = [[touch] for touch in walls] or joined(pairs)
        members = [sorted({b for t in g for b in (t.ball, t.other) if b >= 0}) for g in groups]
        counted = [
            dissipation.collapses([bodies[b] for b in each], bool(walls)) for each in members
        ]
        if any(counted):
            yield from settle(bodies, cluster, collapsed=True)
            return
        for group, balls in zip(groups, members, strict=True):
            if walls:
                yield _bounce(bodies[balls[0]], group[0], dissipation.wall_e)
                continue
            e = dissipation.restitution([bodies[ball] for ball in balls])
            if len(group) == 1:
                yield _collision(bodies, group[0], e)
            else:
                yield Change("collision", (yield from push_apart(bodies, balls, group, e)), e)
        changed = cluster.touches_of(ball for balls in members for ball in balls)
        hits = [
            t for t in dict.fromkeys(hits + changed) if t.gap <= TOUCHING and t.is_impact(bodies)
        ]


def settle(bodies: Bodies, cluster: Cluster, collapsed: bool) -> Steps:
    """Go to the limit of a collapse, or stop a creep."""
    touches = cluster.touches_of(cluster.touches)
    if not collapsed:
        # Stopping a creep must not swallow a real impact elsewhere in the cluster. The margin
        # keeps a contact that was forecast as creeping from being an impact here by rounding.
        touches = [touch for touch in touches if not touch.is_impact(bodies, margin=2)]
    outcome = yield from push_apart(bodies, sorted(cluster.touches), touches, e=0)
    yield Change("settle", outcome, e=0.0)


def _bounce(body: Body, touch: Touch, e: float) -> Change:
    after, impulse, push, lost = bounce(body.mass, body.velocity, touch.push, e)
    return Change("wall", Outcome({body.index: after}, push, lost), e, touch.push, impulse)


def _collision(bodies: Bodies, touch: Touch, e: float) -> Change:
    a, b, (x, y) = bodies[touch.other], bodies[touch.ball], touch.push
    length = hypot(x, y)
    nx, ny = x / length, y / length
    va, vb, impulse, lost = collide(a.mass, b.mass, a.velocity, b.velocity, nx, ny, e)
    outcome = Outcome(dict(sorted([(a.index, va), (b.index, vb)])), ZERO, lost)
    normal = (nx, ny) if a.index < b.index else (0.0 - nx, 0.0 - ny)
    return Change("collision", outcome, e, normal, impulse)
