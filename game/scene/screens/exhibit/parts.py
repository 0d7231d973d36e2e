"""What the exhibit's screens share: the table, and buttons that are large enough for fingers."""

from dataclasses import replace

from ....session.kiosk import dials
from ....session.kiosk.actions import on_visit
from ....session.kiosk.exhibit import Exhibit
from ....session.kiosk.sizes import TARGET
from ....session.kiosk.visit import Visit
from ....ui import theme
from ....ui.boxes import Sized
from ....ui.buttons import Icon, Pressable
from ....ui.canvas import Canvas, Style
from ....ui.frozen import frozen
from ....ui.geometry import Box
from ....ui.node import Layout, Node, Span, State, do
from ....ui.theme import Color
from ....ui.widget import draw_focus
from ...arena.tabletop.colors import SCENES
from ...arena.tabletop.picture import Tabletop
from ...arena.tabletop.touches import Touch
from ...challenges.overlay import overlay_of
from ...challenges.pointer import pointer_of
from ...panels import pictograms
from ..arena import moment_of

GAP, MARGIN = 6, 6

_CORNER = 14


def arena(exhibit: Exhibit) -> Tabletop:
    visit, kiosk, session = exhibit.visit, exhibit.kiosk, exhibit.visit.session
    is_playing = not (exhibit.is_attracting or visit.shows_tables)
    table = Tabletop(
        moment_of(session),
        id="arena",
        has_grips=is_playing and not session.playback.started,
        may_turn=not (kiosk.lesson or kiosk.low_controls or visit.shows_tables),
        is_for_a_lesson=visit.card.step is not None or visit.shows_tables,
        picked=dials.picked_ball(session) if is_playing and not visit.card.challenge else None,
        overlay=overlay_of(visit),
        flashes=tuple(visit.effects.flashes),
        bursts=tuple(visit.effects.bursts),
        now=exhibit.host.clock(),
        is_calm=exhibit.host.reduces_motion,
    )
    if exhibit.is_attracting:
        (felt, rim), shown = colors_of(exhibit), exhibit.demonstration
        return replace(table, felt=felt, rim=rim, surround=felt, hand=(shown.place, shown.is_down))
    fingers = visit.hands.fingers.values()
    touches = tuple(Touch(each.place, each.reach, each.is_resting) for each in fingers)
    return replace(table, touches=touches, marks=tuple(visit.hands.marks))


def colors_of(exhibit: Exhibit) -> tuple[Color, Color]:
    """Of the felt and the rim, while it attracts."""
    felt, rim = SCENES[exhibit.scenes_shown % len(SCENES)]
    return felt, theme.ACCENT_FACE if exhibit.kiosk.accent else rim


def is_moving(exhibit: Exhibit) -> bool:
    visit = exhibit.visit
    is_shown = exhibit.is_attracting and not (exhibit.host.reduces_motion or exhibit.is_closed)
    is_touched = visit.hands.fingers or visit.hands.marks or visit.effects.are_showing
    return bool(is_shown or is_touched or visit.tries or visit.session.playback.running)


def moving_parts(exhibit: Exhibit) -> list[Node]:
    """All that a frame must draw again."""
    return [arena(exhibit), *filter(None, [pointer_of(exhibit.visit)])]


def stage(exhibit: Exhibit) -> Node:
    """The table takes the room that all else leaves."""
    return Sized(arena(exhibit), grow=1)


def share(node: Node, part: float = 1) -> Sized:
    """In a row, it gets that part of the width whatever it holds, so it keeps still."""
    return Sized(node, width=Span(0, 0), grow=part)


def go_button(visit: Visit) -> "PictureButton":
    session, say = visit.session, visit.session.notation.say
    go, pause, guess, following = names = say("Go"), say("Pause"), say("Guess"), say("Next")
    if session.lessons.hides_result:
        name, icon = guess, pictograms.go
    elif visit.next_challenge:
        name, icon = following, pictograms.onward
    elif visit.can_pause:
        name, icon = pause, pictograms.pause
    else:
        name, icon = go, pictograms.go
    action = do(on_visit, Visit.go)
    return PictureButton(
        name, action, id="go", icon=icon, label=name, labels=names, is_main=True, margin=22
    )


@frozen(kw_only=True)
class PictureButton(Pressable):
    """Its label, if it has one, is under its picture; or beside it, where that leaves no room."""

    icon: Icon
    label: str = ""
    labels: tuple[str, ...] = ()  # all that it can have, so that what is beside it keeps still
    is_main: bool = False
    margin: float = 4  # beside its label

    def widths(self, layout: Layout) -> Span:
        needed = (
            layout.canvas.text_width(each, self._style) for each in (self.label, *self.labels)
        )
        text = max(needed)
        return Span.of(max(text + 2 * self.margin, TARGET))

    def heights(self, layout: Layout, width: float) -> Span:
        return Span(TARGET, 54)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        face, ink = self.colors(state, self.is_main or self.lit)
        canvas.fill(box, face, _CORNER)
        draw_focus(canvas, box, state, _CORNER)
        style, picture, words = self._style._replace(color=ink), box, box
        if self.label and self.is_main and box.height < 56:
            width = canvas.text_width(self.label, style)
            _, picture, words, _ = box.columns(None, 34, width + 2, None)
        elif self.label:
            _, picture, words, _ = box.rows(None, min(32, box.height - 16), style.line_height, None)
        self.icon(canvas, picture.center, ink)
        canvas.text(self.label, words, style, "center")

    @property
    def _style(self) -> Style:
        return Style(17 if self.is_main else theme.SMALL, bold=True)
