"""The strips above and below the arena and the set-up."""
