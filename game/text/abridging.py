"""A name that a user chose may be of any length."""

_LONGEST = 80  # characters


def abridged(name: str) -> str:
    return name if len(name) <= _LONGEST else f"{name[: _LONGEST - 21]}…{name[-20:]}"
