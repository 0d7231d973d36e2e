"""The program: its commands, its window and what they share. None of it is public API."""
