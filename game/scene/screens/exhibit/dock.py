"""The controls at the table's edge: which ball, its sliders, and the tools."""

from ....session.actions import edits, lab
from ....session.kiosk import dials
from ....session.kiosk.actions import on_visit
from ....session.kiosk.dials import Dial
from ....session.kiosk.exhibit import Exhibit
from ....session.kiosk.sizes import TARGET
from ....session.kiosk.visit import Visit
from ....session.session import Session
from ....text.messages import capitalized
from ....ui import theme
from ....ui.boxes import row
from ....ui.buttons import Pressable
from ....ui.canvas import Canvas
from ....ui.frozen import frozen
from ....ui.geometry import Box
from ....ui.node import Layout, Node, Span, State, do
from ....ui.theme import Color
from ....ui.widget import Group, draw_focus
from ...arena import looks
from ...arena.tabletop.ball import paint_ball
from ...panels import pictograms
from ...panels.dials import HEIGHT, dial_card
from .parts import PictureButton, share


def picker(visit: Visit) -> Node | None:
    session = visit.session
    balls, picked = dials.balls_with_dials(session), dials.picked_ball(session)
    if len(balls) < 2 or visit.card.challenge:
        return None
    scenario, show = session.setup.scenario, session.notation.show
    tabs = (
        _BallTab(
            capitalized(show(dials.ball_name(session, ball))),
            do(edits.select, ball),
            lit=ball == picked,
            id=("picker", place),
            mass=scenario.balls[ball].mass,
            color=looks.color_of(scenario, ball),
            picture=scenario.balls[ball].picture,
        )
        for place, ball in enumerate(balls)
    )
    return Group(row(*tabs, gap=2, align="stretch"), name=session.notation.say("Balls"))


def sliders(visit: Visit) -> list[Node]:
    """Those of the picked ball. A challenge has only the few that it leaves free."""
    session, picked = visit.session, dials.picked_ball(visit.session)
    if visit.card.challenge:
        every = dials.dials_of(session, dials.balls_with_dials(session))
        return [_slider(session, dial, names_ball=True) for dial in every if dial.is_free]
    shown = dials.dials_of(session, [] if picked is None else [picked])
    return [_slider(session, dial, names_ball=False) for dial in shown]


def tools(exhibit: Exhibit) -> list[Node]:
    session = exhibit.visit.session
    say, language = session.notation.say, session.settings.language
    speak = PictureButton(
        language.name,
        do(on_visit, Visit.ask_language),
        icon=pictograms.globe,
        label=language.code.upper(),
    )
    return [
        *([speak] if len(exhibit.languages) > 1 else []),
        PictureButton(say("Numbers"), do(on_visit, Visit.switch_tables), icon=pictograms.numbers),
        PictureButton(say("Rewind"), do(lab.RESET.run), icon=pictograms.again),
    ]


def _slider(session: Session, dial: Dial, names_ball: bool) -> Node:
    assert dial.field
    notation, ball = session.notation, dial.field.ball
    label = notation.show(dial.name if names_ball else dial.short_name or dial.name)
    color = looks.line_color_of(session.scenario, ball) if dial.short_name else theme.GOOD
    why = dials.why_locked(session, dial)
    return share(dial_card(dial, capitalized(label), color, why, notation))


@frozen(kw_only=True)
class _BallTab(Pressable):
    """It shows its ball as the table does, larger when it is heavier."""

    mass: float
    color: Color
    picture: str

    def widths(self, layout: Layout) -> Span:
        return Span.of(TARGET + 4)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(HEIGHT)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        face = theme.CHOSEN if self.lit else self.colors(state, lit=False)[0]
        canvas.fill(box, face, theme.PANEL_CORNER)
        if self.lit:
            canvas.outline(box, theme.TEXT, theme.PANEL_CORNER, 2)
        radius = 19 if self.picture else round(min(max(13 * self.mass ** (1 / 10), 10), 20))
        paint_ball(canvas, box.center, radius, 1 if self.picture else self.mass, self.color)
        looks.paint_picture(canvas, self.picture, box.center, radius, (1, 0))
        draw_focus(canvas, box, state, theme.PANEL_CORNER)
