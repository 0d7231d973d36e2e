"""The real window: SDL’s display and speaker, and the main loop."""
