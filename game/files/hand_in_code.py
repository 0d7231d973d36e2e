"""A hand-in as a code to paste. Course platforms keep these, so format 1 must never change.

A code is CLH0, the format's number, and the packed JSON. Base 32 has no 0, so the start of a code
can be found in any text.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from collision_lab.engine import InputError

from ..text.messages import input_error, message
from .hand_in import FORMAT, HandIn, hand_in_from_text, hand_in_values
from .packing import Packing, after_its_end, without_gaps
from .reading import read_label

MARK = "CLH0"
MOST_TRIALS = 12  # in a code; the file has them all

_CODE = re.compile(rf"{MARK}([1-9](?:(?!{MARK})[A-Z2-7])*)")
_SCRAP = re.compile("[A-Z2-7]{80,}")
_STUDENT = re.compile(r'"student":("(?:[^"\\]|\\.)*")')
_PACKING = Packing(
    b" because the momentum and kinetic energy of the ball is conserved in a collision, so it "
    b'"smaller","larger","slower","faster","less","more","same","left","right","zero",'
    b'{"answer":"1","variant":1,"setup":"format = 1\\nmode = \\"2d\\"\\nmode = \\"1d\\"\\n'
    b'restitution = 1\\ncontact = \\"soft\\"\\n\\n[arena]\\nwidth = 10\\nheight = 5\\n'
    b"walls = false\\n\\n[[ball]]\\nmass = 1\\nposition = [-3, 0]\\nvelocity = [2, 0]\\n"
    b'\\n[[ball]]\\nmass = 2\\nposition = [0, 0]\\nvelocity = [0, 0]\\n"}],"trials_left_out":'
    b'"note":"{"format":1,"student":"","lesson":"","variant":0,"answers":[{"step":1,"question":1,'
    b'"attempts":["1"]},{"step":2,"question":2,"attempts":["2"]}],"fingerprint":"","handed_in":"20'
    b'","trials":[{"title":"Step 1: ","e":1.0,"balls":[[1,1.0,[2.0,0.0],[0.0,0.0]],[2,2.0,[0.0,0.0]'
    b',[1.0,0.0]]]},{"title":"Step 2: ',
    cut_off=message("The code is cut off. Ask for all of it."),
    damaged=message("The code is damaged: part of it is missing or changed. Ask for it again."),
    too_long=message("The code holds more than a code may. Ask for the file instead."),
)


def code_of(hand_in: HandIn) -> str | None:
    """It has only the latest trials. None if it would be too long even so."""
    left_out = hand_in.trials_left_out + len(hand_in.trials[:-MOST_TRIALS])
    short = replace(hand_in, trials=hand_in.trials[-MOST_TRIALS:], trials_left_out=left_out)
    text = json.dumps(hand_in_values(short), ensure_ascii=False, separators=(",", ":"))
    letters = _PACKING.packed(text)
    return letters and f"{MARK}{FORMAT}{letters}"


def codes_in(text: str) -> Iterator[str]:
    """Each, without its mark. One may run on into the words that follow it."""
    return (found[1] for found in _CODE.finditer(without_gaps(text)))


def scraps_in(text: str) -> int:
    """How many long runs look like a code that has lost its start."""
    capitals = without_gaps(re.sub("[a-z]+", ".", text))
    rest = _CODE.sub(lambda found: f".{after_its_end(found[1][1:])}", capitals)
    return sum(not run.isalpha() and len({*run}) > 20 for run in _SCRAP.findall(rest))


def hand_in_from_code(code: str) -> HandIn:
    """`code` is one of `codes_in`. Raises `InputError`."""
    if int(code[0]) > FORMAT:
        raise input_error("The code was made by a newer Collision Lab. Mark it with that.")
    return hand_in_from_text(_PACKING.unpacked(code[1:]))


def student_in(code: str) -> str:
    """The name comes first, so it can often be read from a code that is cut off or damaged."""
    for most in (250, 60):
        with suppress(InputError, ValueError):
            if found := _STUDENT.search(_PACKING.start_of(code[1:], most)):
                return read_label(json.loads(found[1]), "student")
    return ""
