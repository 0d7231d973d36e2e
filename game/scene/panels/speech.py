"""Text and fields of which a screen reader is told more, less or sooner than the screen shows."""

from ...readings.frames import Notation
from ...readings.narration import formula_words
from ...ui.field import Field
from ...ui.frozen import frozen
from ...ui.text import Text


@frozen(kw_only=True)
class Reworded(Text):
    """Its `words` say what its place or its symbols tell the eye."""

    words: str

    def spoken(self) -> str:
        return self.words


@frozen(kw_only=True)
class Announced(Reworded):
    """Its `words` are said when they appear or change, unless they are empty."""

    role = "status"


@frozen()
class Unspoken(Text):
    """What it says is part of another node's words."""

    role = ""


@frozen(kw_only=True)
class Symbols(Text):
    """A formula, whose signs many screen readers would pass over."""

    notation: Notation

    def spoken(self) -> str:
        return formula_words(self.text, self.notation)


@frozen(kw_only=True)
class DescribedField(Field):
    """Its `words`, such as its unit, are read after its name."""

    words: str

    def spoken(self) -> str:
        return self.words
