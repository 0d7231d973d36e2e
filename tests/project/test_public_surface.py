"""What later releases must keep. A line may be added to `public_surface.txt`, but none removed."""

import dataclasses
import doctest
import inspect
import json
from importlib.resources import files
from pathlib import Path

import pytest

from collision_lab import engine, game
from collision_lab.game.commands import options
from collision_lab.game.commands.status import Status
from collision_lab.game.files import link
from collision_lab.game.files.document import BUILT_IN
from collision_lab.game.files.settings_file import Preferences
from support.classes import CARTS_FILE, SAMPLES

PUBLIC = {
    f"{package.__name__.partition('.')[2]}.{name}": getattr(package, name)
    for package in (engine, game)
    for name in package.__all__
}
PROBLEM = {"m1": 1, "m2": 1, "v1": 1, "v2": 0, "e": 1, "name": "A", "mass_unit": "kg"}


def signature(function):
    """Without annotations, whose spelling depends on the versions of Python and numpy."""
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return str(inspect.Signature(bare))


def members(kind):
    inherited = {name for base in kind.__mro__[1:] for name in dir(base)}
    fields = [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    made = {
        engine.Timeline: lambda: engine.Timeline(game.open_scenario("glancing")),
        engine.EventLimitError: lambda: engine.EventLimitError(""),
    }.get(kind)
    names = {*dir(kind), *fields, *(vars(made()) if made else ())} - inherited
    return sorted(name for name in names if not name.startswith("_"))


def python_names():
    for name, thing in PUBLIC.items():
        is_error = inspect.isclass(thing) and issubclass(thing, Exception)
        yield f"{name} is a {thing.__base__.__name__}" if is_error else name + signature(thing)
        for member in members(thing) if inspect.isclass(thing) else ():
            value = getattr(thing, member, None)
            yield f"{name}.{member}" + (signature(value) if inspect.isfunction(value) else "")


def flags():
    for command, make in {"": options._window, **options.COMMANDS}.items():
        for action in make()._actions:
            if action.help != "==SUPPRESS==":
                words = [*action.option_strings] or [action.metavar]
                details = f"nargs={action.nargs}" * (action.nargs is not None)
                choices = "|".join(action.choices or ())
                yield " ".join(filter(None, ("collision-lab", command, *words, details, choices)))
    yield from (f"exit status {status.value} {status.name}" for status in Status)
    yield from (f"scenario {name}" for name in BUILT_IN)
    yield f"link format {link.FORMAT}"
    yield f"link of up to {link.LONGEST} characters and {link.MOST_BYTES} bytes"
    yield from (f"settings preferences.{key}" for key in Preferences._fields)


def keys_in(value, path):
    for inner in value if isinstance(value, list) else ():
        yield from keys_in(inner, path)
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield f"{path}.{key}"
        yield from keys_in(inner, f"{path}.{key}")


def outputs(command):
    checked = {"inputs": PROBLEM, "expected_outputs": {"v1_prime": [0, 0]}}
    Path("in.json").write_text(json.dumps([checked, {"m1": 0}]))
    yield from keys_in(command("solve in.json --format json").json, "json solve")
    wall = {"m2": "wall", "v1": "5@?", "m1": 2, "e": 1, "force": 4, "contact_time": 1}
    stuck = {"m1": 2, "m2": 2, "v2": 5, "kinetic_energy_lost": 8, "contact": "stick"}
    Path("unknowns.json").write_text(
        json.dumps([wall, stuck, {"v1": 2, "v2": 0, "v1_prime": 0, "e": 1}])
    )
    yield (
        "csv solve unknowns.json: "
        + command("solve unknowns.json --format csv").out.splitlines()[0]
    )
    yield from keys_in(command("run glancing --until 2 --format json --events").json, "json run")
    marked = command(f'mark "{CARTS_FILE}" "{SAMPLES}/hand-in-format-1.json" --format json')
    yield from keys_in(marked.json, "json mark")
    for line in ("solve in.json", "run glancing --until 2", "run glancing --until 2 --every 1"):
        yield f"csv {line}: " + command(f"{line} --format csv").out.splitlines()[0]


def test_names_signatures_flags_and_keys_are_as_promised(command):
    found = dict.fromkeys([*python_names(), *flags(), *outputs(command)])
    promised = Path(__file__).with_name("public_surface.txt").read_text("utf-8").splitlines()
    assert [line for line in promised if line not in found] == [], "these must keep working"
    assert [line for line in found if line not in promised] == [], "promise these, or hide them"


@pytest.mark.parametrize("name", PUBLIC)
def test_each_public_name_has_an_example(name):
    """`test_structure.py` runs them."""
    assert doctest.DocTestParser().get_examples(PUBLIC[name].__doc__)


def test_type_checkers_are_told_to_read_it():
    assert all((files(package) / "py.typed").is_file() for package in (engine, game))


def test_slips_in_a_script_are_errors_and_name_the_cause():
    with pytest.raises(engine.InputError, match="open_scenario makes one"):
        engine.Timeline("glancing")
    with pytest.raises(AttributeError):
        engine.Simulation(game.open_scenario("glancing")).restitution = 0.5
    with pytest.raises(engine.InputError, match=r"between 0 and 1\. \(1\.0000000000000007\)"):
        engine.solve_impact(1, 1, 1, 0, 1.0000000000000007)
