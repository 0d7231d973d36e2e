from pathlib import Path

import pygame
import pytest

RATTLE = """mode = "1d"
ball = [{mass = 1000, position = -3, velocity = 2}, {mass = 1e-20, position = 3}]"""


def test_scenarios_lists_names_and_titles(command):
    assert [line.split(maxsplit=1) for line in command("scenarios").out.splitlines()][:6] == [
        ["equal-masses", "Equal masses, head-on"],
        ["heavy-hits-light", "Heavy hits light"],
        ["rear-end", "Rear-end"],
        ["perfectly-inelastic", "Perfectly inelastic"],
        ["glancing", "Glancing 2D hit"],
        ["recoil", "Recoil"],
    ]


def test_json(command):
    assert command("run equal-masses --until 4 --format json").json == {
        "t": 4,
        "balls": [
            {"mass": 1, "radius": 0.3, "position": pytest.approx([-1.6, 0]), "velocity": [-1, 0]},
            {"mass": 1, "radius": 0.3, "position": pytest.approx([3.8, 0]), "velocity": [-2, 0]},
        ],
        "collisions": 1,
        "wall_bounces": 1,
        "momentum": [-3, 0],
        "wall_impulse": [-4, 0],
        "kinetic_energy": 2.5,
        "kinetic_energy_lost": 0,
        "kinetic_energy_released": 0,
        "energy_stored": 0,
        "pressure": None,
        "ideal_pressure": None,
        "model": "idealized rigid-body, frictionless contact",
    }


def test_json_events_count_balls_from_one(command):
    hit, bounce = command("run equal-masses --until 4 --format json --events").json["events"]
    assert hit == {
        "t": pytest.approx(1.8),
        "kind": "collision",
        "balls": [1, 2],
        "before": [[2, 0], [-1, 0]],
        "after": [[-1, 0], [2, 0]],
        "kinetic_energy_lost": 0,
        "impulse": 3,
        "normal": [1, 0],
        "duration": 0,
        "peak_force": None,
    }
    assert (bounce["kind"], bounce["balls"]) == ("wall", [2])
    assert command("run glancing --until 0 --format json --events").json["events"] == []


def test_text_prints_both_tables(command):
    out = " ".join(command("run rear-end --until 3 --events").out.split())
    assert "collision: ball 1 from (2, 0) to (1.2, 0) m/s" in out
    assert "Collision 1, at t = 1.24 s Before After Change Ball 1 Velocity (m/s) +2.00 +1.20" in out
    assert "Kinetic energy lost in the impact: 0.48 J (11.64% of the total before it)" in out
    assert "Ball 2 +2.10 +2.10 2.21 Total momentum +4.50" in out


def test_csv_has_a_row_for_each_ball_of_each_collision(command):
    rows = command("run equal-masses --until 4 --format csv").rows
    assert [(row["collision"], row["ball"], row["vx after (m/s)"]) for row in rows] == [
        ("1", "1", "-1.0"),
        ("1", "2", "2.0"),
    ]
    rows = command("run equal-masses --until 4 --format csv --events").rows
    assert [row["kind"] for row in rows] == ["collision", "collision", "wall"]


def test_samples_fall_on_round_times_and_include_the_last(command):
    rows = command("run equal-masses --until 0.3 --format csv --every 0.1").rows
    assert [row["t (s)"] for row in rows] == ["0.0", "0.1", "0.2", "0.3"]
    assert float(rows[-1]["x1 (m)"]) == pytest.approx(-2.4)


@pytest.mark.parametrize(
    "line",
    [
        "run rattle.toml --until 9",
        "run rattle.toml --until 9 --format json --events",
        "render rattle.toml --at 9 -o out.png",
    ],
)
def test_the_event_limit_names_the_likely_cause(command, line):
    Path("rattle.toml").write_text(RATTLE)
    status, out, err = command(f"{line} --max-events 2e3")
    assert (status, out) == (3, "")
    assert "2,000 events. Ball 2 is so much lighter than ball 1" in err
    assert "--max-events" in err


def test_the_event_limit_covers_all_samples_together(command):
    outcome = command("run equal-masses --until 100 --format csv --every 0.5 --max-events 5")
    assert outcome.status == 3
    assert "limit of 5 events" in outcome.err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run glancing", "--until"),
        ("run glancing --until -1", "between 0 and"),
        ("run glancing --until soon", "--until: “soon” is not a number."),
        ("run glancing --until 1 --every 0.1", "goes with --format csv"),
        ("run glancing --until 1 --format csv --every 0", "greater than zero"),
        ("run glancing --until 1 --format csv --every 1e-300", "Sample less often"),
        ("run glancing --until 1 --max-events 1.5", "whole number"),
        ("render glancing -o out.png --size big", "like 1280x720"),
        ("render glancing -o out.png --size 99999x720", "to 8192x8192"),
        ("render glancing -o out.jpg", "should end in .png"),
        ("render glancing -o nowhere/out.png", "cannot be written"),
        ("runn glancing --until 1", "no command “runn”"),
        ("slove", "no command “slove”"),
        ("glanzing", "Did you mean “glancing”?"),
    ],
)
def test_bad_input_writes_nothing(command, line, words):
    status, out, err = command(line)
    assert (status, out, list(Path().iterdir())) == (2, "", [])
    assert words in err


@pytest.mark.parametrize("tab", ["", "impact", "working", "momenta", "graphs"])
def test_render_is_the_windows_picture(command, open_lab, tab):
    panel = tab and f"--panel {tab}"
    assert command(f"render glancing --at 2.26 --size 1024x600 -o out.png {panel}") == (0, "", "")
    ui = open_lab("glancing", (1024, 600))
    ui.keys("right " * 113)
    ui.click(tab.capitalize() or "Impact")
    ui.move((0, 0))
    assert pygame.image.tobytes(pygame.image.load("out.png"), "RGB") == ui.picture()
    assert list(Path().iterdir()) == [Path("out.png")]


@pytest.mark.parametrize("name", ["", "scenarios", "solve", "run", "render"])
def test_the_examples_in_the_help_work(command, name):
    status, out, _ = command(f"{name} --help")
    Path("problems.json").write_text('{"m1": 1, "m2": 1, "v1": 1, "v2": 0, "e": 1}')
    Path("sheet.csv").write_text("m1,m2,v1,v2,e\n1,1,1,0,1")
    examples = [line[16:] for line in out.splitlines() if line.startswith("  collision-lab ")]
    runnable = [example for example in examples if example != "glancing"]
    assert status == 0
    assert {command(example).status for example in runnable} == {0}


def test_a_fault_is_a_message_and_not_a_traceback(command, monkeypatch):
    monkeypatch.delenv("COLLISION_LAB_DEBUG")
    monkeypatch.setattr("collision_lab.game.commands.run.Simulation", lambda _: 1 / 0)
    status, _, err = command("run glancing --until 1")
    assert status == 70
    assert "ZeroDivisionError" in err
    assert "Traceback" not in err


def test_a_gas_is_summed_up_by_kind(command):
    lines = [
        " ".join(line.split()) for line in command("run gas-mixing --until 0").out.splitlines()
    ]
    assert {"400 balls of 1 kg 1.13", "400 balls of 4 kg 4.50"} <= set(lines)
    later = command("run gas-mixing --until 1").out.splitlines()
    assert len([line for line in later if "Rounded" not in line]) == len(lines) + 1 < 20
    assert any(line.startswith("Mean pressure on the walls") for line in later)
