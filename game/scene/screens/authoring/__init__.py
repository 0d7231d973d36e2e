"""The parts of the lesson editor, and the bar that leads back to it from the lab."""
