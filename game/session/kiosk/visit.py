"""One visitor's time at the exhibit. The next one gets a new visit, so nothing is left over."""

import math
from typing import Literal

import numpy as np

from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import in_mode

from ...files.challenge_file import Challenge
from ...files.kiosk_file import Kiosk
from ...files.settings_file import Preferences, View
from ...readings import questions
from ...readings.frames import Notation
from ...text.messages import Words, joined, message
from ..actions import lab
from ..host import Host
from ..session import Session
from .cards import Card, cards_of, challenge_card
from .challenges import Tries, Verdict
from .dials import Dial, Entry, first_free_ball, mass_dial, top_speed, turn
from .effects import Effects
from .hands import Hands

Dialog = Literal["keypad", "choices", "languages"]

_STILL = 1e-9  # m/s
_THROW_SHARE = 0.3  # of the finger's speed, which is too fast to follow
_LEAST_IN_A_CHALLENGE = 2  # m/s, so that the answer to a gentle throw comes soon
_DOUBLE_TAP = 0.6  # s
_SEES_A_WIN_FOR = 1  # s, before Go leads on to the next challenge
_REFUSAL_STAYS = 4  # s


class Visit:
    def __init__(self, kiosk: Kiosk, language: str, host: Host, first_card: int = 0) -> None:
        self.shelves = [cards_of(kiosk)]
        if kiosk.challenges:
            self.shelves.append([*map(challenge_card, kiosk.challenges)])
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
        self.hands, self.effects = Hands(self.session, self.throw), Effects()
        self.tries: Tries | None = None
        self.refusal: Words = ""  # why a control that was touched is locked
        self._refused_at = self._went_at = -math.inf
        self.open(self.card)

    @property
    def verdict(self) -> Verdict | None:
        """How the run on the screen turned out, for a challenge or a lesson's prediction."""
        if self.tries:
            return self.tries.verdict
        answering, scenario = self.session.lessons.answering, self.session.scenario
        if not (answering and answering.shows_verdicts):
            return None
        given = [each for each in map(answering.given, answering.rows) if each]
        wrong = next((each for each in given if each.is_wrong), None)
        answers = [
            questions.answer_words(each.question, each.outcome.answer, scenario)
            for each in ([wrong] if wrong else given)
            if each.outcome
        ]
        if not answers:
            return None
        answer = joined(*answers, by="; ")
        if not wrong:
            text = message("You were right: {answer}.", answer=answer)
        elif len(given) == 1:
            text = message("Not quite. The answer: {answer}.", answer=answer)
        else:
            asked = answering.wording(wrong.question)
            text = message(
                "Not quite. {question} The answer: {answer}.", question=asked, answer=answer
            )
        why = questions.with_values(answering.step.explanation, scenario)
        return Verdict(not wrong, joined(text, why, by=" "))

    @property
    def question(self) -> Words:
        answering = self.session.lessons.answering
        return answering.wording(answering.question) if answering and answering.question else ""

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
        """After a win, the first one from here on that has yet to be won."""
        if not (self.tries and self.tries.is_won):
            return None
        shelf = self.shelves[self.shelf]
        here = shelf.index(self.card)
        return next((c for c in (*shelf[here:], *shelf[:here]) if not self.has_solved(c)), None)

    @property
    def has_won_all(self) -> bool:
        return len(self.solved) > 1 and all(map(self.has_solved, self.shelves[-1]))

    @property
    def can_pause(self) -> bool:
        """A challenge is never paused, or a miss could look like a ball that has stopped dead."""
        return self.session.playback.running and not self.tries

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
        session, self.card, self.refusal = self.session, card, ""
        self.dialog = None  # It may be asking about the last card.
        self.pages_turned = 0  # on from the page that has this card
        if self.tries:
            session.setup.leave_steps()
        if card.step is None:
            session.documents.load(card.scenario)
            session.player.choose_frame(None)
        else:
            session.lessons.take_up(self._lesson, card.step)
            session.ui.selected = first_free_ball(session)
        self.tries = Tries(card.challenge, session) if card.challenge else None
        self.hands.begin(is_challenge=card.challenge is not None)
        # A slow reader is still on two balls' first hit when the walls bring a second.
        session.ui.holds_collision = len(session.scenario.balls) == 2
        session.settle()

    def choose_card(self, index: int) -> None:
        """A gas starts at once, since still dots do not look like a gas."""
        session = self.session
        self.open(self.shelves[self.shelf][index])
        is_gas = session.player.mass_groups and self.card.step is None
        if is_gas and not session.host.reduces_motion:
            self._start()

    def turn_page(self) -> None:
        self.page += 1
        self.pages_turned += 1

    def turn_to(self, shelf: int) -> None:
        self.shelf, self.page = shelf, 0
        self.open(
            next((c for c in self.shelves[shelf] if not self.has_solved(c)), self.shelves[shelf][0])
        )

    def go(self) -> None:
        """Play or pause, or lead on from a win. A question is asked first."""
        session, self.refusal = self.session, ""
        if session.lessons.hides_result and (question := session.lessons.question):
            if question.choice_keys:
                self.dialog = "choices"
            else:
                self.begin_typing(Dial(self.question, questions.unit_of(question)))
            return
        if (session.playback.running or self.tries) and self._is_within(_DOUBLE_TAP, self._went_at):
            return
        if following := self.next_challenge:
            if self.tries and not self._is_within(_SEES_A_WIN_FOR, self.tries.judged_at):
                self.open(following)
                self._went_at = session.host.clock()
        elif self.can_pause:
            session.playback.pause()
        elif not (self.tries and self.tries.is_undecided and session.playback.running):
            self._start()

    def throw(self, ball: int, flick: Vector) -> None:
        """`flick` is the finger's velocity. A ball whose own is locked sets off with that."""
        session = self.session
        x, y = in_mode(session.scenario, flick)
        if not (size := math.hypot(x, y)):
            return
        if session.setup.allows("velocity", ball):
            least = _LEAST_IN_A_CHALLENGE if self.tries else 1
            speed = min(max(round(_THROW_SHARE * size), least), top_speed(session, ball))
            session.setup.aim_ball(ball, (round(speed * x / size, 2), round(speed * y / size, 2)))
            session.setup.finish_gesture()
        if session.lessons.hides_result:
            self.go()
        else:
            self._start()

    def refuse(self, why: Words) -> None:
        self.refusal, self._refused_at = why, self.session.host.clock()

    def predict(self, guess: str) -> None:
        """A choice's key, or a number as it was typed. A step's questions are asked in turn."""
        self.dialog = None
        self.session.lessons.predict(guess)
        if self.session.lessons.hides_result:
            self.go()
        else:
            self._start()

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
            self.predict("-" * entry.is_negative + entry.digits.removesuffix("."))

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
        self.hands.tick()
        self._follow_tries()
        self.session.tick()
        self.effects.follow(self.session, self.hands.marks)
        self._follow_tries()
        if not self._is_within(_REFUSAL_STAYS, self._refused_at):
            self.refusal = ""
        playback = self.session.playback
        if self.can_pause and playback.time and self.is_at_rest and not self.hands.is_holding:
            playback.pause()

    def _start(self) -> None:
        session = self.session
        if self.is_at_rest or self.tries:
            lab.RESET.run(session)
        session.playback.play()
        self._went_at = session.host.clock()
        self._follow_tries()

    def _follow_tries(self) -> None:
        if self.tries:
            self.tries.follow(may_rewind=not self.shows_tables)  # whose numbers are being read
            if self.tries.is_won:
                self.solved.add(self.tries.challenge)

    def _is_within(self, seconds: float, since: float) -> bool:
        return 0 <= self.session.host.clock() - since < seconds
