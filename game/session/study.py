"""How the trial log is being looked at: the trials, table, plot and sweep that were chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..files.trial_file import Trial
from ..readings.trial_columns import NUMBER, TrialColumn, usual_axes, usual_columns
from ..readings.trial_plot import FORMS, Axis, Form
from ..text.messages import FieldText
from .setup.fields import Field

Tab = Literal["trials", "table", "plot", "sweep"]
TABS: tuple[Tab, ...] = ("trials", "table", "plot", "sweep")


@dataclass
class Study:
    """Whatever has not been chosen follows the trials."""

    tab: Tab = "trials"
    choosing: str = ""  # "columns", "x", "y" or "swept", while their list is open
    ends: dict[str, int] = field(default_factory=dict)  # the "first" and "last" trial's numbers
    table_row: int = 0  # one that is in sight
    chosen_columns: Sequence[TrialColumn] | None = None
    chosen_axes: dict[str, TrialColumn] = field(default_factory=dict)
    forms: dict[str, Form] = field(default_factory=dict)
    swept: Field | None = None
    typed: dict[tuple[Field, str], FieldText] = field(default_factory=dict)  # in the sweep's form

    def includes(self, trial: Trial) -> bool:
        return self.ends.get("first", 0) <= trial.number <= self.ends.get("last", trial.number)

    def columns(self, trials: Sequence[Trial]) -> Sequence[TrialColumn]:
        """The table's, or on the plot's tab, those that are plotted."""
        if self.tab == "plot" and trials:
            return [*dict.fromkeys((NUMBER, *(axis.column for axis in self.axes(trials))))]
        return usual_columns(trials) if self.chosen_columns is None else self.chosen_columns

    def axes(self, trials: Sequence[Trial]) -> tuple[Axis, Axis]:
        x, y = (
            Axis(self.chosen_axes.get(name, usual), self.forms.get(name, FORMS[0]))
            for name, usual in zip("xy", usual_axes(trials), strict=True)
        )
        return x, y
