import re

import pytest

from collision_lab.engine import InputError
from collision_lab.game.files.document import LESSONS, built_in, preset
from collision_lab.game.files.lesson import Step, fitted
from collision_lab.game.files.question import QUANTITIES, Question, quantities_for
from collision_lab.game.readings import questions
from collision_lab.game.readings.lessons.answers import outcome_of
from collision_lab.game.readings.lessons.judging import Guess, judge, read_guess
from collision_lab.game.readings.lessons.slips import slips
from collision_lab.game.readings.lessons.working import working
from collision_lab.game.readings.sums import Sums


def asked(name, number):
    step = built_in(f"lesson-{name}").lesson.steps[number - 1]
    return step.questions[0], step


def verdict(question, step, typed):
    return judge(question, step, read_guess(question, typed))


@pytest.mark.parametrize(
    ("name", "number", "typed", "slip"),
    [
        ("momentum", 2, "5", "counts as negative"),
        ("momentum", 2, "-1", "check the sign"),
        ("momentum", 3, "1.1", "counts as negative"),
        ("momentum", 3, "0.83", "both masses move together"),
        ("momentum", 3, "0.75", "The masses matter"),
        ("momentum", 3, "1.5", "kinetic energy is conserved"),
        ("momentum", 3, "0.53", "Keep more digits"),
        ("momentum", 3, "17", "^$"),
        ("momentum", 4, "Smaller", "pushes on each other cancel"),
        ("elastic", 1, "less", "keeps all of the kinetic energy"),
        ("elastic", 2, "0.5", "a fraction"),
        ("elastic", 3, "1", "stick together"),
        ("elastic", 3, "0.5", "the other ball’s"),
        ("components", 2, "45", "half the angle"),
        ("components", 5, "6", "a vector"),
        ("recoil", 3, "5", "equal momenta, and not equal energies"),
        ("center-of-mass", 2, "2", "lab frame"),
        ("bounce", 2, "4", "only stop it"),
        ("bounce", 2, "0", "counts as negative"),
        ("bounce", 4, "2", "square of the speed"),
        ("bounce", 4, "1", "energy that is left"),
        ("bumper", 3, "40", "the peak force, and not the average"),
        ("bumper", 3, "8", "That is the impulse"),
        ("equal-forces", 1, "30", "the same force"),
        ("crossing", 2, "1.4", "Pythagoras"),
        ("crossing", 3, "53.1", "counterclockwise from"),
        ("crossing", 3, "0.644", "radians"),
        ("spin", 2, "clockwise", "goes on turning"),
        ("spin", 4, "1", "spin holds energy"),
        ("gas", 2, "16", "Speed counts twice"),
        ("gas", 3, "2", "at the start"),
    ],
)
def test_a_wrong_prediction_gets_its_likely_slip(name, number, typed, slip):
    is_right, words = verdict(*asked(name, number), typed)
    assert is_right is False
    assert re.search(slip, str(words))


@pytest.mark.parametrize("name", LESSONS)
def test_every_built_in_prediction_has_its_working_and_a_slip(name):
    for step in built_in(name).lesson.steps:
        for question in (each for each in step.questions if each.is_prediction):
            outcome = outcome_of(question, step)
            assert judge(question, step, Guess(outcome.answer)) == (True, "")
            *lines, last = map(str, working(question, step))
            assert any("=" in line for line in lines)
            assert str(questions.answer_words(question, outcome.answer, step.setup)) in last
            wrong = [judge(question, step, Guess(a)) for a, _ in slips(question, step, outcome)]
            assert any(each.slip for each in wrong), step.title


def test_the_working_stops_at_the_answer():
    assert [*map(str, working(*asked("momentum", 3)))] == [
        "They move on as one, with all of the momentum:",
        "  Σmv = 2·2 + 3·(−0.5) = 2.5 kg·m/s",
        "  v′ = Σmv ÷ Σm = 2.5 ÷ 5 = 0.5 m/s",
        "The answer: 0.5\u00a0m/s.",
    ]
    assert str(working(*asked("crossing", 1))[-2]) == "  Σmvᵧ = 2·0 + 3·1 = 3 kg·m/s"
    assert str(working(*asked("bumper", 4))[-2]) == "  Fₘₐₓ = kδₘₐₓ = 800·0.1 = 80 N"
    assert str(working(*asked("elastic", 3))[-2]).endswith("= 1.5 m/s")


@pytest.mark.parametrize(
    "name",
    [
        *("rear-end", "perfectly-inelastic", "glancing", "recoil", "cradle", "pool-break"),
        *("soft-bumper", "truck-and-car", "clay", "crossing", "catch"),
    ],
)
@pytest.mark.parametrize("frame", ["lab", "center of mass"])
def test_any_question_that_is_offered_can_be_worked_and_judged(name, frame, monkeypatch):
    def checked(write):
        lines = write(sums := Sums(12))
        assert sums.all_agree, lines
        return lines

    monkeypatch.setattr(f"{working.__module__}.with_enough_digits", checked)
    setup, answered = preset(name), 0
    for ask in quantities_for(setup):
        for ball, form in ((b, f) for b in (None, 0) for f in QUANTITIES[ask].forms):
            step = fitted(Step(setup, frame=frame, questions=(Question(ask, ball, form),)))
            (question,) = step.questions
            try:
                answer = outcome_of(question, step).answer
            except InputError as error:
                assert "ends at rest" in str(error)
                continue
            wrong = (
                12345.6 if isinstance(answer, float) else min({*question.choice_keys} - {answer})
            )
            assert judge(question, step, Guess(wrong)).is_right is False
            assert len(working(question, step)) >= 3
            answered += 1
    assert answered > 20


@pytest.mark.parametrize(
    ("question", "labels"),
    [
        (Question("speed", 0, "change"), ["Slower", "The same", "Faster"]),
        (Question("kinetic energy", None, "change"), ["Less", "The same", "More"]),
        (Question("velocity y", 0, "change"), ["Changed downward", "The same", "Changed upward"]),
    ],
)
def test_choices_fit_their_quantity(question, labels):
    setup = preset("glancing")
    assert [str(questions.answer_words(question, k, setup)) for k in question.choice_keys] == labels


def test_a_choice_is_given_by_its_number_its_words_or_its_letter():
    question = Question("choice", choices=("Energy", "Momentum"), right=1)
    step = Step(preset("rear-end"))
    assert [verdict(question, step, t).is_right for t in ("2", " momentum.", "B", "1", "a")] == [
        *(True, True, True, False, False)
    ]
    with pytest.raises(InputError, match="“3” is not one of the choices"):
        read_guess(question, "3")


@pytest.mark.parametrize(
    ("accepted", "typed", "is_right"),
    [
        ((), "Into heat", None),
        (("Newton’s third law",), "newton's  Third law.", True),
        (("inelastic",), "elastic", False),
        (("112.5 N/m",), "112", True),
        (("112.5 N/m",), "0.11 kN/m", True),
        (("112.5 N/m",), "100 N/m", False),
        (("-1.5 m/s",), "1.5", False),
        (("-1.5 m/s",), "−5.4 km/h", True),
        (("0.8",), "80%", True),
        (("0.8",), "0,80", True),
    ],
)
def test_a_written_answer(accepted, typed, is_right):
    question = Question("words", accepted=accepted)
    assert verdict(question, Step(preset("rear-end")), typed).is_right is is_right
