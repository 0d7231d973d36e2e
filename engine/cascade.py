"""All that happens in a touching cluster at one instant.

Impacts go in rounds. A round takes every contact that then approaches, so the result does not
depend on the order of the balls. These generators only plan: each `Change` must be applied before
the next is asked for. None is a pause in a long computation.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from math import hypot
from typing import Literal, NamedTuple

from .body import Bodies, Body
from .cluster import Cluster, Touch
from .contact import TOUCHING
from .dissipation import Dissipation
from .events import ZERO, Vector
from .impact import bounce, collide
from .impulses import Outcome, Pile
from .pauses import PART, Work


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

    def is_hit(touch: Touch) -> bool:
        return touch.gap <= TOUCHING and touch.is_impact(bodies)

    pile = Pile(bodies, cluster.touches)
    hits = yield from _touches(cluster, cluster.touches, is_hit)
    hits = hits or [t for t in cluster.touches[due[0].index] if due[1].index in (t.ball, t.other)]
    while hits:
        # Walls go first, and alone: inside the same solve they could multiply the energy.
        walls = [touch for touch in hits if touch.other < 0]
        groups = [([t.ball], [t]) for t in walls] or (yield from _joined(hits))
        collapsed, struck = False, []
        for count, (balls, _) in enumerate(groups, 1):
            collapsed |= dissipation.collapses([bodies[ball] for ball in balls], bool(walls))
            struck += balls
            if count % PART == 0:
                yield None
        if collapsed:
            yield from _settle(bodies, cluster, pile, collapsed=True)
            break
        for balls, group in groups:
            if walls:
                yield _bounce(bodies[balls[0]], group[0], dissipation.wall_e)
                continue
            e = dissipation.restitution([bodies[ball] for ball in balls])
            if len(group) == 1:
                yield _collision(bodies, group[0], e)
            else:
                yield Change("collision", (yield from pile.push_apart(balls, group, e)), e)
        hits = yield from _touches(cluster, struck, is_hit, first=hits)
    yield from pile.forget()


def settle(bodies: Bodies, cluster: Cluster, collapsed: bool) -> Steps:
    """Go to the limit of a collapse, or stop a creep."""
    pile = Pile(bodies, cluster.touches)
    yield from _settle(bodies, cluster, pile, collapsed)
    yield from pile.forget()


def _settle(bodies: Bodies, cluster: Cluster, pile: Pile, collapsed: bool) -> Steps:
    def takes_part(touch: Touch) -> bool:
        # Stopping a creep must not swallow a real impact elsewhere in the cluster. The margin
        # keeps a contact that was forecast as creeping from being an impact here by rounding.
        return collapsed or not touch.is_impact(bodies, margin=2)

    touches = yield from _touches(cluster, cluster.touches, takes_part)
    yield Change("settle", (yield from pile.push_apart(sorted(cluster.touches), touches, 0)), e=0.0)


def _touches(
    cluster: Cluster,
    balls: Iterable[int],
    keep: Callable[[Touch], bool],
    *,
    first: Iterable[Touch] = (),
) -> Work[list[Touch]]:
    """Those to keep, among the `first` and then those of the balls, each once."""
    kept, seen = [], set()
    own = chain.from_iterable(map(cluster.touches.__getitem__, balls))
    for count, touch in enumerate(chain(first, own), 1):
        if id(touch) not in seen:
            seen.add(id(touch))
            if keep(touch):
                kept.append(touch)
        if count % (4 * PART) == 0:
            yield
    return kept


def _joined(pairs: list[Touch]) -> Work[list[tuple[list[int], list[Touch]]]]:
    """The balls and the touches of each group that is joined by shared balls."""
    if len(pairs) < PART and len({ball for t in pairs for ball in t[:2]}) == 2 * len(pairs):
        return [(sorted(touch[:2]), [touch]) for touch in pairs]  # most rounds are like this
    of_ball: dict[int, list[Touch]] = {}
    for count, touch in enumerate(pairs, 1):
        of_ball.setdefault(touch.ball, []).append(touch)
        of_ball.setdefault(touch.other, []).append(touch)
        if count % PART == 0:
            yield
    groups, seen, count = [], set(), 0
    for first in of_ball:
        if first not in seen:
            balls, group = [first], []
            seen.add(first)
            for ball in balls:  # grows as neighbors are found
                for touch in of_ball[ball]:
                    if touch.ball == ball:
                        group.append(touch)
                    if (other := touch.other if touch.ball == ball else touch.ball) not in seen:
                        seen.add(other)
                        balls.append(other)
                if (count := count + 1) % PART == 0:
                    yield
            groups.append((sorted(balls), group))
    return groups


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
