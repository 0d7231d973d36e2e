"""The tabs, by the names that lesson files and `render --panel` give them."""

TABS = ("impact", "working", "momenta", "graphs")
CROWD_TABS = ("speeds", *TABS)
SOFT_TABS = (TABS[0], "force", *TABS[1:])
EVERY_TAB = (*CROWD_TABS, "force")
