"""A slice of `tests/soak.py`."""

import soak


def test_a_slice_of_the_soak_passes(capsys):
    assert soak.soak(range(70))
    rows = {line.split()[0]: line.split()[1:] for line in capsys.readouterr().out.splitlines()}
    assert rows["all"][:2] == ["70", "0"]


def test_the_soak_names_a_seed_that_fails(capsys, monkeypatch):
    monkeypatch.setattr(soak.Simulation, "kinetic_energy_lost", -1.0)
    assert not soak.soak(range(2, 3))
    assert "Seed 2 (corner) failed" in capsys.readouterr().out
