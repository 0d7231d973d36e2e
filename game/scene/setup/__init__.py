"""The set-up under the arena."""
