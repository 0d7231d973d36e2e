import re
from dataclasses import replace

import pytest

from collision_lab.engine import Arena, Ball, Scenario
from collision_lab.game.files.document import Document, built_in, preset
from collision_lab.game.files.link import document_from_link, fragment_of
from collision_lab.game.session.setup.fields import STIFFNESS_FIELD
from support.look import faults

THREE = [Ball(1, (x, 0), (1, 0)) for x in (-3, 0, 3)]


def law_button(ui):
    return ui.scene.layout().find("contact law")


def choose(ui, law):
    ui.click(law_button(ui))
    ui.click(law, "button")


def test_a_law_is_chosen_from_a_menu_and_undone(ui):
    choose(ui, "Stick")
    assert ui.scenario.contact == "stick"
    assert law_button(ui).node.tip == "Contact law: balls that stick together"
    assert not ui.field("e").node.enabled
    assert not ui.has("Soft")
    ui.keys("ctrl+z")
    assert ui.scenario == preset("equal-masses")


def test_the_menu_closes_without_a_change(ui):
    for close in (lambda: ui.keys("esc"), lambda: ui.click(ui.spot("+ Add ball"))):
        ui.click(law_button(ui))
        assert ui.has("Soft")
        close()
        assert not ui.has("Soft")
    assert ui.scenario == preset("equal-masses")


def test_a_stiffness_is_automatic_until_typed_and_goes_with_the_law(ui):
    assert not ui.has("Stiffness")
    choose(ui, "Soft")
    field = ui.find("Stiffness", "field").node
    assert (field.text, field.is_automatic) == ("500", True)  # 2 · 2.5 J ÷ (0.1 m)²
    ui.fill("Stiffness", "2 kN/m")
    assert ui.scenario.stiffness == 2000
    ui.fill("Stiffness", "")
    assert ui.scenario.stiffness is None
    ui.slide("Stiffness", 1000)
    assert ui.scenario.stiffness == 1000
    choose(ui, "Smooth")
    choose(ui, "Soft")
    assert ui.scenario.stiffness is None


def test_under_soft_e_stops_at_a_tenth(open_lab):
    ui = open_lab("truck-and-car")
    ui.tab_to("Coefficient of restitution e", "slider")
    ui.keys("home tab down")
    assert (ui.scenario.restitution, ui.can_play) == (0.1, True)
    ui.enter("e", 0, "0.05")
    assert "at least 0.1" in ui.message


@pytest.mark.parametrize(
    ("start", "law", "said", "button", "count"),
    [
        (preset("glancing"), "Soft", "need the 1D track", "Switch to the 1D track", 2),
        (preset("perfectly-inelastic"), "Soft", "at least 0.1", "Set e to 0.1", 2),
        (Scenario(THREE), "Stick", "only two balls", "Keep balls 1 and 2", 2),
        (preset("recoil"), "Stick", "An explosion", "Remove the explosions", 2),
        (preset("pool-break"), "Soft", "1 to 12 · Switch to the 1D", "Make these changes", 12),
        (preset("gas-mixing"), "Stick", "gas", "Keep balls 1 and 2", 2),
        (
            Scenario(THREE[:2], arena=Arena(restitution=0.5)),
            *("Stick", "elastic walls", "Set the walls’ e to 1", 2),
        ),
        (
            Scenario(THREE, mode="1d", arena=Arena(restitution=0)),
            *("Soft", "the walls’ e", "Set the walls’ e to 0.1", 3),
        ),
    ],
)
def test_a_switch_asks_before_it_changes_more(open_lab, start, law, said, button, count):
    ui = open_lab(start)
    choose(ui, law)
    assert ui.scenario == start
    assert said in ui.message
    ui.click(button, "button")
    assert (ui.scenario.contact, len(ui.scenario.balls)) == (law.lower(), count)
    ui.keys("ctrl+z")
    assert ui.scenario == start


def test_the_plane_asks_before_it_drops_a_ball(open_lab):
    ui = open_lab(Scenario(THREE, mode="1d", contact="stick"))
    ui.keys("d")
    assert (ui.scenario.mode, len(ui.scenario.balls)) == ("1d", 3)
    ui.click("Keep balls 1 and 2", "button")
    assert ui.scenario == Scenario(THREE[:2], contact="stick")


@pytest.mark.parametrize(
    ("name", "key", "button", "said"),
    [
        ("catch", "a", None, "only two balls"),
        ("catch", "g", "+ Add gas", "A gas cannot have"),
        ("truck-and-car", "g", "+ Add gas", "need the 1D track"),
        ("truck-and-car", "e", "Explode", "An explosion does not go"),
        ("truck-and-car", "d", None, "need the 1D track"),
    ],
)
def test_an_edit_beyond_a_limit_says_why_and_offers_smooth(open_lab, name, key, button, said):
    ui = open_lab(name)
    ui.keys(key)
    if button:
        ui.click(button)
    assert ui.scenario == preset(name)
    assert said in ui.message
    ui.click("Use smooth contact", "button")
    assert ui.scenario.contact == "smooth"
    assert ui.scenario != replace(preset(name), contact="smooth", stiffness=None)


def test_an_offer_lapses_with_the_next_edit(open_lab):
    ui = open_lab("glancing")
    choose(ui, "Soft")
    ui.enter("mass", 1, "2")
    assert not ui.has("Switch to the 1D track")


def test_a_slide_raises_a_typed_stiffness_as_far_as_it_must(open_lab):
    ui = open_lab("soft-bumper")
    ui.slide("Ball 1, velocity x", 5)
    assert (ui.ball(1).velocity, ui.scenario.stiffness) == ((5, 0), 313)  # 2 · 25 J ÷ (0.4 m)²
    assert "now 313 N/m" in ui.message
    ui.keys("ctrl+z")
    assert ui.scenario == preset("soft-bumper")
    ui.slide("Stiffness", 10)
    assert ui.scenario.stiffness == 50


def test_a_typed_speed_waits_for_the_stiffness_that_it_needs(open_lab):
    ui = open_lab("soft-bumper")
    ui.enter("velocity x", 1, "5")
    assert "at least 313 N/m" in ui.message
    ui.fill("Stiffness", "400")
    assert ui.ball(1).velocity == (5, 0)


@pytest.mark.parametrize(("lock", "is_free"), [("mode", 0), ("restitution", 0), ("mass", 1)])
def test_a_lock_on_e_or_the_mode_locks_the_law(ui, lock, is_free):
    ui.session.setup.enter_step(preset("rear-end"), [lock])
    ui.frame()
    assert law_button(ui).node.enabled == is_free


def test_no_offer_gets_round_a_lock(ui):
    ui.session.setup.enter_step(Scenario(THREE), ["balls"])
    ui.frame()
    choose(ui, "Stick")
    assert "only two balls" in ui.message
    assert not ui.has("Keep balls 1 and 2")


def test_the_walls_e_is_with_the_arena(open_lab):
    ui = open_lab("clay")
    assert not ui.field("e").node.enabled
    ui.slide("Arena, The walls’ e", 1)
    assert ui.scenario.arena.restitution == 1


@pytest.mark.parametrize("mode", ["1d", "2d"])
def test_a_ball_beyond_an_open_side_stays_there(open_lab, mode):
    balls = [Ball(1, (-7, 0), (2, 0)), Ball(1, (0, 0))]
    ui = open_lab(Scenario(balls, mode=mode, arena=Arena(walls=["right"])))
    ui.slide("Ball 1, mass", 10)
    ui.drag(ui.at(0), ui.at(2))
    ui.keys("d w")
    ui.enter("width", 0, "8")
    ui.click("Left", "checkbox")
    assert "beyond that side" in ui.message
    assert (ui.ball(1).position, ui.ball(1).mass, ui.scenario.arena.width) == ((-7, 0), 10, 8)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("size", [(1024, 600), (1280, 720), (390, 844)])
def test_every_law_fits_and_takes_no_more_room(open_lab, size, language):
    ui = open_lab(size=size, language=language)
    if size[0] < 400:
        ui.size_as_a_page()
    height = ui.find("Set-up" if language == "en" else "Aufbau", "region").box.height
    for law in ("stick", "soft"):
        ui.session.setup.switch_contact(law)
        ui.frame()
        assert faults(ui) == []
        card = ui.find("Set-up" if language == "en" else "Aufbau", "region")
        assert card.box.height <= height or size[0] < 400  # where the page scrolls


def test_the_editor_offers_only_the_questions_that_the_law_has(open_lab):
    def asks(name):
        ui = open_lab()
        ui.session.documents.show(built_in(name))
        ui.session.draft.begin()
        ui.session.ui.page = "lesson editor"
        ui.click("+ Prediction")
        listed = set(ui.find("Quantity", "switch").node.labels)
        return listed & {"Impulse", "Peak force", "Angular velocity"}

    assert asks("lesson-momentum") == {"Impulse"}
    assert asks("lesson-bumper") == {"Impulse", "Peak force"}
    assert asks("lesson-spin") == {"Impulse", "Angular velocity"}


def test_a_force_is_predicted_and_checked(ui):
    ui.session.documents.show(built_in("lesson-equal-forces"))
    ui.frame()
    ui.fill("Your prediction", "120 N")
    ui.wait(8, rate=20)
    assert ui.has("✓ You were right.")
    assert not ui.playback.running


def test_a_lone_cart_is_presented_with_its_stiffness(open_lab):
    ui = open_lab("soft-bumper")
    ui.keys("f5")
    ui.fill("Stiffness", "800")
    assert (ui.scenario.stiffness, faults(ui)) == (800, [])


def test_a_link_and_unsaved_work_keep_the_law(open_lab, tmp_path):
    ui = open_lab(data=tmp_path)
    choose(ui, "Soft")
    ui.fill("Stiffness", "900")
    made = ui.scenario
    ui.keys("ctrl+q")
    ui = open_lab(data=tmp_path)
    ui.click("Restore it", "button")
    ui.finish_work()
    assert (ui.scenario.contact, ui.scenario.stiffness) == ("soft", 900)
    link = f"https://example.org/#{fragment_of(Document(made))}"
    assert document_from_link(link).scenario == made


def test_the_menu_takes_the_focus_and_gives_it_back(ui):
    ui.tab_to(law_button(ui))
    ui.keys("enter down enter")
    assert (ui.scenario.contact, ui.scene.controls.focused) == ("stick", "contact law")
    assert ui.value(ui.field("e")) == "0"
    ui.keys("enter esc")
    assert (ui.has("Soft"), ui.scene.controls.focused) == (False, "contact law")


def test_arrow_keys_work_in_a_menu_that_a_click_opened_and_space_still_plays_after_one(ui):
    ui.click(law_button(ui))
    ui.keys("down down enter")
    assert ui.scenario.contact == "soft"
    choose(ui, "Smooth")
    assert ui.scene.controls.focused is None


def test_the_stiffness_that_is_advised_suits_all_the_refused_values(ui):
    choose(ui, "Soft")
    ui.fill(ui.scene.layout().find(STIFFNESS_FIELD), "200")
    ui.fill(ui.scene.layout().find(STIFFNESS_FIELD), "5")
    ui.enter("mass", 1, "1000")
    ui.enter("velocity x", 1, "50")
    least = re.search(r"at least (\S+) N/m", ui.screen_text())[1]
    ui.fill(ui.scene.layout().find(STIFFNESS_FIELD), least)
    assert (ui.can_play, ui.ball(1).mass, ui.ball(1).velocity[0]) == (True, 1000, 50)
