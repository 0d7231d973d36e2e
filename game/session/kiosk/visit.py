"""One visitor's time at the exhibit. The next one gets a new visit, so nothing is left over."""

import math
from typing import Literal, NamedTuple

import numpy as np

from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import in_mode

from ...files.kiosk_file import Kiosk
from ...files.settings_file import Preferences, View
from ...readings import questions
from ...readings.frames import Notation
from ...readings.history import BURST_GAP
from ...text.figures import rounded
from ...text.messages import Numerals, Words, message
from ...text.numbers import read_measure
from ..actions import lab
from ..host import Host
from ..playback import Playback
from ..session import Session
from .cards import Card, cards_of
from .challenges import CHALLENGES, Challenge
from .dials import Dial, Entry, mass_dial, top_speed, turn

Dialog = Literal["keypad", "choices", "languages"]

_WAITS_FOR_A_HIT = 10  # s
_STILL = 1e-9  # m/s
_RUNS_ON_FOR = 1.2  # s after a challenge's hit, to show what came of it
_THROW_SHARE = 0.3  # of the finger's speed, which is too fast to follow
_MISSED = message("The balls did not meet. Aim one at the other, or make it faster.")


class Verdict(NamedTuple):
    is_good: bool
    text: Words


class Visit:
    def __init__(self, kiosk: Kiosk, language: str, host: Host, first_card: int = 0) -> None:
        self.shelves = [cards_of(kiosk)]
        if kiosk.challenges:
            self.shelves.append([Card(c.name, c.goal, c.start, c) for c in CHALLENGES])
        self.shelf, self.page = 0, 0
        self.card = self.shelves[0][first_card]
        self.solved: set[Challenge] = set()
        self.dialog: Dialog | None = None
        self.entry: Entry | None = None
        self.shows_tables = False
        self.shows_other_table = False  # where there is room for only one
        self.session = Session(self.card.scenario, host)
        self.session.settings.preferences = Preferences(language, kiosk.theme, sound=kiosk.sound)
        self.session.settings.view = View(trails=True, values_on_arrows=False)
        self.session.arrows.is_fixed = True
        self._lesson = kiosk.lesson
        self._judged: tuple[Playback, Verdict] | None = None
        self._stops_at: float | None = None
        self.open(self.card)

    @property
    def verdict(self) -> Verdict | None:
        """How the run on the screen turned out, for a challenge or a lesson's prediction."""
        if self._judged and self._judged[0] is self.session.playback:
            return self._judged[1]
        made, question = self.session.lessons.prediction, self.session.lessons.question
        if not (made and made.is_revealed and made.outcome and question):
            return None
        answer = made.outcome.answer
        text = (
            questions.CHOICES[answer]
            if isinstance(answer, str)
            else Numerals(f"{rounded(answer, 4)} {questions.unit_of(question)}")
        )
        if made.is_right:
            return Verdict(True, message("You were right: {answer}.", answer=text))
        return Verdict(False, message("Not quite. The answer: {answer}.", answer=text))

    @property
    def question(self) -> Words:
        lessons = self.session.lessons
        if not (lessons.step and lessons.question):
            return ""
        return questions.wording(
            lessons.question, self.session.scenario, lessons.step.has_moving_frame
        )

    @property
    def givens(self) -> tuple[str, ...]:
        """The balls' masses and velocities, since the dialog for a guess covers the controls."""
        scenario = self.session.scenario
        notation = Notation(on_track=scenario.mode == "1d", language=self.session.settings.language)
        givens = []
        for index, ball in enumerate(() if self.session.player.mass_groups else scenario.balls[:2]):
            mass = notation.show(mass_dial(self.session, index).text(ball.mass))
            givens.append(f"{index + 1}: {mass}  {notation.velocity(ball.velocity)}")
        return tuple(givens)

    @property
    def next_challenge(self) -> Card | None:
        """It is offered once this challenge has been won, and its run has stopped."""
        has_won = self.card.challenge and self.verdict and self.verdict.is_good
        waiting = (card for card in self.shelves[self.shelf] if not self.has_solved(card))
        return next(waiting, None) if has_won and not self.session.playback.running else None

    @property
    def is_at_rest(self) -> bool:
        """Whether no ball moves, no bumper pushes, and no explosion is to come."""
        simulation = self.session.playback.simulation
        is_due = any(each.t > simulation.time for each in self.session.scenario.explosions)
        return not (
            self.session.player.mass_groups
            or is_due
            or simulation.contacts
            or np.abs(simulation.velocities).max() > _STILL
        )

    def has_solved(self, card: Card) -> bool:
        return card.challenge in self.solved

    def open(self, card: Card) -> None:
        session, self.card, self._stops_at = self.session, card, None
        if card.step is None:
            session.documents.load(card.scenario)
            session.player.choose_frame(None)
        else:
            session.lessons.take_up(self._lesson, card.step)
        # A slow reader is still on two balls' first hit when the walls bring a second.
        session.ui.holds_collision = len(session.scenario.balls) == 2
        session.settle()

    def choose_card(self, index: int) -> None:
        self.open(self.shelves[self.shelf][index])

    def turn_page(self) -> None:
        self.page += 1

    def turn_to(self, shelf: int) -> None:
        self.shelf, self.page = shelf, 0
        self.open(
            next((c for c in self.shelves[shelf] if not self.has_solved(c)), self.shelves[shelf][0])
        )

    def go(self) -> None:
        """Play or pause. A question is asked first, and a judged challenge is run again."""
        session = self.session
        if session.lessons.hides_result and (question := session.lessons.question):
            if questions.choices(question):
                self.dialog = "choices"
            else:
                self.begin_typing(Dial(self.question, questions.unit_of(question)))
            return
        if following := self.next_challenge:
            self.open(following)
            return
        if (
            self.is_at_rest or (self.card.challenge and self.verdict)
        ) and not session.playback.running:
            lab.RESET.run(session)
        lab.PLAY.run(session)

    def throw(self, ball: int, flick: Vector) -> None:
        """A quick swipe from a ball sends it off. `flick` is the finger's velocity."""
        x, y = in_mode(self.session.scenario, flick)
        if size := math.hypot(x, y):
            speed = min(max(round(_THROW_SHARE * size), 1), top_speed(self.session, ball))
            self.session.setup.aim_ball(
                ball, (round(speed * x / size, 1), round(speed * y / size, 1))
            )
            self.go()

    def touch_arena(self) -> bool:
        """A ball that moves can be caught. Returns whether the touch should do no more.

        After a challenge, the balls go back first: a drag would start them from where they ended.
        """
        self.session.playback.pause()
        if is_over := bool(self.card.challenge and self.verdict):
            lab.RESET.run(self.session)
        return is_over

    def predict(self, guess: str | float) -> None:
        """A number comes from the keypad, which knows how many digits it had."""
        self.dialog = None
        digits = self.entry.digits if self.entry and not isinstance(guess, str) else ""
        self.session.lessons.predict(guess, questions.leeway_for(read_measure(digits or "0", "")))
        if not self.session.playback.running:  # there was nothing to predict
            lab.PLAY.run(self.session)

    def begin_typing(self, dial: Dial) -> None:
        self.dialog, self.entry = "keypad", Entry(dial)

    def type(self, key: str) -> None:
        if self.entry:
            self.entry.type(key)

    def finish_typing(self) -> None:
        self.dialog = None
        if (entry := self.entry) and entry.dial.field:
            turn(self.session, entry.dial.field, entry.value)
            self.session.setup.finish_gesture()
        elif entry and entry.digits:
            self.predict(entry.value)

    def close_dialog(self) -> None:
        self.dialog = None

    def ask_language(self) -> None:
        self.dialog = "languages"

    def speak(self, language: str) -> None:
        self.dialog = None
        self.session.settings.prefer(language=language)

    def switch_tables(self) -> None:
        self.shows_tables = not self.shows_tables

    def switch_other_table(self) -> None:
        self.shows_other_table = not self.shows_other_table

    def tick(self) -> None:
        self.session.tick()
        playback = self.session.playback
        if self.card.challenge and not self.verdict:
            self._judge(self.card.challenge, playback)
        if self.verdict and self._stops_at is not None and playback.time >= self._stops_at:
            self._stops_at = None
            playback.pause()
        elif playback.running and playback.time and not self.card.challenge and self.is_at_rest:
            playback.pause()

    def _judge(self, challenge: Challenge, playback: Playback) -> None:
        first = next(iter(playback.history.collisions), None)
        patience = _WAITS_FOR_A_HIT if playback.simulation.kinetic_energy else 0
        if first and playback.time - min(first.last_t, first.t + 0.1) > BURST_GAP:
            if challenge.is_met_by(first):
                self.solved.add(challenge)
                verdict = Verdict(True, message("You did it!"))
            else:
                hint = challenge.hint_after(first, self.session.scenario)
                verdict = Verdict(False, message("Not quite. {hint}", hint=hint))
            self._judged, self._stops_at = (playback, verdict), first.t + _RUNS_ON_FOR
        elif first is None and playback.time > patience:
            self._judged, self._stops_at = (playback, Verdict(False, _MISSED)), 0
