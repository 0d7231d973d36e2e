from collision_lab.engine import Explosion
from collision_lab.game.files.document import open_scenario
from support.installed import PROJECT
from support.look import faults

TWO_STAGES = str(PROJECT / "tests/samples/scenario-format-1-explosions.toml")


def test_the_recoil_scenario(open_lab):
    ui = open_lab("recoil")
    ui.play(1)
    text = ui.screen_text()
    assert "Explosion, at t = 0.50 s" in text
    assert "1 Velocity (m/s) 0.00 −3.00 −3.00" in text
    assert "2 Velocity (m/s) 0.00 +1.00 +1.00" in text
    assert "Kinetic energy released: 6.00 J (100.00% of the total after it)" in text
    ui.keys("t")
    assert "u′ = √(u² + 2E ÷ μ) = √(0² + 2·6 ÷ 0.75) = 4 m/s" in ui.names("text")
    ui.keys("t t")
    assert "Where the energy is: 0.00 J at the start + 6.00 J released" in ui.screen_text()


def test_building_one_by_keyboard(ui):
    ui.keys("e")
    ui.tab_to("Explode")
    ui.keys("space esc")  # Space ticks a box that Tab has reached
    assert "only if balls 1 and 2 are touching" in ui.message
    ui.play(1)
    assert ui.message == (
        "The explosion at t = 0.50 s did not go off, because balls 1 and 2 were not touching then."
    )
    ui.tab_to("Explosion 1, energy")
    ui.type("9")
    ui.keys("tab enter")
    assert ui.scenario.explosions == (Explosion(0.5, 9),)
    assert (ui.ball(2).position, ui.ball(2).velocity) == ((-2.4, 0), (2, 0))
    ui.enter("mass", 1, "1")
    ui.go_to(0.5)
    assert ui.playback.simulation.velocities[:, 0].tolist() == [-1, 5]
    ui.click("Explode")
    assert ui.scenario.explosions == ()
    ui.keys("ctrl+z")
    assert len(ui.scenario.explosions) == 1


def test_bad_values_block_play_like_any_other(open_lab):
    ui = open_lab("recoil")
    ui.fill("Explosion 1, second ball", "7")
    assert (ui.message, ui.can_play) == (
        "Explosion 1: there is no ball 7.",
        False,
    )
    ui.click("Explode")
    assert ui.can_play


def test_several_can_be_gone_through_and_follow_their_balls(open_lab):
    ui = open_lab(open_scenario(TWO_STAGES), (1024, 600))
    ui.click("1 of 2")
    assert ui.value("Explosion 2, first ball") == "3"
    assert faults(ui) == []
    ui.click("Remove ball 1")
    assert ui.scenario.explosions == (Explosion(0.5, 1, (1, 0)),)


def test_run_reports_them(command):
    outcome = command(f"run '{TWO_STAGES}' --until 1 --format json --events")
    (event,) = outcome.json["events"]
    assert (event["kind"], event["after"]) == ("explosion", [[-2, 0], [2, 0]])
    assert (outcome.json["kinetic_energy_released"], outcome.status) == (4, 0)
    assert "balls 2 and 3 were not touching then" in outcome.err
    assert "Kinetic energy released: 6.00 J" in command("run recoil --until 1").out
    assert [row["kind"] for row in command("run recoil --until 1 --format csv").rows] == [
        "explosion"
    ] * 2
