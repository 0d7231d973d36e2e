"""What a visitor can pick: the scenarios or a lesson's steps, in words for a visitor."""

from typing import NamedTuple

from collision_lab.engine import Scenario

from ...files.challenge_file import Challenge
from ...files.document import built_in, preset
from ...files.kiosk_file import Kiosk
from ...files.lesson import Step
from ...readings.questions import with_values
from ...text.messages import Words, from_scenario, message

# In place of built-in words that are meant for a physics class.
_FOR_VISITORS = {
    "equal-masses": (
        message("Head to head"),
        message("Two equal balls meet. Watch them swap speeds."),
    ),
    "heavy-hits-light": (
        message("Big and small"),
        message("A heavy ball hits a light one. Which goes faster afterward?"),
    ),
    "perfectly-inelastic": (
        message("No bounce"),
        message("With no bounciness the balls stay together. Where does the energy go?"),
    ),
    "glancing": (
        message("Off center"),
        message("One ball clips the other. Which ways do they go?"),
    ),
    "gas-mixing": (
        message("Stir a gas"),
        message("A gas is many tiny balls. Stir them with your finger."),
    ),
}
# In place of built-in instructions that name the lab's keys and tabs, by lesson and step.
_WITHOUT_KEYS = {
    ("lesson-momentum", 5): message("Play until a ball hits a wall. Where did the momentum go?"),
    ("lesson-elastic", 3): message(
        "They approach at 2 m/s, and with half the bounciness they part at 1 m/s."
    ),
    ("lesson-elastic", 5): message("Change the orange ball’s speed until all the energy is lost."),
    ("lesson-components", 2): message(
        "Two equal balls, and one is at rest. Then move it a little, and try again."
    ),
    ("lesson-components", 3): message(
        "The balls meet side by side, so only their motion to the left and right changes."
    ),
    ("lesson-recoil", 5): message(
        "Change the masses until the explosion leaves the blue ball at rest."
    ),
    ("lesson-center-of-mass", 1): message(
        "The center of mass moves at the total momentum ÷ the total mass. Can the hit change that?"
    ),
    ("lesson-center-of-mass", 2): message(
        "The same hit, seen while moving with the center of mass. The walls now slide past."
    ),
    ("lesson-center-of-mass", 3): message(
        "Seen from the center of mass, each ball simply turns back, slower if it is less bouncy."
    ),
    ("lesson-center-of-mass", 5): message("An off-center hit, seen from the center of mass."),
    ("lesson-bounce", 5): message(
        "The impulse is (1 + bounciness) × mass × speed. Find the bounciness that makes it 7.2 N·s."
    ),
}


class Card(NamedTuple):
    title: Words
    caption: Words
    scenario: Scenario
    challenge: Challenge | None = None
    step: int | None = None


def cards_of(kiosk: Kiosk) -> list[Card]:
    if kiosk.lesson:
        return [
            Card(
                from_scenario(step.title) or message("Step {number}", number=index + 1),
                _instruction_for(kiosk.lesson.title, index, step),
                step.setup,
                step=index,
            )
            for index, step in enumerate(kiosk.lesson.steps)
        ]
    return [Card(*_words_for(scenario), scenario) for scenario in kiosk.scenarios]


def challenge_card(challenge: Challenge) -> Card:
    title = from_scenario(challenge.title) or message("Untitled")
    return Card(title, from_scenario(challenge.start.description), challenge.start, challenge)


def _words_for(scenario: Scenario) -> tuple[Words, Words]:
    for name, words in _FOR_VISITORS.items():
        if scenario.title == preset(name).title and scenario == preset(name):
            return words
    return from_scenario(scenario.title) or message("Untitled"), from_scenario(scenario.description)


def _instruction_for(title: str, index: int, step: Step) -> Words:
    for (name, number), words in _WITHOUT_KEYS.items():
        lesson = built_in(name).lesson if number == index + 1 else None
        if lesson and lesson.title == title and lesson.steps[index] == step:
            return words
    return with_values(step.instruction, step.setup)
