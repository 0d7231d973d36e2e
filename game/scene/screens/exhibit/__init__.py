"""The screens of the museum exhibit."""
