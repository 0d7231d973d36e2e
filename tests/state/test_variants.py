import re
from itertools import product

import pytest

from collision_lab.engine import InputError, Simulation
from collision_lab.game.files.document import LESSONS, built_in, preset
from collision_lab.game.files.lesson import Lesson, Step
from collision_lab.game.files.question import Question
from collision_lab.game.files.varying import Range, value_in, with_values
from collision_lab.game.readings import questions
from collision_lab.game.readings.lessons.answers import outcome_of
from collision_lab.game.readings.lessons.variants import variant_of
from collision_lab.game.text.language import language_codes, language_of
from support.scenes import track


def numbers_of(lesson):
    return [[value_in(step.setup, each.value) for each in step.vary] for step in lesson.steps]


def lesson_of(setup, *vary, ask=Question("velocity x", 1)):  # noqa: B008
    return Lesson("Carts", (Step(setup, questions=(ask,), vary=vary),))


def test_a_variant_keeps_its_numbers_in_every_release():
    """Hand-ins and printed sheets name only the variant."""
    lesson = built_in("lesson-momentum").lesson
    assert variant_of(lesson, 0) == lesson
    assert numbers_of(variant_of(lesson, 1)) == [[2, 3], [5, 1, -2.5], [4, 4, 3], [], []]
    assert numbers_of(variant_of(lesson, 999)) == [[1.5, 2.5], [4.5, 2, -1.5], [4, 1, 2], [], []]


@pytest.mark.parametrize("name", LESSONS)
def test_a_built_in_lesson_varies_and_explains_itself(name):
    lesson = built_in(name).lesson
    variants = [variant_of(lesson, number) for number in range(1, 13)]
    assert len({*variants}) >= 9
    for step in (step for variant in variants for step in variant.steps):
        assert step.explanation
        assert all(value_in(step.setup, each.value) in each.stops for each in step.vary)
        for question in step.questions:
            if question.is_prediction and not question.is_of_gas:
                assert outcome_of(question, step).collision.t < 10
    for step, code in product(variants[0].steps, language_codes()):
        for text in (step.instruction, step.explanation):
            shown = language_of(code).show(questions.with_values(text, step.setup))
            assert not re.search(r"[{}]| \? ", shown.replace("\u00a0?", ""))


def test_a_gas_lessons_theory_holds_in_its_extreme_variants():
    pressure, faster, mixing, cooling, _ = built_in("lesson-gas").lesson.steps
    theories = [
        (pressure, lambda mass: 500 * mass * 16 / 2 / 50),
        (faster, lambda mass: 500 * mass * 64 / 2 / 50),
        (mixing, lambda mass: (2 + 2 * mass) / 2),
        (cooling, lambda mass: mass * 36 / 2 / 16),
    ]
    for step, theory in theories:
        (each,), (question,) = step.vary, step.questions
        for mass in each.stops if step is mixing else (each.least, each.most):
            varied = step._replace(setup=with_values(step.setup, {each.value: mass}))
            assert questions.is_right(
                question, theory(mass), outcome_of(question, varied).answer, 0
            )


def test_steps_share_the_number_of_a_range_that_they_share():
    for number in range(1, 20):
        first, second, third, *_ = numbers_of(variant_of(built_in("lesson-elastic").lesson, number))
        assert first == second == third


def test_every_variant_has_its_collision_before_any_wall():
    """Most of these numbers give a miss, or a bounce off the wall first."""
    setup = track(1, (1, -3, 2), (1, 3, 0))
    lesson = lesson_of(setup, Range("velocity 1", -2, 3, 0.5), Range("velocity 2", -1, 3, 0.5))
    seen = set()
    for number in range(1, 60):
        (step,) = variant_of(lesson, number).steps
        assert next(Simulation(step.setup).events_until(8)).kind == "collision"
        seen.add(step.setup)
    assert len(seen) > 10


def test_a_variant_keeps_the_choice_that_its_explanation_speaks_of():
    ask = Question("velocity x", 0, "sign")
    lesson = lesson_of(track(1, (1, -3, 2), (3, 0)), Range("mass 1", 0.5, 9, 0.5), ask=ask)
    assert {numbers_of(variant_of(lesson, n))[0][0] for n in range(1, 40)} == {0.5, 1, 1.5, 2, 2.5}


@pytest.mark.parametrize(
    ("each", "why"),
    [
        (Range("mass 1", 2000, 3000), "masses above 1000 kg"),
        (Range("velocity 1", -3, -1), "is no longer the same one"),
    ],
)
def test_ranges_that_give_no_variant_are_named(each, why):
    with pytest.raises(InputError, match=f"Step 1: no numbers in its ranges suit variant 3.*{why}"):
        variant_of(lesson_of(track(1, (1, -3, 2), (1, 0)), each), 3)


def test_a_text_names_values_and_keeps_other_braces():
    text = "{mass 2} at {velocity 2}; {peak force 1} for {duration}; {x} {0} {{ {mass 1!r} {mass 3}"
    assert str(questions.with_values(text, preset("truck-and-car"))).replace("\u00a0", " ") == (
        "2 kg at −1 m/s; 120 N for 0.09425 s; {x} {0} {{ {mass 1!r} {mass 3}"
    )
