"""Which of its screens the exhibit shows, and the keys that work there."""

from ....session.actions import lab
from ....session.kiosk.actions import on_visit
from ....session.kiosk.exhibit import Exhibit
from ....session.kiosk.visit import Visit
from ....ui.boxes import Layers, Padded
from ....ui.geometry import Box
from ....ui.node import Do, Node, do
from ....ui.touch_scroll import WithoutScrollbars
from ....ui.widget import Shortcuts
from .attracting import attracting_screen
from .closed import Dark
from .dialogs import dialog_of
from .numbers import numbers_screen
from .parts import MARGIN
from .playing import playing_screen


def exhibit_screen(exhibit: Exhibit, window: Box) -> Node:
    if exhibit.is_closed:
        return Layers((Dark(), dialog(exhibit))) if (dialog := dialog_of(exhibit)) else Dark()
    if exhibit.is_attracting:
        make = attracting_screen
    else:
        make = numbers_screen if exhibit.visit.shows_tables else playing_screen
    body = Padded(make(exhibit, window.inset(MARGIN, MARGIN)), (MARGIN, MARGIN))
    screen, dialog = Shortcuts(body, keys=_keys(exhibit)), dialog_of(exhibit)
    return WithoutScrollbars(Layers((screen, dialog(exhibit))) if dialog else screen)


def _keys(exhibit: Exhibit) -> tuple[tuple[str, Do], ...]:
    visit = exhibit.visit
    keys = [(lab.PLAY.keys[0], do(on_visit, Visit.go)), (lab.RESET.keys[0], do(lab.RESET.run))]
    if exhibit.kiosk.sound:
        keys.append((lab.MUTE.keys[0], do(lab.MUTE.run)))
    for index in range(len(visit.shelves[visit.shelf][:9])):
        keys.append((str(index + 1), do(on_visit, Visit.choose_card, index)))
    return tuple(keys)
