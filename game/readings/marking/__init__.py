"""Marking a class: each student, each question, and the gradebook."""
