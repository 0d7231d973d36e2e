"""What comes next for each ball, and which of those comes first.

It depends on past events only, never on when it is asked for.
"""

from math import inf
from typing import Any

from ..compiling import Doubles, Index, Indices, ccall, cclass, cfunc
from ..contact import TOUCHING, time_to_contact
from .balls import BOTTOM, LEFT, RIGHT, TOP
from .grid import NOBODY, SPARE, Grid

CELL_SIDE = -4  # added to a wall's number, it stands for that side of the ball's home
FOREVER = 1e30  # s

_LOOKS_FOR_A_BALL = 8  # what a forecast costs besides its neighbors


@cclass
class Forecast(Grid):
    """Each ball has the first ball that it will meet, its `partner`. That contact, a wall or a
    side of its home is what is `due`. A contact stays when the partner changes path, and the ball
    looks around again when that time comes.

    The `tree` is a tournament: each node holds the ball that is due first among those below it.
    """

    partner: Indices
    partner_version: Doubles
    partner_time: Doubles
    partner_error: Doubles
    partner_creeps: Indices
    due: Doubles
    due_error: Doubles
    due_with: Indices
    due_creeps: Indices
    tree: Indices
    leaves: Index
    looks: Index  # a measure of the work done

    def __init__(self, state: Any) -> None:
        Grid.__init__(self, state)
        self.partner, self.partner_version = state.partner, state.partner_version
        self.partner_time, self.partner_error = state.partner_time, state.partner_error
        self.partner_creeps, self.due_creeps = state.partner_creeps, state.due_creeps
        self.due, self.due_error, self.due_with = state.due, state.due_error, state.due_with
        self.tree, self.leaves, self.looks = state.tree, len(state.tree) // 2, 0

    @ccall
    def look_around(self, ball: Index, time: float, error: float) -> Index:
        """Forecast it afresh from that moment. Returns how many balls touch it."""
        self.gather_near(ball)
        self.partner[ball], self.partner_time[ball] = NOBODY, inf
        return self.look_at_near(ball, time, error)

    @cfunc
    def look_at_near(self, ball: Index, time: float, error: float) -> Index:
        """Most of a run is spent here."""
        elapsed = (time - self.time[ball]) + (error - self.time_error[ball])
        vx, vy = self.vx[ball], self.vy[ball]
        x, y = self.x[ball] + vx * elapsed, self.y[ball] + vy * elapsed
        radius = self.radius[ball] + TOUCHING
        touching: Index = 0
        other: Index
        place: Index
        for place in range(self.near_count):
            other = self.near[place]
            elapsed = (time - self.time[other]) + (error - self.time_error[other])
            other_vx, other_vy = self.vx[other], self.vy[other]
            dx = self.x[other] + other_vx * elapsed - x
            dy = self.y[other] + other_vy * elapsed - y
            dvx, dvy = other_vx - vx, other_vy - vy
            reach = radius + self.radius[other]
            if dx * dx + dy * dy <= reach * reach:
                touching += 1
                if dx * dvx + dy * dvy >= 0.0:
                    continue
                delay = self.touching_pair_delay(ball, other, dx, dy)
            elif dx * dvx + dy * dvy < 0.0:
                aside = dx * dvy - dy * dvx
                if aside * aside > reach * reach * (dvx * dvx + dvy * dvy):
                    continue  # a clear miss
                delay = time_to_contact(dx, dy, dvx, dvy, self.radius[ball] + self.radius[other])
                self.creeps = False
            else:
                continue
            if delay < FOREVER:
                self._consider(ball, other, time, error + delay)
        self.looks += self.near_count + _LOOKS_FOR_A_BALL
        self._find_due(ball)
        self._rank(ball)
        return touching

    @cfunc
    def _consider(self, ball: Index, other: Index, time: float, delay: float) -> None:
        total = time + delay
        if total <= self.partner_time[ball]:
            error = _rounding_of_sum(time, delay)
            if (
                total < self.partner_time[ball]
                or error < self.partner_error[ball]
                or (error == self.partner_error[ball] and other < self.partner[ball])
            ):
                self.partner_time[ball], self.partner_error[ball] = total, error
                self.partner[ball], self.partner_version[ball] = other, self.version[other]
                self.partner_creeps[ball] = self.creeps

    @cfunc
    def _find_due(self, ball: Index) -> None:
        """The first side of its home that it reaches, or a wall or its partner before that."""
        x, y, vx, vy = self.x[ball], self.y[ball], self.vx[ball], self.vy[ball]
        column: Index = self.column[ball]
        row: Index = self.row[ball]
        left, right = self.xs[column - 1], self.xs[column]
        bottom, top = self.ys[row - 1], self.ys[row]
        side: Index = RIGHT if vx > 0.0 else LEFT
        soonest = ((right if vx > 0.0 else left) - x) / vx if vx else inf
        delay = ((top if vy > 0.0 else bottom) - y) / vy if vy else inf
        if delay < soonest:
            soonest, side = delay, TOP if vy > 0.0 else BOTTOM
        if soonest < 0.0:  # rounding has left it just outside
            soonest = 0.0
        side += CELL_SIDE
        creeps: Index = 0
        margin = self.radius[ball] + SPARE
        if (
            left - margin > self.left
            and right + margin < self.right
            and bottom - margin > self.bottom
            and top + margin < self.top
        ):
            self.wall_due[ball] = inf
        else:
            delay = self.wall_delay(ball)
            if delay <= soonest:
                soonest, side, creeps = delay, self.wall, self.creeps
        total, error = inf, 0.0
        if soonest < FOREVER:
            delay = self.time_error[ball] + soonest
            total, error = self.time[ball] + delay, _rounding_of_sum(self.time[ball], delay)
        meeting = self.partner_time[ball]
        if meeting < total or (meeting == total < inf and self.partner_error[ball] < error):
            total, error = meeting, self.partner_error[ball]
            side, creeps = self.partner[ball], self.partner_creeps[ball]
        self.due[ball], self.due_error[ball] = total, error
        self.due_with[ball], self.due_creeps[ball] = side, creeps

    @cfunc
    def _rank(self, ball: Index) -> None:
        """Replay its matches, up to the first whose winner neither changes nor is this ball."""
        node: Index = self.leaves + ball
        self.tree[node] = ball
        winner: Index = ball
        rival: Index
        soonest = self.due[ball]
        while node > 1:
            rival = self.tree[node ^ 1]
            time = self.due[rival]
            if time < soonest or (time == soonest and self._wins_a_tie(rival, winner)):
                winner, soonest = rival, time
            node >>= 1
            if winner != ball and self.tree[node] == winner:
                return
            self.tree[node] = winner

    @cfunc
    def _wins_a_tie(self, ball: Index, other: Index) -> Index:
        if self.due_error[ball] != self.due_error[other]:
            return self.due_error[ball] < self.due_error[other]
        if self.due_with[ball] != self.due_with[other]:
            return self.due_with[ball] < self.due_with[other]
        return ball < other


@cfunc
def _rounding_of_sum(a: float, b: float) -> float:
    """Knuth's two-sum: exactly what rounding drops from a + b."""
    total = a + b
    added = total - a
    return (a - (total - added)) + (b - added)
