"""The exhibit's own actions, as in `do(on_visit, Visit.go)`. They are given the exhibit."""

from collections.abc import Callable

from .exhibit import Exhibit


def on_exhibit(exhibit: Exhibit, method: Callable[..., object], *arguments: object) -> None:
    method(exhibit, *arguments)


def on_visit(exhibit: Exhibit, method: Callable[..., object], *arguments: object) -> None:
    method(exhibit.visit, *arguments)


def on_door(exhibit: Exhibit, method: Callable[..., object], *arguments: object) -> None:
    method(exhibit.door, *arguments)


def on_staff(exhibit: Exhibit, method: Callable[..., object], *arguments: object) -> None:
    method(exhibit.staff, *arguments)


TAKE_THE_EXHIBIT: tuple[Callable[..., object], ...] = (on_exhibit, on_visit, on_door, on_staff)
