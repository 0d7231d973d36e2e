"""What the status bar and the line under the set-up say, in order of urgency."""

from ..files.lesson import LOCKS
from ..readings.frames import frame_note
from ..readings.notes import departure_note, gas_rule_note, missed_explosion_note, wait_note
from ..text.figures import seconds
from ..text.messages import Words, from_scenario, joined, message
from .notices import SHOW_HIT, Notice
from .session import Session
from .slow_motion import time_digits, times_slower
from .solver.staging import Staging

_GENERAL_HINT = message(
    "The fields hold the starting values. Changing one returns the run to t = 0."
)


_WHILE_PRESENTING = message("Drag a ball to move it, or its ring to aim it")


def work_note(session: Session) -> Words:
    if session.host.has_keys:
        return message("{work}… Esc stops it.", work=session.jobs.doing)
    return joined(session.jobs.doing, "…")


def status_of(session: Session) -> Words:
    playback = session.playback
    if session.jobs.doing:
        return work_note(session)
    if session.lessons.hides_result:
        return message("Make your prediction, and the run will start.")
    if playback.is_searching:
        return message("Looking for the collision…")
    if playback.is_seeking:
        return message(
            "Going to t = {time} s, now at {reached:.0f} s.",
            time=seconds(playback.time),
            reached=playback.simulation.time,
        )
    if pace := playback.slowed_to:
        return message("Time is slowed {times} times for this contact.", times=times_slower(pace))
    if playback.running:
        return message("Simulation running.")
    if playback.started:
        digits = time_digits(playback.simulation, playback.history, session.view.digits, most=8)
        return message("Paused at t = {time} s.", time=seconds(playback.time, digits))
    if (step := session.lessons.step) and {"mass", "velocity"} <= {*step.locked}:
        return message("Press Play to start.")
    return message("Set the masses and velocities, then press play.")


def message_of(session: Session) -> Notice:
    if error := session.setup.error or session.player.time_entry.error:
        return Notice("error", error)
    if session.notices.report:
        return session.notices.report
    if note := session.setup.notice or session.playback.notice or _note(session):
        return Notice("note", note, remedy.name if (remedy := session.setup.remedy) else "")
    # A scale must still be in sight when the numbers after the impact are read.
    staging = _staging(session)
    if note := joined(staging.changes if staging else "", session.playback.history.note, by=" "):
        return Notice("note", note, SHOW_HIT if _can_show_hit(session) else "")
    return Notice("hint", hint_of(session))


def hint_of(session: Session) -> Words:
    if (step := session.lessons.step) and step.locked:
        if set(step.locked) >= set(LOCKS):
            return message("This is a step of a lesson. Its set-up is locked.")
        return message("This is a step of a lesson. The flat, gray fields are locked.")
    scenario, staging = session.scenario, _staging(session)
    description = staging.about if staging else from_scenario(scenario.description)
    about = joined(from_scenario(scenario.title), description, by=message(": "))
    general = _WHILE_PRESENTING if session.ui.is_presenting else _GENERAL_HINT
    return about if about and session.setup.is_as_loaded else general


def _staging(session: Session) -> Staging | None:
    stagings = session.worksheet.stagings if session.setup.is_as_loaded else {}
    return stagings.get(session.scenario.description)


def is_news(shown: Notice, session: Session) -> bool:
    """Whether a screen reader should say it. The notes on a run change too fast as it plays."""
    return shown.kind == "error" or shown is session.notices.report or not session.playback.running


def _note(session: Session) -> Words:
    playback, simulation = session.playback, session.playback.simulation
    gas_rule = gas_rule_note(simulation)
    if playback.lag_cause and (playback.is_seeking or playback.is_searching):
        wait = wait_note(playback.seconds_left) if playback.is_seeking else ""
        return message(
            "Every impact on the way is being computed. {wait}Pause stops here.", wait=wait
        )
    if playback.lag_cause:
        cause = gas_rule or playback.lag_cause
        return message("The clock runs slow so that every impact is computed. {cause}", cause=cause)
    return (
        frame_note(session.player.frame, simulation)
        or missed_explosion_note(simulation)
        or gas_rule
        or departure_note(simulation, playback.exits)
    )


def _can_show_hit(session: Session) -> bool:
    hit, selected = session.playback.history.noted_hit, session.playback.selected
    is_new = hit is not None and not (selected and selected.serial == hit.serial)
    return (
        is_new
        and not session.ui.is_presenting
        and not {"impact", "working"}.isdisjoint(session.tabs)
    )
