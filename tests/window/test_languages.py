import re
from string import ascii_letters

import pytest

from collision_lab.game.files.language import Language, language_of
from support import catalogues, tour

CYRILLIC = str.maketrans(ascii_letters, "абвгдежзиклмнопрстуфхцчшщэАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭ")
SAME_EVERYWHERE = {"Collision", "Lab", "cos", "sin", "rel", "mph"}


class Cyrillic:
    """A catalogue that has every phrase that was extracted, in letters that English lacks."""

    def __init__(self):
        self.known = {(entry.msgctxt, entry.msgid) for entry in catalogues.phrases()}

    def pgettext(self, context, text):
        if context == "decimal mark":
            return ","
        if (context, text) not in self.known:
            return text
        parts = re.split(r"(\{.*?\})", re.sub(r"(?<=\d)\.(?=\d)", ",", text))
        return "".join(p if p.startswith("{") else p.translate(CYRILLIC) for p in parts)

    def gettext(self, text):
        return self.pgettext(None, text)

    def ngettext(self, one, many, count):
        return self.gettext(one)


@pytest.fixture
def cyrillic(monkeypatch):
    monkeypatch.setattr(Language, "_catalogue", Cyrillic())
    language_of.cache_clear()
    yield "fr"
    language_of.cache_clear()


def untranslated(ui, stops):
    found = set()
    for name in stops:
        for text in (piece.text for piece in ui.lettering()):
            words = set(re.findall("[A-Za-z]{3,}", text)) - SAME_EVERYWHERE
            is_users = name == "chooser" and "/" in text
            if (words or re.search(r"\d\.\d", text)) and not is_users:
                found.add(text)
    return found


def test_all_text_in_the_lab_goes_through_a_catalogue(ui, cyrillic, tmp_path, monkeypatch):
    ui.lab.desk._folder = tmp_path
    ui.lab.prefer(language=cyrillic)
    for stops in (tour.of_the_lab, tour.of_a_presentation, tour.of_the_lessons):
        assert untranslated(ui, stops(ui)) == set()


@pytest.mark.parametrize("config", ["", 'lesson = "lesson-elastic"'])
def test_and_all_in_the_exhibit(open_exhibit, cyrillic, config):
    ui = open_exhibit(f'languages = ["fr", "de"]\npin = 1234\n{config}', awake=False)
    assert untranslated(ui, tour.of_the_exhibit(ui)) == set()
