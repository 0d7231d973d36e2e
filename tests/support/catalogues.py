"""Every phrase in the source and the built-in scenarios.

`python tests/support/catalogues.py` brings the catalogues up to date with them. With a language's
code after it, it also begins a catalogue for that language.
"""

import ast
import sys
import tomllib
from functools import cache
from pathlib import Path

import polib

PROJECT = Path(__file__).parents[2]
FOLDER = PROJECT / "assets/translations"

_ARGUMENTS = {
    "phrase": ("msgid",),
    "phrase_in": ("msgctxt", "msgid"),
    "plural": ("msgid", "msgid_plural"),
}
_HEADER = {
    "Project-Id-Version": "Collision Lab",
    "Last-Translator": "machine-translated",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}


@cache
def _in_source(path):
    calls = (n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call))
    found = []
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        names = _ARGUMENTS.get(getattr(call.func, "id", ""), ())
        given = call.args[: len(names)]
        if names and all(isinstance(argument, ast.Constant) for argument in given):
            found.append(dict(zip(names, (argument.value for argument in given), strict=True)))
    return found


def _in_scenario(value, key=""):
    if isinstance(value, dict | list):
        pairs = value.items() if isinstance(value, dict) else (("", each) for each in value)
        for inner_key, inner in pairs:
            yield from _in_scenario(inner, inner_key)
    elif key in ("title", "description", "instruction", "text"):
        yield {"msgctxt": "scenario", "msgid": value}


def phrases():
    """As a catalogue with no translations."""
    sources = sorted(path for part in ("engine", "game") for path in (PROJECT / part).rglob("*.py"))
    found = [(path, each) for path in sources for each in _in_source(path)]
    for path in sorted((PROJECT / "assets/scenarios").glob("*.toml")):
        found += ((path, each) for each in _in_scenario(tomllib.loads(path.read_text("utf-8"))))
    entries = {}
    for path, fields in found:
        entry = polib.POEntry(
            **fields, msgstr_plural={0: "", 1: ""} if "msgid_plural" in fields else {}
        )
        entry = entries.setdefault((entry.msgctxt, entry.msgid), entry)
        if (place := (path.relative_to(PROJECT).as_posix(), "")) not in entry.occurrences:
            entry.occurrences.append(place)
    catalogue = polib.POFile(wrapwidth=100)
    catalogue.extend(entries.values())
    return catalogue


def update(code):
    path, fresh = FOLDER / f"{code}.po", phrases()
    old = polib.pofile(path) if path.exists() else polib.POFile()
    known = {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in old}
    for entry in fresh:
        if twin := known.get((entry.msgctxt, entry.msgid, entry.msgid_plural)):
            entry.msgstr, entry.msgstr_plural = twin.msgstr, twin.msgstr_plural
    fresh.header = old.header or "Machine-translated. No fluent speaker has checked it."
    fresh.metadata = old.metadata or _HEADER | {"Language": code}
    fresh.save(path)
    print(f"{path.name}: {len(fresh.untranslated_entries())} of {len(fresh)} to translate")


if __name__ == "__main__":
    for each in sorted({*sys.argv[1:], *(path.stem for path in FOLDER.glob("*.po"))}):
        update(each)
