"""The set-up being edited, its playback, and the words and numbers that describe them."""
