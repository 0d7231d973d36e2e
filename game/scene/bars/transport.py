"""Play, Back, Step, Reset and the speed; and the scrubber, the jumps and the time."""

from collections.abc import Sequence
from functools import partial

from collision_lab.engine.phrases import joined, phrase

from ...session.session import Session
from ...text.figures import exact, round_above, seconds, shortened
from ...text.language import Language
from ...ui import icons
from ...ui.button import Button
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.number_field import NumberField, Typing
from ...ui.scrubber import Scrubber, Scrubbing
from ...ui.switch import Switch
from ...ui.widget import Widget
from ..actions import lab_actions
from ..parts.panel import CLOCK_HOLD, Panel

_SPEEDS = (phrase("Normal"), phrase("Slow"))


def width_for(language: Language) -> float:
    """Longer labels take some of the scrubber's room."""
    labels = (lab_actions.BACK.label, lab_actions.STEP.label, lab_actions.RESET.label, *_SPEEDS)
    return min(246 + 6.5 * sum(len(language.say(label)) for label in labels), 456)


class PlayButton(Button):
    def __init__(self, lab: Session) -> None:
        play = lab_actions.PLAY
        super().__init__(
            lambda: phrase("Pause") if lab.playback.running else play.label,
            partial(play.run, lab),
            partial(play.enabled, lab),
        )
        self._lab = lab

    def draw(self, canvas: Canvas) -> None:
        running = self._lab.playback.running
        ink = self.draw_face(canvas, lit=True)
        icon, label = self.box.inset(7, 0).columns(20, None)
        (icons.pause if running else icons.play)(canvas, icon.center, ink)
        canvas.text(self.label, label, Style(color=ink, bold=True), "center")


class Transport(Panel):
    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self._widgets = (
            PlayButton(lab),
            lab_actions.BACK.button(lab),
            lab_actions.STEP.button(lab),
            lab_actions.RESET.button(lab),
            Switch(
                _SPEEDS,
                lambda: int(lab.player.is_slow),
                lambda _: lab_actions.SPEED.run(lab),
            ),
        )

    def widgets(self) -> Sequence[Widget]:
        return self._widgets

    def arrange(self, canvas: Canvas) -> None:
        play, rest = self.box.columns(86, None, gap=5)
        labels = [
            action.label for action in (lab_actions.BACK, lab_actions.STEP, lab_actions.RESET)
        ]
        boxes = [play, *canvas.fit_columns(rest, [*labels, joined("     ", _SPEEDS)], 14, gap=5)]
        for widget, box in zip(self._widgets, boxes, strict=True):
            widget.box = box


class TimeBar(Panel):
    """Apart from the buttons, since it changes all the time."""

    holds_for = CLOCK_HOLD

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        entry = lab.player.time_entry
        scrubbing = Scrubbing(
            time=lambda: lab.playback.time,
            furthest=lambda: lab.playback.recording.furthest,
            end=self._end,
            marks=lambda: lab.playback.recording.marks,
            go_to=lab.go_to,
        )
        self.scrubber = Scrubber(scrubbing, lambda: lab.can_play)
        self.scrubber.tip = phrase("Drag to any moment. A diamond marks a collision")
        typing = Typing(
            text=self._time_text,
            short_text=lambda digits: shortened(lab.playback.time, digits),
            is_refused=lambda: entry.refused_text is not None,
            commit=lab.type_time,
            revert=entry.discard,
            nudge=lambda _, steps: lab.type_time(self._nudged(steps)),
        )
        self.field = NumberField(
            typing, lambda: lab.can_play, lab.clock, lambda: lab.settings.language
        )
        self.field.tip = phrase("Type a time to go to")
        self.field.on_reach = lambda: lab.playback.pause()  # or it would change under the caret
        self._widgets = (
            lab_actions.JUMP_BACK.button(lab, icons.jump_back),
            self.scrubber,
            lab_actions.JUMP_AHEAD.button(lab, icons.jump_ahead),
            self.field,
        )

    def widgets(self) -> Sequence[Widget]:
        return self._widgets

    def arrange(self, canvas: Canvas) -> None:
        *boxes, _, field, self._unit = self.box.columns(30, None, 30, 0, 68, 8, gap=4)
        for widget, box in zip(self._widgets, (*boxes, field.with_height(28)), strict=True):
            widget.box = box

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.text("s", self._unit, LABEL, "right")

    def _end(self) -> float:
        playback = self.lab.playback
        return round_above(max(playback.span, playback.recording.furthest, playback.time))

    def _time_text(self) -> str:
        refused, digits = self.lab.player.time_entry.refused_text, min(self.lab.view.digits, 3)
        return seconds(self.lab.playback.time, digits) if refused is None else refused

    def _nudged(self, steps: int) -> str:
        return exact(max(round(self.lab.playback.time + steps / 10, 9), 0))
