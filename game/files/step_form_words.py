"""A lesson's identifiers as the step form takes them, which shows each one as its own label."""

from . import lesson

ASKS = ("", *lesson.QUANTITY_LABELS.values())
FRAMES = tuple(lesson.FRAME_LABELS.values())
PANELS = tuple(lesson.PANEL_LABELS.values())
LOCKS = tuple(label if label == lock else lock for lock, label in lesson.LOCK_LABELS.items())
