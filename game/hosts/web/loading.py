"""What the page says before Python runs. The build writes it into the page, in every language."""

from collision_lab.game.text.language import language_codes, language_of
from collision_lab.game.text.messages import message

WORDS = {
    "picture": message("The lab, with two balls that collide and a table of their velocities"),
    "loading": message("Loading the lab…"),
    "stalled": message("The download has stopped. Check the connection, and reload the page."),
    "starting": message("Starting the lab…"),
    "noScript": message("The lab needs JavaScript. Turn it on for this page, and reload."),
    "tooOld": message(
        "This browser is too old for the lab, or has WebAssembly turned off. "
        "Open the page in an up-to-date Chrome, Edge, Firefox or Safari."
    ),
    "cutOff": message(
        "The lab did not arrive whole. Reload the page, or get a new copy of the file."
    ),
    "failed": message("The lab could not start. Close other tabs, and reload the page."),
    "licenses": message("Licenses"),
}


def in_every_language() -> dict[str, dict[str, str]]:
    return {
        code: {key: language_of(code).show(words) for key, words in WORDS.items()}
        for code in language_codes()
    }
