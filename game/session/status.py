"""What the status bar and the line under the set-up say, in order of urgency."""

from collision_lab.engine.phrases import from_scenario, joined, phrase

from ..files.lesson import LOCKS
from ..readings.frames import frame_note
from ..readings.notes import departure_note, gas_rule_note, missed_explosion_note, wait_note
from ..text.figures import seconds
from .notices import Notice
from .session import Session

_GENERAL_HINT = phrase(
    "The fields hold the starting values. Changing one returns the run to t = 0."
)


_WHILE_PRESENTING = phrase("Drag a ball to move it, or its ring to aim it")


def status_of(session: Session) -> str:
    playback = session.playback
    if session.jobs.doing:
        return phrase("{work}… Esc stops it.", work=session.jobs.doing)
    if session.lessons.hides_result:
        return phrase("Make your prediction, and the run will start.")
    if playback.is_searching:
        return phrase("Looking for the collision…")
    if playback.is_seeking:
        return phrase(
            "Going to t = {time} s, now at {reached:.0f} s.",
            time=seconds(playback.time),
            reached=playback.simulation.time,
        )
    if playback.running:
        return phrase("Simulation running.")
    if playback.started:
        return phrase("Paused at t = {time} s.", time=seconds(playback.time, session.view.digits))
    return phrase("Set the masses and velocities, then press play.")


def message_of(session: Session) -> Notice:
    if error := session.setup.error or session.player.time_entry.error:
        return Notice("error", error)
    if session.notices.report:
        return session.notices.report
    if note := session.setup.notice or session.playback.notice or _note(session):
        return Notice("note", note)
    if (step := session.lessons.step) and step.locked:
        if set(step.locked) >= set(LOCKS):
            return Notice("hint", phrase("This is a step of a lesson. Its set-up is locked."))
        return Notice(
            "hint", phrase("This is a step of a lesson. The flat, gray fields are locked.")
        )
    title, description = map(from_scenario, (session.scenario.title, session.scenario.description))
    about = joined(phrase(": "), filter(None, (title, description)))
    general = _WHILE_PRESENTING if session.ui.is_presenting else _GENERAL_HINT
    return Notice("hint", about if about and session.setup.is_as_loaded else general)


def _note(session: Session) -> str:
    playback, simulation = session.playback, session.playback.simulation
    gas_rule = gas_rule_note(simulation)
    if playback.lag_cause and (playback.is_seeking or playback.is_searching):
        wait = wait_note(playback.seconds_left) if playback.is_seeking else ""
        return phrase(
            "Every impact on the way is being computed. {wait}Pause stops here.", wait=wait
        )
    if playback.lag_cause:
        cause = gas_rule or playback.lag_cause
        return phrase("The clock runs slow so that every impact is computed. {cause}", cause=cause)
    return (
        frame_note(session.player.frame, simulation)
        or missed_explosion_note(simulation)
        or gas_rule
        or departure_note(simulation)
        or playback.history.note
    )
