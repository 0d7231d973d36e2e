"""What a frame of the lab and a frame of the exhibit have in common."""

import gc
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import Any, Generic, TypeVar

import pygame

from ...scene.parts.screen import Screen
from ...session.session import Session
from .speaker import Speaker

Shown = TypeVar("Shown", bound=Screen[Any])


class Loop(Generic[Shown]):
    def __init__(self, window: pygame.Window, scene: Shown) -> None:
        self.window = window
        self.scene = scene
        self.speaker = Speaker()
        self.cursor: int | None = pygame.SYSTEM_CURSOR_ARROW  # None is a transparent one
        self._sizes: object = None

    def follow_size(self, kinds: set[int]) -> bool:
        """Whether it has changed. A size that changed back has still replaced the pixels."""
        surface = self.window.get_surface()
        sizes = surface.size, self.window.size
        if sizes == self._sizes and pygame.WINDOWSIZECHANGED not in kinds:
            return False
        self._sizes = sizes
        self.scene.resize(surface, pixels_per_point=surface.width / self.window.size[0])
        return True

    def handle(self, events: list[pygame.Event]) -> None:
        for event in _without_outdated_moves(events):
            self.scene.handle(event)

    def show(self, lab: Session, kinds: set[int]) -> None:
        if self.scene.draw() or pygame.WINDOWEXPOSED in kinds:
            self.window.flip()
        if lab.player.kinds:
            # A crowd frees as much as it makes, so Python would put this off until it took 0.1 s.
            gc.collect(0)

    def follow_cursor(self, cursor: int | None) -> None:
        if cursor != self.cursor:
            self.cursor = cursor
            with suppress(pygame.error):  # not every video driver has cursors
                if cursor is None:
                    pygame.mouse.set_cursor((8, 8), (0, 0), (0,) * 8, (0,) * 8)
                else:
                    pygame.mouse.set_cursor(cursor)


def next_events() -> list[pygame.Event]:
    """pygame fails on a dropped name that is not UTF-8, and loses the events fetched with it."""
    dropped = []
    for kind in (pygame.DROPFILE, pygame.DROPTEXT):
        try:
            dropped += pygame.event.get(kind, pump=kind == pygame.DROPFILE)
        except (SystemError, UnicodeDecodeError) as error:
            cause = error.__cause__ or error
            if not isinstance(cause, UnicodeDecodeError):
                raise
            dropped.append(pygame.Event(kind, file=os.fsdecode(cause.object)))
    return [*pygame.event.get(pump=False), *dropped]


def _without_outdated_moves(events: list[pygame.Event]) -> Iterator[pygame.Event]:
    """Dragging a ball in a crowd takes a while, so only the last of a run of moves counts."""

    def mover(event: pygame.Event | None) -> object:
        is_move = event and event.type in (pygame.MOUSEMOTION, pygame.FINGERMOTION)
        return event and is_move and (event.type, getattr(event, "finger_id", None))

    for event, following in zip_longest(events, events[1:]):
        if not (mover(event) and mover(event) == mover(following)):
            yield event
