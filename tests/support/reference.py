"""Two balls by the plain rules at 80 digits, with none of the engine's tolerances or code."""

from decimal import Context, Decimal, localcontext


def plain_run(scenario, until, max_events=12_000):
    """Velocities at `until`, or after `max_events` impacts, by when a collapse has converged."""
    with localcontext(Context(prec=80)):
        balls, e = scenario.balls, Decimal(repr(scenario.restitution))
        m = [Decimal(repr(b.mass)) for b in balls]
        r = [Decimal(repr(b.effective_radius)) for b in balls]
        x = [[Decimal(repr(c)) for c in scenario.in_mode(b.position)] for b in balls]
        v = [[Decimal(repr(c)) for c in scenario.in_mode(b.velocity)] for b in balls]
        half = [Decimal(scenario.arena.width) / 2, Decimal(scenario.arena.height) / 2]
        left = Decimal(until)
        for _ in range(max_events):
            options = [
                (((half[k] - r[i]).copy_sign(v[i][k]) - x[i][k]) / v[i][k], i, k)
                for i in (0, 1)
                for k in (0, 1)
                if v[i][k]
            ]
            d, u = ([w[1][k] - w[0][k] for k in (0, 1)] for w in (x, v))
            a, b, c = _dot(u, u), _dot(d, u), _dot(d, d) - (r[0] + r[1]) ** 2
            if b < -Decimal("1e-60") and b * b > a * c:
                options.append((c / (-b + (b * b - a * c).sqrt()), 2, 0))
            # Contacts at one instant: the walls come first.
            options = [(t if t > Decimal("1e-40") else 0, i, k) for t, i, k in options]
            delay, who, axis = min(options, default=(left + 1, 0, 0))
            if delay > left:
                break
            left -= delay
            x = [[x[i][k] + v[i][k] * delay for k in (0, 1)] for i in (0, 1)]
            if who < 2:
                v[who][axis] = -v[who][axis]
                continue
            d = [x[1][k] - x[0][k] for k in (0, 1)]
            j = -(1 + e) * _dot(u, d) / _dot(d, d) / (1 / m[0] + 1 / m[1])
            v = [
                [v[i][k] + sign * j / m[i] * d[k] for k in (0, 1)] for i, sign in enumerate((-1, 1))
            ]
        return [[float(c) for c in velocity] for velocity in v]


def _dot(a, b):
    return a[0] * b[0] + a[1] * b[1]
