"""Saving into a file that somebody wrote, so that only what was changed is written anew."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import tomlkit

from collision_lab.engine import Arena
from collision_lab.engine.balls import BallTable

from ..text.messages import InLanguages
from .document import Document, document_from_text
from .document_text import (
    Values,
    ball_values,
    document_text,
    document_values,
    numbers_of,
    setup_values,
)
from .reading import with_plain_line_ends
from .settings_file import View
from .toml_text import comments_in, respelled

_COMMENTED_HEADING = re.compile(r"((?:^[ \t]*#.*\n)+)(^[ \t]*\[\[[^\n\]]*\]\])", re.MULTILINE)
_MARKED_HEADING = re.compile("^(.*?) #\ue000([0-9]+)", re.MULTILINE)
_MARKED_VALUE = re.compile('"\ue000([0-9]+)"')
_LEFT_OUT: Values = {
    "arena": {**numbers_of(Arena(), "arena"), "restitution": None, "walls": True},
    "view": View()._asdict(),
    "gas_rule": False,
    "contact": "smooth",
    "restitution": 1.0,  # of the walls
}
_MOST_COMPARED = 100


def revised_text(old: Document, new: Document) -> str | None:
    """The text of `old`, changed to read as `new`, with its comments, gases and spellings.

    None if that cannot be done, as when one ball of a gas has been moved.
    """
    if new == old:
        return old.text
    text = with_plain_line_ends(old.text).removesuffix("\n") + "\n"
    if text == document_text(old):  # the lab wrote it
        return document_text(new)
    with suppress(Exception):  # tomlkit fails in many ways on tables that are split or dotted
        revised = _edited(text, lambda table: _revise_document(table, old, new))
        lost = Counter(comments_in(text)) - Counter(comments_in(revised))
        if not lost and document_from_text(revised) == new:
            return revised.replace("\n", "\r\n") if "\r\n" in old.text else revised
    return None


def _edited(text: str, edit: Callable[[Any], None]) -> str:
    """Marks stand in for what tomlkit would refuse, and tie a comment to the table below it."""
    pieces: list[str] = []

    def mark(piece: str) -> str:
        pieces.append(piece)
        return f"\ue000{len(pieces) - 1}"

    text = respelled(text, lambda value: f'"{mark(value)}"')
    table = tomlkit.parse(_COMMENTED_HEADING.sub(lambda at: f"{at[2]} #{mark(at[1])}", text))
    edit(table)
    text = _MARKED_HEADING.sub(lambda at: pieces[int(at[2])] + at[1], tomlkit.dumps(table))
    return _MARKED_VALUE.sub(lambda at: pieces[int(at[1])], text)


def _revise_document(table: Any, old: Document, new: Document) -> None:
    before, after = document_values(old), document_values(new)
    if not {_key(table, "ball"), _key(table, "gas")} & {*table}:  # it opens with a step's set-up
        after |= setup_values(old.scenario)
    _revise(table, before, after)


def _revise(table: Any, old: Values, new: Values, mode: str = "") -> None:
    """`mode` is that of the set-up that the table is part of."""
    if old.get("gas") and not new["gas"] and len(new["ball"]) > len(old["ball"]):
        raise ValueError("The author's gases have become listed balls.")
    is_switched, mode = old.get("mode") != new.get("mode"), new.get("mode", mode)
    for name, value in new.items():
        key, before = _key(table, name), old[name]
        if value == before and not (is_switched and name == "ball"):
            continue
        if name == "ball":
            before, value = map(_as_rows, (before, value))
        if value is None and key in table and name in _LEFT_OUT:
            value = _LEFT_OUT[name]
        if isinstance(value, list) and isinstance(before, list):
            _revise_rows(table, key, before, value, mode, is_switched)
        elif isinstance(value, dict) and isinstance(table.get(key), dict):
            _revise(table[key], before or _LEFT_OUT[name], value, mode)
        elif value is None:
            table.pop(key, None)
        elif name in ("position", "velocity"):
            _revise_vector(table, key, before, value, mode)
        else:
            table[key] = _written(value, name, mode)


def _as_rows(balls: BallTable | list[Values]) -> list[Values]:
    return [*map(ball_values, balls)] if isinstance(balls, BallTable) else balls


def _revise_rows(
    table: Any, key: str, old: list[Values], new: list[Values], mode: str, is_switched: bool
) -> None:
    if key not in table:
        if new:
            table[key] = _written(new, key, mode)
        return
    rows, sources = table[key], _sources(old, new)
    wanted = [rows[source] if source is not None else None for source in sources]
    for row, source, values in zip(wanted, sources, new, strict=True):
        if row is None or source is None:
            continue
        _revise(row, old[source], values, mode)
        for name in ("position", "velocity") if is_switched else ():
            if name in values and _key(row, name) in row:
                _revise_vector(row, _key(row, name), values[name], values[name], mode)
    kept = sorted(source for source in sources if source is not None)
    for place in sorted({*range(len(old))} - {*kept}, reverse=True):
        del rows[place]
    in_place = next((n for n, source in enumerate(kept) if sources[n] != source), len(kept))
    del rows[in_place:]
    for row, values in zip(wanted[in_place:], new[in_place:], strict=True):
        rows.append(_written(values, key, mode) if row is None else row)


def _sources(old: list[Values], new: list[Values]) -> list[int | None]:
    """For each new row, the old one that it most likely was, so that its comments follow it."""
    sources: dict[int, int] = {}
    if max(len(old), len(new)) > _MOST_COMPARED:
        skipped = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), None)
        shift = len(old) - len(new) if skipped is not None and len(old) > len(new) else 0
        rows = range(min(len(old), len(new)))
        sources = {n: n + shift if n >= (skipped or 0) else n for n in rows}
    else:
        pairs = [(n, o) for n in range(len(new)) for o in range(len(old))]
        pairs.sort(key=lambda p: (_differences(new[p[0]], old[p[1]]), abs(p[0] - p[1])))
        for row, source in pairs:
            if row not in sources and source not in sources.values():
                sources[row] = source
    return [*map(sources.get, range(len(new)))]


def _differences(first: Values, second: Values) -> int:
    return sum(first[name] != second[name] for name in first)


def _revise_vector(table: Any, key: str, old: Any, new: Any, mode: str) -> None:
    written, parts = _written(new, "position", mode), table.get(key)
    if isinstance(parts, list) and len(parts) == 2:
        for axis, part in enumerate(written if isinstance(written, list) else (written, 0)):
            if old[axis] != new[axis] or (axis and mode == "1d" and isinstance(part, float)):
                parts[axis] = part
    elif old != new or mode == "2d":
        table[key] = written


def _written(value: Any, name: str, mode: str) -> Any:
    """As a person would write it."""
    if isinstance(value, InLanguages):
        (texts := tomlkit.inline_table()).update(value.texts)
        return texts
    if isinstance(value, dict):
        table = tomlkit.inline_table() if name in ("arena", "view", "question", "region") else {}
        for key, inner in value.items():
            if inner not in (None, []):
                table[key] = _written(inner, key, value.get("mode", mode))
        return table
    if name in ("position", "velocity") and mode == "1d":
        x, y = value
        # A whole y keeps its point, since [1, 5] on the track is taken for a mistyped 1.5.
        return [_written(x, "", mode), y] if y else _written(x, "", mode)
    if isinstance(value, list | tuple):
        return [_written(inner, "", mode) for inner in value]
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
    return int(value) if is_whole else value


def _key(table: Any, name: str) -> str:
    """As the file spells it."""
    return next((key for key in table if key.strip().lower() == name), name)
