"""The solver's problem as plain values, which are remembered across a restart."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from collision_lab.engine import InputError, solve_impact
from collision_lab.engine.unknowns.problem import KEYS

from ...text.messages import Numerals, TypedWithCommas
from ..solver.from_the_lab import forward
from ..solver.typed_problem import MASS_UNITS, SPEED_UNITS, TypedProblem
from ..solver.worksheet import Worksheet

# How a text was written decides what a comma in it means.
_KINDS = {"typed": str, "typed_with_commas": TypedWithCommas, "numbers": Numerals}
_CHOICES = ("on_track", "sticks", "has_wall", "is_polar")


def stored(sheet: Worksheet) -> dict[str, Any]:
    typed = sheet.typed
    return {
        **{
            name: {key: str(text) for key, text in typed.texts.items() if type(text) is kind}
            for name, kind in _KINDS.items()
        },
        **{choice: getattr(typed, choice) for choice in _CHOICES},
        "unit": typed.speed_unit,
        "mass_unit": typed.mass_unit,
        "hides_answers": sheet.hides_answers,
    }


def bring_back(sheet: Worksheet, values: Any) -> None:
    """A problem that is damaged is passed over."""
    with suppress(InputError, TypeError, KeyError, AttributeError):
        unit, mass_unit = values["unit"], values["mass_unit"]
        if unit in SPEED_UNITS and mass_unit in MASS_UNITS:
            typed = _as_typed(values) if "typed" in values else _as_solved(values)
            choices = {choice: values[choice] is True for choice in _CHOICES if choice in values}
            typed = replace(typed, speed_unit=unit, mass_unit=mass_unit, **choices)  # type: ignore[arg-type]
            sheet.bring_back(typed, values.get("hides_answers") is True)


def _as_typed(values: dict[str, Any]) -> TypedProblem:
    return TypedProblem(
        {
            key: kind(text)
            for name, kind in _KINDS.items()
            for key, text in values[name].items()
            if key in KEYS and isinstance(text, str) and text.isprintable()
        }
    )


def _as_solved(values: dict[str, Any]) -> TypedProblem:
    """The earlier shape, which holds only the numbers before the impact."""
    impact = solve_impact(**{key: values[key] for key in ("m1", "m2", "v1", "v2", "e", "normal")})
    return forward((impact.m1, impact.m2), (impact.v1, impact.v2), impact.e, impact.normal)
