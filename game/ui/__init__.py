"""Widgets, layout, the theme and the canvas. Nothing here knows of balls, or of a host."""
