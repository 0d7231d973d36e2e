"""Numbers, units, languages and messages."""
