"""`collision-lab kiosk`: run the exhibit, or check its configuration."""

from argparse import Namespace

from ..files.kiosk_file import Kiosk, open_kiosk
from ..session.kiosk.sizes import TARGET_MILLIMETERS, target_size
from ..text.language import language_codes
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


def _summary(config: Kiosk, target: float) -> list[tuple[str, str]]:
    if config.lesson:
        shown = "Lesson", f"{config.lesson.title or 'Untitled'}, with {len(config.setups)} steps"
    else:
        shown = "Scenarios", "; ".join(each.title or "Untitled" for each in config.scenarios)
    usual = f"the system's, then the others of {', '.join(language_codes())}"
    leaving = "Ctrl+Shift+Q or holding the top left corner, then the PIN"
    return [
        ("Title", config.title or "Collision Lab"),
        shown,
        ("Challenges", "on" if config.challenges else "off"),
        ("Languages", ", ".join(config.languages) or usual),
        ("Idle time", f"{config.idle_time:g} s"),
        (
            "Screen",
            f"{config.screen_size:g} inches; touch targets of {target:.0f} mm, if it is 16:9",
        ),
        ("Controls", "low" if config.low_controls else "in their usual places"),
        ("Display", f"{config.display}, in the {config.theme} theme"),
        ("Sound", "on" if config.sound else "off"),
        ("Staff leave by", leaving if config.pin else "Ctrl+Shift+Q, which needs a keyboard"),
        ("Log", str(log_path())),
    ]
