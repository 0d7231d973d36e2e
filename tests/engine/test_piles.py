"""Large piles: floats guess, decimals finish, and the work comes in short stretches."""

import math
import sys
from collections import Counter
from random import Random
from zlib import crc32

import numpy as np
import pytest

from collision_lab.engine import Simulation, guess, impulses
from support.invariants import assert_books_balance
from support.scenes import plane


def falling_in(columns, rows, mass=lambda: 1, turn=0.0, stir=lambda: 0):
    """Close-packed balls at e = 0, with more contacts than they need. All head for the middle."""
    spin = complex(math.cos(turn), math.sin(turn))
    places = [
        spin * complex((column - columns / 2) * math.sqrt(0.03), (2 * row + column % 2 - rows) / 10)
        for column in range(columns)
        for row in range(rows)
    ]
    balls = [(mass(), (z.real, z.imag), (stir() - z.real, stir() - z.imag), 0.1) for z in places]
    return plane(0, *balls, walls=False, width=200, height=200)


def first_impact(scenario):
    simulation = Simulation(scenario)
    event = next(simulation.events_until(0))
    assert len(event.balls) == len(scenario.balls)
    assert_books_balance(simulation)
    return event


def counting(monkeypatch, module, name, weight=lambda *_: 1):
    counts, function = Counter(), getattr(module, name)

    def counted(*arguments):
        counts[name] += weight(*arguments)
        return function(*arguments)

    monkeypatch.setattr(module, name, counted)
    return counts


@pytest.mark.parametrize("ratio", [1, 1e3, 1e12, 1e40])
@pytest.mark.parametrize("turn", [0, 0.3])
def test_a_guess_changes_nothing_even_if_it_is_wrong(ratio, turn, monkeypatch):
    rng = Random(1)
    scenario = falling_in(6, 7, lambda: ratio ** -rng.random(), turn, lambda: rng.uniform(0, 0.1))
    guesses = counting(monkeypatch, impulses, "guess_impulses")
    guessed = first_impact(scenario)
    assert guesses

    def nonsense(bodies, touches):
        yield
        return np.array([rng.choice([0, rng.random()]) for _ in touches])

    monkeypatch.setattr(impulses, "guess_impulses", nonsense)
    misled = first_impact(scenario)
    monkeypatch.setattr(impulses, "_WORTH_A_GUESS", math.inf)
    plain = first_impact(scenario)
    for event in (guessed, misled):
        np.testing.assert_allclose(event.after, plain.after, rtol=1e-15, atol=1e-25)
        assert event.kinetic_energy_lost == pytest.approx(plain.kinetic_energy_lost, rel=1e-15)


def test_a_guess_copes_with_the_lightest_mass_that_there_is():
    masses = iter([*[1000] * 20, 5e-324, *[1000] * 21])
    assert first_impact(falling_in(6, 7, masses.__next__)).kinetic_energy_lost > 1


def test_a_struck_rack_settles_in_one_elimination(monkeypatch):
    places = [
        (row * math.sqrt(0.03), (2 * k - row) / 10) for row in range(10) for k in range(row + 1)
    ]
    scenario = plane(
        0, (1, (-1, 0.03), (5, 0), 0.1), *((1, place, (0, 0), 0.1) for place in places)
    )
    solves = counting(monkeypatch, impulses, "solve")
    for event in Simulation(scenario).events_until(0.17):
        if event.kind == "settle":
            break
        solves.clear()
    assert (event.kind, len(event.balls), solves["solve"]) == ("settle", 56, 1)


def test_every_computer_makes_the_same_guess(monkeypatch):
    """Where contacts are to spare, the last digits of a tiny velocity can depend on the guess."""
    guesses = []

    def kept(bodies, touches):
        guesses.append((yield from guess.guess_impulses(bodies, touches)))
        return guesses[-1]

    monkeypatch.setattr(impulses, "guess_impulses", kept)
    first_impact(falling_in(7, 7, mass=Random(1).random))
    assert crc32(guesses[0].astype("<f8").tobytes()) == 2899533140


@pytest.mark.parametrize(("columns", "rows"), [(250, 4), (14, 14)])
def test_a_large_pile_is_solved_in_short_stretches(columns, rows, monkeypatch):
    """Work is counted in lines of Python, and in the numbers that the guess adds up."""
    work = counting(monkeypatch, np, "bincount", weight=lambda places, _: len(places))
    files = {"cascade", "cluster", "elimination", "guess", "impulses", "pauses", "smooth"}
    lines = 0

    def count_line(*_):
        nonlocal lines
        lines += 1
        return count_line

    def count_lines_of(frame, *_):
        return count_line if frame.f_globals["__name__"].rpartition(".")[2] in files else None

    simulation, stretches, tracer = Simulation(falling_in(columns, rows)), [], sys.gettrace()
    sys.settrace(count_lines_of)
    try:
        for _ in simulation.steps_until(0):
            stretches.append((lines, work.pop("bincount", 0)))
            lines = 0
    finally:
        sys.settrace(tracer)
    assert simulation.kinetic_energy_lost > 1
    most_lines, most_numbers = np.max(stretches, axis=0)
    assert 1000 < most_lines < 15_000
    assert 1000 < most_numbers < 60_000
