"""Which contact laws there are, and the set-ups that each can take."""

import math
from typing import Literal, NamedTuple

from .errors import InputError
from .values import finite_number, quote
from .wording import coded

Contact = Literal["smooth", "stick", "soft"]

CONTACTS: tuple[Contact, ...] = ("smooth", "stick", "soft")
LABELS = {"smooth": coded("model"), "stick": coded("model_stick"), "soft": coded("model_soft")}
MOST_STUCK_ON_A_PLANE, MOST_STUCK_ON_A_TRACK, MOST_SOFT = 2, 1000, 12
LEAST_SOFT_RESTITUTION = 0.1
STIFFNESSES = (1e-9, 1e15)  # N/m


class Outline(NamedTuple):
    """What the limits need to know of a set-up."""

    count: int  # type: ignore[assignment]
    on_track: bool
    restitution: float
    wall_restitution: float  # 1 with no wall to meet
    has_gas: bool
    has_explosions: bool


def valid_contact(value: object) -> Contact:
    for contact in CONTACTS:
        if str(value).strip().lower() == contact:
            return contact
    raise InputError(coded("not_a_contact", text=quote(value)))


def valid_stiffness(value: object) -> float | None:
    stiffness = None if value is None else finite_number(value, coded("stiffness"))
    if stiffness is not None and not STIFFNESSES[0] <= stiffness <= STIFFNESSES[1]:
        raise InputError(coded("stiffness_out_of_range"))
    return stiffness


def check_limits(contact: Contact, setup: Outline) -> None:
    if contact == "smooth":
        return
    is_soft, is_turning = contact == "soft", contact == "stick" and not setup.on_track
    law, count = LABELS[contact], setup.count
    limits = (
        (setup.has_gas, coded("law_takes_no_gas", law=law)),
        (setup.has_explosions, coded("law_takes_no_explosion", law=law)),
        (is_soft and not setup.on_track, coded("soft_needs_the_track")),
        (is_soft and count > MOST_SOFT, coded("soft_has_too_many", count=count)),
        (is_soft and setup.restitution < LEAST_SOFT_RESTITUTION, coded("soft_is_too_dull")),
        (is_soft and setup.wall_restitution < LEAST_SOFT_RESTITUTION, coded("soft_walls_too_dull")),
        (is_turning and count > MOST_STUCK_ON_A_PLANE, coded("stick_has_too_many", count=count)),
        (is_turning and setup.wall_restitution < 1, coded("stick_needs_elastic_walls")),
        (count > MOST_STUCK_ON_A_TRACK, coded("train_is_too_long", count=count)),
    )
    for is_passed, reason in limits:
        if is_passed:
            raise InputError(reason)


def stiffness_for(energy: float, depth: float) -> float:
    """At which that much energy presses a bumper that deep."""
    return 2 * energy / depth**2


def check_stiffness(stiffness: float, energy: float, radius: float) -> None:
    least = stiffness_for(energy, radius)
    if stiffness < least * (1 - 1e-12):
        step = 10.0 ** (math.floor(math.log10(least)) - 2)
        enough = float(f"{math.ceil(least / step * (1 - 1e-13)) * step:.3g}")
        raise InputError(coded("too_soft", radius=radius, least=enough))
