"""Values that vary, in the lesson editor."""

import pytest

from collision_lab.game.files.lesson import Step
from collision_lab.game.files.question import Question
from collision_lab.game.files.varying import Range
from collision_lab.game.readings.lessons.variants import variant_of
from collision_lab.game.session.lessons.step_texts import spelled_out
from support.authoring import CARTS, edit, finish_checks, saved_and_opened, says, steps_of, write
from support.scenes import track

STOPS = Question("velocity x", 0)
VARYING = CARTS._replace(vary=(Range("mass 1", 1, 4, 1), Range("velocity 1", 2, 4, 1)))


def test_a_ticked_value_gets_a_range_and_the_samples_are_the_real_variants(ui, tmp_path):
    edit(ui, CARTS)
    ui.click("Variants")
    ui.click("Ball 1, mass")
    assert ui.has("1 · 1.5 · 2 · 2.5 · 3")
    for part, text in (("from", "5"), ("to", "8000 g"), ("in steps of", "1")):
        ui.fill(f"Ball 1, mass, {part}", text)
    finish_checks(ui)
    lesson = saved_and_opened(ui, tmp_path)
    assert lesson.steps[0].vary == (Range("mass 1", 5, 8, 1),)
    masses = (variant_of(lesson, number).steps[0].setup.balls[0].mass for number in range(5))
    assert ui.table("Sample variants")[1][1:] == tuple(f"{mass:g}\u00a0kg" for mass in masses)
    assert says(ui, "✓ Variants 1 to 30")
    ui.click("Preview: Variant 3")
    assert ui.scenario == variant_of(lesson, 3).steps[0].setup


@pytest.mark.parametrize(
    ("text", "why"), [("0", "above zero"), ("1e-9", "10,000"), ("a", "number")]
)
def test_a_bad_step_stays_in_its_field_with_the_reason(ui, text, why):
    edit(ui, VARYING)
    ui.click("Variants (2)")
    ui.fill("Ball 1, mass, in steps of", text)
    assert (why in ui.message, ui.value("Ball 1, mass, in steps of")) == (True, text)
    ui.keys("esc")
    assert (ui.value("Ball 1, mass, in steps of"), steps_of(ui)) == ("1", (VARYING,))


def test_a_range_that_gives_no_good_variant_is_named(ui):
    edit(ui, VARYING)
    ui.click("Variants (2)")
    ui.fill("Ball 1, velocity, from", "-1")
    ui.fill("Ball 1, velocity, to", "-3")
    ui.frame()
    assert says(ui, "No good variant comes from the range of “Ball 1, velocity")
    assert (says(ui, "“Ball 1, mass"), ui.has("Variants (2) !")) == (False, True)
    ui.click("Preview as a student")
    assert (ui.session.ui.page, "Step 1" in ui.message) == ("lesson editor", True)
    assert not ui.has("Back to the editor")


def test_checking_takes_a_share_of_each_frame_and_typing_does_not_start_it_again(ui):
    edit(ui, VARYING)
    ui.click("Variants (2)")
    ui.clock.cost = 0.01
    ui.click("Ball 2, mass")
    assert (says(ui, "Checking the variants…"), ui.scene.is_still) == (True, False)
    finish_checks(ui)
    write(ui, "The lesson’s title", "A")
    assert says(ui, "✓ Variants 1 to 30")


def test_a_values_name_is_inserted_at_the_caret(ui):
    edit(ui, VARYING)
    write(ui, "Instruction", "A cart")
    ui.keys("ctrl+left")
    ui.click("Insert {mass 1} in: Instruction")
    ui.type("red ")
    ui.keys("end")
    ui.type(" at")
    ui.keys("tab right enter")
    assert steps_of(ui)[0].instruction == "A {mass 1} red cart at {velocity 1}"
    assert says(ui, "Reads: A 2 kg red cart at 3 m/s")
    ui.click("Insert {velocity 2 after} in: Explanation")
    assert says(ui, "Reads: 4 m/s")


def test_a_number_that_varies_is_replaced_by_its_name_and_a_wrong_name_is_told_of(ui):
    edit(ui, VARYING._replace(instruction="A 2 kg cart hits a 1 kg one at {sped 1}."))
    assert (says(ui, "“2 kg” is written out"), says(ui, "“1 kg” is")) == (True, False)
    assert says(ui, "“{sped 1}” is not the name of a value")
    ui.click("Write {mass 1} there")
    assert steps_of(ui)[0].instruction == "A {mass 1} cart hits a 1 kg one at {sped 1}."


@pytest.mark.parametrize(
    ("text", "found"),
    [
        *((text, [text]) for text in ("2 kg", "2kg", "2.0 kg", "−1,5 m/s", "1.5 m/s")),
        ("with e = 0.5.", ["0.5"]),
        *((text, []) for text in ("12 kg", "0.2 kg", "2 kg·m/s", "ball 2", "e = 0.55", "1/2 kg")),
    ],
)
def test_only_the_very_number_with_its_unit_counts_as_written_out(text, found):
    ranges = (*(Range(name, 0.5, 1) for name in ("mass 1", "velocity 2", "restitution")),)
    step = Step(track(0.5, (2, -3, 3), (1, 3, -1.5)), vary=ranges)
    assert [match[0] for match, _ in spelled_out(step, text)] == found


def test_an_answer_that_happens_to_be_zero_does_not_keep_a_value_from_varying(ui):
    """Only a mass of 2 kg stops dead here."""
    edit(ui, CARTS._replace(setup=track(1, (2, -3, 2), (1, 3, -1)), questions=(STOPS,)))
    ui.click("Variants")
    ui.click("Ball 1, mass")
    finish_checks(ui)
    lesson = ui.session.draft.lesson
    masses = {variant_of(lesson, number).steps[0].setup.balls[0].mass for number in range(1, 31)}
    assert (masses, says(ui, "✓ Variants 1 to 30")) == ({1, 1.5, 2, 2.5, 3}, True)


def test_a_zero_that_other_numbers_give_too_is_kept_and_the_value_that_it_pins_is_named(ui):
    edit(ui, VARYING._replace(setup=track(1, (1, -3, 2), (1, 3)), questions=(STOPS,)))
    ui.click("Variants (2)")
    finish_checks(ui)
    assert says(ui, "Every variant has the same “Ball 1, mass”.")
    assert (says(ui, "✓ Variants"), ui.has("Variants (2) !")) == (False, True)
