"""The class that a teacher is marking."""
