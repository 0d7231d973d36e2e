"""One run of a set-up: playing it, and going back in it."""
