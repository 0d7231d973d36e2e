"""Actions that are one method of one part of the session, as in `do(on_setup, Setup.undo)`."""

from collections.abc import Callable

from ..session import Session


def _on(part: str) -> Callable[..., object]:
    def call(session: Session, method: Callable[..., object], *arguments: object) -> object:
        return method(getattr(session, part), *arguments)

    return call


on_setup, on_playback = _on("setup"), _on("playback")
on_lessons, on_draft, on_worksheet = _on("lessons"), _on("draft"), _on("worksheet")
on_documents, on_trials, on_marking = _on("documents"), _on("trials"), _on("marking")
