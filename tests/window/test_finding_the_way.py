"""What tripped up a first use: things that moved, vanished or stayed out of sight."""

import pytest

from collision_lab.game.files.document import built_in
from support.scenes import track

SMALL = (1024, 600)


def is_in_sight(item):
    return item.box.overlaps(item.within.clip)


def test_the_table_stays_on_the_hit_that_stuck_the_pair_together(open_lab):
    ui = open_lab("equal-masses")
    ui.enter("mass", 1, "3")
    ui.enter("e", 1, "0")
    ui.play(8)
    assert "Collision 1, at t = 1.78 s 1 newer" in ui.screen_text()
    ui.keys("pagedown")
    assert "Collision 2," in ui.screen_text()


def test_the_center_of_mass_never_shows_a_bounce_before_the_table_does(open_lab):
    ui = open_lab(track(1, (1, 0, 47), (1, 2, 47)))
    ui.keys("space")
    signs = set()
    for _ in range(120):
        ui.frame(1 / 60)
        velocities = [row[1] for row in ui.table("Right now")[1:]]
        mean = sum(float(each.replace("−", "-")) for each in velocities) / 2
        line = ui.scene.layout().find("center of mass").node.text
        assert float(line.split()[-2].replace("−", "-")) == mean
        signs.add(mean)
    assert signs == {-47, 0, 47}


def test_a_stacked_window_scrolls_to_the_tab_that_a_key_chooses_and_back(open_lab):
    ui = open_lab("rear-end", SMALL)
    ui.prefer(text_size="largest")
    ui.play(2)
    assert not is_in_sight(ui.find("Working"))
    ui.keys("t")
    assert is_in_sight(ui.find("Working"))
    ui.keys("up " * 40)
    assert is_in_sight(ui.find("Lessons"))


@pytest.mark.parametrize("size", [SMALL, (1280, 720), (1920, 1080)])
def test_with_the_largest_text_a_new_set_up_shows_its_balls_and_play(open_lab, size):
    ui = open_lab("rear-end", size, language="de")
    ui.prefer(text_size="largest")
    ui.keys("t t 1")
    for item in map(ui.scene.layout().find, ("arena", "play")):
        assert item.within.clip.holds(item.box)


def test_tab_goes_on_from_the_field_when_a_drawer_has_come_and_gone(open_lab):
    ui = open_lab("rear-end")
    ui.tab_to(ui.field("mass", 1))
    ui.session.ui.drawer = "arena"
    ui.frame()
    ui.session.ui.drawer = None
    ui.keys("tab")
    assert ui.focused == ("field", "Ball 1, radius")


def test_esc_after_enter_leaves_the_field_and_only_then_closes_the_drawer(open_lab):
    ui = open_lab("rear-end")
    ui.click("Extras…")
    ui.enter("width", 0, "12")
    ui.keys("esc")
    assert ui.focused is None and ui.has("Explosion")
    ui.keys("esc")
    assert not ui.has("Explosion")


def test_the_drawers_tabs_stay_under_the_pointer_on_the_plane(open_lab):
    ui = open_lab("glancing")
    ui.click("Extras…")
    spot = ui.spot("Gas")
    for name in ("Explosion", "Explode", "Gas", "+ Add gas"):
        ui.click(name)
        assert ui.spot("Gas") == spot


def test_a_run_that_will_stop_at_an_impact_shows_the_way_to_turn_that_off(open_lab):
    ui = open_lab("rear-end")
    assert not ui.has("Pause at impact")
    ui.click("Solver")
    ui.click("Watch it")
    ui.click("Pause at impact")
    ui.play(6)
    assert ui.time == 6


def test_a_remote_goes_through_the_waiting_collisions_before_it_starts_a_lesson(open_lab):
    ui = open_lab("rear-end")
    ui.session.documents.show(built_in("lesson-elastic"))
    ui.session.lessons.stop()
    ui.keys("f5")
    ui.play(30)
    ui.keys("pagedown")
    assert "Collision 2," in ui.screen_text()
    ui.keys("end pagedown")
    assert ui.session.lessons.step
