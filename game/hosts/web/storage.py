"""Where the page keeps its files. `page/storage.js` makes them last."""

from pathlib import Path

from ...session.notices import Notices
from ...text.messages import joined, message

FOLDER = Path("/collision-lab")

_REFUSED = message(
    "This browser allows no storage here, so your settings and work last only until this page "
    "closes. Save what you want to keep."
)


def tell_of_refusal(notices: Notices) -> None:
    """It follows anything that is being said already, such as that a link is cut off."""
    if report := notices.report:
        notices.report = report._replace(text=joined(report.text, _REFUSED, by=" "))
    else:
        notices.tell(_REFUSED)
