"""What the lab and the exhibit share: input goes to the widgets, and a new view is drawn."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ..session.host import Host
from ..session.session import Session
from ..text.messages import message
from ..ui.canvas import Canvas
from ..ui.controls import Controls
from ..ui.events import Event, Key
from ..ui.geometry import Box, Point
from ..ui.node import Do, Layout, Node
from ..ui.painter import Painter
from ..ui.widget import Cursor

NAME = "Collision Lab"


class Wishes(NamedTuple):
    """What a scene asks of its window."""

    title: str = NAME
    cursor: Cursor | None = "arrow"  # None hides it
    full_screen: bool = False
    display: int = 0  # for the full screen, from 1; 0 is where the window is
    field: Hashable = None  # the one that is being typed in
    field_box: Box | None = None  # in pixels, for an input method's list of candidates


class Scene:
    uses_fingers = False
    top_rate = 144  # frames a second

    def __init__(self, host: Host, canvas: Canvas) -> None:
        self.controls = Controls(self.layout, self.run, host, host.clock)
        self.clock = host.clock
        self._painter = Painter()
        self._scrolls: dict[Hashable, float] = {}
        self._parts_now: dict[Hashable, Node] = {}  # that have replaced some of the view's
        self._followed: Layout | None = None
        self.use(canvas)

    @property
    def session(self) -> Session:
        raise NotImplementedError

    @property
    def narrated(self) -> Session | None:
        """The session whose collisions a screen reader tells of."""
        return self.session

    @property
    def has_ended(self) -> bool:
        raise NotImplementedError

    @property
    def is_still(self) -> bool:
        """Whether only input can change the picture."""
        return False

    def look(self) -> tuple[float, str]:
        """The pixels in a layout unit, and the theme's name."""
        raise NotImplementedError

    def view(self, window: Box) -> Node:
        raise NotImplementedError

    def tick(self) -> None:
        """Let the time since the last frame pass."""
        raise NotImplementedError

    def handle(self, event: Event) -> None:
        raise NotImplementedError

    def press_key(self, key: Key) -> bool:
        """Returns whether it meant anything here."""
        raise NotImplementedError

    def wishes(self) -> Wishes:
        raise NotImplementedError

    def pose(self, part: str) -> Box:
        """Draw the window for a picture, and return where a part of it is."""
        raise NotImplementedError

    def tell_of_full_screen(self, cause: str) -> None:
        text = message("Full screen could not be switched: {cause}", cause=cause)
        self.session.setup.notice = text
        self.renew()

    def use(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self._last: Layout | None = None
        self._painter.forget()
        self.renew()

    def renew(self) -> None:
        """The view is out of date, and is made again when it is next needed."""
        self._layout: Layout | None = None

    def run(self, action: Do | None, *values: object) -> None:
        if action:
            action.function(self.session, *action.arguments, *values)
            self.session.settle()
            self.renew()

    def layout(self) -> Layout:
        canvas, scrolls = self.canvas, self.controls.scrolls
        if self._layout is None:
            if (look := self.look()) != (canvas.scale, canvas.theme_name):
                canvas.use(*look)
                self._last = None
                self._painter.forget()
            window = Box(0, 0, *(pixels / canvas.scale for pixels in canvas.size))
            self._layout, self._parts_now = (
                Layout(self.view(window), canvas, scrolls, self._last),
                {},
            )
        elif scrolls != self._scrolls:
            self._layout = Layout(self._layout.view, canvas, scrolls, self._layout)
            for part in self._parts_now.values():
                self._layout.replace(part)
            self._painter.forget()  # since finding what has moved would take longer
        else:
            return self._layout
        self._last, self._scrolls = self._layout, {**scrolls}
        return self._layout

    def replace(self, parts: Sequence[Node]) -> None:
        """Renew only some nodes, by their ids. That is all that most frames of a run need."""
        layout = self._layout
        self._parts_now |= {part.id: part for part in parts}
        if layout and not all([layout.replace(part) for part in parts]):  # noqa: C419
            self.renew()

    def settle(self) -> None:
        """Let the focus and the scrolling follow a new view."""
        if self.layout() is not self._followed:
            self.controls.follow()
            self._followed = self.layout()

    def draw(self) -> bool:
        """Bring the canvas up to date. Returns whether that changed it."""
        self.settle()
        return self._painter.draw(self.layout(), self.controls.states())

    def point_at(self, pixel: Point) -> Point:
        scale = self.layout().canvas.scale
        return pixel[0] / scale, pixel[1] / scale
