"""What users have stored must open, whole, in every later release. Never edit a sample."""

import json
import tomllib

import pytest

from collision_lab.engine import Simulation
from collision_lab.game import open_scenario
from collision_lab.game.files.document import document_from_text, open_document
from collision_lab.game.files.document_text import document_text
from collision_lab.game.files.kiosk_file import open_kiosk
from collision_lab.game.files.link import document_from_link
from collision_lab.game.files.settings_file import read_settings
from collision_lab.game.files.trial_file import trials_from_text
from support.installed import PROJECT

SAMPLES = PROJECT / "tests/samples"


def samples(kind):
    found = sorted(SAMPLES.glob(f"{kind}-*format-*"))
    assert found
    return pytest.mark.parametrize("path", found, ids=lambda path: path.name)


def stored(path):
    values = tomllib.loads(path.read_text("utf-8"))
    del values["format"]
    return values


@samples("scenario")
def test_a_scenario_opens_and_runs(path):
    scenario, values = open_scenario(path), stored(path)
    masses = [ball["mass"] for ball in values.get("ball", ())]
    masses += [gas["mass"] for gas in values.get("gas", ()) for _ in range(gas["count"])]
    assert scenario.masses.tolist() == masses
    assert len(scenario.explosions) == len(values.get("explosion", ()))
    assert Simulation(scenario).advance_to(5)


@samples("lesson")
def test_a_lesson_opens_and_is_the_same_when_saved_again(path):
    document, steps = open_document(str(path)), stored(path)["lesson"]["step"]
    assert [(step.instruction, bool(step.questions)) for step in document.lesson.steps] == [
        (step.get("instruction", ""), "question" in step) for step in steps
    ]
    assert document_from_text(document_text(document)) == document


@samples("links")
def test_a_link_opens_as_the_file_that_it_was_made_from(path):
    for line in path.read_text("utf-8").splitlines():
        name, link = line.split()
        document = open_document(str(SAMPLES / name))
        assert document_from_link(link) == document


@samples("trials")
def test_a_trial_log_keeps_every_value(path):
    text = path.read_text("utf-8")
    opened = json.loads(json.dumps([trial._asdict() for trial in trials_from_text(text)]))
    saved = json.loads(text)["trials"]
    assert [{key: new[key] for key in old} for new, old in zip(opened, saved, strict=True)] == saved


@samples("settings")
def test_settings_keep_every_value(path):
    settings, trouble = read_settings(path)
    opened = {name: part._asdict() for name, part in settings._asdict().items()}
    for name, table in stored(path).items():
        assert table.items() <= opened[name].items()
    assert not trouble


@samples("kiosk")
def test_a_kiosks_configuration_keeps_every_value(path):
    kiosk, values = open_kiosk(str(path)), stored(path)
    assert kiosk.scenarios == tuple(map(open_scenario, values.pop("scenarios")))
    assert bool(kiosk.challenges) == values.pop("challenges")
    assert json.loads(json.dumps({key: getattr(kiosk, key) for key in values})) == values
