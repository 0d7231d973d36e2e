"""Fonts, the icon and the built-in scenarios. Data only."""
