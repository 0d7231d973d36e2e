"""The set-up being edited."""
