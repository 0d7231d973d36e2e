"""Every message in the source, and in the built-in scenarios and challenges.

`python tests/support/catalogues.py` brings the catalogues up to date with them. With a language's
code after it, it also begins a catalogue for that language.
"""

import sys
import tomllib
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from collision_lab.engine.wording import ENGLISH

PROJECT = Path(__file__).parents[2]
FOLDER = PROJECT / "assets/translations"

KEYWORDS = dict.fromkeys(("say", "message", "input_error")) | {
    "message_in": ((1, "c"), 2),
    "plural": (1, 2),
}


def _in_scenario(value, key=""):
    if isinstance(value, dict | list):
        pairs = value.items() if isinstance(value, dict) else (("", each) for each in value)
        for inner_key, inner in pairs:
            yield from _in_scenario(inner, inner_key)
    elif key in ("title", "description", "instruction", "text", "name", "why", "explanation"):
        yield value


def sources():
    """The commands speak only English."""
    paths = (PROJECT / "game").rglob("*.py")
    return sorted(path for path in paths if path.parent.name != "commands")


def _found():
    for text in ENGLISH.values():
        yield PROJECT / "engine/wording.py", None, text
    for path in sources():
        for _, text, _, context in extract_from_file("python", path, KEYWORDS):
            yield path, context, text
    for path in sorted(PROJECT.glob("assets/*/*.toml")):
        for text in _in_scenario(tomllib.loads(path.read_text("utf-8"))):
            yield path, "scenario", text


@cache
def template():
    """A catalogue with no translations."""
    catalogue = Catalog()
    for path, context, text in _found():
        catalogue.add(
            text, locations=[(path.relative_to(PROJECT).as_posix(), None)], context=context
        )
    return catalogue


def read(code):
    path = FOLDER / f"{code}.po"
    if not path.exists():
        return Catalog(
            code,
            header_comment="# Machine-translated. No fluent speaker has checked it.",
            project="Collision Lab",
            last_translator="machine-translated",
            fuzzy=False,
        )
    with path.open("rb") as file:
        return read_po(file, code)


def write(code, catalogue):
    for entry in catalogue:
        entry.flags &= {"fuzzy"}  # Babel takes "50% of" for a format.
    catalogue.msgid_bugs_address, catalogue.language_team = "", "none"
    catalogue.revision_date = catalogue.creation_date
    with (FOLDER / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def update(code):
    catalogue = read(code)
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    write(code, catalogue)
    missing = [e for e in catalogue if not all(e.string if e.pluralizable else [e.string])]
    print(f"{code}.po: {len(missing)} of {len(catalogue)} to translate")


if __name__ == "__main__":
    for each in sorted({*sys.argv[1:], *(path.stem for path in FOLDER.glob("*.po"))}):
        update(each)
