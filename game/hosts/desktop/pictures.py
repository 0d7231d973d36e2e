"""Pictures as sprites. Their colors are multiplied by their alpha, so edges get no fringe."""

from functools import lru_cache
from io import BytesIO

import pygame

_LARGEST_KEPT = 1024  # pixels a side


def fitted(file: bytes, room: tuple[int, int], mirrored: bool) -> pygame.Surface:
    return pygame.transform.flip(_within(_decoded(file), room), mirrored, False)


def turned(sprite: pygame.Surface, degrees: int) -> pygame.Surface:
    return pygame.transform.rotozoom(sprite, degrees, 1)


@lru_cache(maxsize=32)
def _decoded(file: bytes) -> pygame.Surface:
    try:
        loaded = pygame.image.load(BytesIO(file))
    except pygame.error:  # Its outline was checked when it was read, but not each pixel.
        loaded = pygame.Surface((1, 1), pygame.SRCALPHA)
    whole = pygame.Surface(loaded.size, pygame.SRCALPHA)
    whole.blit(loaded)
    room = min(max(whole.size), _LARGEST_KEPT)
    return _within(whole.premul_alpha(), (room, room))


def _within(picture: pygame.Surface, room: tuple[int, int]) -> pygame.Surface:
    scale = min(room[0] / picture.width, room[1] / picture.height)
    size = [max(round(side * scale), 1) for side in picture.size]
    return pygame.transform.smoothscale(picture, size)
