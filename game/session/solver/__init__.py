"""The Solver tab's problem: as it is typed, as it is solved, and as the lab shows it."""
