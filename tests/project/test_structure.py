import ast
import doctest
import importlib
import importlib.util
import tomllib

import pytest

from support.installed import PROJECT

SOURCES = sorted(path for part in ("engine", "game") for path in (PROJECT / part).rglob("*.py"))
# A part may import itself and those before it. The rest of `game` is its entry points.
LAYERS = ["engine", "game.files", "game.state", "game.widgets", "game.scene", "game"]
UNKNOWN_TO = {
    "engine": {"pygame", "os", "io", "pathlib", "time", "datetime", "importlib", "sys"},
    "game.files": {"pygame"},
    "game.state": {"pygame", "time"},
    "game.widgets": {"collision_lab.engine", "collision_lab.game.state", "time"},
    "game.scene": {"collision_lab.engine.impact", "time"},
    "game": set(),
}
NETWORK = {"socket", "ssl", "http", "urllib", "webbrowser", "asyncio"}


def module_name(path):
    return ".".join(("collision_lab", *path.relative_to(PROJECT).with_suffix("").parts))


def is_within(name, package):
    return f"{name}.".startswith(f"{package}.")


def layer_of(name):
    return next(layer for layer in LAYERS if is_within(name, f"collision_lab.{layer}"))


def imports_of(path):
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
    for name in imports_of(path):
        assert not any(is_within(name, unknown) for unknown in UNKNOWN_TO[layer] | NETWORK), name
        if is_within(name, "collision_lab"):
            assert LAYERS.index(layer_of(name)) <= LAYERS.index(layer), name


def test_the_examples_in_docstrings_run():
    names = [module_name(path).removesuffix(".__init__") for path in SOURCES]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 10
    assert sum(result.failed for result in results) == 0


def test_every_package_is_listed_for_the_wheel():
    settings = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))
    packages = {module_name(path).rpartition(".")[0] for path in SOURCES}
    assert packages <= set(settings["tool"]["setuptools"]["packages"])
