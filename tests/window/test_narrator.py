"""What a screen reader is told as the run plays."""

from itertools import pairwise

import pytest

from collision_lab.game.files.document import built_in
from collision_lab.game.session.narrator import CROWD_PAUSE, LETTERS_A_SECOND, WALL_PAUSE, Narrator
from support.scenes import plane


class Listener:
    def __init__(self, ui):
        self.ui, self.narrator = ui, Narrator(ui.clock)

    def timed(self, seconds):
        heard, scene = [], self.ui.scene
        with self.ui.unseen():
            for _ in range(round(20 * seconds)):
                self.ui.frame(0.05)
                session = scene.exhibit.narrated if hasattr(scene, "exhibit") else scene.session
                if sentence := self.narrator.sentence(session):
                    heard.append((self.ui.clock.now, sentence))
        return heard

    def hears(self, seconds=0.05, keys=""):
        self.ui.keys(keys)
        return [sentence for _, sentence in self.timed(seconds)]


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        (
            "rear-end",
            "Collision 1: ball 1 hit ball 2, leaving ball 1 moving at 1.20 m/s to the right and "
            "ball 2 moving at 2.10 m/s to the right, with 0.48 J of kinetic energy lost.",
        ),
        (
            "glancing",
            "Collision 1: ball 1 hit ball 2, leaving ball 1 moving at 1.20 m/s down and to the "
            "right (−53.13°) and ball 2 moving at 1.60 m/s up and to the right (36.87°).",
        ),
        (
            "recoil",
            "Explosion: balls 1 and 2 were pushed apart, leaving ball 1 moving at 3.00 m/s to the "
            "left and ball 2 moving at 1.00 m/s to the right, with 6.00 J released.",
        ),
        (
            "cradle",
            "Collision 1: balls 1 to 5 collided, leaving ball 1 at rest and ball 5 moving at "
            "2.00 m/s to the right.",
        ),
    ],
)
def test_a_lone_collision_is_told_once_and_at_once(open_lab, name, sentence):
    ui = open_lab(name)
    ui.keys("space")
    ((when, said),) = Listener(ui).timed(2.5)
    assert said == sentence
    assert when - ui.playback.history.collisions[0].t < 0.11


def test_the_ball_that_was_moving_is_the_one_that_hits(open_lab):
    ui = open_lab(plane(1, (1, (0, 0), (0, 0)), (1, (0, 1.5), (0, -2))))
    assert Listener(ui).hears(1, "space") == [
        "Collision 1: ball 2 hit ball 1, leaving ball 1 moving at 2.00 m/s downward and ball 2 "
        "at rest."
    ]


def test_it_keeps_to_the_frame_the_digits_and_the_language(open_lab):
    ui = open_lab("perfectly-inelastic", language="de")
    ui.set_view(digits=3)
    assert Listener(ui).hears(1, "c space") == [
        "Stoß 1: Kugeln 1 und 2 stießen zusammen; danach Kugel 1 in Ruhe und Kugel 2 in Ruhe; "
        "3,000 J kinetische Energie gingen verloren."
    ]


def test_quick_collisions_are_counted_while_the_last_sentence_is_spoken(open_lab):
    ui = open_lab("pi-100")
    ui.keys("space")
    (first, sentence), (second, summary) = Listener(ui).timed(8)
    assert second - first >= len(sentence) / LETTERS_A_SECOND
    assert summary.startswith("13 more collisions, and then: Collision 15: ")


def test_a_gas_is_summed_up_now_and_then(open_lab):
    ui = open_lab(plane(1, *((1, (k % 8 - 3.5, k // 8 - 1.5), (2, k % 3)) for k in range(32))))
    ui.keys("space")
    (first, _), (second, sentence) = Listener(ui).timed(12)
    assert second - first >= CROWD_PAUSE - 1e-9
    assert " collisions by t = 11" in sentence


def test_wall_bounces_are_rare(open_lab):
    ui = open_lab(plane(1, (1, (0, 0), (20, 0))))
    ui.keys("space")
    heard = Listener(ui).timed(12)
    assert len(heard) == 2
    assert heard[0][1] == "Ball 1 hit the right wall."
    assert all(b - a >= WALL_PAUSE for (a, _), (b, _) in pairwise(heard))


def test_a_jump_in_time_is_silent_unless_it_lands_on_a_collision(open_lab):
    ui = open_lab("equal-masses")
    listener = Listener(ui)
    assert listener.hears() == []
    ui.go_to(9)
    assert listener.hears(2, "esc") == []
    (sentence,) = listener.hears(2, "shift+left")
    assert sentence.startswith("Collision 3: ")
    ui.go_to(3)
    assert listener.hears(2, "esc") == []
    (sentence,) = listener.hears(2.5, "r space")
    assert sentence.startswith("Collision 1: ")


def test_what_a_lesson_hides_is_not_told(open_lab):
    ui = open_lab()
    ui.session.documents.show(built_in("lesson-elastic"))
    lessons, listener = ui.session.lessons, Listener(ui)
    step = lessons.step._replace(panels=(), questions=())
    lessons.take_up(lessons.lesson._replace(steps=(step,)), 0)
    ui.set_view(values_on_arrows=False)
    (sentence,) = listener.hears(3, "space")
    assert sentence.startswith("Collision 1: ")
    assert "m/s" not in sentence and " J" not in sentence


def test_the_exhibit_is_silent_until_someone_is_there(open_exhibit):
    ui = open_exhibit(awake=False)
    listener = Listener(ui)
    assert listener.hears(5) == []
    assert ui.playback.history.latest
    assert listener.hears(3, "space r space")[0].startswith("Collision 1: ")
