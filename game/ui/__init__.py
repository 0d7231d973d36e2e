"""Controls and drawing. Nothing here knows of balls."""
