import ast
import doctest
import importlib
import importlib.util
from functools import cache
from graphlib import TopologicalSorter

import pytest

from support.installed import PROJECT

SOURCES = sorted(path for part in ("engine", "game") for path in (PROJECT / part).rglob("*.py"))
# A part may import itself and those before it. The rest of `game` is its entry points.
LAYERS = [
    *("engine", "game.text", "game.files", "game.readings", "game.session", "game.ui"),
    *("game.scene", "game.hosts", "game.commands", "game"),
]
_OF_BALLS = {
    f"collision_lab.{part}" for part in ("engine", "game.files", "game.readings", "game.session")
}
UNKNOWN_TO = {
    "engine": {"os", "io", "pathlib", "time", "datetime", "importlib", "sys", "gettext"},
    "game.readings": {"time"},
    "game.session": {"time"},
    "game.ui": {"time", *_OF_BALLS},
    "game.scene": {"collision_lab.engine.impact", "time"},
}
# Likewise within a part.
FOLDERS = {
    "game.session": ["setup", "solver", "lessons", "saving", "marking", "actions", "kiosk"],
    "game.scene": ["arena", "panels", "challenges", "screens"],
    "game": ["text", "files", "readings", "session", "ui", "scene", "hosts", "commands"],
}
NETWORK = {"socket", "ssl", "http", "urllib", "webbrowser", "asyncio"}


def module_name(path):
    return ".".join(("collision_lab", *path.relative_to(PROJECT).with_suffix("").parts))


def is_within(name, package):
    return f"{name}.".startswith(f"{package}.")


def layer_of(name):
    return next(layer for layer in LAYERS if is_within(name, f"collision_lab.{layer}"))


def place_in(part, name):
    return name.removeprefix(f"collision_lab.{part}.").partition(".")[0]


@cache
def imports_of(path):
    return [*_imports_of(path)]


def _imports_of(path):
    package = module_name(path).rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("path", SOURCES, ids=module_name)
def test_imports_run_one_way(path):
    layer = layer_of(module_name(path))
    # That file compares the compiled kernel with its source.
    for name in [] if path == PROJECT / "engine/kernel/__init__.py" else imports_of(path):
        assert not any(
            is_within(name, unknown) for unknown in UNKNOWN_TO.get(layer, set()) | NETWORK
        ), name
        if is_within(name, "collision_lab"):
            assert LAYERS.index(layer_of(name)) <= LAYERS.index(layer), name


def test_no_files_import_each_other_even_for_types_or_inside_a_function():
    modules = {module_name(path) for path in SOURCES}

    def modules_in(path):
        names = (each for name in imports_of(path) for each in (name, name.rpartition(".")[0]))
        return modules.intersection(names)

    graph = {module_name(path): modules_in(path) for path in SOURCES}
    assert sum(map(len, graph.values())) > len(SOURCES)
    TopologicalSorter(graph).prepare()  # which names any circle


def test_only_the_desktop_host_imports_pygame():
    users = {
        path.parent for path in SOURCES if any(is_within(n, "pygame") for n in imports_of(path))
    }
    assert users == {PROJECT / "game/hosts/desktop"}


def test_no_panel_sees_the_session():
    for path in SOURCES:
        if path.parent.name in ("panels", "arena"):
            assert "collision_lab.game.session.session.Session" not in imports_of(path), path


def test_the_examples_in_docstrings_run():
    names = [module_name(path).removesuffix(".__init__") for path in SOURCES]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 10
    assert sum(result.failed for result in results) == 0


@pytest.mark.parametrize("path", SOURCES, ids=module_name)
def test_the_folders_of_a_part_import_one_way(path):
    for part, folders in FOLDERS.items():
        for name in imports_of(path):
            places = [place_in(part, each) for each in (module_name(path), name)]
            if all(place in folders for place in places):
                assert folders.index(places[1]) <= folders.index(places[0]), name


def test_every_folder_has_its_place():
    for part, folders in FOLDERS.items():
        found = (PROJECT / part.replace(".", "/")).glob("*/__init__.py")
        assert {path.parent.name for path in found} <= set(folders)


def test_no_file_outgrows_one_job():
    assert [path.name for path in SOURCES if len(path.read_bytes().splitlines()) > 400] == []
