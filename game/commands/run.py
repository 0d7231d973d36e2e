"""`collision-lab run`: simulate without a window, and print text, JSON or CSV."""

import json
import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator

from collision_lab.engine import Event, InputError, Scenario, Simulation
from collision_lab.engine.balls import VY, BallTable
from collision_lab.engine.limits import LABELS

from ..files.link import open_source
from ..readings import exports, tables
from ..readings.crowd import MassGroups, is_crowd, speeds_of
from ..readings.frames import Notation
from ..readings.history import History
from ..readings.notes import gas_rule_note, has_dull_walls, missed_explosion_note, name_balls
from ..readings.pressure import pressure_of
from ..readings.sums import pair
from ..text.figures import exact, reading, rounded
from ..text.numbers import read_number
from .console import csv_writer, print_columns, say
from .options import check_decimal_comma, read_event_limit, read_time
from .progress import Progress

_MOST_SAMPLES = 10_000_000
_EVENT_KEYS = (
    *("t", "kind", "balls", "before", "after", "kinetic_energy_lost"),
    *("impulse", "normal", "duration", "peak_force"),
)


def run(options: Namespace) -> None:
    check_decimal_comma(options)
    simulation = Simulation(open_source(options.scenario).scenario)
    until = read_time(options.until, "--until")
    with Progress(simulation, until, read_event_limit(options.max_events)) as progress:
        if options.every is not None:
            if options.format != "csv" or options.events:
                raise InputError("--every goes with --format csv, and without --events.")
            times = _sample_times(options.every, until)
            _print_samples(simulation, progress, times, options.decimal_comma)
        elif options.format == "csv":
            _print_collisions(simulation, progress.events_until(until), options)
        else:
            if not options.events and (options.format == "json" or is_crowd(simulation.scenario)):
                progress.run_to(until)  # nothing will read its events
            write = {"text": _print_tables, "json": _print_json}
            write[options.format](simulation, progress.events_until(until), options.events)
    notes = gas_rule_note(simulation), missed_explosion_note(simulation)
    for note in filter(None, (_ignored_y_note(simulation.scenario), *notes)):
        say(str(note))


def _ignored_y_note(scenario: Scenario) -> str:
    """The window shows such a value grayed out."""
    balls = BallTable.of(scenario.balls).columns[VY].nonzero()[0].tolist()
    if scenario.mode == "2d" or not balls:
        return ""
    return f'The track ignores the y velocity of {name_balls(balls)}. Set mode = "2d" to use it.'


def _print_tables(simulation: Simulation, events: Iterator[Event], list_events: bool) -> None:
    scenario = simulation.scenario
    history, is_summed_up = History(scenario), is_crowd(scenario)
    for event in events:
        if not is_summed_up:
            history.record(event)
        if list_events:
            print(_describe(event))
    if list_events:
        print()

    notation = Notation(on_track=scenario.mode == "1d")
    title = scenario.title or "Scenario"
    print(f"{title}: {scenario.mode.upper()}, {_law_of(scenario)}")
    if is_summed_up:
        _print_mass_groups(simulation)
    elif history.collisions:
        _print_history(history, scenario, notation)

    listed = [] if is_summed_up else range(len(scenario.balls))
    now = tables.right_now(simulation, history, listed, notation)
    print(f"\n{tables.RIGHT_NOW}, at t = {exact(simulation.time)} s")
    header = ("", *(column.label for column in now.columns))
    print_columns([header, *((row.label, *row.cells) for row in now.rows)])
    for fact in now.facts:
        print(fact.text(notation))
    if now.note:
        print(f"{now.note}.")
    print(tables.center_of_mass(simulation, notation))
    released = simulation.kinetic_energy_released
    print(
        f"\nCollisions: {simulation.collisions:,}. Wall bounces: {simulation.wall_bounces:,}. "
        f"Kinetic energy lost: {reading(simulation.kinetic_energy_lost)} J."
        + (f" {tables.RELEASED}: {reading(released)} J." if released else "")
    )
    if history.note:
        print(history.note)


def _law_of(scenario: Scenario) -> str:
    parts = [] if scenario.contact == "smooth" else [str(LABELS[scenario.contact])]
    if scenario.contact == "soft":
        parts.append(f"k = {rounded(scenario.effective_stiffness)} N/m")
    if scenario.contact != "stick":
        parts.append(f"e = {exact(scenario.restitution)}")
    if has_dull_walls(scenario):
        parts.append(f"walls’ e = {exact(scenario.arena.restitution)}")
    return ", ".join(parts)


def _print_history(history: History, scenario: Scenario, notation: Notation) -> None:
    first = history.collisions[0]
    print(f"\n{tables.title_of(first) if len(scenario.balls) == 1 else tables.BEFORE_AND_AFTER}")
    if first.serial > history.first_serial and history.lists_walls:
        print(f"The first {first.rank - 1:,} are left out. --format csv --events lists every one.")
    elif first.rank > 1 and (skipped := first.number - (not first.is_explosion)):
        print(f"The first {skipped:,} are left out. --format csv lists every one.")
    for collision in history.collisions:
        table = tables.before_and_after(collision, scenario, notation)
        print(f"\n{table.heading}")
        rows = [(str(tables.ball_name(row.ball)), row.label, *row.cells) for row in table.rows]
        print_columns([("", "", *map(str, tables.STAGES)), *rows], labels=2)
        print(table.energy_lost, table.share_lost)
        for fact in table.facts:
            print(fact.text(notation))
        for note in filter(None, (table.wall, table.note)):
            print(f"{note}.")


def _print_mass_groups(simulation: Simulation) -> None:
    """A crowd's thousands of rows would bury its totals."""
    histograms = speeds_of(simulation, MassGroups(simulation.scenario)).histograms
    print()
    rows = ((str(each.name), str(each.mean_energy)) for each in histograms)
    print_columns([("", "Mean kinetic energy (J)"), *rows])
    if (pressure := pressure_of(simulation)) and pressure.measured and pressure.ratio:
        print(
            f"Mean pressure on the walls: {reading(pressure.measured)} N/m, which is "
            f"{reading(pressure.ratio)} × the ideal gas law’s {reading(pressure.ideal)} N/m."
        )
    print("--format json lists every ball, and --format csv every collision.")


def _describe(event: Event) -> str:
    changes = (
        f"ball {ball + 1} from {pair(before)} to {pair(after)} m/s"
        for ball, before, after in zip(event.balls, event.before, event.after, strict=True)
    )
    text = f"t = {rounded(event.t, 9)} s, {event.kind}: {'; '.join(changes)}"
    if event.peak_force:
        time, force = rounded(event.duration), rounded(event.peak_force)
        return f"{text}; for {time} s, with a peak force of {force} N"
    old, new = map(rounded, event.spin)
    return f"{text}; spin from {old} to {new} rad/s" if any(event.spin) else text


def _print_json(simulation: Simulation, events: Iterator[Event], list_events: bool) -> None:
    # Millions of events wait on disk, and a run that fails prints no half of a document.
    with tempfile.SpooledTemporaryFile(max_size=2**24, mode="w+", encoding="ascii") as spool:
        separator = "\n    "
        for event in events:
            if list_events:
                fields = {key: getattr(event, key) for key in _EVENT_KEYS}
                fields["balls"] = [ball + 1 for ball in event.balls]
                spool.write(separator + json.dumps(fields))
                separator = ",\n    "
        lines = (f'  "{key}": {json.dumps(value)}' for key, value in _summary(simulation).items())
        print("{\n" + ",\n".join(lines), end="")
        if list_events:
            print(',\n  "events": [', end="")
            spool.seek(0)
            shutil.copyfileobj(spool, sys.stdout)
            print("\n  ]", end="")
        print("\n}")


def _summary(simulation: Simulation) -> dict[str, object]:
    states = zip(
        simulation.scenario.balls,
        simulation.positions.tolist(),
        simulation.velocities.tolist(),
        strict=True,
    )
    pressure = pressure_of(simulation)
    return {
        "t": simulation.time,
        "balls": [
            {"mass": ball.mass, "radius": ball.effective_radius, "position": x, "velocity": v}
            for ball, x, v in states
        ],
        "collisions": simulation.collisions,
        "wall_bounces": simulation.wall_bounces,
        "momentum": simulation.momentum,
        "wall_impulse": simulation.wall_impulse,
        "kinetic_energy": simulation.kinetic_energy,
        "kinetic_energy_lost": simulation.kinetic_energy_lost,
        "kinetic_energy_released": simulation.kinetic_energy_released,
        "energy_stored": simulation.energy_stored,
        "pressure": pressure.measured if pressure else None,
        "ideal_pressure": pressure.ideal if pressure else None,
        "model": str(LABELS[simulation.scenario.contact]),
    }


def _print_collisions(simulation: Simulation, events: Iterator[Event], options: Namespace) -> None:
    write = csv_writer(options.decimal_comma)
    write(exports.collision_columns(simulation.scenario))
    kinds = exports.collision_kinds(simulation.scenario)
    for event in events:
        if options.events or event.kind in kinds:
            for row in exports.event_rows(event, simulation):
                write(row)


def _sample_times(every: str, until: float) -> Iterator[float]:
    interval = read_number(every, "--every", "s")
    if interval <= 0:
        raise InputError("--every: the interval must be greater than zero.")
    if until / interval > _MOST_SAMPLES:
        raise InputError(f"--every: that is more than {_MOST_SAMPLES:,} rows. Sample less often.")
    return exports.sample_times(interval, until)


def _print_samples(
    simulation: Simulation, progress: Progress, times: Iterator[float], decimal_comma: bool
) -> None:
    write, balls = csv_writer(decimal_comma), range(len(simulation.scenario.balls))
    write(exports.motion_columns(simulation.scenario, balls))
    for time in times:
        progress.run_to(time, is_last=False)
        write(exports.motion_row(simulation, balls))
