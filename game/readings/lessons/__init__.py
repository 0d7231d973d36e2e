"""A lesson's answers, working, slips and variants."""
