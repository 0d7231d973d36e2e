"""The smooth law's event loop, on flat arrays: compiled where it has been, and else as it is."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path

from . import loop

Kernel, IS_COMPILED = loop.Kernel, False


def _is_current(sources: dict[str, str]) -> bool:
    """In an editable install, the source may have changed since. A frozen build has none."""
    paths = {Path(__file__).parents[1] / name: text for name, text in sources.items()}
    return all(not path.exists() or path.read_text("utf-8") == text for path, text in paths.items())


with suppress(ImportError):
    _compiled = import_module("._compiled", __name__)
    if _is_current(_compiled.SOURCES):
        Kernel, IS_COMPILED = _compiled.Kernel, True
