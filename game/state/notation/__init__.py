"""How numbers, frames, crowds and messages are put, wherever they are shown."""
