"""Which files `-o` may replace."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from collision_lab.engine import InputError

from ..files.reading import STANDARD_INPUT


def check_output(
    output: Path, source: str | None, kind: str, is_of_kind: Callable[[bytes], bool], force: bool
) -> None:
    """Never the input, and without `force` only an earlier file of its `kind`.

    `is_of_kind` is given the file's first line.
    """
    if not os.path.isfile(output):  # noqa: PTH113 - never raises
        return
    if source is not None and _is_same(source, output):
        raise InputError(f"{output}: The {kind} would replace its own input. Choose another name.")
    with suppress(OSError), output.open("rb") as file:
        start = file.readline(1000)
        if not start or is_of_kind(start):
            return
    if not force:
        raise InputError(
            f"{output}: This file is already there, and it is no earlier {kind}. "
            "Choose another name, or add --force to replace it."
        )


def _is_same(source: str, output: Path) -> bool:
    try:
        given = sys.stdin.fileno() if source == STANDARD_INPUT and sys.stdin else source
        return os.path.samestat(os.stat(given), output.stat())  # noqa: PTH116
    except (OSError, ValueError):
        return False
