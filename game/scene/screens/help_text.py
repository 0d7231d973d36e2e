"""What the help says: topics of two columns, each a list of sections."""

from typing import NamedTuple

from collision_lab.engine.dissipation import GAS_RULE_SETTLES
from collision_lab.engine.kernel.loop import CONTACT_TIME
from collision_lab.engine.limits import LABELS
from collision_lab.engine.solver import MODEL

from ...readings.crowd import MOST_LISTED
from ...readings.working import MOMENTUM_FORMULA, V1_FORMULA, V1N_FORMULA, V2_FORMULA, V2N_FORMULA
from ...session.actions.action import Action
from ...session.actions.files import FILE_ACTIONS, STEP_ACTIONS
from ...session.actions.lab import (
    INSTRUMENT_ACTIONS,
    LOAD_PRESET,
    MAIN_ACTIONS,
    MANY_BALLS_ACTIONS,
    ROOM_ACTIONS,
)
from ...text.figures import exact
from ...text.messages import Message, Words, message, message_in


class Formulas(NamedTuple):
    line: tuple[str, ...]


class Keys(NamedTuple):
    listed: tuple[Action | tuple[Words, Words], ...]  # or a key, and what it does


Block = Message | Formulas | Keys


class Section(NamedTuple):
    heading: Message
    blocks: tuple[Block, ...]


class Topic(NamedTuple):
    title: Message
    left: list[Section]
    right: list[Section]


PRIVACY = message("Nothing leaves this computer: the program opens no network connection.")
PAGE_PRIVACY = message("Nothing leaves this device: the page sends nothing to any server.")


def _section(heading: Message, *blocks: Block) -> Section:
    return Section(heading, blocks)


def _formulas(*line: str) -> Formulas:
    return Formulas(line)


def _keys(*listed: Action | tuple[Words, Words]) -> Section:
    return _section(message("Keys"), Keys(listed))


_KEYS = [
    _keys(
        (f"1–{len(LOAD_PRESET)}", message("Load a preset")),
        *MAIN_ACTIONS,
        (message_in("key", "Esc"), message("Close")),
    )
]
_CONTROLS = [
    _section(
        message("In the arena"),
        message(
            "While paused, drag a ball to set where it starts. Drag the ring at the tip of its "
            "arrow to set its starting velocity. A ball at rest has its ring beside it."
        ),
        message(
            "All arrows share one scale, shown above the arena. An arrow with a gap in it is "
            "longer than it is drawn."
        ),
    ),
    _section(
        message("In a field"),
        message(
            "The fields hold the starting values, and any change returns the run to t = 0. Enter "
            "or leaving the field applies what you typed. Esc takes it back. ↑ and ↓ nudge the "
            "value."
        ),
    ),
    _section(
        message("Without a mouse"),
        message(
            "Tab moves between groups of controls, and the arrow keys within one. Enter presses "
            "a button. Enter alone goes to the selected ball’s values. The arrow keys also move a "
            "slider, a ball or a ring; hold Shift to move a ball or a ring more finely."
        ),
        message("The keys for going back in time, and for the tabs, are under Instruments."),
    ),
    _section(
        message("In the solver"),
        message(
            "Fill in what you know, and the answers appear in the blank fields. To check "
            "homework, tick “Hide the answers” first. Ctrl+Z takes back a change."
        ),
    ),
]
_INSTRUMENTS = [
    _section(
        message("Going back"),
        message(
            "Drag the scrubber or a graph, or type a time. A diamond marks each collision. The "
            "past is replayed exactly, at any e. At an impact, the arena shows how it is worked "
            "out."
        ),
    ),
    _section(
        message("Frames of reference"),
        message(
            "A frame takes the velocity of a ball, or of the center of mass, when you choose it. "
            "It keeps that velocity whatever hits the ball, so it stays inertial. Where a ball "
            "would leave the picture, the picture pans along the frame’s axes."
        ),
    ),
    _section(
        message("The books"),
        message(
            "Whatever momentum the balls lose to a wall is an impulse on that wall. So the total "
            "momentum plus the impulse on the walls never changes."
        ),
    ),
]
_FILE_KEYS = [_keys(*FILE_ACTIONS, *STEP_ACTIONS, ("1–9", message("In a lesson, go to a step")))]
_FILES = [
    _section(
        message("Lessons"),
        message(
            "Take one from the Lessons tab, or write your own. A step can lock some values, "
            "and hide the result until you have predicted it. A number within 2% counts as right."
        ),
        message(
            "Hand in gives your answers as a file or a code. The teacher drops those on the lab, "
            "which marks them."
        ),
    ),
    _section(
        message("Trial log"),
        message(
            "It keeps the collisions that you record, plots them, and can sweep a value. File "
            "exports the run’s collisions, its motion, and pictures."
        ),
    ),
    _section(
        message("Unsaved work"),
        message("It is kept for you, and offered again the next time that the lab opens."),
    ),
]
_ROOM = [
    _section(
        message("Presenting"),
        message(
            "The arena fills the screen, and the usual keys still work. T shows the next tab. "
            "Drag a table to put it over the arena, and double-click it to send it back."
        ),
    ),
    _section(
        message("Sound"),
        message("An impact’s click is louder the larger its impulse, and duller the lower e is."),
    ),
]

_MANY_BALLS_KEYS = [
    _keys(*MANY_BALLS_ACTIONS),
    _section(
        message("Sizes and walls"),
        message(
            "A gray radius follows the ball’s mass. Type a radius to fix it, or empty the field to "
            "let it follow again."
        ),
        message(
            "A ball can leave through an open side. A ring marks where, and Reset brings "
            "the ball back."
        ),
    ),
]
_MANY_BALLS = [
    _section(
        message("Crowds"),
        message(
            "With more than {count} balls, the set-up and the tables show the totals and "
            "the selected ball. Click any ball to select it, even while it moves. A gas "
            "is colored by mass. To make a gas of your own, choose Gas under Extras…, or press G.",
            count=MOST_LISTED,
        ),
    ),
    _section(
        message("Several balls at once"),
        message(
            "Impacts at the same instant are solved together, so a centered break stays symmetric. "
            "A quick run of impacts, as in Newton’s cradle, is listed as one burst."
        ),
    ),
    _section(
        message("The gas rule"),
        message(
            "With e below 1, a gas clumps, and its impacts would come without end. So "
            "once its clumps have collapsed {count} times, an impact within {time} s of "
            "a ball’s last one is elastic. The line under the set-up says when this "
            "applies.",
            count=GAS_RULE_SETTLES,
            time=exact(CONTACT_TIME),
        ),
    ),
]
_ON_A_TRACK = [
    _section(
        message("Motion"),
        _formulas("p = mv", "KE = ½m|v|²", "x ← x + vΔt"),
        message("Between impacts each ball moves in a straight line, exactly."),
    ),
    _section(
        message("On a track"),
        _formulas(MOMENTUM_FORMULA, "v₂′ − v₁′ = e(v₁ − v₂)"),
        _formulas(V1_FORMULA),
        _formulas(V2_FORMULA),
    ),
    _section(
        message("Head-on, e = 1"),
        _formulas("v₁′ = ((m₁ − m₂)v₁ + 2m₂v₂) ÷ (m₁ + m₂)"),
        _formulas("v₂′ = (2m₁v₁ + (m₂ − m₁)v₂) ÷ (m₁ + m₂)"),
    ),
    _section(message("Head-on, e = 0"), _formulas("v₁′ = v₂′ = (m₁v₁ + m₂v₂) ÷ (m₁ + m₂)")),
    _section(
        message("The model: {model}", model=MODEL),
        message(
            "The balls are smooth discs. There is no friction, gravity or spin, impacts take no "
            "time, and 0 ≤ e ≤ 1. The walls have an e of their own. For sticking and for bumpers, "
            "see Contact laws."
        ),
    ),
]
_ON_THE_PLANE = [
    _section(
        message("One impact"),
        message(
            "n is the unit vector from the center of ball 1 to the center of ball 2, at an angle θ "
            "counterclockwise from +x. t is the tangent. A prime (′) means after the impact."
        ),
        _formulas("n = (cos θ, sin θ)", "t = (−sin θ, cos θ)"),
        _formulas("v_rel = v₂ − v₁"),
        _formulas("e = −(v_rel′ · n) ÷ (v_rel · n)"),
        _formulas("j = −(1 + e)·(v_rel · n) ÷ (1/m₁ + 1/m₂)"),
        _formulas("v₁′ = v₁ − (j/m₁)n", "v₂′ = v₂ + (j/m₂)n"),
        message("The impulse j acts only if the balls approach: v_rel · n < 0."),
    ),
    _section(
        message("The same law, by components"),
        _formulas(V1N_FORMULA),
        _formulas(V2N_FORMULA),
        _formulas("v₁ₜ′ = v₁ₜ", "v₂ₜ′ = v₂ₜ"),
        _formulas("j = (1 + e)(v₁ₙ − v₂ₙ) ÷ (1/m₁ + 1/m₂)"),
        message("Restitution acts along n only. Tangential components never change."),
    ),
]
_WALLS_AND_STICK = [
    _section(
        message("Smooth: {model}", model=MODEL),
        message(
            "The button beside e chooses the law. This is the usual one, and is under Formulas. "
            "Only it takes a gas or an explosion."
        ),
    ),
    _section(
        message("Stick: {model}", model=LABELS["stick"]),
        message(
            "Balls that meet become one rigid body, and e plays no part. Its center of mass moves "
            "at V."
        ),
        _formulas("V = (m₁v₁ + m₂v₂) ÷ (m₁ + m₂)"),
        message(
            "The plane takes two uniform discs, and elastic walls. The pair keeps its angular "
            "momentum, so it turns at ω. d runs from center 1 to center 2, and r is a radius."
        ),
        _formulas("μ = m₁m₂ ÷ (m₁ + m₂)", "ω = μ(d × v_rel) ÷ I"),
        _formulas("I = μ|d|² + ½m₁r₁² + ½m₂r₂²"),
        _formulas("KE − KE′ = ½μ|v_rel|² − ½Iω²"),
    ),
]
_SOFT = [
    _section(
        message("Soft: {model}", model=LABELS["soft"]),
        message(
            "A contact takes time. A bumper of stiffness k is pressed by δ, and opens along a "
            "steeper line that leaves a dent δ₀. That gives e exactly."
        ),
        _formulas("F = kδ", "F = (k/e²)(δ − δ₀)"),
        message(
            "For one contact at a speed of approach v, these are the peak force, the duration and "
            "the impulse. At a wall, μ is the ball’s mass."
        ),
        _formulas("F = v√(kμ)", "Δt = ½π(1 + e)√(μ/k)", "j = (1 + e)μv"),
        message(
            "It takes up to 12 balls on the track, and an e of at least 0.1. The walls are soft "
            "too. A gray stiffness follows the set-up’s energy; type one to fix it."
        ),
    ),
    _section(
        message("Walls"),
        message(
            "Under Extras…, the walls have their own e. It scales the part of a velocity that is "
            "normal to the wall, and the energy that it takes counts as lost."
        ),
        _formulas("vₙ′ = −e·vₙ", "j = (1 + e)m|vₙ|"),
    ),
]
_FIRST_QUESTIONS = [
    _section(
        message("What does e control?"),
        message(
            "How bouncy the impact is. It is the speed at which the balls separate, divided by "
            "the speed at which they approached, both along the line of centers. At e = 1 no "
            "kinetic energy is lost; at e = 0 the most is lost. A basketball is near 0.6, and a "
            "tennis ball on concrete near 0.75."
        ),
    ),
    _section(
        message("Why is momentum conserved when kinetic energy is not?"),
        message(
            "The balls push on each other with equal and opposite forces for the same time, so "
            "whatever momentum one gains, the other loses. Energy has somewhere else to go: the "
            "balls squash, and do not give it all back. The rest becomes heat and sound. Only a "
            "push from outside, such as a wall’s, changes the total momentum."
        ),
    ),
]
_MORE_QUESTIONS = [
    _section(
        message("Why don’t the balls stick in a glancing hit at e = 0?"),
        message(
            "Smooth balls can push each other only along the line of centers. At e = 0 they end "
            "up with the same velocity along that line, but each keeps its own velocity across "
            "it, so they slide apart. Sticking would take friction or glue. For that, choose the "
            "law Stick, beside e."
        ),
    ),
    _section(
        message("How close is this to a real collision?"),
        message(
            "Close, for carts on a track, pucks on an air table or steel balls, just before and "
            "just after they hit. Real balls also roll, spin and slow down. They stay in contact "
            "for a moment and grip each other a little, and their e changes with the speed of the "
            "impact. The law Soft gives a contact its time, and Stick lets a joined pair spin. "
            "The rest is not modeled here."
        ),
    ),
]

TOPICS = {
    "controls": Topic(message("Controls"), _KEYS, _CONTROLS),
    "instruments": Topic(message("Instruments"), [_keys(*INSTRUMENT_ACTIONS)], _INSTRUMENTS),
    "formulas": Topic(message("Formulas"), _ON_A_TRACK, _ON_THE_PLANE),
    "questions": Topic(message("Questions"), _FIRST_QUESTIONS, _MORE_QUESTIONS),
    "laws": Topic(message("Contact laws"), _WALLS_AND_STICK, _SOFT),
    "files": Topic(message("Files"), _FILE_KEYS, _FILES),
    "many balls": Topic(message("Many balls"), _MANY_BALLS_KEYS, _MANY_BALLS),
    "classroom": Topic(message("Classroom"), [_keys(*ROOM_ACTIONS)], _ROOM),
}
