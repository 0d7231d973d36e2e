"""The tabs, by the names that lesson files and `render --panel` give them."""

TABS = ("impact", "working", "momenta", "graphs")
CROWD_TABS = ("speeds", *TABS)
