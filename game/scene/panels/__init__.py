"""One file for each panel. A panel takes values and gives a view, and never sees the session."""
