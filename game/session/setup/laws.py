"""Changing the contact law or the mode, and what else must change for a set-up to fit a law."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.limits import (
    LEAST_SOFT_RESTITUTION,
    MOST_SOFT,
    MOST_STUCK_ON_A_PLANE,
    MOST_STUCK_ON_A_TRACK,
    Contact,
)
from collision_lab.engine.scenario import Mode

from ...files.gases import gases_of, listed_balls, rescattered
from ...text.figures import exact
from ...text.messages import Words, joined, message
from . import gases

Change = Callable[[Scenario], Scenario]

# The buttons that a refusal can offer.
REMEDIES = {
    "gas": message("Remove the gas"),
    "single balls": message("Treat the gas as single balls"),
    "explosion": message("Remove the explosions"),
    "pair": message("Keep balls 1 and 2"),
    "dozen": message("Keep balls 1 to {count:,}", count=MOST_SOFT),
    "train": message("Keep balls 1 to {count:,}", count=MOST_STUCK_ON_A_TRACK),
    "track": message("Switch to the 1D track"),
    "e": message("Set e to {e:g}", e=LEAST_SOFT_RESTITUTION),
    "springy walls": message("Set the walls’ e to {e:g}", e=LEAST_SOFT_RESTITUTION),
    "elastic walls": message("Set the walls’ e to {e:g}", e=1),
    "smooth": message("Use smooth contact"),
    "all": message("Make these changes"),
}


class Remedy(NamedTuple):
    """Why a change was refused, and the set-up that a button would give instead."""

    reason: Words
    name: str  # in `REMEDIES`
    scenario: Scenario


class _Fix(NamedTuple):
    name: str
    lock: str
    scenario: Scenario  # with this fix and those before it


def is_beyond_a_limit(error: InputError) -> bool:
    """The engine's message for one of these says what to change."""
    return (error.code or "").startswith(("law_", "soft_", "stick_", "train_", "too_soft"))


def with_contact(scenario: Scenario, contact: Contact) -> Scenario:
    return rescattered(scenario, contact=contact, stiffness=None)


def changed(
    scenario: Scenario, change: Change, can_stiffen: bool, sets_stiffness: bool
) -> tuple[Scenario, Words]:
    """Also a note, if a typed stiffness had to grow so that a drag or a slide could go on."""
    try:
        return change(scenario), ""
    except InputError as error:
        if not (can_stiffen and error.code == "too_soft"):
            raise
        least = float(str(error.values["least"]))
    stiffer = replace(scenario, stiffness=least)
    return stiffer if sets_stiffness else change(stiffer), message(
        "The stiffness is now {least} N/m. Any less, and a bumper could be pressed too far.",
        least=exact(least),
    )


def under_smooth_contact(scenario: Scenario, change: Change, reason: Words) -> Remedy | None:
    with suppress(InputError):
        return Remedy(reason, "smooth", change(with_contact(scenario, "smooth")))
    return None


def fitted_to(
    scenario: Scenario, contact: Contact, mode: Mode, reason: Words, allows: Callable[[str], bool]
) -> Remedy | None:
    """None if a lesson locks what would have to change, or if the balls would not fit."""
    mode = "1d" if contact == "soft" else mode
    with suppress(InputError):
        fixes = list(_fixes(with_contact(scenario, "smooth"), contact, mode))
        if fixes and all(allows(fix.lock) for fix in fixes):
            fitted = with_contact(gases.with_mode(fixes[-1].scenario, mode), contact)
            if len(fixes) == 1:
                return Remedy(reason, fixes[0].name, fitted)
            listed = joined(*(REMEDIES[fix.name] for fix in fixes), by=" · ")
            return Remedy(message("That needs changes first: {list}", list=listed), "all", fitted)
    return None


def _fixes(scenario: Scenario, contact: Contact, mode: Mode) -> Iterator[_Fix]:
    is_soft, is_stuck_on_a_plane = contact == "soft", contact == "stick" and mode == "2d"
    if scenario.explosions:
        yield _Fix("explosion", "explosion", scenario := replace(scenario, explosions=()))
    if gases_of(scenario) and len(listed_balls(scenario)) > 1:
        yield _Fix("gas", "balls", scenario := rescattered(scenario, gases=(), gas_rule=False))
    is_gas = scenario.gas_rule or gases_of(scenario)
    scenario = rescattered(scenario, balls=scenario.balls, gases=(), gas_rule=False)
    name, most = ("dozen", MOST_SOFT) if is_soft else ("train", MOST_STUCK_ON_A_TRACK)
    if is_stuck_on_a_plane:
        name, most = "pair", MOST_STUCK_ON_A_PLANE
    if len(scenario.balls) > most:
        yield _Fix(name, "balls", scenario := replace(scenario, balls=scenario.balls[:most]))
    elif is_gas:
        yield _Fix("single balls", "balls", scenario)
    if is_soft and scenario.mode == "2d":
        yield _Fix("track", "mode", scenario := gases.with_mode(scenario, "1d"))
    if is_soft and scenario.restitution < LEAST_SOFT_RESTITUTION:
        scenario = replace(scenario, restitution=LEAST_SOFT_RESTITUTION)
        yield _Fix("e", "restitution", scenario)
    try:
        with_contact(gases.with_mode(scenario, mode), contact)
    except InputError:  # Only the walls are left.
        arena = replace(scenario.arena, restitution=LEAST_SOFT_RESTITUTION if is_soft else 1)
        name = "springy walls" if is_soft else "elastic walls"
        yield _Fix(name, "arena", replace(scenario, arena=arena))
