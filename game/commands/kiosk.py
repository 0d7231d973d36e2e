"""`collision-lab kiosk`: run the exhibit, or check its configuration."""

from argparse import Namespace
from collections.abc import Iterator
from datetime import datetime

from collision_lab.engine import InputError

from ..files.challenge_file import CHALLENGES, built_in_challenge
from ..files.kiosk_file import Kiosk, open_kiosk
from ..files.settings_file import data_folder
from ..files.texts import read_language
from ..files.visits_file import read_record
from ..files.wording_file import wording_lines
from ..readings.challenge_tries import flaw_of
from ..session.kiosk.sizes import TARGET_MILLIMETERS, target_size
from ..session.kiosk.staff import record_path
from ..text.language import language_codes
from ..text.messages import InLanguages
from ..ui import theme
from . import console
from .kiosk_log import log_path, open_log
from .status import Status
from .supervisor import supervise

_USUAL_SCREEN = (1920, 1080)


def kiosk(options: Namespace) -> Status:
    if options.supervised_window:
        from ..hosts.desktop.exhibit import run_supervised

        return Status.DONE if run_supervised() else Status.FAILED
    config = open_kiosk(options.config)
    for challenge in config.challenges:
        is_own = challenge not in map(built_in_challenge, CHALLENGES)
        if is_own and (flaw := flaw_of(challenge)):
            raise InputError(f"{options.config}: {flaw}")
    if options.wording is not None:
        _print_wording(config, read_language(options.wording, "--wording"))
        return Status.DONE
    if (size := target_size(_USUAL_SCREEN, config)) < TARGET_MILLIMETERS:
        console.say(
            f"On a screen of {config.screen_size:g} inches, touch targets will be about "
            f"{size:.0f} mm. For {TARGET_MILLIMETERS} mm it takes 13 inches or more."
        )
    if options.check:
        print("The configuration is valid.")
        console.print_columns(_summary(config, size), labels=2)
    else:
        supervise(config, open_log(log_path()))
    return Status.DONE


def _print_wording(config: Kiosk, code: str) -> None:
    console.prefer_utf8()
    texts = [text for each in config.setups for text in (each.title, each.description)]
    texts += [looks.name for each in config.setups for looks in each.looks.values()]
    for step in config.lesson.steps if config.lesson else ():
        texts += [step.title, step.instruction, step.explanation]
        texts += [text for each in step.questions for text in (each.text, *each.choices)]
    print(*wording_lines(code, config.wording.get(code, ()), texts), sep="\n")


def _summary(config: Kiosk, target: float) -> list[tuple[str, str]]:
    if config.lesson:
        shown = "Lesson", f"{config.lesson.title or 'Untitled'}, with {len(config.setups)} steps"
    else:
        shown = "Scenarios", "; ".join(each.title or "Untitled" for each in config.scenarios)
    usual = f"the system's, then the others of {', '.join(language_codes())}"
    leaving = "Ctrl+Shift+Q or holding the top left corner, then the PIN"
    record = record_path(data_folder(), config)
    wording = (
        f"{code}: {len(own):,} of the messages changed" for code, own in config.wording.items()
    )
    return [
        ("Title", _in_each_language(config.title) or "Collision Lab"),
        ("Invitation", _in_each_language(config.invitation) or "the usual one"),
        ("Logo", _logo(config)),
        ("Accent", _accent(config)),
        shown,
        ("Challenges", "; ".join(each.title or "Untitled" for each in config.challenges) or "off"),
        ("Languages", ", ".join(config.languages) or usual),
        ("Own wording", "; ".join(wording) or "none"),
        *(("Untranslated", each) for each in _untranslated(config)),
        ("Open", _hours(config)),
        ("Idle time", f"{config.idle_time:g} s"),
        (
            "Screen",
            f"{config.screen_size:g} inches; touch targets of {target:.0f} mm, if it is 16:9",
        ),
        ("Controls", "low" if config.low_controls else "in their usual places"),
        ("Display", f"{config.display}, in the {config.theme} theme"),
        ("Sound", f"on, at {config.volume:.0%}" if config.sound else "off"),
        ("Staff panel", leaving if config.pin else "none without a PIN; Ctrl+Shift+Q leaves"),
        ("Visits", f"{read_record(record).total:,} so far, counted in {record}"),
        ("Log", str(log_path())),
    ]


def _in_each_language(text: str) -> str:
    if not isinstance(text, InLanguages):
        return text
    return "; ".join(f"{code}: {each}" for code, each in text.texts.items())


def _untranslated(config: Kiosk) -> Iterator[str]:
    """Texts that are given in some of the exhibit's languages, and not in the others."""
    texts = [config.title, config.invitation]
    for challenge in config.challenges:
        texts += [challenge.why, *(hint.text for hint in challenge.hints)]
    for setup in (*config.setups, *(challenge.start for challenge in config.challenges)):
        texts += [setup.title, setup.description, *(each.name for each in setup.looks.values())]
    for text in dict.fromkeys(each for each in texts if isinstance(each, InLanguages)):
        if lacking := [c for c in config.languages or language_codes() if c not in text.texts]:
            yield f"“{text}” is not given in {', '.join(lacking)}"


def _logo(config: Kiosk) -> str:
    if not (logo := config.logo):
        return "none"
    return f"{logo.name}, {logo.width} × {logo.height} pixels, on {config.logo_background}"


def _accent(config: Kiosk) -> str:
    if not config.accent:
        return "the theme's own"
    shades = theme.accent_shades(config.accent)
    face, text = (
        f"#{bytes(getattr(shades[role], config.theme)).hex()}"
        for role in (theme.ACCENT_FACE, theme.ACCENT)
    )
    if face == text == config.accent:
        return config.accent
    return f"{config.accent}; to be readable in this theme, buttons are {face} and text is {text}"


def _hours(config: Kiosk) -> str:
    if not config.open_hours:
        return "always"
    now = datetime.now().time()
    state = "open" if any(hours.hold(now) for hours in config.open_hours) else "dark"
    spans = " and ".join(map(str, config.open_hours))
    return f"{spans}. This computer's clock says {now:%H:%M}, so it would be {state} now"
