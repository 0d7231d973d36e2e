"""The plain rules at 80 digits, trying every pair, with none of the engine's tolerances or code."""

from decimal import Context, Decimal, localcontext
from itertools import combinations

from collision_lab.engine.scenario import in_mode

_SIDES = (("left", "right"), ("bottom", "top"))


def plain_run(scenario, until, max_events=12_000):
    """Velocities at `until`, or after `max_events` impacts, by when a collapse has converged."""
    with localcontext(Context(prec=80)):
        balls, e = scenario.balls, Decimal(repr(scenario.restitution))
        m = [Decimal(repr(b.mass)) for b in balls]
        r = [Decimal(repr(b.effective_radius)) for b in balls]
        x = [[Decimal(repr(c)) for c in in_mode(scenario, b.position)] for b in balls]
        v = [[Decimal(repr(c)) for c in in_mode(scenario, b.velocity)] for b in balls]
        half = [Decimal(scenario.arena.width) / 2, Decimal(scenario.arena.height) / 2]
        left, rows = Decimal(until), range(len(balls))
        for _ in range(max_events):
            options = [
                (((half[k] - r[i]).copy_sign(v[i][k]) - x[i][k]) / v[i][k], False, i, k)
                for i in rows
                for k in (0, 1)
                if v[i][k] and _SIDES[k][v[i][k] > 0] in scenario.arena.walls
            ]
            for i, j in combinations(rows, 2):
                d, u = _from_to(x[i], x[j]), _from_to(v[i], v[j])
                if (b := _dot(d, u)) < -Decimal("1e-60"):
                    a, c = _dot(u, u), _dot(d, d) - (r[i] + r[j]) ** 2
                    if b * b > a * c:
                        options.append((c / (-b + (b * b - a * c).sqrt()), True, i, j))
            # Contacts at one instant: the walls come first.
            options = [(t if t > Decimal("1e-40") else 0, *rest) for t, *rest in options]
            delay, is_pair, i, j = min(options, default=(left + 1, False, 0, 0))
            if delay > left:
                break
            left -= delay
            x = [[x[n][k] + v[n][k] * delay for k in (0, 1)] for n in rows]
            if not is_pair:
                v[i][j] = -v[i][j]
                continue
            d, u = _from_to(x[i], x[j]), _from_to(v[i], v[j])
            impulse = -(1 + e) * _dot(u, d) / _dot(d, d) / (1 / m[i] + 1 / m[j])
            for n, sign in ((i, -1), (j, 1)):
                v[n] = [v[n][k] + sign * impulse / m[n] * d[k] for k in (0, 1)]
        return [[float(c) for c in velocity] for velocity in v]


def _from_to(a, b):
    return b[0] - a[0], b[1] - a[1]


def _dot(a, b):
    return a[0] * b[0] + a[1] * b[1]
