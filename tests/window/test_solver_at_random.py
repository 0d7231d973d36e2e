"""The Solver tab with several bad or extreme values at once, of which only one may be named."""

from random import Random

import pytest

from support.problems import on_plane, on_track

TEXTS = ("", "", "0", "0", "-1", "2", "1e-320", "1e308", "x")
VELOCITIES = ("v1", "v2", "v1_prime", "v2_prime")
OTHERS = ("m1", "m2", "e", "impact_angle_deg", "kinetic_energy_lost", "force", "contact_time")


def show(ui, typed):
    ui.session.worksheet.pose(typed)
    ui.frame()
    assert ui.session.ui.page == "solver"


def test_a_mass_of_zero_beside_an_unreadable_value_gets_a_message(ui):
    ui.keys("i")
    show(ui, on_track("m1=1 m2=0 v1.x=fast v2.x=0 e=1"))
    assert "“fast”" in ui.screen_text()


@pytest.mark.parametrize(
    ("pose", "parts"), [(on_track, ["x"]), (on_plane, "xy"), (on_plane, ["speed", "direction"])]
)
def test_whatever_is_typed_can_be_drawn(ui, pose, parts):
    rng = Random(len(parts[0]))
    keys = [*OTHERS, *(f"{name}.{part}" for name in VELOCITIES for part in parts)]
    ui.keys("i")
    for _ in range(40):
        listed = " ".join(f"{key}={rng.choice(TEXTS)}" for key in keys)
        kind = rng.choice([{}, {"sticks": True}, {"has_wall": True}])
        show(ui, pose(listed, is_polar="speed" in parts, **kind))
