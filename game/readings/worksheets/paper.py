"""What the worksheets and their key share: the variants, the names of things, and the style."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase

from ...files.lesson import Lesson, Step
from ...files.question import Question
from ...text.language import Language
from ...text.markup import Markup, tag
from ...text.messages import FieldText, Words, from_scenario, input_error, joined
from ...text.numbers import read_number
from ..lessons.givens import givens
from ..lessons.variants import MAX_VARIANT
from ..questions import with_values
from .picture import WIDTH

_IN_A_VALUE = re.compile(r" (?==)|(?<==) |(?<=[0-9)]) (?=[A-Za-z])")  # where no line may break

# No paper size is named, so the printer's is used. What both A4 and Letter hold is 186 by 255 mm.
STYLE = """
@page { margin: 12mm }
body { margin: 0; color: #000; background: #fff; font: 9.5pt/1.28 Arial, Helvetica, sans-serif;
  overflow-wrap: anywhere }
h1, h2, h3, p, ul { margin: 0; padding: 0; list-style: none }
h1 { font-size: 14pt }
h2, h3 { font-size: 10.5pt }
p { white-space: pre-line }
article + article { break-before: page }
header { display: flex; gap: 6mm; align-items: baseline; padding-bottom: 1.5mm }
header h1 { flex: 1 }
header b { font-size: 12pt; white-space: nowrap }
table { width: 100%; border-collapse: collapse }
tr, section { break-inside: avoid }
.givens { font-size: 8.5pt }
@media screen {
  html { background: #ddd }
  body { background: none }
  article { width: 186mm; margin: 6mm auto; padding: 12mm; background: #fff }
}
"""
SHEET_STYLE = f"""
.sheet {{ height: 245mm; table-layout: fixed; border-collapse: separate; border-spacing: 0 }}
.sheet td {{ padding: 0 }}
.sheet tbody td {{ padding: 1.8mm 0; border-top: .3mm solid; vertical-align: top }}
.sheet thead, .sheet .short {{ height: 1mm }}
.name {{ display: flex; gap: 2mm; margin: 2.5mm 0; width: 70% }}
.line {{ flex: 1; border-bottom: .2mm solid }}
.step {{ display: flex; gap: 4mm }}
.step > :first-child {{ flex: 0 0 {WIDTH}mm }}
.step > :last-child {{ flex: 1; min-width: 0 }}
.step p + .givens {{ margin-top: 1mm }}
.question {{ display: flex; flex-wrap: wrap; gap: 1mm 4mm; align-items: end; margin-top: 2mm }}
.question p {{ flex: 1 1 70mm }}
.question ul {{ display: flex; flex-wrap: wrap; gap: 1mm 5mm; width: 100% }}
.question li::before {{ content: ""; display: inline-block; width: 2.6mm; height: 2.6mm;
  margin-right: 1.3mm; border: .25mm solid; vertical-align: -.4mm }}
.blank {{ display: flex; flex: 0 0 36mm; gap: 1.5mm; padding-top: 2mm; white-space: nowrap }}
.writing {{ flex-basis: 100%; height: 6mm }}
svg {{ display: block; width: {WIDTH}mm; margin-bottom: 1mm }}
circle, path {{ fill: none; stroke: #000 }}
circle {{ fill: #fff; stroke-width: .3 }}
text {{ text-anchor: middle; paint-order: stroke; stroke: #fff; stroke-width: .7 }}
.number {{ font-weight: bold; stroke: none }}
.arrow {{ fill: #000; stroke-width: .4 }}
.axis {{ fill: #000; stroke-width: .18 }}
.wall {{ stroke-width: .8; stroke-linecap: square }}
.faint {{ stroke: #666; stroke-width: .15 }}
.dashed {{ stroke-dasharray: .9 .7 }}
.dots {{ stroke-linecap: round }}
"""
KEY_STYLE = """
.answers { margin-top: 3mm; font-size: 8.5pt; overflow-wrap: break-word }
.answers :is(th, td) { padding: .5mm 1.5mm; border: .2mm solid #666; text-align: center }
.answers thead { border-bottom: .5mm solid }
.working { columns: 2; column-gap: 7mm; border-top: .3mm solid; font-size: 8.5pt }
.working section { padding-top: 2.5mm }
.working small { float: right }
.working .asked { margin-top: 1.2mm; font-weight: bold }
.working .formula { padding-left: 7mm; text-indent: -3.5mm }
.working .explanation { margin-top: 1.2mm; font-style: italic }
sub { line-height: 0 }
"""


def variant_numbers(count: FieldText, label: Words) -> range:
    """From 1 up. A count of 0 stands for one sheet with the lesson's own numbers."""
    number = read_number(count, label)
    if not (number.is_integer() and 0 <= number <= MAX_VARIANT):
        raise input_error(
            "{label}: give a whole number from 0 to {most}.", label=label, most=MAX_VARIANT
        )
    return range(1, int(number) + 1) if number else range(1)


def title_of(lesson: Lesson, language: Language) -> str:
    return language.show(from_scenario(lesson.title)) or language.say("Worksheet")


def heading(title: str, variant: int, language: Language) -> Markup:
    number = language.say("Variant {number}", number=variant)
    return tag("header", tag("h1", title), tag("b", number) if variant else None)


def step_heading(row: int, step: Step, language: Language) -> Markup:
    title = with_values(step.title, step.setup)
    return tag("h2", language.show(joined(f"{row + 1}.", title, by=" ")))


def given_values(step: Step, language: Language) -> Markup:
    lines = (_IN_A_VALUE.sub("\u00a0", language.show(line)) for line in givens(step.setup) if line)
    return tag("ul", *(tag("li", line) for line in lines), class_="givens")


def lettered(step: Step) -> Iterator[tuple[str, Question]]:
    """A step's only question needs no letter."""
    return zip(ascii_lowercase if step.questions[1:] else [""], step.questions, strict=False)


def choice_letters(question: Question) -> dict[str, str]:
    return dict(zip(question.choice_keys, ascii_uppercase, strict=False))
