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


def status_of(lab: Session) -> str:
    playback = lab.playback
    if lab.jobs.doing:
        return phrase("{work}… Esc stops it.", work=lab.jobs.doing)
    if lab.lessons.hides_result:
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
        return phrase("Paused at t = {time} s.", time=seconds(playback.time, lab.view.digits))
    return phrase("Set the masses and velocities, then press play.")


def message_of(lab: Session) -> Notice:
    if error := lab.setup.error or lab.player.time_entry.error:
        return Notice("error", error)
    if lab.notices.report:
        return lab.notices.report
    if note := lab.setup.notice or lab.playback.notice or _note(lab):
        return Notice("note", note)
    if (step := lab.lessons.step) and step.locked:
        if set(step.locked) >= set(LOCKS):
            return Notice("hint", phrase("This is a step of a lesson. Its set-up is locked."))
        return Notice(
            "hint", phrase("This is a step of a lesson. The flat, gray fields are locked.")
        )
    title, description = map(from_scenario, (lab.scenario.title, lab.scenario.description))
    about = joined(phrase(": "), filter(None, (title, description)))
    general = _WHILE_PRESENTING if lab.ui.is_presenting else _GENERAL_HINT
    return Notice("hint", about if about and lab.setup.is_as_loaded else general)


def _note(lab: Session) -> str:
    playback, simulation = lab.playback, lab.playback.simulation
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
        frame_note(lab.player.frame, simulation)
        or missed_explosion_note(simulation)
        or gas_rule
        or departure_note(simulation)
        or playback.history.note
    )
