"""`collision-lab worksheet`: a lesson's variants and their key, as two files to print."""

import os
from argparse import Namespace
from pathlib import Path

from collision_lab.engine import InputError

from ..files.document import is_built_in
from ..files.link import open_source
from ..files.writing import write_file
from ..readings.lessons.variants import variant_of, varies
from ..readings.worksheets import key, sheets
from ..readings.worksheets.paper import variant_numbers
from ..text.language import language_of
from ..text.markup import first_line
from . import console
from .output_file import check_output


def worksheet(options: Namespace) -> None:
    if (lesson := open_source(options.lesson).lesson) is None:
        raise InputError(
            "That is a set-up, and worksheets need a lesson. “collision-lab scenarios” lists the "
            "built-in ones, such as lesson-momentum."
        )
    numbers = variant_numbers(options.variants, "--variants")
    folder, language = Path(options.output), language_of(options.language)
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112 - never raises
        raise InputError(f"{folder}: This is a file, and -o needs a folder.")
    source = None if is_built_in(options.lesson) else options.lesson
    paths = {kind: folder / f"{kind}.html" for kind in (sheets.KIND, key.KIND)}
    for kind, path in paths.items():
        _check(path, source, kind, options.force)

    # Both are made before either is written, so that a refusal cannot leave them mismatched.
    pages, solved = [], []
    for number in numbers:
        variant = variant_of(lesson, number)
        pages.append(sheets.sheet(variant, number, language))
        solved.append(key.solve(variant, number, language))
    contents = sheets.sheets_file(lesson, pages, language), key.key_file(lesson, solved, language)
    for path, content in zip(paths.values(), contents, strict=True):
        verb = "Replaced" if os.path.lexists(path) else "Wrote"
        write_file(path, content, make_folder=True)
        print(f"{verb} {path}")
    if len(numbers) > 1 and not varies(lesson):
        console.say("No value in this lesson is marked to vary, so the variants are all alike.")


def _check(path: Path, source: str | None, kind: str, force: bool) -> None:
    check_output(
        path, source, f"{kind} file", lambda line: line == first_line(kind).encode(), force
    )
