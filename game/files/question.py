"""A lesson's question: a prediction, a multiple choice, or an answer in words."""

from typing import Any, NamedTuple

from collision_lab.engine import Scenario
from collision_lab.engine.values import components

from ..text.messages import Words, input_error, message
from ..text.numbers import read_number
from .gases import keeps_its_pressure
from .parameters import CHANGE, FORMS, NUMBER, PARAMETERS, SIGN
from .reading import errors_in, read_label
from .toml_tables import entry, read_limited_text, read_lines, read_row, read_word

# What a question asks for, if that is not a quantity.
CHOICE, WORDS = "choice", "words"
MAX_QUESTIONS = 6  # in a step
FEWEST_CHOICES, MOST_CHOICES = 2, 6
LONGEST_CHOICE = 200  # characters
FEWEST_IN_A_GAS = 100  # balls, for a question about their average to have an answer
GAS_TIMES = (0.1, 600)  # s

_NEED_THE_PLANE = ("velocity y", "momentum y", "direction", "angle between")
_CHANGES = {"speed": ("slower", "same", "faster"), "kinetic energy": ("less", "same", "more")}
# "Larger" would not say whether a negative velocity grows in size or in value.
_CHANGES_ALONG = {"x": ("leftward", "same", "rightward"), "y": ("downward", "same", "upward")}
_SIGNS = {"x": ("left", "zero", "right"), "y": ("down", "zero", "up")}
_TURNS = ("clockwise", "straight", "counterclockwise")
_KEYS_OF = {
    CHOICE: ("ask", "text", "choices", "right"),
    WORDS: ("ask", "text", "accepted"),
}
_PREDICTION_KEYS = ("ask", "ball", "answer", "text", "at")


class Quantity(NamedTuple):
    label: Words
    unit: str
    forms: tuple[str, ...]
    of_ball: bool
    in_total: bool
    law: str = ""  # if it has a meaning under only one
    of_gas: bool = False  # read at a time, and not at a collision
    is_steady: bool = False  # averaged over the run

    def suits(self, setup: Scenario) -> bool:
        """Only a pair on the plane can turn."""
        if self.of_gas:
            is_steady = keeps_its_pressure(setup)
            return len(setup.balls) >= FEWEST_IN_A_GAS and (is_steady or not self.is_steady)
        can_turn = setup.mode == "2d" and len(setup.balls) == 2
        return self.law in ("", setup.contact) and (self.law != "stick" or can_turn)


QUANTITIES = {
    **{
        row.id: Quantity(row.label, row.unit or "", row.answers, True, False)
        for row in PARAMETERS
        if row.answers
    },
    "momentum x": Quantity(message("momentum x"), "kg·m/s", FORMS, True, True),
    "momentum y": Quantity(message("momentum y"), "kg·m/s", FORMS, True, True),
    "kinetic energy": Quantity(message("kinetic energy"), "J", (NUMBER, CHANGE), True, True),
    "energy lost": Quantity(message("energy lost"), "J", (NUMBER,), False, True),
    "percent lost": Quantity(message("percent lost"), "%", (NUMBER,), False, True),
    "angle between": Quantity(message("angle between"), "°", (NUMBER,), False, True),
    "impulse": Quantity(message("impulse"), "N·s", (NUMBER,), True, False),
    "peak force": Quantity(message("peak force"), "N", (NUMBER,), True, False, "soft"),
    "average force": Quantity(message("average force"), "N", (NUMBER,), True, False, "soft"),
    "duration": Quantity(message("duration"), "s", (NUMBER,), False, True, "soft"),
    "angular velocity": Quantity(
        message("angular velocity"), "rad/s", (NUMBER, SIGN), False, True, "stick"
    ),
    "pressure": Quantity(
        message("pressure"), "N/m", (NUMBER,), False, True, of_gas=True, is_steady=True
    ),
    "mean kinetic energy": Quantity(
        message("mean kinetic energy"), "J", (NUMBER,), True, True, of_gas=True
    ),
}


class Question(NamedTuple):
    """A prediction is about the first collision, or a gas. The engine works out its answer."""

    ask: str  # a key of QUANTITIES, or CHOICE, or WORDS
    ball: int | None = None  # its row, or None for the total
    answer: str = NUMBER
    text: str = ""  # in place of the usual wording
    at: float = 3.0  # s: when a gas is read
    choices: tuple[str, ...] = ()
    right: int = 0  # the row of the right choice
    accepted: tuple[str, ...] = ()  # written answers that are right; with none, a teacher reads it

    @property
    def is_prediction(self) -> bool:
        return self.ask in QUANTITIES

    @property
    def is_of_gas(self) -> bool:
        return self.is_prediction and QUANTITIES[self.ask].of_gas

    @property
    def is_marked(self) -> bool:
        """Whether the lab can tell right from wrong."""
        return self.ask != WORDS or bool(self.accepted)

    @property
    def choice_keys(self) -> tuple[str, ...]:
        """What can be chosen, as a hand-in names it. An author's own choices have numbers."""
        if self.ask == CHOICE:
            return tuple(str(row + 1) for row in range(len(self.choices)))
        if self.answer == NUMBER:
            return ()
        if self.ask == "angular velocity":
            return _TURNS
        if self.answer == SIGN:
            return _SIGNS[self.ask[-1]]
        if self.ask in _CHANGES or self.ball is None:
            return _CHANGES.get(self.ask, ("smaller", "same", "larger"))
        return _CHANGES_ALONG[self.ask[-1]]

    def suits(self, setup: Scenario) -> bool:
        """A prediction means nothing once its ball has gone, or under some laws."""
        if not self.is_prediction:
            return True
        return (self.ball or 0) < len(setup.balls) and QUANTITIES[self.ask].suits(setup)


def quantities_for(setup: Scenario) -> tuple[str, ...]:
    """Those that are worth asking for. A file may ask for more, such as y on the track."""
    is_crowd = len(setup.balls) >= FEWEST_IN_A_GAS
    return tuple(
        ask
        for ask, quantity in QUANTITIES.items()
        if quantity.suits(setup)
        and quantity.of_gas == is_crowd
        and (setup.mode == "2d" or ask not in _NEED_THE_PLANE)
        and (ask != "angle between" or (len(setup.balls) > 1 and setup.contact != "stick"))
        and not (setup.explosions and ask in ("energy lost", "percent lost"))
    )


def fitted_question(question: Question, setup: Scenario) -> Question | None:
    """Without anything that its file would be refused for, or would not hold."""
    if question.ask == WORDS:
        return Question(WORDS, text=question.text, accepted=(*filter(None, question.accepted),))
    if question.ask == CHOICE:
        choices = question.choices[:MOST_CHOICES]
        choices += ("",) * (FEWEST_CHOICES - len(choices))
        right = min(question.right, len(choices) - 1)
        return Question(CHOICE, text=question.text, choices=choices, right=right)
    quantity, ball = QUANTITIES[question.ask], question.ball
    if not quantity.suits(setup):
        return None
    if not quantity.of_ball:
        ball = None
    elif (ball is None and not quantity.in_total) or (ball or 0) >= len(setup.balls):
        ball = 0
    form = question.answer if question.answer in quantity.forms else quantity.forms[0]
    fitting = Question(question.ask, ball, form, question.text)
    return fitting._replace(at=question.at) if quantity.of_gas else fitting


def question_values(question: Question) -> dict[str, Any]:
    """As its file holds them. None is a key that is left out."""
    values = question._asdict() | {
        "ball": None if question.ball is None else question.ball + 1,
        "text": question.text or None,
        "at": question.at if question.is_of_gas else None,
        "right": question.right + 1,
        "accepted": question.accepted or None,
    }
    keys = _KEYS_OF.get(question.ask, _PREDICTION_KEYS)
    return {key: value if key in keys else None for key, value in values.items()}


def read_questions(value: object, setup: Scenario) -> tuple[Question, ...]:
    """One table, or a list of them."""
    if not isinstance(value, list):
        return (_question(value, setup, message("Question")),)
    if len(value) > MAX_QUESTIONS:
        raise input_error("a step can have up to {count} questions.", count=MAX_QUESTIONS)
    return tuple(
        _question(each, setup, message("Question {number}", number=number))
        for number, each in enumerate(value, 1)
    )


def _question(value: object, setup: Scenario, name: Words) -> Question:
    table = entry(value, name, Question._fields)
    if "choices" in table or "accepted" in table:
        table.setdefault("ask", CHOICE if "choices" in table else WORDS)
    entry(table, name, Question._fields, required=("ask",))
    known = (*QUANTITIES, "velocity", "momentum", CHOICE, WORDS)
    ask = read_word(table["ask"], message("quantity to ask for"), known)
    with errors_in(name):
        if stray := table.keys() - {*_KEYS_OF.get(ask, _PREDICTION_KEYS)}:
            raise input_error("“{key}” does not go with ask = “{ask}”.", key=min(stray), ask=ask)
        if ask == CHOICE:
            return _choice(table)
        if ask == WORDS:
            accepted = (*filter(None, _texts(table, "accepted")),)
            return Question(WORDS, text=read_lines(table, "text"), accepted=accepted)
    return _prediction(table, ask if ask in QUANTITIES else f"{ask} x", setup)


def _choice(table: dict[str, Any]) -> Question:
    choices = _texts(table, "choices")
    if not FEWEST_CHOICES <= len(choices) <= MOST_CHOICES:
        raise input_error(
            "give {least} to {most} choices.", least=FEWEST_CHOICES, most=MOST_CHOICES
        )
    if "right" not in table:
        raise input_error("say which choice is right, such as right = 2.")
    right = table["right"]
    if isinstance(right, str) and read_label(right, "right") in choices:
        row = choices.index(read_label(right, "right"))
    else:
        row = read_row(right, message("choice"), len(choices))
    return Question(CHOICE, text=read_lines(table, "text"), choices=choices, right=row)


def _texts(table: dict[str, Any], key: str) -> tuple[str, ...]:
    listed = table.get(key, [])
    texts = [listed] if isinstance(listed, str) else components(listed)
    return tuple(read_limited_text({key: text}, key, LONGEST_CHOICE) for text in texts)


def _prediction(table: dict[str, Any], ask: str, setup: Scenario) -> Question:
    quantity = QUANTITIES[ask]
    if not quantity.suits(setup):
        if quantity.of_gas and len(setup.balls) < FEWEST_IN_A_GAS:
            raise input_error(
                "a question about the {ask} needs at least {count} balls.",
                ask=ask,
                count=FEWEST_IN_A_GAS,
            )
        if quantity.of_gas:
            raise input_error(
                "a question about the {ask} needs the plane, four walls, e = 1 and no explosion.",
                ask=ask,
            )
        if quantity.law == "stick":
            raise input_error(
                'a question about the {ask} needs two balls on the plane, and contact = "stick".',
                ask=ask,
            )
        raise input_error('a question about the {ask} needs contact = "soft".', ask=ask)
    ball = read_row(table["ball"], message("ball"), len(setup.balls)) if "ball" in table else None
    if not (quantity.in_total if ball is None else quantity.of_ball):
        if ball is None:
            raise input_error("a question about the {ask} needs a ball.", ask=ask)
        raise input_error("a question about the {ask} takes no ball.", ask=ask)
    answer = read_word(
        table.get("answer", NUMBER),
        message("kind of answer for the {ask}", ask=ask),
        quantity.forms,
    )
    question = Question(ask, ball, answer, read_lines(table, "text"))
    return question._replace(at=_time(table["at"], ask)) if "at" in table else question


def _time(value: object, ask: str) -> float:
    if not QUANTITIES[ask].of_gas:
        raise input_error("a question about the {ask} takes no “at”.", ask=ask)
    (least, most), time = GAS_TIMES, read_number(value, "at", "s")
    if not least <= time <= most:
        raise input_error("“at” must be from {least:g} to {most:g} s.", least=least, most=most)
    return round(time, 3)  # The lab's clock counts milliseconds.
