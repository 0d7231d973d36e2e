"""`run` under the other contact laws."""

import pytest


def test_text_names_the_law_and_gives_the_forces(command):
    out = command("run truck-and-car --until 3 --events").out
    assert "1D, springy bumpers, k = " in out
    assert all(f"\n{name}: " in out for name in ("Impulse", "Peak force", "Energy in the bumpers"))
    assert "with a peak force of" in out
    assert "1D, e = 0.6\n" in command("run rear-end --until 3").out


def test_a_dull_wall_is_listed(command):
    assert "Wall hit 1, at" in command("run clay --until 4").out
    row = command("run clay --until 4 --format csv").rows[0]
    change = float(row["px after (kg m/s)"]) - float(row["px before (kg m/s)"])
    assert (row["kind"], row["collision"]) == ("wall", "")
    assert float(row["impulse (N s)"]) == pytest.approx(abs(change))


def test_csv_energies_add_up_for_a_pair_that_turns(command):
    rows = command("run catch --until 3 --format csv").rows
    before, after = (
        sum(float(row[f"kinetic energy {stage} (J)"]) for row in rows)
        for stage in ("before", "after")
    )
    assert float(rows[0]["spin after (rad/s)"])
    assert before - after == pytest.approx(float(rows[0]["lost in the impact (J)"]))


@pytest.mark.parametrize(
    ("name", "column"),
    [("truck-and-car", "energy in the bumpers (J)"), ("catch", "spin (rad/s)")],
)
def test_samples_end_with_what_the_law_adds(command, name, column):
    rows = command(f"run {name} --until 3 --format csv --every 0.01").rows
    assert [*rows[0]][-2:] == ["total kinetic energy (J)", column]
    assert any(float(row[column]) for row in rows)
