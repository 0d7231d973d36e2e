import csv
import gc
import json
import os
import shlex
from typing import NamedTuple

import pytest
from hypothesis import settings

from collision_lab.game.commands.main import main

# Interface tests draw off screen. The tests of the real window start their own display.
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure(config):
    # Hypothesis asks the collector who holds its generator, and that does not see frozen objects.
    config.addinivalue_line("filterwarnings", "ignore:It looks like `register_random`")


def pytest_collection_finish():
    gc.freeze()  # as the window does, or each full collection would go through all of pytest


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    """No test reads or writes the view options or the trials of whoever runs it."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))


def one_at_a_time(make):
    drivers = []

    def open_one(*arguments, **options):
        while drivers:
            drivers.pop().close()
        drivers.append(make(*arguments, **options))
        return drivers[0]

    yield open_one
    for driver in drivers:
        driver.close()


@pytest.fixture
def open_lab():
    """Opens the lab on a preset or a scenario, and closes it afterward."""
    from support.driver import Driver

    yield from one_at_a_time(Driver)


@pytest.fixture
def open_exhibit():
    """Opens the exhibit with a configuration's text, and wakes it."""
    from support.visitor import Visitor

    yield from one_at_a_time(Visitor)


@pytest.fixture
def ui(open_lab):
    return open_lab()


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def rows(self):
        return list(csv.DictReader(self.out.splitlines()))


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLLISION_LAB_DEBUG", "1")

    def run(line):
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def windows(tmp_path, monkeypatch):
    """Opens windows that share one computer's folders, and can be open together."""
    from support.computer import Computer

    computer = Computer(tmp_path, monkeypatch)
    yield computer
    for driver in computer.drivers:
        driver.close()
