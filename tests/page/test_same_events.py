"""The page's Python, numpy and mathematics library give what the desktop's do."""

import inspect
import json

import pytest

from collision_lab.game.files.document import BUILT_IN
from support.browser import FILE, IS_REQUIRED, new_tab, wait_for_lab
from support.installed import PROJECT

TOLERANCE = 1e-12


def runs_of(name):
    """Each set-up's first 20 s or 20,000 events, and its state then. Runs in both places.

    The largest gases and a lesson's stop at 2,000 events, since the other gases cover long runs.
    """
    from itertools import islice

    from collision_lab.engine import Simulation
    from collision_lab.game.files.document import built_in

    document = built_in(name)
    steps = document.lesson.steps if document.lesson else ()
    runs = []
    for scenario in [step.setup for step in steps] or [document.scenario]:
        simulation = Simulation(scenario)
        most = 2_000 if scenario.gas_rule and (steps or len(scenario.balls) >= 2_000) else 20_000
        events = list(islice(simulation.events_until(20, max_events=10**9), most))
        totals = [simulation.center_of_mass, simulation.momentum, simulation.kinetic_energy]
        runs.append([events, simulation.positions.tolist(), totals])
    return runs


def directions():
    from collision_lab.engine.solver import unit_vector

    return [unit_vector(degrees) for degrees in range(360)]


def is_compiled():
    from collision_lab.engine import kernel

    return kernel.IS_COMPILED and kernel.Kernel is not kernel.loop.Kernel


@pytest.fixture(scope="module")
def in_page(whole_browser):
    page = new_tab(whole_browser.new_context())
    page.goto(FILE.as_uri())
    wait_for_lab(page)

    def call(function, *arguments):
        last_line = f"import json; json.dumps({function.__name__}(*{arguments}))"
        code = inspect.getsource(function) + last_line
        return json.loads(page.evaluate("code => pyodide.runPython(code)", code))

    yield call
    page.context.close()


def differences(ours, theirs, place=()):
    if isinstance(ours, list | tuple) and len(ours) == len(theirs):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(*pair, (*place, index))
    elif ours != theirs and not (isinstance(ours, float) and abs(ours - theirs) <= TOLERANCE):
        yield place, ours, theirs


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_scenario_gives_the_same_events(in_page, name):
    on_the_desktop = runs_of(name)
    assert all(events for events, *_ in on_the_desktop)
    assert next(differences(on_the_desktop, in_page(runs_of, name)), None) is None


def test_whole_degrees_give_the_same_directions(in_page):
    assert next(differences(directions(), in_page(directions)), None) is None


def test_the_pages_kernel_is_compiled(in_page):
    if not IS_REQUIRED and not any((PROJECT / "build/web/kernel").glob("*.so")):
        pytest.skip("the page was built without a compiler")
    assert in_page(is_compiled)
