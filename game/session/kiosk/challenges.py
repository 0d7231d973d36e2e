"""A visitor's tries at one challenge.

A try is never frozen, since a frozen ball seems to have stopped dead. It rolls on for a moment
after its verdict, and then the balls go back to their start.
"""

from typing import NamedTuple

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.events import Event

from ...files.challenge_file import Challenge, Control, Hint
from ...files.lesson import BALL_LOCKS, LOCKS
from ...readings.challenge_tries import Try, first_hit, hint_for
from ...readings.clicks import WIN, Click
from ...text.messages import Words, from_scenario, joined, message
from ..session import Session

MISSES_BEFORE_A_HINT = 3
MISS_SHOWS_FOR, WIN_SHOWS_FOR = 1.6, 3.5  # s

_CRACK = Click(0.8, e=0.9, is_wall=False, heft=1)
_MISSES = {
    "star": message("A star is still missing."),
    "stop": message("A ball kept moving."),
    "stick": message("They bounced apart."),
    "spin": message("Not enough spin."),
    "egg": message("The egg broke."),
}


class Verdict(NamedTuple):
    is_good: bool
    text: Words


class Tries:
    def __init__(self, challenge: Challenge, session: Session) -> None:
        self.challenge, self._session = challenge, session
        self.current: Try | None = None  # the one that is running
        self.last: Try | None = None  # the latest that has had its verdict
        self.ghost: Try | None = None  # the latest that is over
        self.verdict: Verdict | None = None  # until the next try, or a change
        self.hint: Hint | None = None
        self.misses = 0
        self.judged_at = self.rewound_at = session.host.clock()
        self._foreseen: tuple[Scenario, tuple[Event | None, ...]] | None = None
        session.setup.enter_step(challenge.start, _locks(challenge))
        self._playback = session.playback

    @property
    def is_undecided(self) -> bool:
        return self.current is not None and self.current is not self.last

    @property
    def is_won(self) -> bool:
        return bool(self.verdict and self.verdict.is_good)

    @property
    def is_as_last_tried(self) -> bool:
        return self.last is not None and self.last.scenario == self._session.scenario

    @property
    def hint_to_show(self) -> Hint | None:
        """It is pointed at between tries, until its value has been changed."""
        if self.current or not (self.hint and self.last):
            return None
        value_in = self.hint.control.value_in
        is_same = value_in(self.last.scenario) == value_in(self._session.scenario)
        return self.hint if is_same else None

    @property
    def first_throw(self) -> Control | None:
        """A velocity that visitors may set, for as long as they have tried nothing."""
        throws = (each for each in self.challenge.controls if each.name == "velocity")
        return None if self.last else next(throws, None)

    @property
    def hits(self) -> tuple[Event | None, ...]:
        """The one that each goal will be judged by, as things are set now."""
        scenario = self._session.scenario
        if not (self._foreseen and self._foreseen[0] is scenario):
            hits = (first_hit(Simulation(scenario), goal) for goal in self.challenge.goals)
            self._foreseen = scenario, tuple(hits)
        return self._foreseen[1]

    def follow(self, may_rewind: bool) -> None:
        """Catch up with the run, after time has passed or a visitor has acted."""
        session, now = self._session, self._session.host.clock()
        if may_rewind and self.current and not self.is_undecided:
            shows_for = WIN_SHOWS_FOR if self.current.is_won else MISS_SHOWS_FOR
            if not 0 <= now - self.judged_at < shows_for:
                session.reset()
        if session.playback is not self._playback:
            self._playback, self.rewound_at = session.playback, now
            self.current, self.ghost = None, self.last
            self.verdict = self.verdict if self.is_as_last_tried else None
        if self._playback.running and not self.current:
            self.current, self.verdict = Try(self.challenge, session.scenario), None
        if self.current and self.is_undecided and self._playback.time >= self.current.decided_at:
            self.last, self.judged_at = self.current, now
            self.verdict = self._win() if self.current.is_won else self._miss(self.current)

    def _win(self) -> Verdict:
        self.misses, self.hint = 0, None
        self._sound(WIN)
        return Verdict(True, from_scenario(self.challenge.why))

    def _miss(self, tried: Try) -> Verdict:
        self.misses += 1
        if self.misses >= MISSES_BEFORE_A_HINT:
            self.hint = hint_for(self.challenge, tried.scenario)
        judged = zip(self.challenge.goals, tried.results, strict=True)
        goal, result = min((pair for pair in judged if not pair[1].is_met), key=lambda p: p[1].t)
        if result.hit and goal.kind == "egg":
            self._sound(_CRACK)
        advice = from_scenario(self.hint.text) if self.hint else ""
        return Verdict(
            False,
            joined(
                _MISSES[goal.kind] if result.hit else message("Nothing was hit."),
                advice or message("Change something, and try again."),
                by=" ",
            ),
        )

    def _sound(self, click: Click) -> None:
        if self._session.settings.preferences.sound:
            self._session.host.sound(click)


def _locks(challenge: Challenge) -> list[str]:
    """All but what it lets visitors change."""
    start = challenge.start
    free = {
        "arena"
        if each.is_of_the_walls(start)
        else f"{each.name} {each.ball + 1}".removesuffix(" 0")
        for each in challenge.controls
    }
    of_balls = (f"{lock} {ball + 1}" for lock in BALL_LOCKS for ball in range(len(start.balls)))
    of_all = (lock for lock in LOCKS if lock not in BALL_LOCKS)
    return [lock for lock in (*of_balls, *of_all) if lock not in free]
