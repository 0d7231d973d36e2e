"""A lesson, and hand-ins for it. Its first answer is 4/3 m/s, in the lesson's own numbers."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from collision_lab.game.files.document import open_document
from collision_lab.game.files.hand_in import hand_in_from_text
from collision_lab.game.files.hand_in_code import code_of

from .installed import PROJECT

SAMPLES = PROJECT / "tests/samples"
CARTS_FILE = SAMPLES / "lesson-format-1-questions.toml"
CARTS = open_document(str(CARTS_FILE)).lesson


def hand_in(student="Student 1", *attempts, **keys):
    """As JSON. Each of `attempts` is the list for one question of the first step."""
    answers = [
        {"step": 1, "question": number, "attempts": tried}
        for number, tried in enumerate(attempts or [["4/3"]], 1)
    ]
    values = {"format": 1, "student": student, "lesson": "Carts", "variant": 0, "answers": answers}
    return json.dumps(values | keys, ensure_ascii=False)


def code(*arguments, **keys):
    return code_of(hand_in_from_text(hand_in(*arguments, **keys)))


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(data := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
