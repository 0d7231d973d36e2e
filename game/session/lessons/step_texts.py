"""The texts of a step that is being written, and the numbers in them that vary."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from collision_lab.engine import Scenario

from ...files.lesson import MAX_STEPS, Step
from ...files.question import CHOICE, LONGEST_CHOICE, QUANTITIES, WORDS
from ...files.toml_tables import LONGEST_TEXT, read_limited_text, read_lines
from ...files.varying import value_in, values_in
from ...text.figures import exact
from ...text.language import Language
from ...text.messages import InLanguages, Words, from_scenario, message
from .step_edits import change_question

_OF_THE_COLLISION = ("lost", "impulse", "force", "duration")  # which have no before and after
_NAMES = {
    "title": message("Title"),
    "instruction": message("Instruction"),
    "explanation": message("Explanation"),
    "text": message("Question {number}"),
    "choice": message("Question {number}, choice {letter}"),
    "accepted": message("Question {number}, accepted answers"),
}


class Place(NamedTuple):
    part: str  # a key of `_NAMES`
    question: int = 0
    choice: int = 0

    @property
    def name(self) -> Words:
        return _NAMES[self.part].filled(number=self.question + 1, letter=letter_of(self.choice))


def letter_of(choice: int) -> str:
    return chr(ord("A") + choice)


def in_braces(name: str) -> str:
    return f"{{{name}}}"


def places_that_take_values(step: Step) -> Iterator[Place]:
    yield Place("instruction")
    for row, question in enumerate(step.questions):
        yield Place("text", row)
        yield from (Place("choice", row, choice) for choice in range(len(question.choices)))
    yield Place("explanation")


def shown(text: str, language: Language) -> str:
    """A built-in lesson is edited in the teacher's language."""
    return language.show(from_scenario(text))


def text_at(step: Step, place: Place, language: Language) -> str:
    if place.part == "accepted":
        return "\n".join(shown(each, language) for each in step.questions[place.question].accepted)
    return shown(_stored(step, place), language)


def with_text(step: Step, place: Place, language: Language, typed: str) -> Step:
    """The text is tidied as a file's is, so that saving changes nothing."""
    if place.part == "accepted":
        old = {shown(each, language): each for each in step.questions[place.question].accepted}
        lines = (line_from(line[:LONGEST_CHOICE]) for line in typed.split("\n"))
        return change_question(step, place.question, "accepted", (*(old.get(t, t) for t in lines),))
    is_line = place.part in ("title", "choice")
    text = line_from(typed) if is_line else read_lines({"text": typed}, "text")
    text = revised(_stored(step, place), text, language)
    if place.part == "text":
        return change_question(step, place.question, "text", text)
    if place.part == "choice":
        choices = [*step.questions[place.question].choices]
        choices[place.choice] = text
        return change_question(step, place.question, "choices", (*choices,))
    return step._replace(**{place.part: text})  # type: ignore[arg-type]


def line_from(typed: str) -> str:
    return read_limited_text({"text": typed}, "text")


def revised(old: str, new: str, language: Language) -> str:
    """A text in several languages keeps the others."""
    if new == shown(old, language):
        return old
    if isinstance(old, InLanguages) and new:
        return InLanguages(old.texts | {language.code: new})
    return new


def names_for(step: Step, place: Place) -> list[str]:
    """What a text may want in braces. Only an explanation is read after the answers."""
    names = [each.value for each in step.vary]
    if names and place.part == "explanation" and not step.has_moving_frame:
        for question in step.questions:
            if question.ask not in (CHOICE, WORDS) and not QUANTITIES[question.ask].of_gas:
                ask = question.ask.removesuffix(" x") if step.setup.mode == "1d" else question.ask
                ball = "" if question.ball is None else f" {question.ball + 1}"
                names.append(f"{ask}{ball}{'' if ask.endswith(_OF_THE_COLLISION) else ' after'}")
    return [*dict.fromkeys(names)]


def spelled_out(step: Step, text: str) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Where a text has the number of a value that varies, and all the values with that number."""
    varying = [each.value for each in step.vary]
    for pattern, names in _spellings(step.setup).items() if varying else ():
        if {*names} & {*varying} and (found := re.search(pattern, text)):
            yield found, sorted(names, key=lambda name: name not in varying)


@lru_cache(maxsize=MAX_STEPS)
def _spellings(setup: Scenario) -> dict[str, list[str]]:
    """The values' names, by a pattern for their number and unit. A speed may lack its sign."""
    names: dict[str, list[str]] = {}
    for name, value in values_in(setup).items():
        number, unit = value_in(setup, name) or 0.0, value.parameter.unit
        digits = re.escape(str(exact(abs(number)))).replace(r"\.", "[.,]")
        digits += "0*" if "[" in digits else "(?:[.,]0+)?"
        sign = "[-−]?" if number < 0 else r"\+?"
        pattern = (
            rf"(?<![\w.,/−-]){sign}{digits}\s*{re.escape(unit)}(?![\w·/²])"
            if unit
            else rf"(?:(?<=\be = )|(?<=\be=)){digits}(?![.,]?\d)"
        )
        names.setdefault(pattern, []).append(name)
    return names


def with_name_for_number(step: Step, place: Place, name: str, language: Language) -> Step:
    text = text_at(step, place, language)
    found = next(found for found, names in spelled_out(step, text) if name in names)
    named = text[: found.start()] + in_braces(name) + text[found.end() :]
    fits = len(named) <= (LONGEST_CHOICE if place.part == "choice" else LONGEST_TEXT)
    return with_text(step, place, language, named) if fits else step


def _stored(step: Step, place: Place) -> str:
    if place.part == "choice":
        return step.questions[place.question].choices[place.choice]
    text: str = getattr(
        step.questions[place.question] if place.part == "text" else step, place.part
    )
    return text
