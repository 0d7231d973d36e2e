"""Every piece of text that a scene draws, as it reaches the surface."""

from typing import NamedTuple
from unittest.mock import patch

import pygame

from collision_lab.game.ui.painter import Painter


class Lettering(NamedTuple):
    text: str
    ink: pygame.Rect  # without any part that is scrolled out of sight
    clip: pygame.Rect
    is_cut_short: bool
    color: tuple
    behind: tuple | None


def lettering_of(scene):
    """What a dialog dims or a card covers is left out."""
    scene.draw()
    layout, canvas, painter = scene.layout(), scene.canvas, Painter()
    pieces, drawing, draw_item = [], [], painter._draw

    def watched(canvas, item, area):
        drawing[:] = [item]
        if layout.first_reachable and item is layout.items[layout.first_reachable - 1]:
            pieces.clear()
        elif item.node.is_solid:
            cover = canvas.pixels(area)
            pieces[:] = [piece for piece in pieces if not cover.colliderect(piece.ink)]
        draw_item(canvas, item, area)

    def place_text(text, sprite, corner):
        (item,), clip = drawing, canvas.surface.get_clip()
        ink = sprite.get_bounding_rect(min_alpha=32).move(corner)
        if item.within.scrolls:
            window = canvas.pixels(item.within.clip)
            ink = ink.clip(ink.left, window.top, ink.width, window.height)
        if ink:
            seen = ink.clip(clip)
            spots = seen.topleft, seen.center, seen.midtop, seen.midleft, (seen.right - 1, seen.top)
            under = [tuple(canvas.surface.get_at(spot))[:3] for spot in spots if seen]
            color = tuple(sprite.get_at((0, sprite.height - 1)))[:3]
            whole = " ".join(map(str, vars(item.node).values())) if "…" in text else text
            behind = max(under, key=under.count, default=None)
            pieces.append(Lettering(text, ink, clip, text not in whole, color, behind))
        canvas.surface.blit(sprite, corner)

    with (
        patch.object(canvas, "place_text", place_text),
        patch.object(canvas, "backdrop", lambda box, look, paint: paint()),
        patch.object(painter, "_draw", watched),
    ):
        painter.draw(layout, scene.controls.states())
    return pieces
