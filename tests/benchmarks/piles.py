"""A pile of 210 balls that is struck at e = 0, beside an earlier release's."""

from benchmarks.measuring import report
from benchmarks.release import seconds_now_and_then

# It builds its own scene, since the release's tests have no such rack.
_IMPACT = """
import time
from collision_lab.engine import Arena, Ball, Scenario, Simulation
places = [(row * 0.1 * 3**0.5, (2 * k - row) * 0.1) for row in range(20) for k in range(row + 1)]
balls = [Ball(1, (-1, 0), (5, 0), 0.1), *(Ball(1, place, (0, 0), 0.1) for place in places)]
simulation = Simulation(Scenario(balls, 0, "2d", Arena(12, 12)))
began = time.process_time()
simulation.advance_to(0.17)
print(time.process_time() - began)
assert abs(simulation.kinetic_energy - 0.36110764779788) < 1e-12
"""


def pile():
    name = "The release's time for a 210-ball pile at e = 0 ÷ today's"
    if not (times := seconds_now_and_then(name, _IMPACT)):
        return True
    now, then = times
    return report(name, then / now, 4, f"{then:.2f} and {now:.2f} s", at_least=True)


BENCHMARKS = (pile,)
