"""Random collisions with all their values, and which of those some others determine.

Nothing here shares code with the solver.
"""

import math
from typing import NamedTuple

import numpy as np

from collision_lab.engine.unknowns.problem import Given, Problem

VELOCITIES = ("v1", "v2", "v1_prime", "v2_prime")
SCALARS = ("m1", "m2", "e", "kinetic_energy_lost", "impulse", "force", "contact_time")
ANGLE = "impact_angle_deg"
_FORMS = ("x y", "speed direction", "x y", "speed direction", "x", "y", "speed", "direction")


class Collision(NamedTuple):
    on_track: bool
    sticks: bool
    has_wall: bool
    point: tuple  # m1, m2, v2's x and y, the angle, the speeds of approach, parting and sliding, Δt

    @property
    def values(self):
        return self.values_at(self.point)

    def values_at(self, point):
        m1, m2, x, y, angle, approach, parting, slide, time = point
        if self.on_track:
            y, slide, angle = 0, 0, self.point[4]
        if self.sticks:
            parting = slide = 0
        normal = complex(math.cos(angle), 0 if self.on_track else math.sin(angle))
        v2 = 0j if self.has_wall else complex(x, y)
        v1 = v2 + complex(approach, slide) * normal
        reduced = m1 if self.has_wall else m1 * m2 / (m1 + m2)
        impulse = reduced * (approach + parting)
        after = v1 - impulse / m1 * normal, v2 if self.has_wall else v2 + impulse / m2 * normal
        if self.sticks or (self.on_track and not parting):
            after = after[1], after[1]
        values = {"m1": m1, "m2": m2, "impulse": impulse, "contact_time": time}
        values |= {"force": impulse / time, ANGLE: math.degrees(angle)}
        values["kinetic_energy_lost"] = reduced * (approach**2 - parting**2) / 2
        if approach:
            values["e"] = parting / approach
        for name, v in zip(VELOCITIES, (v1, v2, *after), strict=True):
            values |= {f"{name}.x": v.real, f"{name}.y": v.imag, f"{name}.speed": abs(v)}
            if v:
                values[f"{name}.direction"] = math.degrees(math.atan2(v.imag, v.real))
        if self.has_wall:
            del values["m2"]
        return values

    def is_ordinary_given(self, keys):
        """At a hidden extreme, such as e = 0 or a body at rest, slopes vanish and tell nothing."""
        values, stated = self.values, {*keys}
        at_rest = not (self.has_wall or values["v2.speed"] or {"v2.x", "v2.y"} <= stated)
        extreme = "e" not in values or (values["e"] == 0 and not self.sticks and "e" not in stated)
        return not (extreme or (at_rest and not self.on_track) or values.get("v1_prime.speed") == 0)

    def problem(self, keys):
        givens = {key: Given(self.values[key]) for key in keys}
        return Problem(givens, self.on_track, self.sticks, self.has_wall)

    def determined_by(self, keys):
        """The whole values that no small change of the collision can alter, if it keeps those."""
        names = [key for key in self.values if key.endswith(("x", "y")) or key in SCALARS]
        keys = [key for key in keys if not (key == ANGLE and (self.sticks or self.on_track))]
        slopes = {key: [] for key in (*names, *keys)}
        for nudge in 1e-6 * np.eye(len(self.point)):
            above, below = (self.values_at(self.point + side * nudge) for side in (1, -1))
            for key, slope in slopes.items():
                change = above[key] - below[key]
                slope.append(math.remainder(change, 360) / 2e-6)
        rows = [np.array(slopes[key]) / (np.linalg.norm(slopes[key]) or 1) for key in keys]
        _, sizes, directions = np.linalg.svd(np.array([*rows, np.zeros(len(self.point))]))
        loose = directions[np.sum(sizes > 1e-7) :]
        fixed = {key for key in names if np.linalg.norm(loose @ slopes[key]) < 1e-6}
        return (fixed & {*SCALARS}) | {v for v in VELOCITIES if {f"{v}.x", f"{v}.y"} <= fixed}


def random_collision(random):
    on_track, sticks, has_wall = (random.random() < chance for chance in (0.4, 0.25, 0.15))
    m1, m2 = (math.exp(random.uniform(-1.5, 1.5)) for _ in "12")
    x, y = (random.uniform(-3, 3), random.uniform(-3, 3)) if random.random() < 0.6 else (0, 0)
    angle = random.choice((0, math.pi)) if on_track else random.uniform(-3, 3)
    approach, slide = random.uniform(0.5, 5), random.choice((-1, 1)) * random.uniform(0.3, 3)
    parting = approach * random.choice((1, 1, 0, *(random.uniform(0.1, 0.9) for _ in range(4))))
    if not sticks and (chance := random.random()) < 0.2:
        parting = approach * random.uniform(1.1, 3)
        if chance < 0.12:
            approach = slide = 0
    point = m1, m2, x, y, angle, approach, parting, slide, random.uniform(0.1, 2)
    return Collision(on_track, sticks, has_wall, point)


def random_givens(collision, random):
    """Any subset that can be typed: e above 1 cannot, and a wall's values need not."""
    values, chance = collision.values, random.uniform(0.3, 0.9)
    keys = [key for key in (*SCALARS, ANGLE) if random.random() < chance * 0.8]
    for name in VELOCITIES[:: 1 + collision.has_wall]:
        if random.random() < chance:
            form = "x" if collision.on_track else random.choice(_FORMS)
            form = form if values[f"{name}.speed"] or collision.on_track else "x y"
            keys += [f"{name}.{part}" for part in form.split()]
    return [key for key in keys if key in values and not (key == "e" and values[key] > 1)]
