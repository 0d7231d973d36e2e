"""A step's set-up in words, for paper, where there is no lab to read the values from."""

from collections.abc import Iterator

from collision_lab.engine import Scenario

from ...files.gases import gases_of, listed_balls
from ...files.parameters import owner_called
from ...text.figures import exact
from ...text.messages import Numerals, Words, joined, message
from ..history import History
from ..sums import pair

_MOST_LISTED = 8  # balls


def givens(setup: Scenario) -> list[Words]:
    """A line for each ball, gas and explosion, and one for the law."""
    return [*_bodies(setup), joined(*_law(setup), by=message("; "))]


def _bodies(setup: Scenario) -> Iterator[Words]:
    balls = listed_balls(setup)
    for row, ball in enumerate(balls[:_MOST_LISTED]):
        if setup.mode == "1d":
            values = f"v = {exact(ball.velocity[0])} m/s"
        else:  # The line of centers follows from where they start, and from their radii.
            values = (
                f"v = {pair(ball.velocity)} m/s, (x, y) = {pair(ball.position)} m, "
                f"r = {exact(ball.effective_radius)} m"
            )
        line = Numerals(f"m = {exact(ball.mass)} kg, {values}")
        yield joined(owner_called("ball", row), line, by=message(": "))
    if len(balls) > _MOST_LISTED:
        yield message("There are {count:,} balls in all.", count=len(balls))
    for row, gas in enumerate(gases_of(setup)):
        line = Numerals(
            f"N = {gas.count:.0f}, m = {exact(gas.mass)} kg, v = {exact(gas.speed)} m/s"
        )
        yield joined(owner_called("gas", row), line, by=message(": "))
    for row, explosion in enumerate(setup.explosions):
        line = Numerals(f"{exact(explosion.energy)} J, t = {exact(explosion.t)} s")
        yield joined(owner_called("explosion", row), line, by=message(": "))


def _law(setup: Scenario) -> Iterator[Words]:
    arena = setup.arena
    if setup.contact == "stick":
        yield message("They stick together")
    elif len(setup.balls) > 1:
        yield Numerals(f"e = {exact(setup.restitution)}")
    if History(setup).lists_walls:
        yield message("the walls’ e = {e}", e=exact(arena.restitution))
    if setup.contact == "soft":
        yield Numerals(f"k = {exact(float(f'{setup.effective_stiffness:.6g}'))} N/m")
    if gases_of(setup):
        yield Numerals(f"{exact(arena.width)} m × {exact(arena.height)} m")
