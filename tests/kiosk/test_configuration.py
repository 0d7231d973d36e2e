from pathlib import Path
from random import Random

import pytest

from collision_lab.engine import InputError
from collision_lab.game.files.document import preset
from collision_lab.game.files.kiosk_file import Kiosk, kiosk_from_text, open_kiosk
from support.installed import PROJECT, run_installed

SAMPLE = PROJECT / "tests/samples/kiosk-format-1.toml"


def test_the_sample_of_format_1():
    assert open_kiosk(str(SAMPLE)) == Kiosk(
        title="Chocs et rebonds",
        scenarios=(preset("cradle"), preset("glancing")),
        challenges=(),
        languages=("fr", "en"),
        idle_time=45,
        screen_size=32,
        low_controls=True,
        theme="contrast",
        sound=False,
        display=2,
        pin="0420",
    )


def test_everything_is_optional(tmp_path):
    kiosk = open_kiosk(None)
    assert (kiosk.idle_time, kiosk.pin, len(kiosk.scenarios)) == (90, "", 7)
    (tmp_path / "empty.toml").touch()
    assert open_kiosk(str(tmp_path / "empty.toml")) == kiosk
    assert kiosk_from_text("[kiosk]\nidle_time = 40", Path()) == kiosk._replace(idle_time=40)


def test_as_people_write_it(tmp_path):
    (tmp_path / "été").mkdir()
    (tmp_path / "été/mine.toml").write_text("[[ball]]\nmass = 3\nposition = [0, 0]")
    text = 'Title = "Été"\r\nSCENARIOS = "mine.toml"\r\n'
    text += 'languages = "fr_CA"\r\nscreen_size = 23,8\r\n'
    text += 'sound = "False"\r\ntheme = "High contrast"\r\npin = 0007'
    (path := tmp_path / "été/kiosk.toml").write_bytes(text.encode("utf-16"))
    kiosk = open_kiosk(str(path))
    assert (kiosk.title, kiosk.scenarios[0].balls[0].mass, kiosk.languages) == ("Été", 3, ("fr",))
    assert (kiosk.screen_size, kiosk.sound, kiosk.theme, kiosk.pin) == (
        23.8,
        False,
        "contrast",
        "0007",
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "sound = true\nidle_time = 29",
            "k.toml: line 2: idle_time: give 30 to 3600 (seconds), not 29.",
        ),
        ("timeout = 60", "The nearest known key is “idle_time”"),
        ("screen_size = 530", "inches"),
        ("display = 1.5", "display: give 1 to 16"),
        ("pin = 12", "give 4 to 8 digits"),
        ('languages = ["it"]', "There are: en, de, es, fr."),
        ("languages = []", "at least one"),
        ("sound = 3", "true or false"),
        ('theme = "ligth"', "Did you mean “light”?"),
        ('scenarios = ["glancng"]', "Did you mean “glancing”?"),
        ('scenarios = ["k.toml"]', "Unknown key"),
        ("scenarios = []", "give 1 to 24"),
        ('scenarios = ["lesson-recoil"]', "is a lesson"),
        ('lesson = "cradle"', "holds no lesson"),
        ('lesson = "lesson-recoil"\nscenarios = ["cradle"]', "not both"),
        ("[[ball]]\nmass = 1", "This is a scenario or a lesson"),
        ("format = 2", "newer version"),
    ],
)
def test_a_bad_one_is_refused_with_its_cause(command, text, words):
    Path("k.toml").write_text(text)
    outcome = command("kiosk k.toml --check")
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.err


def test_check_needs_no_display_and_does_not_show_the_pin():
    done = run_installed("kiosk", SAMPLE, "--check", DISPLAY=None, PYTHONPROFILEIMPORTTIME="1")
    assert (done.returncode, b"Chocs et rebonds" in done.stdout) == (0, True)
    assert (b"0420" in done.stdout, b"pygame" in done.stderr) == (False, False)


def test_a_screen_too_small_for_15_mm_is_said(command):
    Path("k.toml").write_text("screen_size = 10.1")
    outcome = command("kiosk k.toml --check")
    assert (outcome.status, "will be about 12 mm" in outcome.err) == (0, True)


def test_damaged_text_is_read_or_refused():
    rng, text, refused = Random(6), SAMPLE.read_text("utf-8"), 0
    for _ in range(400):
        at = rng.randrange(len(text))
        noise = rng.choice(["", "[", "{a=1}", '"', "\0", "1e999", "-", "[[]]", "\\u0000", "\n"])
        try:
            kiosk_from_text(text[:at] + noise + text[at + rng.randrange(9) :], SAMPLE.parent)
        except InputError:
            refused += 1
    assert 0 < refused < 400
